"""Where each server's lobby is, and which servers have been welcomed."""

from dataclasses import asdict, dataclass

from storage.db import Db


@dataclass(frozen=True, slots=True)
class StoredLobby:
    channel_id: int
    language: str
    """The language of whoever posted it, for a server that has chosen none."""
    message_id: int | None = None
    checksum: int | None = None
    """Of what the message shows, if that is known."""
    posting_at: float | None = None
    """When a post began, until its id is stored."""


def every(db: Db) -> dict[int, StoredLobby]:
    columns = "server_id, channel_id, language, message_id, checksum, posting_at"
    rows = db.rows(f"SELECT {columns} FROM lobbies")
    return {server_id: StoredLobby(*rest) for server_id, *rest in rows}


def save(db: Db, server_id: int, lobby: StoredLobby) -> None:
    db.upsert("lobbies", {"server_id": server_id}, **asdict(lobby))


def remove(db: Db, server_id: int) -> None:
    db.run("DELETE FROM lobbies WHERE server_id = ?", server_id)


def lose_messages(db: Db) -> None:
    db.run("UPDATE lobbies SET message_id = NULL, checksum = NULL")


def welcomes_since(db: Db, now: float) -> float:
    """When this database was first used by a Parlour that welcomes servers."""
    db.run(
        "UPDATE application SET welcomes_since = ?1 WHERE coalesce(welcomes_since, ?1) >= ?1", now
    )
    return float(db.value("SELECT welcomes_since FROM application"))


def claim_welcome(db: Db, server_id: int, joined_at: float) -> bool:
    """Record the welcome for this arrival in a server. False if it has been claimed before."""
    return bool(
        db.run(
            "INSERT INTO servers (server_id, welcomed_for) VALUES (?1, ?2)"
            " ON CONFLICT (server_id) DO UPDATE SET welcomed_for = ?2"
            " WHERE coalesce(servers.welcomed_for, 0) < ?2",
            server_id,
            joined_at,
        )
    )
