"""Noughts and crosses for the session service: its opponents, and what they learn."""

from random import Random

from bot.sessions.game import Finish, Game, Lesson, Level, Seating, Turn, View
from bot.words.text import Text, say, say_as
from bot.workers import Workers
from cogs.noughts import past_selves, words
from cogs.noughts.learners import Learners, LoadedLearner
from cogs.noughts.past_selves import AGES, LEARNER, level_at, name_at
from cogs.play.declaration import TournamentFormat
from engines.faults import Fault
from engines.game import Options
from engines.noughts import solver
from engines.noughts.board import legal_cells
from engines.noughts.learners.quick import QuickRule
from engines.noughts.rules import Noughts
from engines.noughts.training import train_batch
from engines.remarks import Remark
from storage.db import Db
from storage.store import Store
from storage.tables import conquerors, noughts
from storage.tables.noughts import SHARED

ROOKIE = "rookie"


class GridGame(Game[View]):
    """What Ultimate has in common with the small board."""

    default_level = LEARNER
    seating = Seating.DUEL
    sides = ("X", "O")

    def explain(self, fault: Fault) -> Text:
        return words.explain(fault)

    def is_light(self, level: str) -> bool:
        return True

    def _note_conquest(self, db: Db, finish: Finish[View], age_today: int) -> None:
        """List the winner as a conqueror, if the loser was the shared learner or a past self."""
        victor, beaten = finish.players if finish.places[0] == 1 else finish.players[::-1]
        age = age_today if beaten.level == LEARNER else past_selves.age_of(beaten.level)
        if age is not None and finish.places[0] != finish.places[1]:
            conquerors.add(db, finish.server_id, self.name, victor, age)


class NoughtsGame(GridGame[Noughts]):
    name = "noughts"
    title = say("Noughts and crosses")
    levels = {  # noqa: RUF012
        LEARNER: Level(say("The Learner"), 27),
        ROOKIE: Level(say("The Rookie"), 15),
        "easy": Level(say_as("level", "Easy"), 14),
        "medium": Level(say_as("level", "Medium"), 24),
        "perfect": Level(say_as("level", "Perfect"), 30),
        # With no games behind it, the learner plays at random.
        **{level_at(age): Level(name_at(age), 27 if age else 10) for age in AGES},
    }

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__(store, workers)
        self.learners = Learners(store, workers.quick)

    def start(self, options: Options) -> Noughts:
        return Noughts()

    def could_have_won(self, view: Noughts, seat: int) -> bool:
        boards = [move.board for move in view.turns(seat)]
        return any(solver.move_value(one, cell) == 1 for one in boards for cell in legal_cells(one))

    async def choose(self, turn: Turn[Noughts]) -> str:
        if turn.level in solver.LEVELS:
            return await self._workers.quick.run(solver.choose, turn.view, turn.level, turn.rng)
        if (age := past_selves.age_of(turn.level)) is not None:
            memory = await self.learners.past_self(age)
        else:
            learner = await self.learners.get(turn.server_id if turn.level == ROOKIE else SHARED)
            memory = learner.memory
        # A learner's move is a look-up, which is quicker here than in a worker thread.
        return str(memory.choose(turn.view.board, turn.rng))

    async def remember(self, finish: Finish[Noughts]) -> Lesson:
        """Every game teaches the shared learner, and a rookie learns from its own too."""
        lessons = [await self._lesson(await self.learners.get(SHARED), LEARNER, finish)]
        if any(player.level == ROOKIE for player in finish.players):
            rookie = await self.learners.get(finish.server_id)
            lessons.append(await self._lesson(rookie, ROOKIE, finish))

        def save(db: Db) -> Remark | None:
            self._note_conquest(db, finish, noughts.shared_age(db))
            return [lesson.save(db) for lesson in lessons][-1]

        def saved() -> None:
            for lesson in lessons:
                lesson.saved()

        return Lesson(save, saved)

    async def _lesson(self, learner: LoadedLearner, level: str, finish: Finish[Noughts]) -> Lesson:
        levels = [player.level for player in finish.players]
        seat = levels.index(level) if level in levels else None
        victor = finish.players[1 - seat] if seat is not None and finish.places[seat] > 1 else None
        memory, game = learner.memory, finish.view
        knew = memory.positions_known
        rows, remark = await self._workers.quick.run(
            lambda: (memory.lesson(game, seat), memory.remark(game, seat))
        )

        def save(db: Db) -> Remark | None:
            noughts.learn_game(db, learner.id, rows, lost=victor is not None, knew=knew)
            if victor:
                noughts.note_defeat(db, learner.id, finish.server_id, victor, game.moves)
            return remark

        return Lesson(save, lambda: learner.absorb(rows))


class NoughtsTournament(TournamentFormat):
    games_each = 2  # X has too great an edge for one game to be fair.


def self_check() -> bool:
    return 5 <= sum(train_batch(QuickRule(), 1, Random(0)).values()) <= 9
