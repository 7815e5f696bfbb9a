"""The one connection to the database.

The other modules of this package are plain functions that take a `Db`. The store runs one of them,
whole, on aiosqlite's thread. Coroutines therefore cannot see or commit each other's half-done work,
a cancelled caller cannot cut a transaction short, and a move costs one trip to that thread.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeAlias, TypeVar, cast

import aiosqlite

from storage import schema
from storage.errors import CannotSave

Db: TypeAlias = sqlite3.Connection
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class _Connection(aiosqlite.Connection):
    jobs = 0

    async def run(self, work: Callable[[Db], Answer]) -> Answer:
        self.jobs += 1
        try:
            return cast(Answer, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]
        finally:
            self.jobs -= 1


class Store:
    def __init__(self, connection: _Connection) -> None:
        self._connection = connection

    @property
    def jobs(self) -> int:
        """Reads and writes that are running or waiting."""
        return self._connection.jobs

    @classmethod
    async def open(cls, data_dir: Path) -> Self:
        """Create, check and migrate the database as needed. Raises `StorageError`."""
        await asyncio.to_thread(schema.prepare, data_dir)
        connection = _Connection(partial(schema.connect, data_dir / schema.FILE_NAME), 64)
        await connection
        return cls(connection)

    async def close(self) -> None:
        await self._connection.close()

    async def read(
        self,
        query: Callable[Concatenate[Db, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        return await self._connection.run(lambda db: query(db, *args, **kwargs))

    async def write(
        self,
        change: Callable[Concatenate[Db, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Make a change in one transaction, which is on the disk when this returns."""

        def transaction(db: Db) -> Answer:
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    return change(db, *args, **kwargs)
            except sqlite3.OperationalError as error:
                raise CannotSave(f"The database could not be written: {error}.") from error

        return await self._connection.run(transaction)
