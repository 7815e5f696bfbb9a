"""Small asyncio tools: tasks that nobody awaits, one task for each key, one lock for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)


class BackgroundTasks:
    """Tasks that nobody awaits. Their failures are logged, and their owner cancels them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._cancelled = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._cancelled:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def cancel(self) -> None:
        """Cancel the running tasks, and start no more."""
        self._cancelled = True
        for task in self._tasks:
            task.cancel()

    async def wait(self) -> None:
        """Wait for the tasks that are running now."""
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


class KeyedTasks(Generic[Key]):
    """Runs `work(key)` in the background, never twice at once for the same key.

    Any number of requests that arrive during a run cause one more run after it. So the last run
    always starts after the last request, and a burst of requests costs at most two runs.
    """

    def __init__(self, work: Callable[[Key], Awaitable[None]]) -> None:
        self._work = work
        self._requested: set[Key] = set()
        self._running: set[Key] = set()
        self._timers: dict[Key, asyncio.TimerHandle] = {}
        self._tasks = BackgroundTasks()

    def __contains__(self, key: Key) -> bool:
        """Whether the key's work is running, or is waiting for its delay."""
        return key in self._running or key in self._timers

    @property
    def running(self) -> int:
        return len(self._running)

    def request(self, key: Key, *, delay: float = 0) -> None:
        """Ask for a run. A delayed request is merged with any others made during its delay."""
        if delay:
            if key not in self._timers:
                self._timers[key] = asyncio.get_running_loop().call_later(delay, self.request, key)
            return
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self._requested.add(key)
        if key not in self._running:
            self._running.add(key)
            self._tasks.start(self._run(key))

    def cancel(self) -> None:
        """Cancel the running and the delayed work, and start no more."""
        for timer in self._timers.values():
            timer.cancel()
        self._tasks.cancel()

    async def wait(self) -> None:
        """Wait for the work that is running now, with its reruns."""
        await self._tasks.wait()

    async def _run(self, key: Key) -> None:
        try:
            while key in self._requested:
                self._requested.remove(key)
                try:
                    await self._work(key)
                except Exception:
                    log.exception("A background task failed for %r", key)
        finally:
            self._running.remove(key)


class KeyedLocks(Generic[Key]):
    """One lock for each key: `async with locks[key]`. A lock that nobody uses is freed."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Key) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
