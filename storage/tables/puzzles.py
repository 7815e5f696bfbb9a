"""Every puzzle, whatever it is for, and how far each person has got with it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Any, Final

from storage.db import Db

KEPT_DAYS: Final = 7
"""For how long a daily or posted puzzle is kept."""
MOST_POSTED: Final = 200
"""The most posted puzzles that can be opened in one server, or by one person alone."""
MOST_MISSES: Final = 3

ATTEMPT_COLUMNS: Final = "status, moves, misses, draft, helped"


class PuzzleSource(StrEnum):
    DAILY = "daily"
    STOCK = "stock"
    LESSON = "lesson"
    MISTAKE = "mistake"
    POSTED = "posted"
    """Asked for by a command."""

    @property
    def limits_tries(self) -> bool:
        return self not in (PuzzleSource.LESSON, PuzzleSource.POSTED)


@dataclass(frozen=True, slots=True)
class NewPuzzle:
    content: dict[str, Any]
    """All that the game needs to play it, as values that JSON can hold."""
    theme: str = ""
    grade: float = 0

    @property
    def digest(self) -> str:
        return sha256(json.dumps(self.content).encode()).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class StoredPuzzle:
    id: int
    source: PuzzleSource
    kind: str
    name: str
    content: dict[str, Any]
    theme: str = ""
    grade: float = 0
    day: int | None = None
    user_id: int | None = None
    server_id: int | None = None


class Status(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Attempt:
    status: Status = Status.OPEN
    moves: tuple[str, ...] = ()
    """The work so far, such as the good moves or a table's cells. None of them has a space."""
    misses: tuple[str, ...] = ()
    """A key for each distinct mistake, so that a repeated mistake counts once."""
    draft: str = ""
    """Any text that the game keeps, such as a table that could not be read."""
    helped: bool = False
    """Whether they used one of the bot's tools. The solve then counts for no streak or total."""

    @property
    def counts(self) -> bool:
        return self.status is Status.SOLVED and not self.helped

    @property
    def first_result(self) -> bool | None:
        """Whether it was solved with no mistake or help, or None while it still could be."""
        if self.misses or self.helped:
            return False
        return None if self.status is Status.OPEN else self.status is Status.SOLVED


def add(
    db: Db, source: PuzzleSource, kind: str, name: str, new: NewPuzzle, **columns: object
) -> int:
    row = {"source": source, "kind": kind, "name": name, "content": json.dumps(new.content)}
    return db.insert("puzzles", **row, theme=new.theme, grade=new.grade, **columns)


def add_once(
    db: Db, source: PuzzleSource, kind: str, name: str, new: NewPuzzle, **columns: object
) -> int:
    """Add a puzzle unless one has this name, and return the id of whichever is stored."""
    db.lock(f"puzzle {source} {kind} {name}")
    query = "SELECT id FROM puzzles WHERE source = ? AND kind = ? AND name = ?"
    return db.value(query, source, kind, name) or add(db, source, kind, name, new, **columns)


def where(db: Db, condition: str, *values: object) -> list[StoredPuzzle]:
    found = f"FROM puzzles WHERE content IS NOT NULL AND {condition} ORDER BY id"
    return db.load(StoredPuzzle, found, *values, source=PuzzleSource, content=json.loads)


def find(db: Db, puzzle_id: int) -> StoredPuzzle | None:
    return next(iter(where(db, "id = ?", puzzle_id)), None)


def attempt_of(db: Db, user_id: int, puzzle_id: int) -> Attempt:
    query = f"SELECT {ATTEMPT_COLUMNS} FROM puzzle_attempts WHERE user_id = ? AND puzzle_id = ?"
    row = db.row(query, user_id, puzzle_id)
    return read_attempt(*row) if row else Attempt()


def read_attempt(status: str, moves: str, misses: str, draft: str, helped: int) -> Attempt:
    return Attempt(Status(status), tuple(moves.split()), tuple(misses.split()), draft, bool(helped))


def save_attempt(db: Db, user_id: int, puzzle_id: int, attempt: Attempt) -> None:
    work = {"moves": " ".join(attempt.moves), "misses": " ".join(attempt.misses)}
    state = {"status": attempt.status, "draft": attempt.draft, "helped": attempt.helped}
    note(db, user_id, puzzle_id, **work, **state)


def note(db: Db, user_id: int, puzzle_id: int, **columns: object) -> None:
    """Set some of an attempt's columns."""
    db.upsert("puzzle_attempts", {"user_id": user_id, "puzzle_id": puzzle_id}, **columns)


def at_stake(
    db: Db, user_id: int, server_id: int, kind: str, days: range, names: Sequence[str]
) -> list[StoredPuzzle]:
    """The puzzles that a person could still get credit for, and that help would cost them.

    Discord does not say which other servers they are in. So of the puzzles posted there, only those
    count that they have attempted, or whose name is among `names`.
    """
    listed = ", ".join(["NULL", *(f"?{6 + at}" for at in range(len(names)))])
    return where(
        db,
        "id IN (SELECT id FROM puzzles WHERE day >= ?4 AND day < ?5"
        " UNION SELECT id FROM puzzles WHERE user_id = ?1 AND server_id IS NOT NULL"
        " UNION SELECT id FROM puzzles WHERE server_id = ?2 AND coalesce(user_id, ?1) = ?1"
        " UNION SELECT id FROM puzzles WHERE source = 'posted' AND kind = ?3"
        f" AND name IN ({listed}) AND coalesce(user_id, ?1) = ?1"
        " UNION SELECT id FROM puzzle_attempts a JOIN puzzles p ON id = puzzle_id"
        " WHERE a.user_id = ?1 AND (source = 'posted' OR source = 'stock' AND misses = ''))"
        " AND kind = ?3 AND NOT EXISTS (SELECT 1 FROM puzzle_attempts"
        " WHERE user_id = ?1 AND puzzle_id = puzzles.id AND (status <> 'open' OR helped = 1))",
        *(user_id, server_id, kind, days.start, days.stop, *names),
    )


def post(
    db: Db, kind: str, name: str, new: NewPuzzle, server_id: int, owner: int | None, now: float
) -> int:
    """Store a puzzle that was asked for. Anyone in the server may open one that has no `owner`."""
    place = {"server_id": server_id, "user_id": owner}
    puzzle_id = add(db, PuzzleSource.POSTED, kind, name, new, **place, used_at=now)
    among = "user_id = ?" if owner else "user_id IS NULL AND server_id = ?"
    posted = db.column(
        f"SELECT id FROM puzzles WHERE source = 'posted' AND content IS NOT NULL AND {among}"
        " ORDER BY id",
        owner or server_id,
    )
    _expire(db, posted[:-MOST_POSTED])
    return puzzle_id


def posted_with_table(db: Db, table_id: int) -> int:
    """The id of the puzzle that was posted as this stored group table, or 0."""
    query = (
        "SELECT p.id FROM group_tables t JOIN puzzles p ON name = text AND used_at = submitted_at"
        " AND p.server_id = t.server_id WHERE t.id = ? AND source = 'posted' AND p.kind = 'group'"
    )
    return int(db.value(query, table_id) or 0)


def solvers(db: Db, puzzle_id: int) -> list[str]:
    """The names of those who solved a posted puzzle without help, earliest first."""
    return db.column(
        "SELECT solver FROM puzzle_attempts WHERE puzzle_id = ? AND solved_at IS NOT NULL"
        " ORDER BY solved_at, user_id",
        puzzle_id,
    )


def count_solved(db: Db, user_id: int, server_id: int) -> int:
    """How many of a server's posted puzzles a person has solved without help."""
    query = (
        "SELECT count(solved_at) FROM puzzle_attempts a JOIN puzzles ON id = puzzle_id"
        " WHERE a.user_id = ? AND server_id = ?"
    )
    return int(db.value(query, user_id, server_id))


def expire_posted(db: Db, now: float) -> None:
    query = "SELECT id FROM puzzles WHERE source = 'posted' AND content IS NOT NULL AND used_at < ?"
    _expire(db, db.column(query, now - KEPT_DAYS * 86400))


def _expire(db: Db, puzzle_ids: list[int]) -> None:
    """Delete posted puzzles, except for what is needed to count their solvers."""
    for statement in (
        "DELETE FROM puzzle_attempts WHERE puzzle_id = ? AND solved_at IS NULL",
        "UPDATE puzzle_attempts SET moves = '', misses = '', draft = '' WHERE puzzle_id = ?",
        "UPDATE puzzles SET content = NULL, name = '' WHERE id = ?",
        "DELETE FROM puzzles WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE puzzle_id = ?1)",
    ):
        db.run_many(statement, [(puzzle_id,) for puzzle_id in puzzle_ids])
