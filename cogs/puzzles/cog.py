"""The buttons on a puzzle, wherever it came from, and puzzles' part of the fair-play check."""

from dataclasses import replace
from functools import partial

from cachetools import LRUCache
from discord import InteractionType

from bot.words.text import say
from cogs.common.fair_play import HoldsStakes, Positions, Stake
from cogs.common.feature import Feature, on_click
from cogs.common.replies import Interaction, accept, chosen_value, server_of, update
from cogs.common.responder import Responder
from cogs.common.taps import Show, TapQueue
from cogs.daily import days
from cogs.puzzles import showing
from cogs.puzzles.puzzle import HINT, Reaction
from cogs.puzzles.screens import Solving, second_thoughts
from cogs.puzzles.showing import playable
from storage.tables import puzzles
from storage.tables.puzzles import PuzzleSource, Status

_HOUR = 3600
_ATTEMPTS_KEPT = 10_000
_AGREED_HINT = "agreed-hint"
_COST_OF_HELP = {
    PuzzleSource.DAILY: say(
        "That bears on a daily puzzle that you have not finished. If you go on, solving it will "
        "not count for your streak."
    ),
    PuzzleSource.STOCK: say(
        "That bears on your puzzle in `/learn`. If you go on, your puzzle rating counts it as "
        "not solved."
    ),
    PuzzleSource.POSTED: say(
        "That helps with a posted puzzle that you have not solved. If you go on, you will not be "
        "counted among its solvers."
    ),
}
_COST_OF_A_HINT = {
    PuzzleSource.DAILY: say("With a hint, solving it will not count for your streak."),
    PuzzleSource.STOCK: say("With a hint, your puzzle rating counts it as not solved."),
    PuzzleSource.POSTED: say("With a hint, you will not be counted among its solvers."),
}


class Puzzles(Feature, HoldsStakes):
    prefix = "puzzle"

    async def cog_load(self) -> None:
        self._taps = TapQueue()
        self._last_taps = LRUCache[tuple[int, int], tuple[int, set[int | None]]](_ATTEMPTS_KEPT)
        """By person and puzzle, the last tap's id and the older messages that show its result."""
        self.bot.housekeeping.add(self._expire, every=_HOUR)

    async def _expire(self) -> None:
        await self.bot.store.write(puzzles.expire_posted, self.bot.clock())

    async def stakes(self, interaction: Interaction, kind: str, studied: Positions) -> list[Stake]:
        if not (game := showing.puzzle_kinds(self.bot).get(kind)):
            return []
        # Anyone can change their zone, so a day is at stake while it is open anywhere.
        open_days = days.open_days(self.bot.clock(), days.FURTHEST)
        asked = interaction.user.id, server_of(interaction), kind, open_days
        found = await self.bot.store.read(puzzles.at_stake, *asked, game.posted_names(studied))
        found = [one for one in found if one.id != interaction.extras.get(showing.SOLVING)]
        if not found:
            return []
        loaded = [game.load(one.content) for one in found]
        given_away = await game.given_away(self.bot.workers, studied, loaded)
        mark = partial(showing.mark_helped, interaction)
        return [
            Stake(f"puzzle {one.id}", _COST_OF_HELP[one.source], partial(mark, one))
            for one, is_given_away in zip(found, given_away, strict=True)
            if is_given_away
        ]

    @Feature.listener()
    async def on_puzzle_opened(self, interaction: Interaction, puzzle_id: int) -> None:
        _, current = self._last_taps.get((interaction.user.id, puzzle_id), (0, set()))
        current.add(Responder.of(interaction).clicked_id)

    def _is_outdated(self, interaction: Interaction, puzzle_id: int) -> bool:
        """Whether the puzzle has been tapped in another message since this one was drawn."""
        tap_id, current = self._last_taps.get((interaction.user.id, puzzle_id), (0, set()))
        tapped = Responder.of(interaction).clicked_id or 0
        # Discord's ids grow with time. A form holds a whole answer, so it is never outdated.
        is_form = interaction.type is InteractionType.modal_submit
        return tapped < tap_id and tapped not in current and not is_form

    @on_click("open")
    async def _open(self, interaction: Interaction, puzzle_id: int) -> None:
        await showing.open_puzzle(interaction, puzzle_id)

    @on_click("step")
    async def _step(self, interaction: Interaction, puzzle_id: int, step: int) -> None:
        await showing.open_puzzle(interaction, puzzle_id, step)

    @on_click("tap")
    async def _tap(self, interaction: Interaction, puzzle_id: int, move: str) -> None:
        move += chosen_value(interaction)
        await self._taps.take(interaction, partial(self._take_tap, interaction, puzzle_id, move))

    @on_click("ask")
    async def _ask_to_give_up(self, interaction: Interaction, puzzle_id: int) -> None:
        await accept(interaction)
        solving = await playable(interaction, puzzle_id)
        cost = say("See the solution? This puzzle will then count as not solved.")
        asking = second_thoughts(solving, cost, say("Give up"), solving.id("give-up"))
        await update(interaction, asking)

    @on_click("give-up")
    async def _give_up(self, interaction: Interaction, puzzle_id: int) -> None:
        await accept(interaction)
        give_up = Reaction(partial(replace, status=Status.FAILED))
        if show := await _react(interaction, await playable(interaction, puzzle_id), give_up):
            await show()

    async def _take_tap(self, interaction: Interaction, puzzle_id: int, move: str) -> Show | None:
        # A tap may open a form, which has to be the first answer. So we cannot accept it yet.
        solving = await playable(interaction, puzzle_id)
        attempt, cost = solving.attempt, _COST_OF_A_HINT.get(solving.stored.source)
        if attempt.status is not Status.OPEN or self._is_outdated(interaction, puzzle_id):
            return partial(showing.open_puzzle, interaction, puzzle_id)
        if move == HINT and cost and not attempt.helped:
            agree_id = solving.tap_id(_AGREED_HINT)
            asking = second_thoughts(solving, cost, say("Take the hint"), agree_id)
            return partial(update, interaction, asking)
        move = HINT if move == _AGREED_HINT else move
        reaction = await solving.puzzle.tap(interaction, attempt, move, solving.tap_id)
        show = await _react(interaction, solving, reaction) if reaction else None
        if show:
            tapped = Responder.of(interaction).clicked_id
            self._last_taps[interaction.user.id, puzzle_id] = interaction.id, {tapped}
        return show


async def _react(interaction: Interaction, solving: Solving, reaction: Reaction) -> Show | None:
    await accept(interaction)
    if not await showing.passes_fair_play(interaction, solving):
        return None
    attempt = await showing.change(interaction, solving.stored, reaction.change)
    return partial(showing.show, interaction, replace(solving, attempt=attempt), reaction.remark)
