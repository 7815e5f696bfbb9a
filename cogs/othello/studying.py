"""Studies finished games for the opening book, a few seconds at a time, while the bot is idle."""

import logging
import time
from concurrent.futures import Future
from contextlib import AsyncExitStack
from functools import partial

from bot.workers import Workers
from bot.workers.warming import start_warming
from engines.othello import book
from engines.othello.book import BookEntry
from storage.store import Store
from storage.tables import othello
from storage.tables.othello import BookLesson

log = logging.getLogger(__name__)

_STEP_SECONDS = 2.0
"""A step of study starts no new search after this. Each ten-second sweep starts at most one."""

Studied = tuple[BookLesson, dict[bytes, BookEntry], bool]
"""A lesson, its entries in the book so far, and whether it is finished."""


class BookStudy:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._step: Future[Studied] | None = None
        self._turn = AsyncExitStack()
        """Held from reading the book until a step is stored, to keep other processes out."""

    async def carry_on(self) -> None:
        """Store the last step's work, and start another if the bot is idle."""
        if self._step:
            if not self._step.done():
                return
            done, self._step = self._step, None
            async with self._turn:
                lesson, entries, finished = done.result()
                await self._store.write(othello.studied, lesson, entries, finished=finished)
        if not self._workers.idle.is_idle or not start_warming("othello").done():
            return
        if await self._store.read(othello.next_in_backlog) is not None:
            await self._start_step()

    async def _start_step(self) -> None:
        store = self._store
        async with AsyncExitStack() as turn:
            mine = await turn.enter_async_context(
                store.peers.exclusive("othello study", wait=False)
            )
            if mine and (waiting := await store.read(othello.next_in_backlog)):
                entries = await store.read(othello.look_up, book.keys(waiting.moves))
                self._step = self._workers.idle.leave_running(partial(_study, waiting, entries))
                self._turn = turn.pop_all()


def _study(lesson: BookLesson, entries: dict[bytes, BookEntry]) -> Studied:
    until = time.perf_counter() + _STEP_SECONDS
    try:
        while changes := book.study(lesson.moves, entries):
            entries |= changes
            if time.perf_counter() > until:
                return lesson, entries, False
    except Exception:
        log.exception("A game could not be studied, and is skipped: %s", "".join(lesson.moves))
    return lesson, entries, True
