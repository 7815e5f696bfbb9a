"""What each server has chosen in `/settings`, and whether the bot is still in it."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from engines.game import Options
from storage.db import Db
from storage.shards import IN_SHARD, Shard
from storage.tables.games import DIRECT_MESSAGES


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: Sequence[int] = ()
    """Where games may start. Empty allows every channel."""
    threads: bool = False
    turn_seconds: int = 300
    """The time for a turn, unless whoever starts the game picks a clock."""
    seek_role: int | None = None
    """The role that is pinged when someone will play anyone."""
    pings: bool = True
    games_per_channel: int = 10
    pictures: bool = True
    language: str | None = None
    """The language of public messages. If None, each game uses its opener's."""
    house_rules: Mapping[str, Options] = field(default_factory=dict)
    """The options that each kind of game starts from."""


@dataclass(frozen=True, slots=True)
class Absence:
    since: float
    removed: bool
    """Whether Discord reported the bot's removal. Otherwise the server is only missing."""


def all_settings(db: Db) -> dict[int, ServerSettings]:
    rows = db.rows("SELECT server_id, settings FROM servers WHERE settings != '{}'")
    return {server_id: ServerSettings(**json.loads(settings)) for server_id, settings in rows}


def change_settings(db: Db, server_id: int, settings: ServerSettings) -> None:
    db.upsert("servers", {"server_id": server_id}, settings=json.dumps(asdict(settings)))


def joined(db: Db, server_ids: Collection[int]) -> None:
    db.run_many(
        "INSERT INTO servers (server_id) VALUES (?)"
        " ON CONFLICT (server_id) DO UPDATE SET removed_at = NULL, missing_since = NULL"
        " WHERE servers.removed_at IS NOT NULL OR servers.missing_since IS NOT NULL",
        [(server_id,) for server_id in server_ids],
    )


def removed(db: Db, server_id: int, now: float) -> None:
    db.run(
        "INSERT INTO servers (server_id, removed_at) VALUES (?1, ?2)"
        " ON CONFLICT (server_id) DO UPDATE SET removed_at = coalesce(servers.removed_at, ?2)",
        server_id,
        now,
    )


def went_missing(db: Db, server_ids: Collection[int], now: float) -> None:
    db.run_many(
        "UPDATE servers SET missing_since = ? WHERE server_id = ?",
        [(now, server_id) for server_id in server_ids],
    )


def in_shard(db: Db, shard: Shard) -> dict[int, Absence | None]:
    """Each known server of a shard, with its `Absence` if the bot has lost contact with it."""
    rows = db.rows(
        "SELECT server_id, coalesce(removed_at, missing_since), removed_at FROM servers"
        f" WHERE server_id > ? AND {IN_SHARD}",
        DIRECT_MESSAGES,
        *shard.values,
    )
    return {
        server_id: None if since is None else Absence(since, removed_at is not None)
        for server_id, since, removed_at in rows
    }


def present(db: Db) -> list[int]:
    return db.column(
        "SELECT server_id FROM servers WHERE removed_at IS NULL AND server_id > ?",
        DIRECT_MESSAGES,
    )


def claim_seek_ping(db: Db, server_id: int, now: float, gap: float) -> bool:
    """Record a ping of the role for seeks. False if there was one in the last `gap` seconds."""
    return bool(
        db.run(
            "UPDATE servers SET seek_pinged_at = ?1 WHERE server_id = ?2"
            " AND (seek_pinged_at IS NULL OR seek_pinged_at <= ?3)",
            now,
            server_id,
            now - gap,
        )
    )


def visited(db: Db, server_id: int, now: float) -> None:
    db.upsert("servers", {"server_id": server_id}, visited_at=now)


def unvisited_since(db: Db, time: float) -> list[int]:
    """Servers and group DMs without the bot that have no live game, and no use since `time`."""
    return db.column(
        "SELECT server_id FROM servers WHERE server_id < 0 AND visited_at <= ?"
        " AND NOT EXISTS (SELECT 1 FROM deadlines d WHERE d.server_id = servers.server_id)",
        time,
    )
