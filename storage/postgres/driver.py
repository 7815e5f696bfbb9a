"""The PostgreSQL driver: a few connections, each used from a thread.

psycopg's asyncio connection would cost the event loop more, and does not run on Windows' loop.

The pool is a plain list. psycopg_pool connects in the background, so in an outage each caller waits
for its time-out and is not told the cause, and its back-off delays play after the server is back.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from storage.db import Answer, Db, Driver, Row
from storage.errors import CannotSave, Duplicate
from storage.peers import Claim
from storage.postgres import dialect, schema
from storage.postgres.connecting import Connection, NoAnswer, cause, connect, is_outage, lock_key
from storage.postgres.peers import CHANNEL, PostgresPeers

CONNECTIONS = 4

_RETRIES = 4
_STATEMENT_TIMEOUT_SECONDS = 25.0
"""Longer than `statement_timeout`, so it runs out only if the server's process is frozen."""
_LOST_A_RACE = (psycopg.errors.DeadlockDetected, psycopg.errors.SerializationFailure)
# A process that freezes in a transaction must not keep rows from the others for long.
_LIMITS = (
    "SET statement_timeout = '20s'; SET lock_timeout = '15s';"
    " SET idle_in_transaction_session_timeout = '10s'"
)


@contextmanager
def _translating_duplicates() -> Iterator[None]:
    try:
        yield
    except psycopg.errors.UniqueViolation as error:
        raise Duplicate(cause(error)) from error


class PostgresDb(Db):
    def __init__(self, connection: Connection, process: str) -> None:
        self._connection, self._cursor = connection, connection.cursor()
        self._process = process

    def run(self, statement: str, *values: object) -> int:
        with _translating_duplicates():
            self._cursor.execute(dialect.statement(statement), dialect.values(values))
        return self._cursor.rowcount

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        batch = [dialect.values(row) for row in rows]
        if len(batch) == 1:  # The pipeline that executemany sets up costs more than one row.
            self.run(statement, *batch[0])
        elif batch:
            with _translating_duplicates():
                self._cursor.executemany(dialect.statement(statement), batch)

    def rows(self, query: str, *values: object) -> list[Row]:
        self.run(query, *values)
        return [] if self._cursor.rownumber is None else self._cursor.fetchall()

    def lock(self, *names: str) -> None:
        # Always in one order, so that two transactions cannot each hold what the other wants.
        keys = sorted({lock_key(name) for name in names})
        self.run_many("SELECT pg_advisory_xact_lock(?)", [(key,) for key in keys])

    def announce(self, topic: str, message: str = "") -> None:
        self.run("SELECT pg_notify(?, ?)", CHANNEL, f"{self._process}\n{topic}\n{message}")

    def tables(self) -> dict[str, list[str]]:
        return schema.tables(self._connection)


class Postgres(Driver):
    peers: PostgresPeers

    def __init__(self, url: str, data_dir: Path, claim: Claim | None) -> None:
        self.peers = PostgresPeers(url, data_dir, claim, self.write)
        self._url = url
        self._threads = ThreadPoolExecutor(CONNECTIONS, "postgres")
        self._idle: list[Connection] = []
        self._abandoned: set[asyncio.Future[Any]] = set()
        """Transactions that are still running, though their callers were cancelled."""

    @classmethod
    async def open(cls, url: str, data_dir: Path, claim: Claim | None) -> Self:
        driver = cls(url, data_dir, claim)
        await driver.peers.join()
        return driver

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        await self.peers.leave()
        while self._idle:
            self._idle.pop().close()

    async def read(self, query: Callable[[Db], Answer]) -> Answer:
        return await self._on_thread("BEGIN ISOLATION LEVEL REPEATABLE READ", query)

    async def write(self, change: Callable[[Db], Answer]) -> Answer:
        return await self._on_thread("BEGIN ISOLATION LEVEL READ COMMITTED", change)

    async def scrub_log(self) -> bool:
        """The server reuses its own log and free space in its own time, and we cannot hurry it."""
        return True

    async def _on_thread(self, begin: str, work: Callable[[Db], Answer]) -> Answer:
        if self._abandoned:
            await asyncio.wait(self._abandoned)
        job = asyncio.get_running_loop().run_in_executor(
            self._threads, self._with_retries, begin, work
        )
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            # Later transactions wait for this one, so that they see its outcome.
            self._abandoned.add(job)
            job.add_done_callback(self._abandoned.discard)
            raise

    def _with_retries(self, begin: str, work: Callable[[Db], Answer]) -> Answer:
        """Run a transaction, and retry it after a deadlock or on a dead connection."""
        retries = _RETRIES
        while True:
            self.peers.check_connected()
            connection = None
            try:
                connection = self._connection()
                return self._transaction(connection, begin, work)
            except psycopg.Error as error:
                # An idle connection may have died in a server restart, so a new one may work.
                passing = isinstance(error, _LOST_A_RACE) or (connection and connection.closed)
                if passing and retries and not isinstance(error, NoAnswer):
                    retries -= 1
                    continue
                if not is_outage(error):
                    raise
                if connection:
                    connection.close()  # After a failover, the address leads somewhere else.
                raise CannotSave(f"PostgreSQL could not be used ({cause(error)}).") from error
            finally:
                if connection and not connection.closed:
                    self._idle.append(connection)

    def _connection(self) -> Connection:
        with suppress(IndexError):
            return self._idle.pop()
        connection = connect(self._url, self.peers.process)
        connection.execute(_LIMITS)
        connection.timeout_seconds = _STATEMENT_TIMEOUT_SECONDS
        connection.should_stop = lambda: self.peers.disconnected
        return connection

    def _transaction(
        self, connection: Connection, begin: str, work: Callable[[Db], Answer]
    ) -> Answer:
        try:
            connection.execute(begin)
            answer = work(PostgresDb(connection, self.peers.process))
            # PostgreSQL would answer a COMMIT now by rolling back, with no error.
            if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.INERROR:
                raise RuntimeError("A storage function went on after a statement had failed.")
        except BaseException:
            with suppress(psycopg.OperationalError):
                connection.rollback()
            raise
        try:
            connection.commit()
        except psycopg.Error as error:
            if not connection.closed:
                raise
            # The commit may have succeeded, so it is never retried.
            self.peers.note_lost_commit(connection.pid)
            raise CannotSave(f"PostgreSQL was lost during a commit ({cause(error)}).") from error
        return answer
