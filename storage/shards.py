"""Discord's division of servers into shards.

Shard 0 owns games in DMs, and games in servers without the bot, which are stored under the negative
of their id. Discord may send a click from such a server to that server's usual shard, and only the
process that receives a click can answer it. So that shard watches the game's deadlines too.
"""

from dataclasses import dataclass
from typing import Final

# For a negative id and shard 0, `nullif` makes the comparison null, and so the condition true.
IN_SHARD: Final = (
    "coalesce((abs(server_id) >> 22) % ? = nullif(?, CASE WHEN server_id < 0 THEN 0 END), TRUE)"
)
"""SQL for whether a shard watches a row. It takes `Shard.values`."""


def shard_of(server_id: int, count: int) -> int:
    return (server_id >> 22) % count if server_id > 0 else 0


@dataclass(frozen=True, slots=True)
class Shard:
    number: int
    count: int

    @property
    def values(self) -> tuple[int, int]:
        return self.count, self.number

    def holds(self, server_id: int) -> bool:
        return shard_of(server_id, self.count) == self.number
