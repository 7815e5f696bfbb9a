"""Working out a review: once for each game, with its progress shown, and never in a hurry."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.refusals import Busy, Refusal
from bot.screens.screen import Accent, Screen, progress_bar, screen
from bot.words.text import Text, lines, say
from bot.workers.lanes import Lane
from bot.workers.limits import PersonLimit
from bot.workers.warming import warmed
from engines.othello.records import Record
from engines.othello.review import Assessment, chosen, judge
from storage.store import Store
from storage.tables import othello_analysis

Show = Callable[[Screen], Awaitable[None]]

_AT_ONCE = 2
_MOST_WAITING = 30
"""At ten seconds or so each, the last is done well within the fifteen minutes of its token."""
_MOVES_A_PROGRESS_STEP = 10
_SECONDS_OF_PATIENCE = 120


class Reviewer:
    def __init__(self, store: Store, study: Lane, limit: PersonLimit) -> None:
        self._store = store
        self._study = study
        self._limit = limit
        self._askers: set[int] = set()
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def review(self, user_id: int, record: Record, show: Show) -> list[Assessment]:
        if not chosen(record):
            raise Refusal(say("There are no moves to review. `/othello analyse` takes a position."))
        if kept := await self._store.read(othello_analysis.find_review, record):
            return kept
        if user_id in self._askers:
            raise Refusal(say("I am still on your last review. Try again when it is done."))
        if len(self._askers) >= _MOST_WAITING:
            raise Busy
        self._limit.spend(user_id)
        self._askers.add(user_id)
        try:
            if self._turns.locked():
                await show(_progress(say("Other reviews are ahead of yours. It starts soon…"), 0))
            async with self._turns:
                return await self._work_out(record, show)
        finally:
            self._askers.remove(user_id)

    async def _work_out(self, record: Record, show: Show) -> list[Assessment]:
        # Both players often ask at once, and the other's may have been finished meanwhile.
        if kept := await self._store.read(othello_analysis.find_review, record):
            return kept
        assessments, numbers = [], chosen(record)
        for done, number in enumerate(numbers):
            if done % _MOVES_A_PROGRESS_STEP == 0:
                words = say("Reviewing move {number} of {total}…", number=number, total=numbers[-1])
                await show(_progress(words, done / len(numbers)))
            assessments.append(await self._judge(record, number))
        await self._store.write(othello_analysis.keep_review, record, assessments)
        return assessments

    async def _judge(self, record: Record, number: int) -> Assessment:
        """Other work may fill the lane for a while, which is no reason to lose what is done."""
        await warmed("othello")
        for _ in range(_SECONDS_OF_PATIENCE):
            try:
                return await self._study.run(judge, record, number)
            except Busy:
                await asyncio.sleep(1)
        raise Busy


def _progress(words: Text, share: float) -> Screen:
    return screen(lines(words, progress_bar(share)), accent=Accent.WAIT)
