"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine
from typing import Any

from bot.outages.reachability import DELIVERY_FAILURES

log = logging.getLogger(__name__)


class BackgroundTasks:
    """Their failures are logged, and they end with whatever owns them."""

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

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    def cancel(self) -> None:
        """End those that are running, and start no more."""
        self._cancelled = True
        for task in self._tasks:
            task.cancel()


async def best_effort(call: Awaitable[object]) -> None:
    """Make a call to Discord that nothing depends on."""
    try:
        await call
    except DELIVERY_FAILURES as error:
        log.info("A call that is not worth retrying failed: %r", error)
