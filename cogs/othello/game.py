"""Othello as the service sees it."""

from functools import partial

from bot.client import Parlour
from bot.sessions.game import Finish, Game, Keepsake, Level, Turn
from bot.warming import warmed
from engines.game import Options
from engines.othello import book, players
from engines.othello.rules import Othello
from storage import othello

# Spaced by how each level scores against the one below: see docs/othello.md.
_SKILLS = {"1": 10, "greedy": 12, "2": 19, "3": 27, "4": 37, "5": 46, "6": 57, "7": 67, "8": 74}


class OthelloGame(Game[Othello]):
    name = "othello"
    title = "Othello"
    seats = 2
    levels = {key: Level(level.name, _SKILLS[key]) for key, level in players.LEVELS.items()}  # noqa: RUF012

    def __init__(self, bot: Parlour) -> None:
        self._bot = bot

    def start(self, options: Options) -> Othello:
        return Othello.after(str(options.get("opening", "")).split())

    async def choose(self, turn: Turn[Othello]) -> str:
        limits = players.LEVELS[turn.level].limits
        if limits:
            await warmed("othello")
        entry = None
        if turn.level == players.BOOK_LEVEL:
            position = book.key(turn.view)
            entry = (await self._bot.store.read(othello.look_up, [position])).get(position)
        lane = self._bot.workers.think if limits and limits.seconds else self._bot.workers.quick
        return await lane.run(
            lambda: players.choose(
                turn.view, turn.level, turn.rng, effort=lane.effort(), book=entry
            )
        )

    async def remember(self, finish: Finish[Othello]) -> Keepsake:
        standings = zip(finish.players, finish.places, strict=True)
        beaten = any(one.level == players.BOOK_LEVEL and place > 1 for one, place in standings)
        return Keepsake(partial(othello.set_homework, moves=finish.view.moves, urgent=beaten))
