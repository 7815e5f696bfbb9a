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


@contextmanager
def locked(url: str) -> Iterator[tuple[Connection, int]]:
    """A connection that keeps every other process out, and the database's version."""
    with _connected(url) as connection:
        joining.join_alone(connection, url)
        yield connection, schema.version_of(connection, describe(url))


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
