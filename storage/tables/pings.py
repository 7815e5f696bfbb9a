"""The pings that are still in their channels. Their table is named `reminders`."""

from dataclasses import astuple, dataclass

from storage.db import Db


@dataclass(frozen=True, slots=True)
class StoredPing:
    message_id: int | None
    """None until it is posted."""
    channel_id: int
    game_id: int
    event: int
    """The ping stays until whoever is awaited after this event of the game has acted."""


def add(db: Db, ping: StoredPing) -> None:
    db.run("INSERT INTO reminders SELECT ?1, ?2, id, ?4 FROM games WHERE id = ?3", *astuple(ping))


def remove(db: Db, message_id: int) -> None:
    db.run("DELETE FROM reminders WHERE message_id = ?", message_id)


def of_kind(db: Db, kind: str) -> list[StoredPing]:
    rows = db.rows(
        "SELECT r.message_id, r.channel_id, game_id, event FROM reminders r CROSS JOIN games"
        " WHERE id = game_id AND kind = ?",
        kind,
    )
    return [StoredPing(*row) for row in rows]
