"""What a storage function may ask of the database, whichever one it is.

A storage function is `def name(db: Db, ...)`, and is run by `Store.read` or `Store.write`.
It runs whole on the database's thread, so a transaction costs one trip from the event loop.
It changes nothing but the database, because it is run again if it loses a race.

Each statement is written once, in SQL that both SQLite 3.35 and PostgreSQL 15 run:

- Values are `?`, or `?1` and `?2` to use one twice. A `bool` is stored as 0 or 1, so a flag is
  tested with `flag = 1`, and a comparison is no number: count with `count(*) FILTER (WHERE ...)`.
- An upsert that `Db.upsert` cannot make names its key, and the table before an old value:
  `ON CONFLICT (id) DO UPDATE SET games = records.games + excluded.games`.
- A new id comes from `Db.insert`, or from `RETURNING id`.
- Rows come in no order without `ORDER BY`, and a column that may be NULL needs `NULLS LAST`.
- A subquery in `FROM` has a name, and every plain column beside an aggregate is in `GROUP BY`.
- There is no `INSERT OR ...`, `IS ?`, `LIMIT -1` (see `NO_LIMIT`), `max(a, b)`, `group_concat`,
  `rowid` or JSON function.
- A statement that fails ends the transaction. Let the error out, or avoid it with `ON CONFLICT`.

SQLite runs one transaction at a time, but PostgreSQL runs several. A function that reads, decides
and then writes must first hold what it read: `FOR UPDATE` or `FOR UPDATE SKIP LOCKED` at the end of
a query, which SQLite's driver leaves off, or `Db.lock` for something that may have no row yet.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, Final, TypeAlias, TypeVar

from storage.peers import Peers

Row: TypeAlias = tuple[Any, ...]
Answer = TypeVar("Answer")
Record = TypeVar("Record")

NO_LIMIT: Final = 2**63 - 1
"""The `LIMIT` of a query that needs only an `OFFSET`, which SQLite allows only after a `LIMIT`."""


class Db(ABC):
    @abstractmethod
    def run(self, statement: str, *values: object) -> int:
        """Make a change, and return the number of rows that it touched."""

    @abstractmethod
    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Make a change once for each row of values."""

    @abstractmethod
    def rows(self, query: str, *values: object) -> list[Row]: ...

    def row(self, query: str, *values: object) -> Row | None:
        """The first row, or None. Give a query that could find many a `LIMIT 1`."""
        rows = self.rows(query, *values)
        return rows[0] if rows else None

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.row(query, *values)
        return row[0] if row else None

    def column(self, query: str, *values: object) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in self.rows(query, *values)]

    def load(
        self, kind: type[Record], tail: str, /, *values: object, **readers: Callable[[Any], object]
    ) -> list[Record]:
        """A dataclass for each row. Its fields name the columns, and `tail` is `FROM` and the rest.

        `readers` convert the fields that are not stored as they are, such as JSON or an enum.
        """
        names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
        rows = self.rows(f"SELECT {', '.join(names)} {tail}", *values)
        found = [dict(zip(names, row, strict=True)) for row in rows]
        return [
            kind(**one | {name: read(one[name]) for name, read in readers.items()}) for one in found
        ]

    def find(
        self, kind: type[Record], tail: str, /, *values: object, **readers: Callable[[Any], object]
    ) -> Record | None:
        """The first of what `load` gives, or None."""
        return next(iter(self.load(kind, tail, *values, **readers)), None)

    def insert(self, table: str, /, **row: object) -> int:
        """Insert a row, and return its first column: the new id, in a table that has one."""
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return int(self.value(f"{statement} RETURNING *", *row.values()))

    def update(self, table: str, key: Mapping[str, object], /, **values: object) -> bool:
        """Set these values in the rows that have this key, and say whether there were any."""
        changes = ", ".join(f"{column} = ?" for column in values)
        where = " AND ".join(f"{column} = ?" for column in key)
        statement = f"UPDATE {table} SET {changes} WHERE {where}"
        return bool(self.run(statement, *values.values(), *key.values()))

    def upsert(self, table: str, key: Mapping[str, object], /, **values: object) -> None:
        """Insert a row, or set these values in the row that already has its key."""
        row = {**key, **values}
        self.run(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET "
            + ", ".join(f"{column} = excluded.{column}" for column in values),
            *row.values(),
        )

    def trim(self, table: str, keep: int, order: str, /, key: str = "id", **among: object) -> None:
        """Delete all but the first `keep` rows, among those that have these values."""
        where = " AND ".join(f"{column} = ?" for column in among) or "TRUE"
        rest = f"SELECT {key} FROM {table} WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
        self.run(f"DELETE FROM {table} WHERE {key} IN ({rest})", *among.values(), NO_LIMIT, keep)

    @abstractmethod
    def lock(self, *names: str) -> None:
        """Lock these names until the transaction ends. Other transactions wait for them."""

    @abstractmethod
    def announce(self, topic: str, message: str = "") -> None:
        """Send a message of under 7,000 bytes to the other processes when this commits.

        They receive it through `Peers.listen`. This process does not.
        """

    @abstractmethod
    def tables(self) -> dict[str, list[str]]:
        """Each of Parlour's tables, with the names of its columns in order."""


class Driver(ABC):
    """What `Store` needs from each kind of database.

    A read or write finishes even if its caller is cancelled, and later ones wait for it.
    """

    peers: Peers

    @abstractmethod
    async def read(self, query: Callable[[Db], Answer]) -> Answer:
        """Run queries that all see the database as it was at one moment."""

    @abstractmethod
    async def write(self, change: Callable[[Db], Answer]) -> Answer:
        """Run a transaction."""

    @abstractmethod
    async def scrub_log(self) -> bool: ...

    @abstractmethod
    async def close(self) -> None: ...
