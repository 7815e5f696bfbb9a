"""The other processes that share the database.

This class serves a process that is alone, as it always is on SQLite, so that callers are written
once. `storage/postgres/peers.py` has the one for PostgreSQL.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Self

from storage.errors import StorageError
from storage.shards import shard_of


@dataclass(frozen=True, slots=True)
class Claim:
    """The shards that a process runs, which no other may. With no count, it runs them all."""

    count: int | None = None
    ids: tuple[int, ...] = ()

    @classmethod
    def of_all(cls, count: int | None) -> Self:
        return cls(count, tuple(range(count or 0)))

    @property
    def fraction(self) -> float:
        return len(self.ids) / self.count if self.count else 1.0

    @property
    def shared(self) -> bool:
        """Whether it leaves shards to other processes."""
        return self.fraction < 1

    def holds(self, server_id: int) -> bool:
        """A place that the bot only visits has two shards, as `storage.shards` explains."""
        if self.count is None:
            return True
        return any(shard_of(one, self.count) in self.ids for one in (server_id, abs(server_id)))


class Peers:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Callable[[str], Awaitable[None]]]]
        self._listeners = defaultdict(list)
        self._on_reconnect: list[Callable[[], Awaitable[None]]] = []
        self._on_displaced: list[Callable[[StorageError], Awaitable[None]]] = []
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._free_at: dict[str, float] = {}

    def listen(self, topic: str, listener: Callable[[str], Awaitable[None]]) -> None:
        """Hear what other processes say with `Db.announce`, once they have committed."""
        self._listeners[topic].append(listener)

    def on_reconnect(self, listener: Callable[[], Awaitable[None]]) -> None:
        """Hear that the database is back. Announcements were missed, so no cache can be trusted."""
        self._on_reconnect.append(listener)

    def on_displaced(self, listener: Callable[[StorageError], Awaitable[None]]) -> None:
        """Hear that this process must stop: while it was cut off, another took its place."""
        self._on_displaced.append(listener)

    @asynccontextmanager
    async def exclusive(self, job: str, *, wait: bool = True) -> AsyncIterator[bool]:
        """Be the only process at a job. Without `wait`, gives False if another is at it."""
        yield True

    async def take_turn(self, name: str, gap: float) -> None:
        """Wait until `gap` seconds have passed since any process's last turn of this name."""
        # One booking at a time, so that a process with a long queue cannot book the others out.
        async with self._queues[name]:
            if (wait := await self._book(name, gap)) > 0:
                await asyncio.sleep(wait)

    async def _book(self, name: str, gap: float) -> float:
        now = time.monotonic()
        turn = max(now, self._free_at.get(name, now))
        self._free_at[name] = turn + gap
        return turn - now
