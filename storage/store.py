"""The database's entry point. It runs each storage function with a connection to itself.

`storage/db.py` says how to write such a function, and `storage/schema.py` a migration.
"""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, Self

from storage.db import Answer, Db, Driver
from storage.peers import Claim
from storage.sqlite import Sqlite, refuse_to_share

Arguments = ParamSpec("Arguments")

_SLOW_SECONDS = 3


class Store:
    def __init__(self, driver: Driver) -> None:
        self.peers = driver.peers
        self._driver = driver
        self.jobs = self.finished = 0
        """How many reads and writes have a caller waiting for them, and how many are done."""
        self.on_slow: Callable[[], None] = lambda: None
        """Called after a read or write that took over `_SLOW_SECONDS`, before it returns."""

    @classmethod
    async def open(cls, data_dir: Path, url: str | None = None, claim: Claim | None = None) -> Self:
        """Create, check and migrate the database as needed. Raises `StorageError`.

        The database is PostgreSQL at `url`, or else the SQLite file in `data_dir`. `claim` names
        the shards that this process runs. Only PostgreSQL lets other processes run the rest.
        """
        if url:
            from storage.postgres.driver import Postgres

            return cls(await Postgres.open(url, data_dir, claim))
        refuse_to_share(claim)
        return cls(await Sqlite.open(data_dir))

    async def close(self) -> None:
        await self._driver.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def read(
        self,
        query: Callable[Concatenate[Db, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        return await self._counted(self._driver.read(lambda db: query(db, *args, **kwargs)))

    async def write(
        self,
        change: Callable[Concatenate[Db, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Make a change in one transaction, which is on the disk when this returns.

        Raises `CannotSave`, `Duplicate` or whatever `change` raises, and then nothing is changed.
        If the caller is cancelled the transaction goes on, and the next read sees how it ended.
        """
        return await self._counted(self._driver.write(lambda db: change(db, *args, **kwargs)))

    async def scrub_log(self) -> bool:
        """Empty SQLite's write-ahead log, which still holds old copies of erased rows.

        It never waits. False means that a backup is reading the log: try again later.
        On PostgreSQL it does nothing, and returns True.
        """
        return await self._counted(self._driver.scrub_log())

    async def _counted(self, job: Awaitable[Answer]) -> Answer:
        self.jobs += 1
        began = time.monotonic()
        try:
            return await job
        finally:
            self.jobs -= 1
            self.finished += 1
            if time.monotonic() - began > _SLOW_SECONDS:
                self.on_slow()
