"""Showing reviews and analysis boards, after the fair-play check."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial

from cachetools import LRUCache

from bot.refusals import UnknownComponent
from bot.words.text import Words, say
from bot.workers import Workers
from bot.workers.limits import PersonLimit
from bot.workers.warming import warmed
from cogs.common.fair_play import may_judge
from cogs.common.replies import Interaction, update
from cogs.othello.coaching import analysis_screens, retry_screens, review_screens
from cogs.othello.coaching.ids import Spot, othello_id
from cogs.othello.coaching.library import Library, Subject
from cogs.othello.coaching.retry_screens import ANSWER, MOST_RETRIED, Exercise
from cogs.othello.coaching.reviewer import Reviewer
from engines.othello.analysis import BUDGETS, Analysis, score_moves
from engines.othello.records import Record
from engines.othello.review import Assessment, judge, mistakes
from engines.othello.rules import Othello
from engines.othello.variations import Cursor


class Tool(StrEnum):
    REVIEW = "review"
    ANALYSE = "analyse"


_ANYWAY = {Tool.REVIEW: say("Review it anyway"), Tool.ANALYSE: say("Analyse it anyway")}
_POSITIONS_KEPT = 512
_LONGEST_VARIATION_IN_A_QUESTION = 24
"""A longer one would not fit in the id of the question's button, so it is stored."""


class Coach:
    """Each method rewrites a private message: the one clicked, or the one that was deferred."""

    def __init__(
        self,
        library: Library,
        reviewer: Reviewer,
        workers: Workers,
        heavy_work: PersonLimit,
    ) -> None:
        self._library = library
        self._reviewer = reviewer
        self._workers = workers
        self._heavy_work = heavy_work
        self._analysed: LRUCache[tuple[Othello, int], Analysis] = LRUCache(_POSITIONS_KEPT)

    async def summary(self, interaction: Interaction, subject: Subject, focus: int) -> None:
        if moves := await self._review(interaction, subject):
            await update(interaction, review_screens.summary(subject, moves, focus))

    async def page(
        self, interaction: Interaction, subject: Subject, focus: int, number: int
    ) -> None:
        if moves := await self._review(interaction, subject):
            await update(interaction, review_screens.page(subject, moves, focus, number))

    async def retry(
        self, interaction: Interaction, subject: Subject, focus: int, index: int, attempt: str
    ) -> None:
        if not (moves := await self._review(interaction, subject)):
            return
        worst = mistakes(moves, review_screens.seat_in(focus))[:MOST_RETRIED]
        if index not in range(len(worst)):
            raise UnknownComponent
        exercise = Exercise(subject, focus, worst, index)
        if attempt == ANSWER:
            shown = retry_screens.answered(exercise)
        elif attempt in exercise.position.choices:
            tried = await self._judge(exercise.position, attempt)
            shown = (retry_screens.asking if tried.is_mistake else retry_screens.answered)(
                exercise, tried
            )
        else:
            shown = retry_screens.asking(exercise)
        await update(interaction, shown)

    async def analyse(
        self,
        interaction: Interaction,
        subject: Subject,
        cursor: Cursor,
        look: int = 0,
        notes: Sequence[Words] = (),
    ) -> None:
        if not await self.may_see(interaction, subject, cursor):
            return
        position, user_id = cursor.position, interaction.user.id
        await warmed("othello")
        # A position that has been looked at more deeply stays so when one steps back to it.
        look = max(
            [look, *(one for one in range(len(BUDGETS)) if (position, one) in self._analysed)]
        )
        analysis = self._analysed.get((position, look))
        if analysis is None and look:
            self._workers.study.check_room()
            self._heavy_work.spend(user_id)
            if so_far := self._analysed.get((position, look - 1)):
                await update(interaction, analysis_screens.looking_deeper(subject, cursor, so_far))
        if analysis is None:
            lane = self._workers.study if look else self._workers.think
            analysis = await lane.run(score_moves, position, BUDGETS[look])
            self._analysed[position, look] = analysis
        await update(interaction, analysis_screens.board(subject, cursor, analysis, look, notes))

    async def may_see(self, interaction: Interaction, subject: Subject, cursor: Cursor) -> bool:
        """If not, the person has been asked whether it should count as help."""
        spot = Spot.of(subject.key, cursor)
        if len(cursor.variation) > _LONGEST_VARIATION_IN_A_QUESTION:
            spot = Spot((await self._library.keep_one(interaction, cursor.line)).key, cursor.at)
        again = othello_id("look", spot)
        return await _may_judge(interaction, Tool.ANALYSE, cursor.so_far, again)

    async def _review(self, interaction: Interaction, subject: Subject) -> list[Assessment]:
        """Empty if the person has been asked whether it should count as help."""
        record, again = subject.record, othello_id("summary", subject.key, subject.own_focus)
        if record.moves and not await _may_judge(interaction, Tool.REVIEW, record, again):
            return []
        return await self._reviewer.review(
            interaction.user.id, record, partial(update, interaction)
        )

    async def _judge(self, position: Othello, move: str) -> Assessment:
        await warmed("othello")
        return await self._workers.think.run(judge, Record(replace(position, moves=()), (move,)), 1)


async def _may_judge(interaction: Interaction, tool: Tool, record: Record, again: str) -> bool:
    return await may_judge(interaction, "othello", record.positions, _ANYWAY[tool], again)
