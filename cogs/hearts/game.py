"""Hearts for the session service, for tournaments and for `parlour doctor`."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cachetools import TTLCache

from bot.sessions.game import Game, Level, Seating, Turn
from bot.words.text import Text, Words, say, say_as
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.hearts import house_rules, words
from cogs.hearts.learning import HeartsLearner
from cogs.play.declaration import DEFAULT_HANDS, TournamentFormat
from engines.faults import Fault
from engines.game import DEALER, Options
from engines.hearts import players, scoring
from engines.hearts.learner.habits import Habits
from engines.hearts.options import VARIANTS, Rules
from engines.hearts.rules import Hearts
from engines.hearts.view import View
from engines.tournaments.duplicate import SEATS
from storage.store import Store
from storage.tables import hearts
from storage.tables.games import Participant

BOT_NAMES = ("Nutmeg", "Ember", "Saffron", "Willow", "Pepper")
_HABITS_KEPT, _HABITS_SECONDS = 4096, 600
_FULL_GAME_HANDS = 8
_FULL_GAME_POINTS = 100


class HeartsGame(Game[View]):
    name = "hearts"
    title = say_as("game", "Hearts")
    default_level = players.DEFAULT_LEVEL
    seating = Seating.OPEN_TABLE
    has_secrets = True
    moves_for_people = True
    levels = {  # noqa: RUF012
        "easy": Level(say_as("level", "Easy"), 17),
        "classic": Level(say_as("level", "Classic"), 19),
        "medium": Level(say_as("level", "Medium"), 30),
        "expert": Level(say_as("level", "Expert"), 37),
        "learner": Level(say("The Learner"), 38),
    }

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__(store, workers)
        self.learner = HeartsLearner(self, store, workers)
        self.habits: TTLCache[int | None, Habits] = TTLCache(_HABITS_KEPT, _HABITS_SECONDS)
        """Those of the people who are playing the learner, for its remarks."""

    def terms_in_words(self, options: Options) -> Sequence[Words]:
        return [house_rules.full_title(Rules.from_options(options))]

    def seats(self, options: Options) -> int:
        return Rules.from_options(options).players

    def start(self, options: Options) -> Hearts:
        return Hearts(Rules.from_options(options))

    def choices_ahead(self, view: View) -> Sequence[str]:
        return view.hand if view.trick else ()

    def totals(self, view: View) -> tuple[float, ...]:
        return tuple(scoring.standing(view.rules, total) for total in view.totals)

    def weight(self, options: Options) -> float:
        rules = Rules.from_options(options)
        limit = rules.radius if rules.is_complex else rules.target
        hands = rules.hands or _FULL_GAME_HANDS * limit / _FULL_GAME_POINTS
        return min(max(hands, 1) / _FULL_GAME_HANDS, 1)

    def bot_name(self, level: str, seat: int) -> str:
        return BOT_NAMES[seat]

    def name_of(self, player: Participant) -> Words:
        return player.name if player.level else super().name_of(player)

    def explain(self, fault: Fault) -> Text:
        return words.explain(fault)

    def is_light(self, level: str) -> bool:
        return level not in ("expert", "learner")

    async def choose(self, turn: Turn[View]) -> str:
        if len(turn.view.legal) == 1:
            return turn.view.legal[0]  # It is not worth a trip to a thread.
        if turn.level not in players.SIMPLE_LEVELS:
            await warmed("hearts")
        is_top = not self.is_light(turn.level)
        lane = self._workers.think if is_top else self._workers.quick
        percent = turn.options.get("aggression") if is_top else None
        aggression = players.DEFAULT_AGGRESSION if percent is None else int(percent) / 100
        memory, people = None, {}
        if turn.level == "learner":
            _, memory = await self.learner.memory()
            habits = await self._store.read(hearts.habits_of, turn.people.values())
            self.habits.update(habits.items())
            people = {seat: habits[user_id] for seat, user_id in turn.people.items()}
        return await lane.run(
            lambda: players.choose(
                turn.view,
                turn.level,
                turn.rng,
                aggression=aggression,
                effort=lane.effort(),
                rivals=memory.rivals(turn.view.rules, people) if memory else None,
            )
        )


class DuplicateHearts(TournamentFormat):
    at_tables = True
    variants = VARIANTS

    def options(self, house: Options, variant: str | None, hands: int | None) -> Options:
        rules = Rules.from_options({**house, "variant": variant} if variant else house)
        hands = hands or rules.hands or DEFAULT_HANDS
        return replace(rules, players=SEATS, hands=hands).to_options()

    def rules_in_words(self, options: Options) -> Sequence[Words]:
        rules = Rules.from_options(options)
        return [house_rules.full_title(rules), *house_rules.in_force(rules)]

    def note_on_totals(self, options: Options) -> Text | None:
        is_complex = Rules.from_options(options).is_complex
        return say("A total counts as its distance from zero.") if is_complex else None


def self_check() -> bool:
    game = Hearts(Rules())
    game = game.play(DEALER, game.deal(Random(0)))
    return game.play(0, players.choose(game.view(0), "expert", Random(0))).to_act() == {1, 2, 3}
