"""Who has asked to be told when someone wants a game."""

from collections.abc import Collection

from storage.db import Db

GAP_SECONDS = 60 * 60
_MOST_AT_ONCE = 50
"""Their mentions must fit in one message."""


def add(db: Db, server_id: int, kind: str, user_id: int, channel_id: int) -> None:
    key = {"server_id": server_id, "kind": kind, "user_id": user_id}
    db.upsert("request_alerts", key, channel_id=channel_id)


def remove(db: Db, server_id: int, kind: str, user_id: int) -> None:
    statement = "DELETE FROM request_alerts WHERE server_id = ? AND kind = ? AND user_id = ?"
    db.run(statement, server_id, kind, user_id)


def of_game(db: Db, server_id: int, kind: str) -> dict[int, int]:
    """By each person's id, the channel in which they asked."""
    query = "SELECT user_id, channel_id FROM request_alerts WHERE server_id = ? AND kind = ?"
    return dict(db.rows(query, server_id, kind))


def claim(db: Db, server_id: int, kind: str, among: Collection[int], now: float) -> list[int]:
    """Record a ping for those of these people who have had none, anywhere, in the last hour."""
    db.lock("request alerts")
    due = db.column(
        "SELECT user_id FROM request_alerts a WHERE server_id = ? AND kind = ? AND NOT EXISTS"
        " (SELECT 1 FROM request_alerts b WHERE b.user_id = a.user_id AND b.pinged_at > ?)"
        " ORDER BY pinged_at, user_id",
        server_id,
        kind,
        now - GAP_SECONDS,
    )
    claimed = [one for one in due if one in among][:_MOST_AT_ONCE]
    statement = "UPDATE request_alerts SET pinged_at = ? WHERE user_id = ?"
    db.run_many(statement, [(now, one) for one in claimed])
    return claimed
