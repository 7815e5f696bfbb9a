"""Game review: the analysis with its progress, and the screens that step through it.

A review's buttons carry the whole game, a character a move, so nothing need be stored for them.
"""

import string
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.warming import warmed
from cogs.common.paging import stepper
from cogs.common.replies import Interaction
from cogs.common.screen import Accent, Button, Picture, Screen, component_id, lines, row, screen
from cogs.common.wording import count, progress_bar
from cogs.othello.charts import lead_chart
from cogs.othello.screens import DISCS, picture
from engines.game import IllegalMove
from engines.othello.bitboard import NAMES, SQUARES
from engines.othello.openings import opening_name
from engines.othello.review import LEAST_MISTAKE, Assessment, assess, summarise
from engines.othello.rules import BLACK, COLOURS, Othello

SUMMARY = 0
"""The page before move 1."""

_LETTERS = string.ascii_letters + string.digits + "-_"
_AT_ONCE = 3
_KEPT = 64
_SECONDS_A_GAME = 12
_SECONDS_A_MOVE = 0.2
_LEAST_EFFORT = 0.02
_MOVES_A_PROGRESS_STEP = 10


def packed(game: Othello) -> str:
    return "".join(_LETTERS[SQUARES[move]] for move in game.moves)


def unpacked(letters: str) -> Othello:
    if not letters or not set(letters) <= set(_LETTERS):
        raise UnknownComponent
    try:
        return Othello.after(NAMES[_LETTERS.index(letter)] for letter in letters)
    except IllegalMove:
        raise UnknownComponent from None


class Reviewer:
    def __init__(self, bot: Parlour) -> None:
        self._bot = bot
        self._done: OrderedDict[Othello, list[Assessment]] = OrderedDict()
        self._askers: set[int] = set()

    async def review(
        self,
        interaction: Interaction,
        game: Othello,
        page: int,
        show: Callable[[Screen], Awaitable[None]],
    ) -> None:
        """Show a page, after analysing the game if that has not been done lately."""
        assessments = self._done.get(game) or await self._analyse(interaction.user.id, game, show)
        self._done[game] = assessments
        self._done.move_to_end(game)
        if len(self._done) > _KEPT:
            self._done.popitem(last=False)
        page = max(SUMMARY, min(page, len(assessments)))
        await show(_move(game, assessments[page - 1]) if page else _summary(game, assessments))

    async def _analyse(
        self, user_id: int, game: Othello, show: Callable[[Screen], Awaitable[None]]
    ) -> list[Assessment]:
        if user_id in self._askers or len(self._askers) >= _AT_ONCE:
            raise Refusal("I am in the middle of another review. Try again in 10 seconds.")
        self._bot.heavy_work.spend(user_id)
        self._askers.add(user_id)
        try:
            await warmed("othello")
            finish_by = time.perf_counter() + _SECONDS_A_GAME
            assessments: list[Assessment] = []
            for done in range(len(game.moves)):
                if done % _MOVES_A_PROGRESS_STEP == 0:
                    text = f"Reviewing move {done + 1} of {len(game.moves)}…"
                    await show(
                        screen(
                            lines(text, progress_bar(done / len(game.moves))), accent=Accent.WAIT
                        )
                    )
                # On a slow or busy machine it looks less deeply, and is still done in time.
                pace = (finish_by - time.perf_counter()) / (len(game.moves) - done)
                effort = max(_LEAST_EFFORT, min(1, pace / _SECONDS_A_MOVE) ** 2)
                assessments.append(
                    await self._bot.workers.study.run(assess, game, done + 1, effort=effort)
                )
            return assessments
        finally:
            self._askers.remove(user_id)


def _page_id(game: Othello, page: int) -> str:
    return component_id("othello", "page", packed(game), page)


def _summary(game: Othello, assessments: list[Assessment]) -> Screen:
    review = summarise(assessments)
    opening = opening_name(game)
    tenths = ", ".join(
        f"{review.leads[n]:+.0f} after move {n}" for n in range(10, len(review.leads), 10)
    )
    leads = (
        f"Black's lead in discs: {tenths}{', ' * bool(tenths)}{review.leads[-1]:+.0f} at the end."
    )
    worst = [
        f"`{rank}` Move {move.number}: {DISCS[move.seat]} {move.played} (−{move.loss:.0f}), "
        f"best **{move.best}**"
        for rank, move in enumerate(review.worst, start=1)
    ]
    jumps = [Button(f"Move {move.number}", _page_id(game, move.number)) for move in review.worst]
    return screen(
        f"### Review{f' · {opening} opening' if opening else ''}",
        Picture(lead_chart, (review,), leads, instead=leads, chart=True),
        f"Discs lost: ⚫ **{review.lost[0]:.0f}** · ⚪ **{review.lost[1]:.0f}**",
        lines("**The worst moves**", *worst) if worst else "Neither side made a mistake.",
        row(*jumps),
        row(Button("Step through the game", _page_id(game, 1), ButtonStyle.primary)),
    )


def _move(game: Othello, move: Assessment) -> Screen:
    mistake = move.loss >= LEAST_MISTAKE
    verdict = "A good move."
    if mistake:
        lost = count(round(move.loss), "disc")
        verdict = f"It lost {lost}. **{move.best}**, marked on the board, was better."
    lead = round(move.score if move.seat == BLACK else -move.score)
    standing = f"{COLOURS[lead < 0]} is {abs(lead)} ahead" if lead else "It is level"
    return screen(
        lines(
            f"### Move {move.number} of {len(game.moves)}: {DISCS[move.seat]} {move.played}",
            verdict,
        ),
        # A mistake is shown as the player saw it, so that the better move is there to be made.
        picture(Othello.after(game.moves[: move.number - 1]), move.best)
        if mistake
        else picture(Othello.after(game.moves[: move.number])),
        f"-# {standing} after it, {'with perfect play' if move.exact else 'by my estimate'}.",
        stepper(lambda to: _page_id(game, to + 1), move.number - 1, len(game.moves) - 1),
        row(Button("Summary", _page_id(game, SUMMARY))),
        accent=Accent.WRONG if mistake else Accent.PLAY,
    )
