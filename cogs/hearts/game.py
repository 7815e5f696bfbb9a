"""Hearts as the service sees it."""

from bot.client import Parlour
from bot.sessions.game import Game, Level, Turn
from bot.warming import warmed
from engines.game import Options
from engines.hearts import players
from engines.hearts.options import Rules
from engines.hearts.rules import Hearts
from engines.hearts.view import View

_NAMES = ("Nutmeg", "Ember", "Saffron", "Willow")
"""Each begins with its seat's mark: N, E, S, W."""


class HeartsGame(Game[View]):
    name = "hearts"
    title = "Hearts"
    seats = 4
    drop_in = True
    levels = {  # noqa: RUF012
        "easy": Level("Easy", 17),
        "classic": Level("Classic", 19),
        "medium": Level("Medium", 30),
        "expert": Level("Expert", 37),
    }

    def __init__(self, bot: Parlour) -> None:
        self._workers = bot.workers

    def start(self, options: Options) -> Hearts:
        return Hearts(Rules.from_options(options))

    def computer_name(self, level: str, seat: int) -> str:
        return _NAMES[seat]

    async def choose(self, turn: Turn[View]) -> str:
        if turn.level not in players.SIMPLE_LEVELS:
            await warmed("hearts")
        lane = self._workers.think if turn.level == "expert" else self._workers.quick
        percent = turn.options.get("aggression")
        aggression = players.DEFAULT_AGGRESSION if percent is None else int(percent) / 100
        return await lane.run(
            lambda: players.choose(
                turn.view, turn.level, turn.rng, aggression=aggression, effort=lane.effort()
            )
        )
