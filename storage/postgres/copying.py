"""Copying every row between PostgreSQL and a SQLite file of the same version."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import psycopg

from storage import files
from storage import schema as sqlite_schema
from storage.db import Row
from storage.files import Progress, no_progress
from storage.postgres import dialect, schema
from storage.postgres.connecting import Connection, value

_ROWS_AT_A_TIME = 5000


class _Counter:
    def __init__(self, total: int, progress: Progress) -> None:
        self._done, self._total, self._progress = 0, total, progress

    def counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            yield row
            self._done += 1
            if self._done % _ROWS_AT_A_TIME == 0 or self._done == self._total:
                self._progress(self._done / self._total)


def to_file(
    connection: Connection, version: int, target: Path, progress: Progress = no_progress
) -> None:
    """Write a consistent snapshot to a SQLite file, while other processes go on playing."""
    with (
        files.atomic_write(target) as unfinished,
        closing(sqlite3.connect(unfinished, isolation_level=None)) as file,
        connection.transaction(),
    ):
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        sqlite_schema.migrate(file, 0, version)
        tables = sqlite_schema.tables(file)
        total = sum(value(connection, f"SELECT count(*) FROM {table}") for table in tables)
        counter = _Counter(total, progress)
        file.execute("BEGIN")
        for table, columns in tables.items():
            file.execute(f"DELETE FROM {table}")  # A migration may have put rows in.
            with psycopg.RawServerCursor(connection, "backup") as rows:
                rows.itersize = _ROWS_AT_A_TIME
                rows.execute(f"SELECT {', '.join(columns)} FROM {table}")
                marks = ", ".join("?" * len(columns))
                file.executemany(f"INSERT INTO {table} VALUES ({marks})", counter.counting(rows))
        sqlite_schema.set_last_ids(file, schema.last_ids(connection))
        file.execute("COMMIT")


def from_file(
    connection: Connection, source: Path, progress: Progress, keep_in: str | None = None
) -> None:
    """Replace all that the database holds with an up-to-date file, in one transaction.

    The old tables are dropped, unless `keep_in` names a schema to move them to.
    """
    with files.read_only(source) as file, connection.transaction():
        if keep_in:
            schema.move_tables(connection, keep_in)
        schema.drop_tables(connection)
        schema.migrate(connection, 0)
        # Foreign keys are dropped while loading, so tables load in any order and are checked once.
        foreign_keys = connection.execute(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
            " FROM pg_constraint WHERE contype = 'f'"
            " AND connamespace = to_regnamespace(quote_ident(current_schema()))"
        ).fetchall()
        for table, name, _ in foreign_keys:
            connection.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        tables = schema.tables(connection)
        total = sum(file.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)
        counter = _Counter(total, progress)
        for table, columns in tables.items():
            connection.execute(f"DELETE FROM {table}")  # A migration may have put rows in.
            names = ", ".join(columns)
            with connection.cursor().copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in counter.counting(file.execute(f"SELECT {names} FROM {table}")):
                    copy.write_row(dialect.values(row))
            connection.execute(f"ANALYZE {table}")
        for table, name, definition in foreign_keys:
            connection.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
        schema.set_last_ids(connection, sqlite_schema.last_ids(file))
