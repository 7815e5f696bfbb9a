"""Where and when each server has the daily puzzles posted."""

from dataclasses import astuple, dataclass

from storage.db import Db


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
    return db.find(Post, "FROM daily_posts WHERE server_id = ?", server_id)


def zone_of(db: Db, server_id: int) -> str:
    return db.value("SELECT zone FROM daily_posts WHERE server_id = ?", server_id) or "UTC"


def zones_in_use(db: Db) -> list[str]:
    return db.column("SELECT DISTINCT zone FROM daily_posts")


def save(db: Db, post: Post) -> None:
    db.run(
        "INSERT INTO daily_posts (server_id, channel_id, hour, zone, language, due_at, day,"
        " message_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (server_id) DO UPDATE"
        " SET channel_id = ?2, hour = ?3, zone = ?4, language = ?5, due_at = ?6,"
        " message_id = CASE WHEN daily_posts.channel_id = ?2 THEN daily_posts.message_id END",
        *astuple(post),
    )


def stop(db: Db, server_id: int) -> None:
    db.run("DELETE FROM daily_posts WHERE server_id = ?", server_id)


def needing_work(db: Db, now: float) -> list[Post]:
    return db.load(Post, "FROM daily_posts WHERE due_at <= ? OR is_behind = 1 ORDER BY due_at", now)


def move_on(db: Db, old: Post, new: Post) -> bool:
    """Replace `old` with `new`. Returns False, with nothing done, if the row is not `old`."""
    key = {name: getattr(old, name) for name in ("server_id", "channel_id", "due_at", "day")}
    return db.update("daily_posts", key, due_at=new.due_at, day=new.day, message_id=new.message_id)


def set_behind(db: Db, server_id: int, is_behind: bool) -> None:
    db.run("UPDATE daily_posts SET is_behind = ? WHERE server_id = ?", is_behind, server_id)
