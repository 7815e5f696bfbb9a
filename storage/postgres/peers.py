"""Coordinates processes through PostgreSQL's advisory locks and LISTEN/NOTIFY.

One connection, the membership connection, holds this process's shard locks and receives
notifications. A thread watches it, and reconnects if it is lost. Until then the process does not
own its shards, so it may not use the database.
"""

import asyncio
import logging
import secrets
import selectors
import socket
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import psycopg

from storage.db import Db
from storage.errors import CannotSave, StorageError
from storage.peers import Claim, Peers
from storage.postgres import joining
from storage.postgres.connecting import (
    TIMEOUT_SECONDS,
    Connection,
    cause,
    clear_errors,
    connect,
    connect_for_long_work,
    lock_key,
    value,
)

log = logging.getLogger(__name__)

CHANNEL = "parlour"

_PING_SECONDS = 2.0
_RECONNECT_SECONDS = 0.5
_BOOKING_MARGIN_SECONDS = 10

_Listener = Callable[..., Awaitable[None]]
Write = Callable[[Callable[[Db], float]], Awaitable[float]]


class PostgresPeers(Peers):
    def __init__(self, url: str, data_dir: Path, claim: Claim | None, write: Write) -> None:
        super().__init__()
        self.process = f"parlour {secrets.token_hex(4)}"
        """This process's name, in announcements and in the server's list of connections."""
        self._url, self._data_dir, self._claim, self._write = url, data_dir, claim, write
        self._loop = asyncio.get_running_loop()
        self._disconnection: str | None = None
        """Why the membership connection is down, or None while it is up."""
        self._lost_commits: set[int] = set()
        """The ids of server processes that were sent a COMMIT and never answered."""
        self._leaving = threading.Event()
        self._listener_tasks: set[asyncio.Task[None]] = set()
        self._job_locks: set[Connection] = set()

    async def join(self) -> None:
        connection = await asyncio.to_thread(self._connect_and_join)
        self._wakeup_writer, self._wakeup_reader = socket.socketpair()
        self._watcher = threading.Thread(target=self._watch, args=[connection], daemon=True)
        self._watcher.start()

    async def leave(self) -> None:
        self._leaving.set()
        self._wakeup_writer.close()
        await asyncio.to_thread(self._watcher.join)
        self._wakeup_reader.close()
        for task in self._listener_tasks:
            task.cancel()
        for connection in self._job_locks:
            connection.close()

    @property
    def disconnected(self) -> bool:
        return self._disconnection is not None

    def check_connected(self) -> None:
        if self._disconnection:
            raise CannotSave(self._disconnection)

    def note_lost_commit(self, pid: int) -> None:
        """Note a COMMIT that got no answer. `on_reconnect` fires once its outcome is certain."""
        self._lost_commits.add(pid)

    @asynccontextmanager
    async def exclusive(self, job: str, *, wait: bool = True) -> AsyncIterator[bool]:
        # The job outlasts any transaction, so the lock has a connection to itself.
        with clear_errors(self._url):
            connection = await asyncio.to_thread(connect, self._url, self.process)
        self._job_locks.add(connection)
        ask = partial(value, connection, "SELECT pg_try_advisory_lock($1)", lock_key(job))
        try:
            with clear_errors(self._url):
                while not (mine := await asyncio.to_thread(ask)) and wait:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            yield mine
        finally:
            self._job_locks.discard(connection)
            if not connection.closed:
                await asyncio.shield(asyncio.to_thread(joining.leave, connection))

    async def _book(self, name: str, gap: float) -> float:
        claim = self._claim or Claim()
        # Each process books one turn at a time, and there are no more processes than shards.
        furthest = (claim.count or 1) * gap + _BOOKING_MARGIN_SECONDS
        try:
            return await self._write(partial(_book, name=name, gap=gap, furthest=furthest))
        except CannotSave:
            # While the database is down, each process uses only its own share of the turns.
            return await super()._book(name, gap / claim.fraction)

    def _connect_and_join(self) -> Connection:
        with clear_errors(self._url):
            connection = connect_for_long_work(self._url, f"{self.process} membership")
            try:
                connection.should_stop = self._leaving.is_set
                # The server keeps our last connection's locks until it notices that it has died.
                if _end_connections(connection, f"{self.process} membership"):
                    raise CannotSave("PostgreSQL has not yet let go of our last connection.")
                joining.join(connection, self._url, self._data_dir, self._claim)
                connection.add_notify_handler(self._on_notification)
                connection.timeout_seconds, connection.should_stop = TIMEOUT_SECONDS, lambda: False
                connection.execute(f"LISTEN {CHANNEL}")
            except BaseException:
                joining.leave(connection)
                raise
        return connection

    def _watch(self, connection: Connection | None) -> None:
        while connection:
            try:
                self._listen(connection)
            except psycopg.Error as error:
                self._disconnection = f"PostgreSQL is out of reach ({cause(error)})."
                log.warning("%s Games are paused until it is back.", self._disconnection)
            finally:
                joining.leave(connection)
            connection = self._reconnect()

    def _listen(self, connection: Connection) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            selector.register(self._wakeup_reader, selectors.EVENT_READ)
            while not self._leaving.is_set():
                # Any statement collects the notifications, and shows that the server is up.
                connection.execute("SELECT")
                if self._settle_lost_commits(connection):
                    self._run_listeners(self._on_reconnect)
                selector.select(_PING_SECONDS)

    def _settle_lost_commits(self, connection: Connection) -> bool:
        """Kill the server processes with a lost COMMIT. Returns whether any has ended.

        Otherwise a frozen one could resume and commit later.
        """
        if not (pids := self._lost_commits.copy()):
            return False
        ended = pids - _end_connections(connection, self.process, list(pids))
        self._lost_commits -= ended
        return bool(ended)

    def _reconnect(self) -> Connection | None:
        while not self._leaving.wait(_RECONNECT_SECONDS):
            try:
                connection = self._connect_and_join()
            except CannotSave:
                continue
            except StorageError as error:
                self._disconnection = str(error)
                self._run_listeners(self._on_displaced, error)
                break
            self._disconnection = None
            log.info("PostgreSQL is back")
            self._run_listeners(self._on_reconnect)
            return connection
        return None

    def _on_notification(self, announcement: psycopg.Notify) -> None:
        sender, _, rest = announcement.payload.partition("\n")
        topic, _, message = rest.partition("\n")
        if sender != self.process:
            self._run_listeners(self._listeners.get(topic, ()), message)

    def _run_listeners(self, listeners: Iterable[_Listener], *news: object) -> None:
        """Called on the watching thread, to run listeners on the event loop."""

        def start() -> None:
            for listener in () if self._leaving.is_set() else listeners:
                task = asyncio.create_task(_logging_failure(listener(*news)))
                self._listener_tasks.add(task)
                task.add_done_callback(self._listener_tasks.discard)

        self._loop.call_soon_threadsafe(start)


async def _logging_failure(listening: Awaitable[None]) -> None:
    try:
        await listening
    except CannotSave as error:
        log.warning("News from another process could not be acted on: %s", error)
    except Exception:
        log.exception("News from another process could not be acted on")


def _end_connections(connection: Connection, name: str, pids: list[int] | None = None) -> set[int]:
    """Kill the other connections of this name, or only `pids`. Returns any that survive."""
    chosen = (
        "FROM pg_stat_activity WHERE application_name = $1 AND pid != pg_backend_pid()"
        " AND coalesce(pid = ANY($2::bigint[]), true)"
    )
    connection.execute(f"SELECT pg_terminate_backend(pid, 1000) {chosen}", [name, pids])
    return {pid for (pid,) in connection.execute(f"SELECT pid {chosen}", [name, pids])}


def _book(db: Db, name: str, gap: float, furthest: float) -> float:
    """Seconds until our turn, by the server's clock, since the processes' clocks may differ.

    A booking more than `furthest` seconds ahead means that the server's clock has been set back.
    """
    now = "extract(epoch FROM clock_timestamp())::float"
    return float(
        db.value(
            f"INSERT INTO parlour_turns VALUES (?1, {now} + ?2) ON CONFLICT (name)"
            f" DO UPDATE SET free_at = ?2 + CASE WHEN parlour_turns.free_at > {now} + ?3"
            f" THEN {now} ELSE greatest(parlour_turns.free_at, {now}) END"
            f" RETURNING free_at - ?2 - {now}",
            name,
            gap,
            furthest,
        )
    )
