"""Ultimate for the session service. It counts as a game of its own, with its own ratings."""

from collections.abc import Mapping
from math import log2
from typing import Final

from bot.sessions.game import Finish, Lesson, Level, Turn
from bot.words.text import say, say_as
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.noughts.game import GridGame
from cogs.noughts.past_selves import AGES, LEARNER, age_of, level_at, name_at
from cogs.noughts.ultimate.learner import SharedLearner
from engines.game import Options
from engines.noughts.ultimate.rules import MOVE_NAMES, Ultimate
from engines.noughts.ultimate.yardstick import Uct, UltimatePlayer
from engines.remarks import Remark
from storage.db import Db
from storage.store import Store
from storage.tables import ultimate

FIXED_LEVELS: Final = {"easy": Uct(20), "medium": Uct(300)}

_UNTAUGHT_PLAYOUTS: Final = 18
"""An untrained learner is as strong as UCT with this many playouts."""

Stages = Mapping[int, float | None]


def skill_of(playouts: float) -> float:
    """Convert playouts to openskill's scale. UCT with 100 playouts equals a newcomer."""
    return 25 + 5 * log2(playouts / 100)


def levels_by(stages: Stages) -> dict[str, Level]:
    """The levels. Each past self is rated by the last measurement made at or before its age."""
    measured = {0: _UNTAUGHT_PLAYOUTS} | {age: found for age, found in stages.items() if found}

    def skill_at(age: int) -> float:
        return skill_of(measured[max(one for one in measured if one <= age)])

    return {
        LEARNER: Level(say("The Learner"), skill_at(max(measured))),
        "easy": Level(say_as("level", "Easy"), skill_of(FIXED_LEVELS["easy"].playouts)),
        "medium": Level(say_as("level", "Medium"), skill_of(FIXED_LEVELS["medium"].playouts)),
        **{level_at(age): Level(name_at(age), skill_at(age)) for age in AGES},
    }


class UltimateGame(GridGame[Ultimate]):
    name = "ultimate"
    title = say("Ultimate noughts and crosses")
    levels = levels_by({})

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__(store, workers)
        self.learner = SharedLearner(store, workers)

    @property
    def command(self) -> str:
        return "/noughts play board:ultimate"

    def start(self, options: Options) -> Ultimate:
        return Ultimate()

    async def follow_yardstick(self) -> None:
        self.levels = levels_by(await self._store.read(ultimate.stages))

    async def choose(self, turn: Turn[Ultimate]) -> str:
        await warmed("noughts")
        age = age_of(turn.level)
        player: UltimatePlayer = FIXED_LEVELS.get(turn.level) or await self.learner.player(age)
        return MOVE_NAMES[await self._workers.quick.run(player.choose, turn.view, turn.rng)]

    async def remember(self, finish: Finish[Ultimate]) -> Lesson:
        lesson = await self.learner.lesson(finish.view)
        people = [player.user_id for player in finish.players if player.user_id is not None]

        def save(db: Db) -> Remark | None:
            age, remark = ultimate.age(db), lesson.save(db)
            ultimate.count_game(db, finish.server_id, people)
            self._note_conquest(db, finish, age)
            return remark

        return Lesson(save, lesson.saved)
