"""Group tables, puzzles and attempts at them, kept as text for a week."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Final

from engines.groups.options import Labels
from storage.db import Db, Row
from storage.tables.games import DIRECT_MESSAGES

KEPT_SECONDS: Final = 7 * 24 * 3600
MOST_A_PERSON: Final = 200
"""The most rows of each kind for one person. Older ones are deleted, to bound disk use."""

_COLUMNS: Final = (
    "server_id, user_id, text, labels, hint, private, kind, puzzle_id, interaction_id, picks"
)


class Purpose(StrEnum):
    TABLE = "table"
    PUZZLE = "puzzle"
    ATTEMPT = "attempt"
    DRAFT = "draft"
    """Text that was refused, kept only so that it need not be typed again."""


@dataclass(frozen=True, slots=True)
class Submission:
    server_id: int
    user_id: int | None
    """None for a puzzle whose setter has been forgotten."""
    text: str
    labels: Labels = Labels.PLAIN
    hint: bool = False
    private: bool = False
    kind: Purpose = Purpose.TABLE
    puzzle_id: int | None = None
    """For an attempt, the puzzle that it answers."""
    interaction_id: int = 0
    """The interaction that stored it. Rows from release 1.0.0 have none."""
    picks: str = ""
    """The conditions that were added from menus."""

    @property
    def was_posted(self) -> bool:
        """Whether other people have been shown it."""
        is_public = not self.private and self.server_id != DIRECT_MESSAGES
        return is_public and self.kind in (Purpose.TABLE, Purpose.PUZZLE)


def submit(db: Db, submission: Submission, now: float) -> int:
    table_id = db.value(
        f"INSERT INTO group_tables ({_COLUMNS}, submitted_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        *astuple(submission),
        now,
    )
    db.trim(
        "group_tables", MOST_A_PERSON, "id DESC", user_id=submission.user_id, kind=submission.kind
    )
    return int(table_id)


def find(db: Db, table_id: int, server_id: int) -> Submission | None:
    query = f"SELECT {_COLUMNS} FROM group_tables WHERE id = ? AND server_id = ?"
    return _submission(db.row(query, table_id, server_id))


def latest_attempt(db: Db, puzzle_id: int, user_id: int) -> Submission | None:
    query = (
        f"SELECT {_COLUMNS} FROM group_tables"
        " WHERE user_id = ? AND puzzle_id = ? AND kind = 'attempt' ORDER BY id DESC LIMIT 1"
    )
    return _submission(db.row(query, user_id, puzzle_id))


def open_puzzles(db: Db, user_id: int, server_id: int, copies: Sequence[str]) -> dict[int, str]:
    """By id, the puzzles that a person has neither solved nor had help with.

    Discord does not say which other servers they are in. So from those come only the puzzles that
    they have attempted, and any whose text is among the `copies`.
    """
    listed = ", ".join(f"?{number}" for number in range(3, 3 + len(copies)))
    rows = db.rows(
        "SELECT id, text FROM group_tables t WHERE kind = 'puzzle' AND (user_id = ?1"
        f" OR private = 0 AND server_id <> {DIRECT_MESSAGES}"
        f" AND (server_id = ?2 OR text IN ({listed})"
        " OR id IN (SELECT puzzle_id FROM group_tables WHERE user_id = ?1)))"
        " AND NOT EXISTS (SELECT 1 FROM group_solvers WHERE user_id = ?1 AND puzzle_id = t.id)",
        *(user_id, server_id, *copies),
    )
    return dict(rows)


def disown_puzzles(db: Db, user_id: int) -> None:
    """Remove a person's id from the puzzles that they posted, which others may still be solving."""
    db.run(
        "UPDATE group_tables SET user_id = NULL"
        " WHERE user_id = ? AND kind = 'puzzle' AND private = 0 AND server_id <> ?",
        user_id,
        DIRECT_MESSAGES,
    )


def erase_expired(db: Db, now: float) -> None:
    db.run("DELETE FROM group_tables WHERE submitted_at < ?", now - KEPT_SECONDS)


def _submission(row: Row | None) -> Submission | None:
    if row is None:
        return None
    server_id, user_id, text, labels, hint, private, kind, *origins = row
    options = Labels(labels), bool(hint), bool(private)
    return Submission(server_id, user_id, text, *options, Purpose(kind), *origins)
