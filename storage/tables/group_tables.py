"""Group tables as people sent them, kept as text for a week."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Final

from engines.groups.options import Labels
from storage.db import Db
from storage.tables.games import DIRECT_MESSAGES

KEPT_SECONDS: Final = 7 * 24 * 3600
MOST_A_PERSON: Final = 200
"""The most rows of each kind for one person. Older ones are deleted, to bound disk use."""


class Purpose(StrEnum):
    TABLE = "table"
    ENTRY = "entry"
    """A table that is being entered by tapping."""
    DRAFT = "draft"
    """Text that was refused, kept only so that it need not be typed again."""


@dataclass(frozen=True, slots=True)
class Submission:
    server_id: int
    user_id: int | None
    text: str
    labels: Labels = Labels.PLAIN
    hint: bool = False
    private: bool = False
    kind: Purpose = Purpose.TABLE
    interaction_id: int = 0
    """The interaction that stored it. Rows from release 1.0.0 have none."""
    picks: str = ""
    """The conditions that were added from menus."""

    @property
    def was_posted(self) -> bool:
        """Whether other people have been shown it."""
        is_public = not self.private and self.server_id != DIRECT_MESSAGES
        return is_public and self.kind is Purpose.TABLE


def submit(db: Db, submission: Submission, now: float) -> int:
    table_id = db.insert("group_tables", **asdict(submission), submitted_at=now)
    db.trim(
        "group_tables", MOST_A_PERSON, "id DESC", user_id=submission.user_id, kind=submission.kind
    )
    return table_id


def find(db: Db, table_id: int, server_id: int) -> Submission | None:
    tail = "FROM group_tables WHERE id = ? AND server_id = ?"
    readers = {"labels": Labels, "hint": bool, "private": bool, "kind": Purpose}
    return db.find(Submission, tail, table_id, server_id, **readers)


def rewrite(db: Db, table_id: int, text: str) -> None:
    db.run("UPDATE group_tables SET text = ? WHERE id = ?", text, table_id)


def erase_expired(db: Db, now: float) -> None:
    db.run("DELETE FROM group_tables WHERE submitted_at < ?", now - KEPT_SECONDS)
