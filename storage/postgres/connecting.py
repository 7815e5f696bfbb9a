"""Opens connections to PostgreSQL, and tells outages from bugs when one fails."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8BinaryDumper

from storage.errors import CannotSave, StorageError

Result = TypeVar("Result")

TIMEOUT_SECONDS = 10.0
"""The time-out for a trivial statement, such as a ping."""

# Both ends notice within about 20 seconds that the other's machine has gone. Until the server
# does, it keeps that process's locks.
_CLIENT_DEFAULTS: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}
_SERVER_SETTINGS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3;"
    " SET tcp_user_timeout = 20000; SET statement_timeout = 0; SET lock_timeout = 0"
)
# The starts of the error codes for: no connection, a standby that cannot be written, no disk or
# memory, a lock not granted in time, a time-out or shutdown, a failing disk, and corruption.
_OUTAGES = ("08", "25006", "25P03", "53", "55P03", "57", "58", "XX001", "XX002")


class NoAnswer(psycopg.OperationalError):
    """The server did not answer in time, so the connection has been closed."""


class Connection(psycopg.Connection[tuple[Any, ...]]):
    """A connection that can stop waiting for a frozen server.

    Neither TCP's time-outs nor the server's own do that: the kernel still acknowledges every
    packet, and the server's timers are frozen with it.
    """

    timeout_seconds = math.inf
    """The seconds that one statement may take."""
    should_stop: Callable[[], bool] = staticmethod(lambda: False)
    """Polled while the server is silent. If it returns True, the wait ends early."""
    pid: int
    """The id of the server's process. Behind a pooler, `info.backend_pid` is not the real one."""

    def wait(self, gen: PQGen[Result], *args: Any, **kwargs: Any) -> Result:
        try:
            return super().wait(self._with_time_limit(gen), *args, **kwargs)
        except NoAnswer:
            self.close()
            raise

    def _with_time_limit(self, steps: PQGen[Result]) -> PQGen[Result]:
        give_up_at = time.perf_counter() + self.timeout_seconds
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted  # Ten times a second, even if the socket is not ready.
                if not ready and (time.perf_counter() > give_up_at or self.should_stop()):
                    raise NoAnswer("the server is not answering")
                wanted = steps.send(ready)
        except StopIteration as finished:
            result: Result = finished.value
            return result


class _PlainNumber(Loader):
    """Loads a sum as an int and a mean as a float, as SQLite does, instead of a Decimal."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return int(text) if text.lstrip(b"-").isdigit() else float(text)


def connect(url: str, name: str = "parlour") -> Connection:
    """Raises `psycopg.OperationalError`. The server lists the connection under `name`."""
    settings = _CLIENT_DEFAULTS | _skip_barred_certificate() | _parts(url)
    settings |= {"application_name": name, "client_encoding": "UTF8"}
    connection = Connection.connect(autocommit=True, cursor_factory=psycopg.RawCursor, **settings)
    # By default a small int is sent as a smallint, and arithmetic on it overflows.
    connection.adapters.register_dumper(int, Int8BinaryDumper)
    connection.adapters.register_loader("numeric", _PlainNumber)
    connection.timeout_seconds = TIMEOUT_SECONDS
    connection.execute(_SERVER_SETTINGS)
    connection.pid = _server_pid(connection)
    return connection


def _skip_barred_certificate() -> dict[str, Any]:
    """Settings that stop libpq looking for a client certificate in an unreadable home folder.

    That failure makes it give up TLS, and under the default `sslmode` it silently connects
    unencrypted.
    """
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except PermissionError:
        return {"sslcert": os.environ.get("PGSSLCERT") or f"{os.devnull}/none"}
    except (OSError, RuntimeError):
        pass
    return {}


def connect_for_long_work(url: str, name: str = "parlour") -> Connection:
    """A connection that can hold locks, and waits as long as a migration or a backup takes.

    Raises `StorageError` if the address leads to a pooler in transaction or statement mode.
    """
    connection = connect(url, name)
    try:
        with closing(connect(url)) as other:
            _refuse_transaction_pooler(connection, other)
    except BaseException:
        connection.close()
        raise
    connection.timeout_seconds = math.inf
    return connection


def _refuse_transaction_pooler(one: Connection, other: Connection) -> None:
    """Such a pooler gives two clients the same server process, or one client several in turn."""
    moved = any(_server_pid(asked) != asked.pid for asked in (one, one, other, other) * 2)
    if moved or one.pid == other.pid:
        raise StorageError(
            "PARLOUR_DATABASE_URL leads to a pooler in transaction or statement mode, which would "
            "break Parlour's locks. Use PostgreSQL's direct address, or a pooler in session mode "
            "(in PgBouncer, pool_mode = session)."
        )


def _server_pid(connection: Connection) -> int:
    # It is not prepared, since a pooler may send the next call to another server process.
    ((pid,),) = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)


def _parts(url: str) -> dict[str, Any]:
    try:
        return conninfo_to_dict(url)
    except (psycopg.ProgrammingError, UnicodeError):
        # libpq's own message quotes the address, password and all.
        raise StorageError(
            "PARLOUR_DATABASE_URL cannot be read. It must look like "
            "postgresql://user:password@host/database, with only libpq's options after a ?."
        ) from None


def describe(url: str) -> str:
    """Which database it is, without the password."""
    parts = _parts(url)
    name = parts.get("dbname") or parts.get("user") or "of this user"
    return f"PostgreSQL database {name} on {parts.get('host', 'this machine')}"


def value(connection: Connection, query: str, *values: object) -> Any:
    row = connection.execute(query, values).fetchone()
    return row[0] if row else None


def lock_key(name: str) -> int:
    """Hash a lock's name to the number that PostgreSQL's advisory locks need."""
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def is_outage(error: psycopg.Error) -> bool:
    if error.sqlstate is None:
        return isinstance(error, psycopg.OperationalError)
    return error.sqlstate.startswith(_OUTAGES)


def cause(error: psycopg.Error) -> str:
    first_line = str(error).partition("\n")[0]
    return " ".join(first_line.rpartition("failed: ")[2].split()).removeprefix("FATAL: ")


@contextmanager
def clear_errors(url: str) -> Iterator[None]:
    """Turn any psycopg error into a one-line `StorageError` for the host."""
    try:
        yield
    except psycopg.Error as error:
        problem = f"The {describe(url)} cannot be used ({cause(error)})."
        if is_outage(error):
            advice = "Check PARLOUR_DATABASE_URL, and that the server is running and has room."
            raise CannotSave(f"{problem} {advice}") from error
        if isinstance(error, psycopg.errors.InsufficientPrivilege):
            problem += " Make Parlour's user its owner."
        raise StorageError(problem) from error
