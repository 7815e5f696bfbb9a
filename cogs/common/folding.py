"""Background work that cogs start: redraws folded together, and one-off errands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)

_PATIENCE_SECONDS = 0.6


class Errands:
    """Tasks that nobody awaits. Their failures are logged, and they end with their cog."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, errand: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(errand)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()


class Folding(Generic[Key]):
    """One writer for each message, so that edits land in order and many changes cost one edit."""

    def __init__(self, draw: Callable[[Key], Awaitable[None]]) -> None:
        self._draw = draw
        self._wanted: set[Key] = set()
        self._drawing: set[Key] = set()
        self._timers: dict[Key, asyncio.TimerHandle] = {}
        self._errands = Errands()

    def busy_with(self, key: Key) -> bool:
        return key in self._drawing or key in self._timers

    def request(self, key: Key, *, more_to_come: bool = False) -> None:
        """With `more_to_come`, wait a moment for it, as for a computer's quick reply."""
        if more_to_come:
            if key not in self._timers:
                loop = asyncio.get_running_loop()
                self._timers[key] = loop.call_later(_PATIENCE_SECONDS, self.request, key)
            return
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self._wanted.add(key)
        if key not in self._drawing:
            self._drawing.add(key)
            self._errands.start(self._catch_up(key))

    async def _catch_up(self, key: Key) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._draw(key)
        finally:
            self._drawing.remove(key)

    def cancel(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._errands.cancel()
