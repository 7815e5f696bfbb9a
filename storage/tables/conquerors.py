"""The people in each server who have beaten a shared learner, or an earlier version of it.

`kind` is the name of the game, and `age` is how many games the beaten learner had learned from.
"""

from storage.db import Db
from storage.tables.games import DIRECT_MESSAGES, Participant


def add(db: Db, server_id: int, kind: str, victor: Participant, age: int) -> None:
    # DMs have no list, because it would show strangers to each other.
    if server_id == DIRECT_MESSAGES or victor.user_id is None:
        return
    db.run(
        "INSERT INTO conquerors VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (server_id, kind, user_id) DO UPDATE SET name = excluded.name,"
        " age = CASE WHEN excluded.age > conquerors.age THEN excluded.age ELSE conquerors.age END",
        server_id,
        kind,
        victor.user_id,
        victor.name,
        age,
    )


def greatest(db: Db, server_id: int, kind: str) -> tuple[list[tuple[str, int]], int]:
    """The ten who beat the oldest learners, as (name, age), and the whole list's length."""
    rows = db.rows(
        "SELECT name, age, count(*) OVER () FROM conquerors WHERE server_id = ? AND kind = ?"
        " ORDER BY age DESC, user_id LIMIT 10",
        server_id,
        kind,
    )
    return [(name, age) for name, age, _ in rows], rows[0][2] if rows else 0
