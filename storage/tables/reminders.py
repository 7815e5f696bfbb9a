"""The pings that are still in their channels, to be deleted once they are out of date."""

from dataclasses import astuple, dataclass

from storage.db import Db


@dataclass(frozen=True, slots=True)
class Reminder:
    message_id: int
    channel_id: int
    game_id: int
    event: int
    """It stands until whoever is awaited after this event of the game has acted."""


def add(db: Db, reminder: Reminder) -> None:
    db.run(
        "INSERT INTO reminders SELECT ?1, ?2, id, ?4 FROM games WHERE id = ?3", *astuple(reminder)
    )


def remove(db: Db, message_id: int) -> None:
    db.run("DELETE FROM reminders WHERE message_id = ?", message_id)


def of_kind(db: Db, kind: str) -> list[Reminder]:
    rows = db.rows(
        "SELECT r.message_id, r.channel_id, game_id, event FROM reminders r CROSS JOIN games"
        " WHERE id = game_id AND kind = ?",
        kind,
    )
    return [Reminder(*row) for row in rows]
