"""Checks that a PostgreSQL database is Parlour's, and migrates it."""

from psycopg import sql

from storage import ids
from storage.errors import StorageError
from storage.postgres import dialect
from storage.postgres.connecting import Connection, value
from storage.schema import migrations, refuse_newer

OLDEST_SERVER = 15

# Tables named parlour_... are this driver's own, and are no part of the data.
_OWN_TABLES = """
CREATE TABLE IF NOT EXISTS parlour_format (version INTEGER NOT NULL);
CREATE UNLOGGED TABLE IF NOT EXISTS parlour_turns (
    name    TEXT PRIMARY KEY,
    free_at DOUBLE PRECISION NOT NULL
)"""


def check(connection: Connection, name: str) -> int:
    """The database's version, without changing it. Raises `StorageError` if it cannot be used."""
    version = version_of(connection, name)
    refuse_newer(f"The {name}", version)
    return version


def version_of(connection: Connection, name: str) -> int:
    server = connection.info.server_version // 10_000
    if server < OLDEST_SERVER:
        raise StorageError(f"Parlour needs PostgreSQL {OLDEST_SERVER} or later, not {server}.")
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise StorageError(
            f"The {name} is in {encoding}, which cannot hold people's names. "
            "Make one with `createdb --encoding UTF8 --template template0`."
        )
    if not value(connection, "SELECT to_regclass('parlour_format')"):
        if tables(connection):
            raise StorageError(f"The {name} holds other tables. Give Parlour one of its own.")
        return 0
    return int(value(connection, "SELECT version FROM parlour_format"))


def migrate(connection: Connection, version: int) -> None:
    """Go from `version` to the latest in one transaction."""
    with connection.transaction():
        connection.execute(_OWN_TABLES)
        for script in migrations()[version:]:
            connection.execute(dialect.migration(script.read_text("utf-8")))
        set_last_ids(connection, ids.after_migration(last_ids(connection)))
        connection.execute("DELETE FROM parlour_format")
        connection.execute("INSERT INTO parlour_format VALUES ($1)", [len(migrations())])


def drop_tables(connection: Connection) -> None:
    for table in tables(connection):
        connection.execute(sql.SQL("DROP TABLE {} CASCADE").format(sql.Identifier(table)))


def move_tables(connection: Connection, to: str) -> None:
    """Move every table into a new schema."""
    connection.execute(sql.SQL("CREATE SCHEMA {}").format(sql.Identifier(to)))
    for table in (*tables(connection), "parlour_format"):
        move = sql.SQL("ALTER TABLE {} SET SCHEMA {}")
        connection.execute(move.format(sql.Identifier(table), sql.Identifier(to)))


def tables(connection: Connection) -> dict[str, list[str]]:
    return dict(
        connection.execute(
            "SELECT relname::text, array_agg(attname::text ORDER BY attnum)"
            " FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid"
            " WHERE relnamespace = to_regnamespace(quote_ident(current_schema()))"
            " AND relkind = 'r' AND NOT starts_with(relname, 'parlour_')"
            " AND attnum > 0 AND NOT attisdropped GROUP BY relname ORDER BY relname"
        ).fetchall()
    )


def _sequences(connection: Connection) -> dict[str, str]:
    return dict(
        connection.execute(
            "SELECT table_name::text, pg_get_serial_sequence(quote_ident(table_name), column_name)"
            " FROM information_schema.columns"
            " WHERE table_schema = current_schema() AND is_identity = 'YES'"
        ).fetchall()
    )


def last_ids(connection: Connection) -> dict[str, int]:
    """The last id that each table with generated ids has handed out, or 0."""
    return {
        table: value(connection, "SELECT pg_sequence_last_value($1::regclass)", sequence) or 0
        for table, sequence in _sequences(connection).items()
    }


def set_last_ids(connection: Connection, last: dict[str, int]) -> None:
    for table, sequence in _sequences(connection).items():
        if last.get(table):
            connection.execute("SELECT setval($1::regclass, $2)", [sequence, last[table]])
