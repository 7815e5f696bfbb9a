"""Discord's division of servers into shards.

Shard 0 owns the games in DMs, and in places that the bot only visits, which have negative ids.
Discord may send the taps from a visited server to that server's own shard, and only the process
that hears a tap can answer it. So that shard watches the deadlines of such a game too.
"""

from dataclasses import dataclass
from typing import Final

# For a negative id and shard 0, `nullif` makes the comparison null, and so the condition true.
IN_SHARD: Final = (
    "coalesce((abs(server_id) >> 22) % ? = nullif(?, CASE WHEN server_id < 0 THEN 0 END), TRUE)"
)
"""Whether a shard watches a row's `server_id`. Its values are a `Shard`'s `count` and `number`."""


def shard_of(server_id: int, count: int) -> int:
    return (server_id >> 22) % count if server_id > 0 else 0


@dataclass(frozen=True, slots=True)
class Shard:
    number: int
    count: int

    def holds(self, server_id: int) -> bool:
        return shard_of(server_id, self.count) == self.number
