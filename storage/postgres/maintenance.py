"""What `parlour backup`, `restore` and `doctor` do on PostgreSQL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.errors import StorageError
from storage.files import Progress
from storage.postgres import copying, joining, schema
from storage.postgres.connecting import (
    Connection,
    clear_errors,
    connect_for_long_work,
    describe,
    value,
)


@contextmanager
def _connected(url: str) -> Iterator[Connection]:
    with clear_errors(url), closing(connect_for_long_work(url)) as connection:
        yield connection


def back_up(url: str, target: Path, progress: Progress) -> None:
    with _connected(url) as connection:
        joining.lock_schema(connection)
        version = schema.check(connection, describe(url))
        if version == 0:
            raise StorageError(f"The {describe(url)} is empty. Is PARLOUR_DATABASE_URL right?")
        copying.to_file(connection, version, target, progress)


class LockedDatabase:
    """A database that is locked against every other process, for a restore."""

    def __init__(self, connection: Connection, version: int) -> None:
        self._connection, self.version = connection, version

    def last_ids(self) -> dict[str, int]:
        return schema.last_ids(self._connection)

    def save_as(self, target: Path, progress: Progress) -> None:
        copying.to_file(self._connection, self.version, target, progress)

    def replace_with(self, source: Path, progress: Progress, keep_in: str | None = None) -> None:
        """The old tables are dropped, unless `keep_in` names a schema to move them to."""
        with self._connection.transaction():
            if keep_in:
                schema.move_tables(self._connection, keep_in)
            copying.from_file(self._connection, source, progress)


@contextmanager
def locked(url: str) -> Iterator[LockedDatabase]:
    busy = f"Parlour is running on the {describe(url)}. Stop every process first."
    with (
        _connected(url) as connection,
        joining.startup_lock(connection),
        joining.exclusive_use(connection, busy),
    ):
        yield LockedDatabase(connection, schema.version_of(connection, describe(url)))


def examine(url: str) -> tuple[int, str]:
    """The database's version, and a description of it and of the shards that are running."""
    with _connected(url) as connection:
        name = describe(url)
        version = schema.check(connection, name)
        if value(connection, "SHOW transaction_read_only") == "on":
            raise StorageError(f"The {name} is read-only. Name the primary server, not a standby.")
        if not value(connection, "SELECT has_schema_privilege(current_schema(), 'CREATE')"):
            raise StorageError(f"No tables may be made in the {name}. Make this user its owner.")
        count, running = joining.running_shards(connection)
    if count and (idle := sorted(set(range(count)) - set(running))):
        return version, f"{name}, where no process runs shard {', '.join(map(str, idle))}"
    return version, name if count is None else f"{name}, with every shard running"
