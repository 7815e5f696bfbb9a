"""The Hearts learner's memory, each person's habits, and the ended games that it has not seen."""

from collections.abc import Iterable, Mapping, Sequence

from engines.hearts.learner.habits import Habits
from storage.db import Db
from storage.tables import games, people
from storage.tables.games import StoredGame


def memory_after(db: Db, revision: int) -> tuple[int, bytes] | None:
    """The stored revision and memory, unless the caller already has that revision."""
    row = db.row("SELECT revision, memory FROM hearts_memory WHERE revision != ?", revision)
    return (row[0], bytes(row[1])) if row else None


def habits_of(db: Db, user_ids: Iterable[int]) -> dict[int, Habits]:
    query = "SELECT habits FROM hearts_habits WHERE user_id = ?"
    stored = {user_id: db.value(query, user_id) for user_id in user_ids}
    return {one: Habits.from_json(text) if text else Habits() for one, text in stored.items()}


def unlearned(db: Db, limit: int) -> list[StoredGame]:
    game_ids = db.column(
        "SELECT id FROM games WHERE kind = 'hearts' AND ended_at IS NOT NULL AND learned = 0"
        " ORDER BY id LIMIT ?",
        limit,
    )
    return [game for game_id in game_ids if (game := games.load(db, game_id))]


def named_in(stored: Sequence[StoredGame]) -> set[int]:
    return {one.user_id for game in stored for one in game.participants if one.user_id is not None}


def save_learned(
    db: Db, stored: Sequence[StoredGame], revision: int, memory: bytes, habits: Mapping[int, Habits]
) -> None:
    """Store what these games added to `revision`, which must have been read before they were.

    Nothing is stored if another process has learned since then, or one of the people was erased.
    """
    db.lock("hearts memory")
    people.lock(db, *named_in(stored))
    if (db.value("SELECT revision FROM hearts_memory") or 0) != revision:
        return
    if any(games.participants(db, game.id) != game.participants for game in stored):
        return
    db.upsert("hearts_memory", {"id": 1}, revision=revision + 1, memory=memory)
    db.run_many("UPDATE games SET learned = 1 WHERE id = ?", [(game.id,) for game in stored])
    for user_id, own in habits.items():
        db.upsert("hearts_habits", {"user_id": user_id}, habits=own.to_json())
