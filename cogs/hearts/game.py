"""Hearts as the service sees it."""

from bot.sessions.game import Game, Level, Turn
from bot.sessions.seating import OpenTable
from bot.words.text import Text, Words, say_as
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.hearts import words
from engines.faults import Fault
from engines.game import Options
from engines.hearts import players, scoring
from engines.hearts.options import Rules
from engines.hearts.rules import Hearts
from engines.hearts.view import View
from storage.tables.games import Participant

_NAMES = ("Nutmeg", "Ember", "Saffron", "Willow", "Pepper")
"""Each begins with its seat's mark: N, E, S, W, P."""
_FULL_GAME_HANDS = 8
_FULL_GAME_POINTS = 100


class HeartsGame(Game[View]):
    name = "hearts"
    title = say_as("game", "Hearts")
    seating = OpenTable()
    has_secrets = True
    levels = {  # noqa: RUF012
        "easy": Level(say_as("level", "Easy"), 17),
        "classic": Level(say_as("level", "Classic"), 19),
        "medium": Level(say_as("level", "Medium"), 30),
        "expert": Level(say_as("level", "Expert"), 37),
    }

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    def seats(self, options: Options) -> int:
        return Rules.from_options(options).players

    def start(self, options: Options) -> Hearts:
        return Hearts(Rules.from_options(options))

    def totals(self, view: View) -> tuple[float, ...]:
        return tuple(scoring.standing(view.rules, total) for total in view.totals)

    def weight(self, options: Options) -> float:
        rules = Rules.from_options(options)
        limit = rules.radius if rules.is_complex else rules.target
        hands = rules.hands or _FULL_GAME_HANDS * limit / _FULL_GAME_POINTS
        return min(max(hands, 1) / _FULL_GAME_HANDS, 1)

    def computer_name(self, level: str, seat: int) -> str:
        return _NAMES[seat]

    def name_of(self, player: Participant) -> Words:
        return player.name if player.level else super().name_of(player)

    def explain(self, fault: Fault) -> Text:
        return words.explain(fault)

    async def choose(self, turn: Turn[View]) -> str:
        if turn.level not in players.SIMPLE_LEVELS:
            await warmed("hearts")
        lane = self._workers.think if turn.level == "expert" else self._workers.quick
        percent = turn.options.get("aggression") if turn.level == "expert" else None
        aggression = players.DEFAULT_AGGRESSION if percent is None else int(percent) / 100
        return await lane.run(
            lambda: players.choose(
                turn.view, turn.level, turn.rng, aggression=aggression, effort=lane.effort()
            )
        )
