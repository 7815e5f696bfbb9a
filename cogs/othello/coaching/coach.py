"""Answers `/othello review`, `/othello analyse` and their clicks, after the fair-play check."""

from collections.abc import Sequence
from dataclasses import replace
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
from cogs.othello.coaching import analysis_screens, choosing, library, review_screens, sharing
from cogs.othello.coaching.reviewer import Reviewer
from cogs.othello.coaching.subject import Subject, othello_id
from cogs.othello.game import options_from
from cogs.othello.pictures import animation
from cogs.othello.puzzle import from_mistake
from cogs.othello.words import reading_notes
from cogs.play.game_cog import GameCog
from cogs.puzzles.showing import retry_mistakes
from engines.othello.analysis import BUDGETS, Analysis, score_moves
from engines.othello.players import LEVELS
from engines.othello.reasons import Contrast, contrast_of
from engines.othello.review import Assessment, mistakes
from engines.othello.rules import Othello
from storage.tables.othello_analysis import erase_old_pastes


class Tool(StrEnum):
    REVIEW = "review"
    ANALYSE = "analyse"


_POSITIONS_KEPT = 512
_MOST_RETRIED = 10
_LONGEST_VARIATION_IN_A_QUESTION = 24
"""A longer variation would not fit in the id of the fair-play button, so it is stored."""


class Coach:
    """Most methods rewrite a private message: the one clicked, or the one that was deferred."""

    def __init__(self, bot: Parlour, othello: GameCog) -> None:
        self.bot = bot
        self._othello = othello
        self._reviewer = Reviewer(bot.store, bot.workers.study, bot.heavy_work)
        self._analysed: LRUCache[tuple[Othello, int], Analysis] = LRUCache(_POSITIONS_KEPT)
        bot.housekeeping.add(lambda: bot.store.write(erase_old_pastes, bot.clock()), every=3600)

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
            return await self._analyse(interaction, library.EMPTY_GAME)
        readings, code_page = await library.read(interaction, text, file)
        pastes = [await library.keep(interaction, records) for records in readings]
        if len(pastes) > 1 and (tool is Tool.ANALYSE or any(one.moves for one in readings[0])):
            await update(interaction, choosing.side(pastes, tool, len(readings[0])))
        else:
            await self._open_paste(interaction, pastes[0], tool, 0)
        return await tell_code_page(interaction, code_page)

    async def _begin(self, interaction: Interaction, tool: str, subject: Subject) -> None:
        if tool == Tool.REVIEW:
            return await self._summary(interaction, subject, subject.own_focus)
        # A finished game opens at its start, and anything else at the position that it leads to.
        record = subject.record
        at = record.drawn if record.end.turn is None else len(record.moves)
        return await self._analyse(interaction, subject.to(at), reading_notes(record))

    async def _find(self, interaction: Interaction, place: str) -> Subject:
        return await library.find(interaction, self._othello.clicks, place)

    async def _in_place(self, interaction: Interaction, place: str) -> Subject:
        await accept(interaction)
        return await self._find(interaction, place)

    async def _apart(self, interaction: Interaction, place: str) -> Subject:
        """Get ready to answer in a new message, so that the clicked one stays to come back to."""
        await defer(interaction, private=True)
        return await self._find(interaction, place)

    @on_click("games")
    async def _open_paste(
        self, interaction: Interaction, paste_id: int, tool: str, page: int
    ) -> None:
        Responder.of(interaction).acknowledge_soon()
        subjects = await library.paste(interaction, paste_id)
        if len(subjects) == 1:
            return await self._begin(interaction, tool, subjects[0])
        return await update(interaction, choosing.games(subjects, paste_id, tool, page))

    @on_click("chosen")
    async def _chosen(self, interaction: Interaction, tool: str) -> None:
        subject = await self._apart(interaction, chosen_value(interaction))
        await self._begin(interaction, tool, subject)

    @on_click("review")
    async def _review_game(self, interaction: Interaction, game_id: int) -> None:
        subject = await self._apart(interaction, library.game_key(game_id))
        await self._summary(interaction, subject, subject.own_focus)

    @on_click("analyse")
    async def _analyse_game(self, interaction: Interaction, game_id: int, at: int) -> None:
        subject = await self._apart(interaction, library.game_key(game_id))
        await self._analyse(interaction, subject.to(at))

    @on_click("shared")
    async def _analyse_shared(self, interaction: Interaction, position: str) -> None:
        record = sharing.unpack_position(position)
        await defer(interaction, private=True)
        subject = await library.keep_one(interaction, record)
        await self._analyse(interaction, subject.to(len(record.moves)))

    @on_click("summary")
    async def _back_to_summary(self, interaction: Interaction, key: str, focus: int) -> None:
        await self._summary(interaction, await self._in_place(interaction, key), focus)

    async def _summary(self, interaction: Interaction, subject: Subject, focus: int) -> None:
        if moves := await self._review(interaction, subject):
            await update(interaction, review_screens.summary(subject, moves, focus))

    @on_click("step")
    async def _step(self, interaction: Interaction, key: str, focus: int, number: int) -> None:
        subject = await self._in_place(interaction, key)
        if moves := await self._review(interaction, subject):
            step = max(0, min(number - moves[0].number, len(moves) - 1))
            why = await self._contrast(subject, moves[step]) if moves[step].is_mistake else None
            await update(interaction, review_screens.page(subject, moves, focus, step, why))

    @on_click("line")
    async def _line(
        self, interaction: Interaction, key: str, focus: int, number: int, which: int, step: int
    ) -> None:
        subject = await self._in_place(interaction, key)
        if moves := await self._review(interaction, subject):
            move = next((one for one in mistakes(moves) if one.number == number), None)
            if move is None or which not in (0, 1):
                raise UnknownComponent
            contrast = await self._contrast(subject, move)
            shown = review_screens.line_page(contrast, which, step, key, focus, number)
            await update(interaction, shown)

    @on_click("retry")
    async def _retry(self, interaction: Interaction, key: str, focus: int) -> None:
        subject = await self._apart(interaction, key)
        if moves := await self._review(interaction, subject):
            worst = mistakes(moves, focus)[:_MOST_RETRIED]
            puzzles = [from_mistake(subject.record, move) for move in worst]
            await retry_mistakes(interaction, "othello", puzzles)

    async def _review(self, interaction: Interaction, subject: Subject) -> list[Assessment]:
        """The judged moves. Empty if the fair-play check has had to ask the person first."""
        record, again = subject.record, othello_id("summary", subject.key, subject.own_focus)
        if record.moves and not await may_judge(
            interaction, "othello", record.positions, say("Review it anyway"), again
        ):
            return []
        show = partial(update, interaction)
        return await self._reviewer.review(interaction.user.id, record, show)

    async def _contrast(self, subject: Subject, move: Assessment) -> Contrast:
        await warmed("othello")
        return await self.bot.workers.think.run(contrast_of, subject.record, move)

    async def _analyse(
        self, interaction: Interaction, subject: Subject, notes: Sequence[Words] = ()
    ) -> None:
        if not await _may_see(interaction, subject):
            return
        await warmed("othello")
        # On stepping back to a position, we show its deepest cached analysis.
        position, workers = subject.position, self.bot.workers
        cached = [one for one in range(len(BUDGETS)) if (position, one) in self._analysed]
        effort = max([subject.effort, *cached])
        analysis = self._analysed.get((position, effort))
        if analysis is None and effort:
            workers.study.check_room()
            self.bot.heavy_work.spend(interaction.user.id)
            if so_far := self._analysed.get((position, effort - 1)):
                await update(interaction, analysis_screens.looking_deeper(subject, so_far))
        if analysis is None:
            lane = workers.study if effort else workers.think
            analysis = await lane.run(score_moves, position, BUDGETS[effort])
            self._analysed[position, effort] = analysis
        subject = replace(subject, effort=effort)
        await update(interaction, analysis_screens.board(subject, analysis, notes))

    @on_click("look")
    async def _look(self, interaction: Interaction, place: str) -> None:
        await self._analyse(interaction, await self._in_place(interaction, place))

    @on_click("try")
    async def _try_from_menu(self, interaction: Interaction, place: str) -> None:
        subject = await self._in_place(interaction, place)
        move = chosen_value(interaction, subject.position.choices)
        await self._analyse(interaction, subject.play(move))

    @on_click("from")
    async def _choose_a_level(self, interaction: Interaction, place: str) -> None:
        subject = await self._in_place(interaction, place)
        await update(interaction, sharing.choosing_a_level(subject))

    @on_click("vs")
    async def _play_from_here(self, interaction: Interaction, place: str) -> None:
        level, subject = chosen_value(interaction, LEVELS), await self._find(interaction, place)
        if (seat := subject.position.turn) is None:
            raise UnknownComponent
        if await _may_see(interaction, subject):
            start = options_from(subject.so_far)
            await self._othello.open_game(interaction, level, rated=False, seat=seat, options=start)

    @on_click("post")
    async def _share(self, interaction: Interaction, place: str) -> None:
        require_allowed_channel(interaction)
        subject = await self._find(interaction, place)
        self.bot.heavy_work.spend(interaction.user.id)
        await reply(interaction, sharing.shared(subject.so_far, interaction.user.display_name))

    @on_click("save")
    async def _export(self, interaction: Interaction, place: str) -> None:
        self.bot.heavy_work.spend(interaction.user.id)
        line = (await self._apart(interaction, place)).line
        gif = await self.bot.workers.think.run(animation, line)
        await reply(interaction, sharing.exported(line, gif))


async def _may_see(interaction: Interaction, subject: Subject) -> bool:
    """The fair-play check for a position. False if it has had to ask the person first."""
    if len(subject.variation) > _LONGEST_VARIATION_IN_A_QUESTION:
        subject = (await library.keep_one(interaction, subject.line)).to(subject.at)
    anyway, again = say("Analyse it anyway"), othello_id("look", subject.place)
    return await may_judge(interaction, "othello", subject.so_far.positions, anyway, again)
