"""Each live game's deadline: what happens next if nobody acts, and when.

Each shard also has a heartbeat: the last time at which its people could play. After an outage, the
`give_back` functions postpone deadlines by the time since that heartbeat.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, TypeAlias

from storage.db import Db
from storage.shards import IN_SHARD, Shard


class Due(StrEnum):
    """What happens at a deadline. The values are stored, so they never change."""

    LOBBY = "lobby"
    """The lobby expires."""
    BOT = "computer"
    """A bot that should have moved by now is asked again."""
    TURN = "turn"
    """In a slow game, whoever is to move is told so."""
    NUDGE = "nudge"
    """Whoever keeps other people waiting is pinged."""
    LATE = "late"
    """Whoever is late forfeits, or a bot holds their seat."""
    PAUSE = "pause"
    """A game that keeps nobody waiting pauses."""
    DROP = "drop"
    """A paused game is dropped."""
    ASIDE = "aside"
    """Nothing happens. The game's log does not replay, and is tried again at each start."""


RUNNING: Final = (Due.TURN, Due.NUDGE, Due.LATE)
"""The stages of a clock that is running against someone."""

SLOW_SECONDS: Final = 3600
"""A game with turns as long as this is a slow one."""

Banks: TypeAlias = tuple[float, float]

_GRACE_SECONDS = 30
"""After an outage, whoever was about to lose on time has at least this long."""

_FUTURE_SECONDS = 60
"""A deadline that starts further in the future than this was set by a wrong clock."""


@dataclass(frozen=True, slots=True)
class Deadline:
    kind: Due
    running_since: float
    due_at: float
    lead: float = 0
    """For a ping, the seconds from `due_at` until the player's time runs out."""
    banks: Banks | None = None
    """On a total clock, the time that each seat had left at the start of this turn."""
    idle: bool = False
    """For a paused game, whether nobody moved though its board could be seen."""

    @property
    def runs_out_at(self) -> float:
        return self.due_at + self.lead


_COLUMNS = "kind", "running_since", "due_at", "lead_seconds", "first_bank", "second_bank", "idle"


def _values(deadline: Deadline) -> dict[str, object]:
    banks = deadline.banks or (None, None)
    times = deadline.running_since, deadline.due_at, deadline.lead
    return dict(zip(_COLUMNS, (deadline.kind, *times, *banks, deadline.idle), strict=True))


def _bits(seats: Collection[int]) -> int:
    return sum(1 << seat for seat in seats)


def set_deadline(
    db: Db, game_id: int, server_id: int, deadline: Deadline, awaited: Collection[int]
) -> None:
    values = _values(deadline) | {"server_id": server_id, "awaited": _bits(awaited)}
    db.upsert("deadlines", {"game_id": game_id}, **values)


def change_deadline(db: Db, game_id: int, deadline: Deadline) -> bool:
    """Returns False if the game has ended, and so has no deadline."""
    return db.update("deadlines", {"game_id": game_id}, **_values(deadline))


def set_awaited(db: Db, game_id: int, awaited: Collection[int]) -> None:
    db.run("UPDATE deadlines SET awaited = ? WHERE game_id = ?", _bits(awaited), game_id)


def deadline_of(db: Db, game_id: int) -> Deadline | None:
    row = db.row(f"SELECT {', '.join(_COLUMNS)} FROM deadlines WHERE game_id = ?", game_id)
    if row is None:
        return None
    kind, running_since, due_at, lead, first_bank, second_bank, idle = row
    banks = None if first_bank is None else (first_bank, second_bank)
    return Deadline(Due(kind), running_since, due_at, lead, banks, bool(idle))


def on_show(db: Db, shard: Shard) -> list[int]:
    """The games whose boards show their deadline."""
    query = f"SELECT game_id FROM deadlines WHERE kind IN (?, ?, ?, ?) AND {IN_SHARD}"
    return db.column(query, Due.LOBBY, *RUNNING, *shard.values)


def on_show_in(db: Db, server_id: int) -> list[int]:
    query = "SELECT game_id FROM deadlines WHERE server_id = ? AND kind IN (?, ?, ?, ?)"
    return db.column(query, server_id, Due.LOBBY, *RUNNING)


def overdue(db: Db, shard: Shard, now: float) -> list[int]:
    query = f"SELECT game_id FROM deadlines WHERE due_at <= ? AND kind != ? AND {IN_SHARD}"
    return db.column(f"{query} ORDER BY due_at", now, Due.ASIDE, *shard.values)


def to_pick_up(db: Db, shard: Shard) -> list[int]:
    """The games that wait for a bot's move, and those that were set aside."""
    query = f"SELECT game_id FROM deadlines WHERE kind IN (?, ?) AND {IN_SHARD}"
    return db.column(query, Due.BOT, Due.ASIDE, *shard.values)


def count_towards_limit(db: Db, home_id: int) -> int:
    """How many live games a channel has, less requests and paused, slow and tournament games."""
    # Only a request's or a tournament's people are seated besides their other games.
    count = db.value(
        "SELECT count(*) FROM games JOIN deadlines ON id = game_id"
        " WHERE home_id = ? AND ended_at IS NULL AND deadlines.kind NOT IN (?, ?)"
        " AND clock_seconds < ?"
        " AND NOT EXISTS (SELECT 1 FROM fixtures f WHERE f.game_id = games.id)"
        " AND NOT (deadlines.kind = ? AND EXISTS"
        "  (SELECT 1 FROM seated s WHERE s.game_id = games.id AND s.home_id < 0))",
        home_id,
        Due.DROP,
        Due.ASIDE,
        SLOW_SECONDS,
        Due.LOBBY,
    )
    return int(count)


def count_live(db: Db, shards: Sequence[Shard] | None = None) -> int:
    """Count the live games in these shards, or in all. A visiting game counts in shard 0 alone."""
    query = (
        f"SELECT count(*) FROM deadlines WHERE kind != ? AND {IN_SHARD}"
        " AND (server_id > 0 OR ?3 = 0)"
    )
    shards = [Shard(0, 1)] if shards is None else shards
    return sum(db.value(query, Due.ASIDE, *one.values) for one in shards)


def beat(db: Db, shard: Shard, now: float) -> float:
    """Record that the shard's people can play now, and return when that was last so."""
    _divide_into(db, shard.count)
    last = db.value("SELECT at FROM heartbeats WHERE shard = ?", shard.number)
    db.upsert("heartbeats", {"shard": shard.number}, shard_count=shard.count, at=now)
    return now if last is None else float(last)


def _divide_into(db: Db, count: int) -> None:
    """If the number of shards has changed, start every shard from the oldest heartbeat."""
    db.lock("heartbeats")
    oldest = db.value("SELECT min(at) FROM heartbeats WHERE shard_count != ?", count)
    if oldest is not None:
        db.run("DELETE FROM heartbeats")
        rows = [(number, count, oldest) for number in range(count)]
        db.run_many("INSERT INTO heartbeats VALUES (?, ?, ?)", rows)


# ?1 is now, and ?2 is the start of the outage. `running_since` moves up to now, so that no second
# is given back twice when outages of a game, its server and its shard overlap.
_PUT_OFF = (
    "UPDATE deadlines SET running_since = ?1,"
    " due_at = due_at + ?1 - CASE WHEN running_since > ?2 THEN running_since ELSE ?2 END"
    " WHERE running_since < ?1 AND ?2 < ?1 AND "
)


def give_back_to_shard(db: Db, shard: Shard, since: float, now: float) -> None:
    db.run(_PUT_OFF + IN_SHARD, now, since, *shard.values)
    db.run(
        f"UPDATE deadlines SET due_at = ?1 WHERE due_at < ?1 AND kind = ?2 AND {IN_SHARD}",
        now + _GRACE_SECONDS,
        Due.LATE,
        *shard.values,
    )


def recall_from_future(db: Db, shard: Shard, now: float) -> bool:
    """Restart each deadline that was set while the clock was ahead. True if any was."""
    changed = db.run(
        "UPDATE deadlines SET running_since = ?1, due_at = due_at - running_since + ?1"
        f" WHERE running_since > ?2 AND {IN_SHARD}",
        now,
        now + _FUTURE_SECONDS,
        *shard.values,
    )
    return bool(changed)


def give_back_to_servers(db: Db, server_ids: Collection[int], since: float, now: float) -> None:
    db.run_many(_PUT_OFF + "server_id = ?3", [(now, since, one) for one in server_ids])


def give_back_to_games(
    db: Db, game_ids: Collection[int], shard: Shard, since: float, now: float
) -> None:
    """Postpone these games' deadlines, except for any game of another shard."""
    rows = [(now, since, *shard.values, one) for one in game_ids]
    db.run_many(f"{_PUT_OFF}{IN_SHARD} AND game_id = ?5", rows)
