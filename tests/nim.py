"""Nim, a whole game in one file. Only the tests register it. docs/adding-a-game.md quotes it."""

from dataclasses import dataclass
from enum import Enum

from discord import app_commands

from bot.screens.screen import Button, Choice, row, screen
from bot.sessions.game import Game, Level, Seating
from bot.sessions.scene import scene_for
from bot.words.text import heading, lines, say
from cogs.common.feature import answered
from cogs.play import endings, notices
from cogs.play.game_cog import GameCog
from cogs.play.opening import Someone, play_options
from engines.game import IllegalMove, Outcome, State

Problem = Enum("Problem", "NO_SUCH_MOVE")


@dataclass(frozen=True)
class Nim(State):
    """The move `b2` takes two stones from heap b. Whoever takes the last stone wins."""

    heaps: tuple[int, ...] = (3, 4, 5)
    turn: int = 0

    def to_act(self):
        return frozenset({self.turn} if any(self.heaps) else ())

    def legal_moves(self, seat):
        heaps = zip("abc", self.heaps, strict=True) if seat == self.turn else ()
        return [f"{name}{count}" for name, size in heaps for count in range(1, size + 1)]

    def play(self, seat, move):
        if move not in self.legal_moves(seat):
            raise IllegalMove(Problem.NO_SUCH_MOVE)
        heaps = list(self.heaps)
        heaps["abc".index(move[0])] -= int(move[1])
        return Nim(tuple(heaps), 1 - seat)

    def outcome(self):
        return None if any(self.heaps) else Outcome((1, 2) if self.turn else (2, 1))

    def view(self, seat):
        return self


class NimGame(Game):
    name = "nim"
    title = say("Nim")
    seating = Seating.DUEL
    levels = {"easy": Level(say("Easy"), skill=15)}  # noqa: RUF012
    default_level = "easy"

    def start(self, options):
        return Nim()

    async def choose(self, turn):
        return turn.rng.choice(turn.view.legal_moves(turn.view.turn))

    def explain(self, fault):
        return say("Name a heap and how many stones to take from it, such as `b2`.")


class NimCog(GameCog):
    game_class = NimGame
    emoji = "🪨"
    how_to_play = say("Take any number of stones from one heap. Take the last stone to win.")
    nim = app_commands.Group(name="nim", description="Nim")

    @nim.command(description="Play Nim")
    @play_options(for_two=True)
    @answered
    async def play(
        self,
        interaction,
        opponent: Someone | None = None,
        anyone: bool = False,
        rated: bool = True,
        clock: str | None = None,
    ):
        await self.open_game(interaction, None, opponent, anyone=anyone, rated=rated, clock=clock)

    def board(self, scene):
        seat = min(scene.decisions, default=None)
        buttons = [
            Button(move, notices.decision_id(scene, seat, "move", move))
            for move in scene.view.legal_moves(seat)
        ]
        return screen(
            lines(heading(self.title), stones(scene.view)),
            *(row(*(one for one in buttons if one.label[0] == heap)) for heap in "abc"),
            notices.ending_line(scene) if scene.ending else notices.turn_line(scene, seat),
            notices.small_print(scene),
            *endings.what_next(scene, self.game.levels),
            accent=notices.accent_of(scene),
        )

    def moment(self, session, step):
        return [stones(scene_for(session, moves=step).view)]

    def read_move(self, scene, typed):
        return typed.strip().lower()

    def suggest_moves(self, scene, typed):
        return [Choice(move, move) for move in scene.view.legal_moves(scene.seat) if typed in move]


def stones(nim):
    return lines(*(f"{name} {'🪨' * size}" for name, size in zip("abc", nim.heaps, strict=True)))
