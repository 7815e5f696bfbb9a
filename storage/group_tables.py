"""Group tables, puzzles and attempts at them, kept as text for a week."""

from dataclasses import astuple, dataclass
from typing import Final

from engines.groups.options import Labels
from storage.store import Db

KEPT_SECONDS: Final = 7 * 24 * 3600
MOST_A_PERSON: Final = 200
"""Past this their oldest go early, so that nobody can fill the disk with attachments."""


@dataclass(frozen=True, slots=True)
class Submission:
    server_id: int
    user_id: int
    text: str
    labels: Labels = Labels.PLAIN
    hint: bool = False
    private: bool = False


def submit(db: Db, submission: Submission, now: float) -> int:
    table_id = db.execute(
        "INSERT INTO group_tables (server_id, user_id, text, labels, hint, private, submitted_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*astuple(submission), now),
    ).lastrowid
    db.execute(
        "DELETE FROM group_tables WHERE id IN"
        " (SELECT id FROM group_tables WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (submission.user_id, MOST_A_PERSON),
    )
    assert table_id is not None
    return table_id


def find(db: Db, table_id: int, server_id: int) -> Submission | None:
    row = db.execute(
        "SELECT user_id, text, labels, hint, private FROM group_tables"
        " WHERE id = ? AND server_id = ?",
        (table_id, server_id),
    ).fetchone()
    if row is None:
        return None
    user_id, text, labels, hint, private = row
    return Submission(server_id, user_id, text, Labels(labels), bool(hint), bool(private))


def erase_expired(db: Db, now: float) -> None:
    db.execute("DELETE FROM group_tables WHERE submitted_at < ?", (now - KEPT_SECONDS,))
