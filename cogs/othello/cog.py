"""`/othello`."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from typing import Literal

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.client import Parlour
from bot.screens.screen import Block, Choice, Screen
from bot.sessions.scene import Scene, scene_for
from bot.sessions.session import Session
from bot.words.text import english, say
from bot.workers.warming import warmed
from cogs.common.feature import answered, on_click
from cogs.common.replies import Interaction, chosen_value
from cogs.othello import screens
from cogs.othello.coaching.coach import Coach, Tool
from cogs.othello.coaching.reviewer import debrief
from cogs.othello.game import OthelloGame, OthelloTournament, record_of, self_check
from cogs.othello.position import picture
from cogs.othello.puzzle import OthelloPuzzle
from cogs.othello.studying import study_for_book
from cogs.othello.words import LEVEL_NAMES, warning
from cogs.play.declaration import Debrief
from cogs.play.game_cog import GameCog
from cogs.play.opening import Someone, play_options
from cogs.play.seeks import ANY_SIDE
from engines.othello import likeness
from engines.othello.bitboard import SQUARES
from engines.othello.engine import analyse
from engines.othello.faults import ForbiddenMove, Illegal
from engines.othello.limits import Limits
from engines.othello.openings import random_opening
from engines.othello.players import BOOK_LEVEL, DEFAULT_LEVEL
from engines.othello.reasons import temptation
from engines.othello.rules import BLACK, WHITE, Othello
from storage.tables.games import Participant

_FILE = "A file of games or positions: a transcript, PGN, GGF, SGF, JSON or WTHOR"
_HINT = Limits(nodes=4_000_000, seconds=0.3)
_HINTS_KEPT = 1024


class OthelloCog(GameCog):
    game_class = OthelloGame
    game: OthelloGame
    engine = "othello"
    self_check = staticmethod(self_check)
    puzzle_kind = OthelloPuzzle
    tournament = OthelloTournament()
    emoji = "⚫"
    given_away = say("Each move's loss in discs, added up per game")
    help_picture = picture(Othello.after(["f5", "d6"]))
    how_to_play = say(
        "Black moves first. Place a disc so that it traps a line of the other colour between "
        "itself and another of yours, across, down or diagonally. Every trapped disc flips to "
        "your colour.\n\n"
        "The board names each legal move: tap its button. With no move you pass, and when "
        "neither can move, **the most discs wins**.\n\n"
        "A tip: corners can never be flipped, so beware of the squares next to them.\n\n"
        "`/othello play` has levels from 1, for a first game, to 8, and can challenge a person. "
        "Afterwards, **Review** shows where the game was won, and lets you retry your mistakes. "
        "`/othello analyse` scores every move of any game or position."
    )
    othello = app_commands.Group(name="othello", description="Othello")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._coach = Coach(bot, self)
        self.helpers = [*self.helpers, self._coach]
        self._hints: LRUCache[tuple[int, Othello], screens.Advice] = LRUCache(_HINTS_KEPT)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.housekeeping.add(partial(study_for_book, self.bot.store, self.bot.workers.idle))

    def board(self, scene: Scene[Othello]) -> Screen:
        mover = scene.player(scene.open_moves[-1][0]) if scene.open_moves else None
        by_the_book = mover is not None and mover.level == BOOK_LEVEL
        avoided = self.game.avoided.get(scene.view) if by_the_book else None
        return screens.board(scene, self._hints.get((scene.id, scene.view)), avoided)

    async def hint(self, scene: Scene[Othello]) -> None:
        await warmed("othello")
        think = self.bot.workers.think
        advice = await think.run(lambda: _advise(scene.view, think.effort()))
        self._hints[scene.id, scene.view] = advice

    def bears_on(self, studied: Sequence[Othello], live: Scene[Othello]) -> bool:
        return likeness.bears_on(studied, record_of(live.view, live.options).positions)

    async def debrief(self, session: Session, player: Participant) -> Debrief | None:
        record = record_of(session.position.view(None), session.options)
        return await debrief(self.bot, record, session.seats.index(player))

    def read_move(self, scene: Scene[Othello], typed: str) -> str:
        square = _square(typed)
        if square not in SQUARES:
            raise ForbiddenMove(Illegal.NOT_A_SQUARE)
        return square

    def suggest_moves(self, scene: Scene[Othello], typed: str) -> Sequence[Choice]:
        return [Choice(move, move) for move in scene.view.choices if _square(typed) in move]

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        whole = record_of(session.position.view(None), session.options)
        return screens.moment(scene_for(session, moves=step), whole)

    @othello.command(description="Play Othello")
    @app_commands.describe(
        level=f"How well the bot plays; {DEFAULT_LEVEL} by default",
        colour="Black, the default, moves first",
        opening="Start as usual, or from eight random moves that leave the game level",
    )
    @app_commands.choices(
        level=[
            app_commands.Choice(name=f"{key}: {english(name)}" if key.isdigit() else key, value=key)
            for key, name in LEVEL_NAMES.items()
        ]
    )
    @play_options(for_two=True)
    @answered
    async def play(
        self,
        interaction: Interaction,
        level: str | None = None,
        opponent: Someone | None = None,
        anyone: bool = False,
        colour: Literal["black", "white", "random"] | None = None,
        opening: Literal["standard", "random"] = "standard",
        rated: bool = True,
        clock: str | None = None,
    ) -> None:
        options: dict[str, str | bool] = {}
        if opening == "random":
            options["opening"] = " ".join(random_opening(self.bot.rng))
        seats = {"black": BLACK, "white": WHITE, "random": self.bot.rng.randrange(2)}
        if colour == "random":
            options[ANY_SIDE] = True
        seat = seats.get(colour or "")
        await self.open_game(
            interaction,
            level,
            opponent,
            anyone=anyone,
            rated=rated,
            clock=clock,
            seat=seat,
            options=options,
        )

    @othello.command(description="Find out where a game was won and lost")
    @app_commands.describe(
        transcript="Its moves, such as f5 d6 c3; it need not be finished", file=_FILE
    )
    @answered
    async def review(
        self,
        interaction: Interaction,
        transcript: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        await self._coach.open(interaction, Tool.REVIEW, transcript, file)

    @othello.command(description="Open a private board that scores every move")
    @app_commands.describe(
        game="A game or a position, as you have it; the start by default", file=_FILE
    )
    @answered
    async def analyse(
        self,
        interaction: Interaction,
        game: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        await self._coach.open(interaction, Tool.ANALYSE, game, file)

    @on_click("pick")
    async def _pick(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self.move(interaction, game_id, decision, chosen_value(interaction))

    @on_click("refresh")
    async def _refresh(self, interaction: Interaction, game_id: int) -> None:
        await self.redraw(interaction, game_id)


def _advise(position: Othello, effort: float) -> screens.Advice:
    found = analyse(position, _HINT.scaled(effort))
    return found, warning(temptation(position, found.move) if effort == 1 else None)


def _square(typed: str) -> str:
    """A typed square as a letter and a digit, whatever their order, case, width and spacing."""
    tidy = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(sorted(filter(str.isalnum, tidy), key=str.isdigit))
