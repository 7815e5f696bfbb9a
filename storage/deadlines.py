"""What happens to each live game if nobody acts, and when."""

from dataclasses import dataclass
from enum import StrEnum

from storage.games import ids
from storage.store import Db


class Due(StrEnum):
    """These words are stored, so they never change."""

    LOBBY = "lobby"
    """The lobby expires."""
    COMPUTER = "computer"
    """A computer that should have moved by now is asked again."""
    NUDGE = "nudge"
    """Whoever keeps other people waiting is pinged."""
    LATE = "late"
    """They forfeit, or a bot holds their seat."""
    PAUSE = "pause"
    """A game that keeps nobody waiting pauses."""
    DROP = "drop"
    """A paused game is dropped."""


@dataclass(frozen=True, slots=True)
class Deadline:
    kind: Due
    due_at: float


def set_deadline(db: Db, game_id: int, deadline: Deadline) -> None:
    db.execute(
        "INSERT OR REPLACE INTO deadlines VALUES (?, ?, ?)",
        (game_id, deadline.kind, deadline.due_at),
    )


def deadline_of(db: Db, game_id: int) -> Deadline | None:
    row = db.execute("SELECT kind, due_at FROM deadlines WHERE game_id = ?", (game_id,)).fetchone()
    return Deadline(Due(row[0]), row[1]) if row else None


def overdue(db: Db, now: float) -> list[int]:
    return ids(db, "SELECT game_id FROM deadlines WHERE due_at <= ? ORDER BY due_at", now)


def awaiting_computers(db: Db) -> list[int]:
    return ids(db, "SELECT game_id FROM deadlines WHERE kind = ?", Due.COMPUTER)


def count_unpaused(db: Db, home_id: int) -> int:
    (count,) = db.execute(
        "SELECT count(*) FROM games JOIN deadlines ON id = game_id"
        " WHERE home_id = ? AND ended_at IS NULL AND deadlines.kind != ?",
        (home_id, Due.DROP),
    ).fetchone()
    return int(count)


def count_live(db: Db) -> int:
    return int(db.execute("SELECT count(*) FROM deadlines").fetchone()[0])


def beat(db: Db, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO heartbeat VALUES (1, ?)", (now,))


def give_back_downtime(db: Db, now: float) -> None:
    """Put every deadline off by the time since the last heartbeat."""
    db.execute(
        "UPDATE deadlines SET due_at = due_at + coalesce((SELECT ? - at FROM heartbeat), 0)", (now,)
    )
    beat(db, now)
