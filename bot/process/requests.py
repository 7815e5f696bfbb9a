"""Tracks the commands and clicks being answered, so that shutdown can wait for them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

_GRACE_SECONDS = 3


class Lifecycle(Enum):
    RUNNING = auto()
    DRAINING = auto()
    """New requests are told to try again, while those under way finish."""
    CLOSED = auto()
    """No request can be answered any more."""


class Requests:
    def __init__(self) -> None:
        self.lifecycle = Lifecycle.RUNNING
        self._running: set[asyncio.Future[Any]] = set()

    @contextmanager
    def running(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    def pending_reply(self) -> asyncio.Future[None]:
        """Make shutdown wait for a reply sent after its handler returns. Resolve it once sent."""
        owed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._running.add(owed)
        owed.add_done_callback(self._running.discard)
        return owed

    async def drain(self) -> None:
        """Take no new request, and give those under way a moment to finish."""
        self.lifecycle = Lifecycle.DRAINING
        if others := self._others():
            await asyncio.wait(others, timeout=_GRACE_SECONDS)

    async def close(self) -> None:
        self.lifecycle = Lifecycle.CLOSED
        others = self._others()
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _others(self) -> set[asyncio.Future[Any]]:
        return self._running - {asyncio.current_task()}
