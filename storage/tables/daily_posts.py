"""Where and when each server has the daily puzzles posted."""

from dataclasses import astuple, dataclass
from typing import Final

from storage.db import Db

_COLUMNS: Final = "server_id, channel_id, hour, zone, language, due_at, day, message_id"


@dataclass(frozen=True, slots=True)
class Post:
    server_id: int
    channel_id: int
    hour: int
    zone: str
    language: str
    """The language of whoever set it up, for a server that has chosen none."""
    due_at: float
    """When the next post is due. While a post is being sent, the time at which it was claimed."""
    day: int = 0
    """The day of the latest post that was claimed."""
    message_id: int | None = None


def post_of(db: Db, server_id: int) -> Post | None:
    row = db.row(f"SELECT {_COLUMNS} FROM daily_posts WHERE server_id = ?", server_id)
    return Post(*row) if row else None


def zone_of(db: Db, server_id: int) -> str:
    return db.value("SELECT zone FROM daily_posts WHERE server_id = ?", server_id) or "UTC"


def zones_in_use(db: Db) -> list[str]:
    return db.column("SELECT DISTINCT zone FROM daily_posts")


def save(db: Db, post: Post) -> None:
    db.run(
        f"INSERT INTO daily_posts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (server_id) DO UPDATE SET channel_id = excluded.channel_id,"
        " hour = excluded.hour, zone = excluded.zone, language = excluded.language,"
        " due_at = excluded.due_at, message_id = CASE"
        " WHEN daily_posts.channel_id = excluded.channel_id THEN daily_posts.message_id END",
        *astuple(post),
    )


def stop(db: Db, server_id: int) -> None:
    db.run("DELETE FROM daily_posts WHERE server_id = ?", server_id)


def needing_work(db: Db, now: float) -> list[Post]:
    query = f"SELECT {_COLUMNS} FROM daily_posts WHERE due_at <= ? OR is_behind = 1 ORDER BY due_at"
    return [Post(*row) for row in db.rows(query, now)]


def move_on(db: Db, old: Post, new: Post) -> bool:
    """Replace `old` with `new`. Returns False, with nothing done, if the row is not `old`."""
    changed = db.run(
        "UPDATE daily_posts SET due_at = ?, day = ?, message_id = ?"
        " WHERE server_id = ? AND channel_id = ? AND due_at = ? AND day = ?",
        *(new.due_at, new.day, new.message_id),
        *(old.server_id, old.channel_id, old.due_at, old.day),
    )
    return bool(changed)


def set_behind(db: Db, server_id: int, is_behind: bool) -> None:
    db.run("UPDATE daily_posts SET is_behind = ? WHERE server_id = ?", is_behind, server_id)
