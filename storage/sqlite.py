"""The SQLite driver: one connection to one file, through aiosqlite."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeAlias, cast

import aiosqlite

from storage import schema
from storage.db import Answer, Db, Driver, Row
from storage.errors import CannotSave, Duplicate, StorageError
from storage.peers import Claim, Peers

# SQLite raises the same exception class for outages and for bad SQL, so we check the error code.
_OUTAGES = {
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "The disk is full or failing.",
    sqlite3.SQLITE_CORRUPT: "Stop the bot and run `parlour doctor`.",
    sqlite3.SQLITE_CANTOPEN: "Check the data folder's permissions.",
    sqlite3.SQLITE_READONLY: "Check the data folder's permissions.",
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
}
_DUPLICATE_KEY = {sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE}
_WRITES_IN_A_COMMIT = 16

_Write: TypeAlias = tuple[Callable[[Db], Any], Future[Any]]


def refuse_to_share(claim: Claim | None) -> None:
    if claim and claim.shared:
        raise StorageError(
            "PARLOUR_SHARD_IDS leaves shards to other processes, and SQLite serves only one. "
            "Set PARLOUR_DATABASE_URL, or take PARLOUR_SHARD_IDS out (see docs/scaling.md)."
        )


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code in _DUPLICATE_KEY:
            raise Duplicate(str(error)) from error
        if advice := _OUTAGES.get(code & 0xFF):
            raise CannotSave(f"The database could not be used: {error}. {advice}") from error
        raise


class SqliteDb(Db):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *values: object) -> int:
        with _translating_errors():
            return self._connection.cursor().execute(statement, values).rowcount

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with _translating_errors():
            self._connection.executemany(statement, cast(Any, rows))

    def rows(self, query: str, *values: object) -> list[Row]:
        query = query.removesuffix(" SKIP LOCKED").removesuffix(" FOR UPDATE")
        with _translating_errors():
            return self._connection.cursor().execute(query, values).fetchall()

    def lock(self, *names: str) -> None:
        """Does nothing, because a SQLite transaction already locks the whole file."""

    def announce(self, topic: str, message: str = "") -> None:
        """Does nothing, because SQLite serves only one process."""

    def tables(self) -> dict[str, list[str]]:
        return schema.tables(self._connection)


def _commit_together(connection: sqlite3.Connection, writes: list[_Write]) -> None:
    """Each change is all or nothing, and none is answered as done until it is on the disk."""
    db, made = SqliteDb(connection), []
    try:
        with _translating_errors(), connection:
            connection.execute("BEGIN IMMEDIATE")
            for change, answer in writes:
                connection.execute("SAVEPOINT change")
                try:
                    made.append((answer, change(db)))
                except Exception as error:
                    if not connection.in_transaction:  # A failing disk has undone them all.
                        raise
                    connection.execute("ROLLBACK TO change")
                    answer.set_exception(error)
    except BaseException as error:
        for _, answer in writes:
            if not answer.done():
                answer.set_exception(error)
    else:
        for answer, value in made:
            answer.set_result(value)


class Sqlite(Driver):
    """Runs one piece of work at a time, in order, so none can see another's half-done changes."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.peers = Peers()
        self._waiting = deque[_Write]()
        self._connection = connection

    @classmethod
    async def open(cls, data_dir: Path) -> Self:
        await asyncio.to_thread(schema.prepare, data_dir)
        connect = partial(schema.connect, data_dir / schema.FILE_NAME)
        with _translating_errors():
            return cls(await aiosqlite.Connection(connect, iter_chunk_size=1))

    async def close(self) -> None:
        await self._connection.close()

    async def read(self, query: Callable[[Db], Answer]) -> Answer:
        return await self._on_thread(lambda connection: query(SqliteDb(connection)))

    async def write(self, change: Callable[[Db], Answer]) -> Answer:
        """Writes that are waiting together share one commit, which is most of a write's cost."""
        answer: Future[Answer] = Future()
        self._waiting.append((change, answer))

        def see_through(connection: sqlite3.Connection) -> Answer:
            while not answer.done():
                count = min(len(self._waiting), _WRITES_IN_A_COMMIT)
                _commit_together(connection, [self._waiting.popleft() for _ in range(count)])
            return answer.result()

        return await self._on_thread(see_through)

    async def scrub_log(self) -> bool:
        def scrub(db: Db) -> bool:
            # A backup that is reading the log would otherwise keep every other caller waiting.
            usual = db.value("PRAGMA busy_timeout")
            db.rows("PRAGMA busy_timeout=0")
            try:
                return not db.value("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                db.rows(f"PRAGMA busy_timeout={usual}")

        return await self.read(scrub)

    async def _on_thread(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        # aiosqlite's public methods would each make a trip to its thread, for every statement.
        connection: Any = self._connection
        answer: Answer = await connection._execute(work, connection._conn)
        return answer
