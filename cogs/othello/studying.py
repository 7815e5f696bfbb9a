"""Studying finished games for the opening book, a few seconds at a time, when nobody is waiting."""

import logging
import time
from concurrent.futures import Future
from contextlib import AsyncExitStack
from functools import partial

from bot.workers import Workers
from bot.workers.warming import start_warming
from engines.othello import book
from engines.othello.book import Entry
from storage.store import Store
from storage.tables import othello
from storage.tables.othello import Homework

log = logging.getLogger(__name__)

_SITTING_SECONDS = 2.0
"""No new search starts after this. There is at most one sitting in each ten-second sweep."""

Sitting = tuple[Homework, dict[bytes, Entry], bool]


class BookStudy:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._sitting: Future[Sitting] | None = None
        self._turn = AsyncExitStack()
        """Held from reading the book until a sitting is stored, to keep other processes out."""

    async def carry_on(self) -> None:
        """Store the last sitting's work, and start another if the bot is idle."""
        if self._sitting:
            if not self._sitting.done():
                return
            done, self._sitting = self._sitting, None
            async with self._turn:
                homework, entries, finished = done.result()
                await self._store.write(othello.studied, homework, entries, finished=finished)
        busy = self._workers.think.jobs or self._workers.quick.jobs
        if busy or not start_warming("othello").done():
            return
        if await self._store.read(othello.next_homework) is not None:
            await self._start_sitting()

    async def _start_sitting(self) -> None:
        store = self._store
        async with AsyncExitStack() as turn:
            mine = await turn.enter_async_context(
                store.peers.exclusive("othello study", wait=False)
            )
            if mine and (waiting := await store.read(othello.next_homework)):
                entries = await store.read(othello.look_up, book.keys(waiting.moves))
                self._sitting = self._workers.think.leave_running(partial(_study, waiting, entries))
                self._turn = turn.pop_all()


def _study(homework: Homework, entries: dict[bytes, Entry]) -> Sitting:
    until = time.perf_counter() + _SITTING_SECONDS
    try:
        while changes := book.study(homework.moves, entries):
            entries |= changes
            if time.perf_counter() > until:
                return homework, entries, False
    except Exception:
        log.exception("A game could not be studied, and is skipped: %s", "".join(homework.moves))
    return homework, entries, True
