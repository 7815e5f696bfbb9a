"""Reviews a game move by move: for someone who waits, or in idle time for `/stats` and `/learn`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.client import Parlour
from bot.refusals import Busy, Refusal
from bot.screens.screen import Accent, Screen, progress_bar, screen
from bot.words.text import Text, lines, say
from bot.workers.lanes import Lane
from bot.workers.limits import OneAtATime, PersonLimit
from bot.workers.warming import warmed
from cogs.othello.lessons import THEME_OF
from cogs.othello.puzzle import from_mistake
from cogs.play.declaration import Debrief
from engines.othello.puzzles import CLEAR_LEAD
from engines.othello.reasons import contrast_of
from engines.othello.records import Record
from engines.othello.review import WORST_SHOWN, Assessment, chosen, judge, mistakes
from storage.store import Store
from storage.tables import othello_analysis

Show = Callable[[Screen], Awaitable[None]]

_AT_ONCE = 2
_MOST_WAITING = 30
"""A review takes about ten seconds, so even the last in line ends before its token expires."""
_MOVES_A_PROGRESS_STEP = 10


class Reviewer:
    def __init__(self, store: Store, study: Lane, limit: PersonLimit) -> None:
        self._store = store
        self._study = study
        self._limit = limit
        self._askers = OneAtATime(say("I am still on your last review. Try again when it is done."))
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def review(self, user_id: int, record: Record, show: Show) -> list[Assessment]:
        if not chosen(record):
            raise Refusal(say("There are no moves to review. `/othello analyse` takes a position."))
        if kept := await self._store.read(othello_analysis.find_review, record):
            return kept
        with self._askers.serve(user_id):
            if len(self._askers.serving) > _MOST_WAITING:
                raise Busy
            self._limit.spend(user_id)
            if self._turns.locked():
                await show(_progress(say("Other reviews are ahead of yours. It starts soon…"), 0))
            async with self._turns:
                return await self._work_out(record, show)

    async def _work_out(self, record: Record, show: Show) -> list[Assessment]:
        # Both players often ask at once, and the other's may have been finished meanwhile.
        if kept := await self._store.read(othello_analysis.find_review, record):
            return kept
        assessments, numbers = [], chosen(record)
        for done, number in enumerate(numbers):
            if done % _MOVES_A_PROGRESS_STEP == 0:
                words = say("Reviewing move {number} of {total}…", number=number, total=numbers[-1])
                await show(_progress(words, done / len(numbers)))
            await warmed("othello")
            # A full lane must not discard the moves judged so far. `_turns` bounds these jobs.
            assessments.append(await self._study.run_even_if_full(partial(judge, record, number)))
        await self._store.write(othello_analysis.keep_review, record, assessments)
        return assessments


def _progress(words: Text, share: float) -> Screen:
    return screen(lines(words, progress_bar(share)), accent=Accent.WAIT)


async def debrief(bot: Parlour, record: Record, seat: int) -> Debrief | None:
    """A game that was taken up part-way has none, as its loss is not a whole game's."""
    own = [number for number in chosen(record) if record.positions[number - 1].turn == seat]
    if record.continued or not own:
        return None
    run = bot.workers.idle.run_when_idle
    kept = await bot.store.read(othello_analysis.find_review, record)
    moves = [move for move in kept if move.seat == seat] or [
        await run(partial(judge, record, number)) for number in own
    ]
    found = []
    for move in (one for one in mistakes(moves) if one.loss >= CLEAR_LEAD):
        if cause := (await run(partial(contrast_of, record, move))).cause:
            found.append(from_mistake(record, move, THEME_OF[cause.motif]))
    themes = [one.theme for one in found]
    return Debrief(sum(move.loss for move in moves), themes, found[:WORST_SHOWN])
