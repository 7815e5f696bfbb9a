"""Coordination with the other processes that share the database.

`Peers` is the version for a single process, as on SQLite, so that callers need no special case.
`storage/postgres/peers.py` has the version for PostgreSQL.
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
    """The shards that this process alone runs. If `count` is None, it runs them all."""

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
        """Whether other processes run some of the shards."""
        return self.fraction < 1

    def holds(self, server_id: int) -> bool:
        """Whether it runs a shard that watches this server. `storage.shards` says which do."""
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
        """Call `listener` with each message that another process sends with `Db.announce`."""
        self._listeners[topic].append(listener)

    def on_reconnect(self, listener: Callable[[], Awaitable[None]]) -> None:
        """Call `listener` after an outage. Messages were missed, so it must reload its caches."""
        self._on_reconnect.append(listener)

    def on_displaced(self, listener: Callable[[StorageError], Awaitable[None]]) -> None:
        """Call `listener` if this process must stop, because another took over during an outage."""
        self._on_displaced.append(listener)

    @asynccontextmanager
    async def exclusive(self, job: str, *, wait: bool = True) -> AsyncIterator[bool]:
        """Lock a job across processes. Without `wait`, yields False if another holds the lock."""
        yield True

    async def take_turn(self, name: str, gap: float) -> None:
        """Wait until `gap` seconds have passed since any process's last turn of this name."""
        # Each process books one turn at a time, so that a long queue cannot starve the others.
        async with self._queues[name]:
            if (wait := await self._book(name, gap)) > 0:
                await asyncio.sleep(wait)

    async def _book(self, name: str, gap: float) -> float:
        now = time.monotonic()
        turn = max(now, self._free_at.get(name, now))
        self._free_at[name] = turn + gap
        return turn - now
