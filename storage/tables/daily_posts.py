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
    """That of whoever set it up, for a server that has chosen none."""
    due_at: float
    day: int = 0
    """With `message_id`, the latest that was posted."""
    message_id: int | None = None


async def post_of(db: Db, server_id: int) -> Post | None:
    row = await db.row(f"SELECT {_COLUMNS} FROM daily_posts WHERE server_id = ?", server_id)
    return Post(*row) if row else None


async def zones_in_use(db: Db) -> list[str]:
    return await db.column("SELECT DISTINCT zone FROM daily_posts")


async def arrange(db: Db, post: Post) -> None:
    await db.run(
        f"INSERT INTO daily_posts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (server_id) DO UPDATE SET channel_id = excluded.channel_id,"
        " hour = excluded.hour, zone = excluded.zone, language = excluded.language,"
        " due_at = excluded.due_at, message_id = CASE"
        " WHEN daily_posts.channel_id = excluded.channel_id THEN daily_posts.message_id END",
        *astuple(post),
    )


async def stop(db: Db, server_id: int) -> None:
    await db.run("DELETE FROM daily_posts WHERE server_id = ?", server_id)


async def needing_work(db: Db, now: float) -> list[Post]:
    query = f"SELECT {_COLUMNS} FROM daily_posts WHERE due_at <= ? OR is_behind = 1 ORDER BY due_at"
    return [Post(*row) for row in await db.rows(query, now)]


async def move_on(db: Db, old: Post, new: Post) -> bool:
    """False, with nothing done, if the post is no longer as it was read."""
    changed = await db.run(
        "UPDATE daily_posts SET due_at = ?, day = ?, message_id = ?"
        " WHERE server_id = ? AND channel_id = ? AND due_at = ? AND day = ?",
        *(new.due_at, new.day, new.message_id),
        *(old.server_id, old.channel_id, old.due_at, old.day),
    )
    return bool(changed)


async def set_behind(db: Db, server_id: int, is_behind: bool) -> None:
    await db.run("UPDATE daily_posts SET is_behind = ? WHERE server_id = ?", is_behind, server_id)
