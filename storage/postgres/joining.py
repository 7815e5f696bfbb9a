"""The advisory locks by which a process joins those that share a database.

One connection holds all of a process's locks. The server releases them when that connection ends,
so a process that is killed leaves no stale lock.
"""

import time
from contextlib import closing, suppress
from enum import IntEnum
from pathlib import Path

import psycopg

from storage.errors import InUse
from storage.peers import Claim
from storage.postgres import copying, schema
from storage.postgres.connecting import Connection, describe, value
from storage.schema import before_upgrade, migrations

_GRACE_SECONDS = 1.0
"""How long the server may take to notice that a process has just ended."""


class _Lock(IntEnum):
    """The first half of a lock's key. Never change one: other versions of Parlour share them."""

    STARTING = int.from_bytes(b"Prl0")
    """Held by one process at a time, while it checks, migrates or restores."""
    RUNNING = int.from_bytes(b"Prl1")
    """Held in shared mode by every process that uses the tables."""
    SHARD_COUNT = int.from_bytes(b"Prl2")
    """Held in shared mode. The key's second half is the shard count, or 0 if Discord chooses."""
    SHARD = int.from_bytes(b"Prl3")
    """Held by the process that runs a shard. The key's second half is the shard's number."""


def join(connection: Connection, url: str, data_dir: Path, claim: Claim | None) -> None:
    """Bring the database up to date and claim shards. After a `StorageError`, `leave`."""
    _call(connection, "pg_advisory_lock", _Lock.STARTING)
    version = schema.check(connection, describe(url))
    if version < len(migrations()):
        if not _take(connection, _Lock.RUNNING):
            raise InUse("An older Parlour is using the database. Stop all of it first.")
        if version:
            copying.to_file(connection, version, before_upgrade(data_dir, version))
        schema.migrate(connection, version)
        _call(connection, "pg_advisory_unlock", _Lock.RUNNING)
    lock_schema(connection)
    if claim:
        _claim_shards(connection, claim)
    _call(connection, "pg_advisory_unlock", _Lock.STARTING)


def join_alone(connection: Connection, url: str) -> None:
    """Keep every other process out until this connection ends."""
    _call(connection, "pg_advisory_lock", _Lock.STARTING)
    if not _take(connection, _Lock.RUNNING):
        raise InUse(f"Parlour is running on the {describe(url)}. Stop every process first.")


def leave(connection: Connection) -> None:
    # Closing alone would free the locks too, but only a moment later.
    with closing(connection), suppress(psycopg.Error):
        connection.execute("SELECT pg_advisory_unlock_all()")


def lock_schema(connection: Connection) -> None:
    """Block migrations and restores until this connection ends."""
    _call(connection, "pg_advisory_lock_shared", _Lock.RUNNING)


def running_shards(connection: Connection) -> tuple[int | None, list[int]]:
    """The shard count in use, if any process runs, and the shards that are claimed."""
    counts = _held(connection, _Lock.SHARD_COUNT)
    return counts[0] if counts else None, _held(connection, _Lock.SHARD)


def _claim_shards(connection: Connection, claim: Claim) -> None:
    count = claim.count or 0
    if other := set(_held(connection, _Lock.SHARD_COUNT)) - {count}:
        theirs = f"PARLOUR_SHARDS={max(other)}" if max(other) else "no PARLOUR_SHARDS"
        raise InUse(
            f"Parlour is already running on this database with {theirs}. Give every process the "
            "same count, and stop them all to change it."
        )
    _call(connection, "pg_advisory_lock_shared", _Lock.SHARD_COUNT, count)
    for shard in claim.ids or (0,):
        if not _take(connection, _Lock.SHARD, shard):
            raise InUse(
                f"Another process is already running shard {shard} on this database. "
                "Stop it first, or give this one other PARLOUR_SHARD_IDS."
            )


def _take(connection: Connection, lock: _Lock, number: int = 0) -> bool:
    give_up = time.perf_counter() + _GRACE_SECONDS
    while not _call(connection, "pg_try_advisory_lock", lock, number):
        if time.perf_counter() > give_up:
            return False
        time.sleep(0.05)
    return True


def _call(connection: Connection, function: str, lock: _Lock, number: int = 0) -> object:
    return value(connection, f"SELECT {function}($1::int, $2::int)", int(lock), number)


def _held(connection: Connection, lock: _Lock) -> list[int]:
    rows = connection.execute(
        "SELECT DISTINCT objid::bigint FROM pg_locks JOIN pg_database d ON d.oid = database"
        " WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint = $1"
        " AND datname = current_database() ORDER BY 1",
        [int(lock)],
    )
    return [number for (number,) in rows]
