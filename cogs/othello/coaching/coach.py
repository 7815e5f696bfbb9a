"""Answers `/othello review`, `/othello analyse` and their clicks, after the fair-play check."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

import discord
from cachetools import LRUCache

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.words.text import Words, say
from bot.workers.warming import warmed
from cogs.common.attachments import tell_code_page
from cogs.common.checks import require_allowed_channel
from cogs.common.fair_play import may_judge
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, accept, chosen_value, defer, reply, update
from cogs.common.responder import Responder
from cogs.othello.coaching import (
    analysis_screens,
    choosing,
    ids,
    review_screens,
    sharing,
)
from cogs.othello.coaching.ids import Spot, othello_id
from cogs.othello.coaching.library import Library, Subject
from cogs.othello.coaching.reviewer import Reviewer
from cogs.othello.game import options_from
from cogs.othello.pictures import animation
from cogs.othello.puzzle import from_mistake
from cogs.othello.words import reading_notes
from cogs.play.game_cog import GameCog
from cogs.puzzles.showing import retry_mistakes
from engines.othello.analysis import BUDGETS, Analysis, score_moves
from engines.othello.players import LEVELS
from engines.othello.reasons import Contrast
from engines.othello.records import Record
from engines.othello.review import Assessment, mistakes
from engines.othello.rules import Othello
from engines.othello.variations import Cursor


class Tool(StrEnum):
    REVIEW = "review"
    ANALYSE = "analyse"


_ANYWAY = {Tool.REVIEW: say("Review it anyway"), Tool.ANALYSE: say("Analyse it anyway")}
_POSITIONS_KEPT = 512
_MOST_RETRIED = 10
_LONGEST_VARIATION_IN_A_QUESTION = 24
"""A longer variation would not fit in the id of the fair-play button, so it is stored."""
_HOUR = 3600


class Coach:
    """Most methods rewrite a private message: the one clicked, or the one that was deferred."""

    def __init__(self, bot: Parlour, othello: GameCog) -> None:
        self.bot = bot
        self._open_game = othello.open_game
        self._library = Library(bot.store, bot.workers, othello.clicks, bot.clock)
        self._reviewer = Reviewer(bot.store, bot.workers.study, bot.heavy_work)
        self._analysed: LRUCache[tuple[Othello, int], Analysis] = LRUCache(_POSITIONS_KEPT)
        bot.housekeeping.add(self._library.erase_old, every=_HOUR)

    async def open(
        self,
        interaction: Interaction,
        tool: Tool,
        text: str | None,
        file: discord.Attachment | None,
    ) -> None:
        """Answer a slash command."""
        if tool is Tool.REVIEW and not (text or file):
            raise Refusal(
                say("Give me a `transcript` or a `file`. For your games here, use `/game history`.")
            )
        await defer(interaction, private=True)
        if not (text or file):
            return await self._begin(interaction, tool, Subject(ids.START, Record()))
        readings, code_page = await self._library.read(interaction, text, file)
        pastes = [await self._library.keep(interaction, records) for records in readings]
        if len(pastes) > 1 and (tool is Tool.ANALYSE or any(one.moves for one in readings[0])):
            await update(interaction, choosing.side(pastes, tool, len(readings[0])))
        else:
            await self._open_paste(interaction, pastes[0], tool, 0)
        return await tell_code_page(interaction, code_page)

    async def _begin(
        self, interaction: Interaction, tool: str, subject: Subject, at: int | None = None
    ) -> None:
        if tool == Tool.REVIEW:
            return await self._summary(interaction, subject, subject.own_focus)
        cursor = Cursor(subject.record).to(_first_shown(subject) if at is None else at)
        return await self._analyse(interaction, subject, cursor, 0, reading_notes(subject.record))

    async def _subject(self, interaction: Interaction, key: str) -> Subject:
        await accept(interaction)
        return await self._library.find(interaction, key)

    async def _cursor(self, interaction: Interaction, spot: Spot) -> tuple[Subject, Cursor]:
        subject = await self._subject(interaction, spot.key)
        return subject, spot.cursor_in(subject.record)

    @on_click("games")
    async def _open_paste(
        self, interaction: Interaction, paste_id: int, tool: str, page: int
    ) -> None:
        Responder.of(interaction).acknowledge_soon()
        subjects = await self._library.paste(interaction, paste_id)
        if len(subjects) == 1:
            return await self._begin(interaction, tool, subjects[0])
        return await update(interaction, choosing.games(subjects, paste_id, tool, page))

    @on_click("chosen")
    async def _chosen(self, interaction: Interaction, tool: str) -> None:
        await defer(interaction, private=True)  # The list stays, for the next game.
        key = chosen_value(interaction)
        await self._begin(interaction, tool, await self._library.find(interaction, key))

    @on_click("review")
    async def _review_game(self, interaction: Interaction, game_id: int) -> None:
        await defer(interaction, private=True)
        subject = await self._library.find(interaction, ids.game_key(game_id))
        await self._begin(interaction, Tool.REVIEW, subject)

    @on_click("analyse")
    async def _analyse_game(self, interaction: Interaction, game_id: int, at: int) -> None:
        await defer(interaction, private=True)
        subject = await self._library.find(interaction, ids.game_key(game_id))
        await self._begin(interaction, Tool.ANALYSE, subject, at)

    @on_click("shared")
    async def _analyse_shared(self, interaction: Interaction, position: str) -> None:
        record = ids.unpack_position(position)
        await defer(interaction, private=True)
        subject = await self._library.keep_one(interaction, record)
        await self._begin(interaction, Tool.ANALYSE, subject, len(record.moves))

    @on_click("summary")
    async def _back_to_summary(self, interaction: Interaction, key: str, focus: int) -> None:
        await self._summary(interaction, await self._subject(interaction, key), focus)

    async def _summary(self, interaction: Interaction, subject: Subject, focus: int) -> None:
        if moves := await self._review(interaction, subject):
            await update(interaction, review_screens.summary(subject, moves, focus))

    @on_click("step")
    async def _step(self, interaction: Interaction, key: str, focus: int, number: int) -> None:
        subject = await self._subject(interaction, key)
        if moves := await self._review(interaction, subject):
            step = max(0, min(number - moves[0].number, len(moves) - 1))
            why = await self._contrast(subject, moves[step]) if moves[step].is_mistake else None
            await update(interaction, review_screens.page(subject, moves, focus, step, why))

    @on_click("line")
    async def _line(
        self, interaction: Interaction, key: str, focus: int, number: int, which: int, step: int
    ) -> None:
        subject = await self._subject(interaction, key)
        if moves := await self._review(interaction, subject):
            move = next((one for one in mistakes(moves) if one.number == number), None)
            if move is None or which not in (0, 1):
                raise UnknownComponent
            contrast = await self._contrast(subject, move)
            shown = review_screens.line_page(contrast, which, step, key, focus, number)
            await update(interaction, shown)

    @on_click("retry")
    async def _retry(self, interaction: Interaction, key: str, focus: int) -> None:
        await defer(interaction, private=True)  # The summary stays, to come back to.
        subject = await self._library.find(interaction, key)
        if moves := await self._review(interaction, subject):
            worst = mistakes(moves, review_screens.seat_in(focus))[:_MOST_RETRIED]
            puzzles = [from_mistake(subject.record, move) for move in worst]
            await retry_mistakes(interaction, "othello", puzzles)

    async def _review(self, interaction: Interaction, subject: Subject) -> list[Assessment]:
        """The judged moves. Empty if the fair-play check has had to ask the person first."""
        record, again = subject.record, othello_id("summary", subject.key, subject.own_focus)
        if record.moves and not await _may_judge(interaction, Tool.REVIEW, record, again):
            return []
        return await self._reviewer.review(
            interaction.user.id, record, partial(update, interaction)
        )

    async def _contrast(self, subject: Subject, move: Assessment) -> Contrast:
        await warmed("othello")
        before = subject.record.positions[move.number - 1]
        return await self.bot.workers.think.run(Contrast, before, move.played, move.best, move.loss)

    async def _analyse(
        self,
        interaction: Interaction,
        subject: Subject,
        cursor: Cursor,
        effort: int = 0,
        notes: Sequence[Words] = (),
    ) -> None:
        if not await self._may_see(interaction, subject, cursor):
            return
        position, user_id = cursor.position, interaction.user.id
        await warmed("othello")
        # On stepping back to a position, we show its deepest cached analysis.
        cached = [one for one in range(len(BUDGETS)) if (position, one) in self._analysed]
        effort = max([effort, *cached])
        analysis = self._analysed.get((position, effort))
        if analysis is None and effort:
            self.bot.workers.study.check_room()
            self.bot.heavy_work.spend(user_id)
            if so_far := self._analysed.get((position, effort - 1)):
                await update(interaction, analysis_screens.looking_deeper(subject, cursor, so_far))
        if analysis is None:
            lane = self.bot.workers.study if effort else self.bot.workers.think
            analysis = await lane.run(score_moves, position, BUDGETS[effort])
            self._analysed[position, effort] = analysis
        await update(interaction, analysis_screens.board(subject, cursor, analysis, effort, notes))

    async def _may_see(self, interaction: Interaction, subject: Subject, cursor: Cursor) -> bool:
        """The fair-play check for a position. False if it has had to ask the person first."""
        spot = Spot.of(subject.key, cursor)
        if len(cursor.variation) > _LONGEST_VARIATION_IN_A_QUESTION:
            spot = Spot((await self._library.keep_one(interaction, cursor.line)).key, cursor.at)
        again = othello_id("look", spot)
        return await _may_judge(interaction, Tool.ANALYSE, cursor.so_far, again)

    @on_click("look")
    async def _look(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        await self._analyse(interaction, *await self._cursor(interaction, spot), spot.effort)

    @on_click("try")
    async def _try_from_menu(self, interaction: Interaction, place: str) -> None:
        subject, cursor = await self._cursor(interaction, Spot.read(place))
        move = chosen_value(interaction, cursor.position.choices)
        await self._analyse(interaction, subject, cursor.play(move))

    @on_click("from")
    async def _choose_a_level(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        _, cursor = await self._cursor(interaction, spot)
        await update(interaction, sharing.choosing_a_level(cursor.position, spot))

    @on_click("vs")
    async def _play_from_here(self, interaction: Interaction, place: str) -> None:
        spot, level = Spot.read(place), chosen_value(interaction, LEVELS)
        subject = await self._library.find(interaction, spot.key)
        cursor = spot.cursor_in(subject.record)
        if (seat := cursor.position.turn) is None:
            raise UnknownComponent
        if await self._may_see(interaction, subject, cursor):
            options = options_from(cursor.so_far)
            await self._open_game(interaction, level, rated=False, seat=seat, options=options)

    @on_click("post")
    async def _share(self, interaction: Interaction, place: str) -> None:
        require_allowed_channel(interaction)
        spot = Spot.read(place)
        cursor = spot.cursor_in((await self._library.find(interaction, spot.key)).record)
        self.bot.heavy_work.spend(interaction.user.id)
        await reply(interaction, sharing.shared(cursor.so_far, interaction.user.display_name))

    @on_click("save")
    async def _export(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction, private=True)
        line = spot.cursor_in((await self._library.find(interaction, spot.key)).record).line
        gif = await self.bot.workers.think.run(animation, line)
        await reply(interaction, sharing.exported(line, gif))


def _first_shown(subject: Subject) -> int:
    """A finished game opens at its start, and anything else at the position that it leads to."""
    record = subject.record
    return record.drawn if record.end.turn is None else len(record.moves)


async def _may_judge(interaction: Interaction, tool: Tool, record: Record, again: str) -> bool:
    return await may_judge(interaction, "othello", record.positions, _ANYWAY[tool], again)
