"""The daily puzzles, each person's attempts at them, and streaks."""

import json
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from enum import StrEnum
from typing import Any, Final

from storage.db import Db
from storage.tables import people

KEPT_DAYS: Final = 7


class Status(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Attempt:
    status: Status = Status.OPEN
    moves: tuple[str, ...] = ()
    """The good moves so far, or a table's cells."""
    misses: tuple[str, ...] = ()
    """A key for each distinct mistake, so that a repeated mistake counts once."""
    draft: str = ""
    """A table that could not be read, kept so that it need not be typed again."""
    helped: bool = False
    """Whether they used one of the bot's tools. The solve then counts for no streak or total."""

    @property
    def counts(self) -> bool:
        return self.status is Status.SOLVED and not self.helped


@dataclass(frozen=True, slots=True)
class Streak:
    last_day: int = 0
    days: int = 0
    best: int = 0
    solved: int = 0

    def on(self, day: int) -> int:
        """The streak's length on `day`, which is 0 once a whole day has been missed."""
        return self.days if day <= self.last_day + 1 else 0

    def after_solving(self, day: int) -> "Streak":
        days = self.on(day) + (day > self.last_day)
        return Streak(max(day, self.last_day), days, max(days, self.best), self.solved + 1)


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    server_id: int
    name: str


def days_stocked(db: Db) -> list[int]:
    return db.column("SELECT day FROM daily_puzzles")


def stock(db: Db, day: int, puzzles: dict[str, Any]) -> None:
    """Store a day's puzzles. Any that are already stored are kept."""
    db.run(
        "INSERT INTO daily_puzzles VALUES (?, ?)"
        " ON CONFLICT (day) DO UPDATE SET puzzles = excluded.puzzles",
        day,
        json.dumps(puzzles | puzzles_of(db, day)),
    )


def puzzles_of(db: Db, day: int) -> dict[str, Any]:
    found = db.value("SELECT puzzles FROM daily_puzzles WHERE day = ?", day)
    return json.loads(found) if found else {}


def erase_old(db: Db, today: int) -> None:
    for table in ("daily_puzzles", "daily_attempts", "daily_players"):
        db.run(f"DELETE FROM {table} WHERE day < ?", today - KEPT_DAYS)


def attempts_of(db: Db, user_id: int, day: int) -> dict[str, Attempt]:
    rows = db.rows(
        "SELECT kind, status, moves, misses, draft, helped FROM daily_attempts"
        " WHERE user_id = ? AND day = ?",
        user_id,
        day,
    )
    return {kind: _attempt(*rest) for kind, *rest in rows}


def change_attempt(
    db: Db, player: Player, day: int, kind: str, change: Callable[[Attempt], Attempt]
) -> Attempt:
    """Apply a pure function to an attempt that is still open, and count it if it is then solved."""
    people.lock(db, player.user_id)
    old = attempts_of(db, player.user_id, day).get(kind, Attempt())
    if old.status is not Status.OPEN or (new := change(old)) == old:
        return old
    key = {"user_id": player.user_id, "day": day, "kind": kind}
    stored = asdict(new) | {"moves": " ".join(new.moves), "misses": " ".join(new.misses)}
    db.upsert("daily_attempts", key, **stored)
    if new.counts:
        streak = streak_of(db, player.user_id).after_solving(day)
        db.upsert("daily_streaks", {"user_id": player.user_id}, **asdict(streak))
    if new.status is not Status.OPEN:
        show_in_server(db, player, day)
    return new


def show_in_server(db: Db, player: Player, day: int) -> None:
    """Allow this server's daily post to name the player, and mark posts that name them as stale."""
    db.run(
        "INSERT INTO daily_players (user_id, server_id, name, day) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        *astuple(player),
        day,
    )
    db.run(
        "UPDATE daily_posts SET is_behind = 1 WHERE day = ?1 AND server_id IN"
        " (SELECT server_id FROM daily_players WHERE day = ?1 AND user_id = ?2)",
        day,
        player.user_id,
    )


def streak_of(db: Db, user_id: int) -> Streak:
    query = "SELECT last_day, days, best, solved FROM daily_streaks WHERE user_id = ?"
    return Streak(*db.row(query, user_id) or ())


def solvers(db: Db, server_id: int, day: int) -> list[tuple[str, dict[str, Attempt]]]:
    """The name and attempts of each person who solved a puzzle, with the most solved first."""
    found: dict[tuple[str, int], dict[str, Attempt]] = {}
    for name, user_id, kind, status, misses, helped in db.rows(
        "SELECT name, user_id, kind, status, misses, helped FROM daily_players"
        " JOIN daily_attempts USING (user_id, day) WHERE server_id = ? AND day = ?",
        server_id,
        day,
    ):
        found.setdefault((name, user_id), {})[kind] = _attempt(status, "", misses, "", helped)
    ranked = []
    for (name, user_id), attempts in found.items():
        if misses := [len(one.misses) for one in attempts.values() if one.counts]:
            ranked.append((-len(misses), sum(misses), name, user_id))
    return [(name, found[name, user_id]) for *_, name, user_id in sorted(ranked)]


def _attempt(status: str, moves: str, misses: str, draft: str, helped: int) -> Attempt:
    return Attempt(Status(status), tuple(moves.split()), tuple(misses.split()), draft, bool(helped))
