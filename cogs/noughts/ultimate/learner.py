"""Keeps Ultimate's shared learner: teaches it each game once, and measures its strength.

A game is learned in the transaction that stores its result. If another game has changed the memory
first, or the engine is still being compiled, that same transaction puts it in a backlog instead.
"""

from functools import partial

from bot.refusals import Busy
from bot.sessions.game import Lesson
from bot.workers import Workers
from bot.workers.warming import start_warming, warmed
from engines.noughts.remarks import RemarkKind
from engines.noughts.ultimate.memory import NetworkPlayer, UltimateMemory
from engines.noughts.ultimate.opinions import change_of_mind
from engines.noughts.ultimate.rules import Ultimate
from engines.noughts.ultimate.yardstick import Measurement
from engines.remarks import Remark
from storage.db import Db
from storage.store import Store
from storage.tables import ultimate


class SharedLearner:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._when_idle = workers.idle.run_when_idle
        self._memory: UltimateMemory | None = None
        self._past_selves: dict[int, NetworkPlayer] = {}

    async def memory(self) -> UltimateMemory:
        """The stored memory, which is loaded only if it has learned since it was last loaded."""
        if not self._memory or self._memory.games != await self._store.read(ultimate.age):
            await warmed("noughts")
            self._memory = await self._store.read(ultimate.memory)
        return self._memory

    async def player(self, age: int | None = None) -> NetworkPlayer:
        """Its past self after `age` games, or else the learner as of the last game or sweep."""
        if age is None:
            return (self._memory or await self.memory()).player
        if age not in self._past_selves:
            await warmed("noughts")
            self._past_selves[age] = await self._store.read(ultimate.player_at, age)
        return self._past_selves[age]

    async def lesson(self, game: Ultimate) -> Lesson:
        def put_off(db: Db) -> Remark:
            ultimate.add_to_backlog(db, game.moves)
            return Remark(RemarkKind.WILL_STUDY)

        if not start_warming("noughts").done():
            return Lesson(put_off)
        try:
            learned, remark = await self._workers.quick.run(_learn, await self.memory(), game)
        except Busy:
            return Lesson(put_off)
        advanced = False

        def save(db: Db) -> Remark:
            nonlocal advanced
            advanced = ultimate.advance(db, learned)
            return remark if advanced else put_off(db)

        def saved() -> None:
            self._memory = learned if advanced else self._memory

        return Lesson(save, saved)

    async def catch_up(self) -> None:
        """Learn the games in the backlog, and load what other processes have learned."""
        while waiting := await self._store.read(ultimate.next_in_backlog):
            waiting_id, moves = waiting
            memory = await self.memory()
            learned = await self._when_idle(partial(memory.having_learned, Ultimate.replay(moves)))
            await self._store.write(ultimate.catch_up, waiting_id, learned)
        if self._memory:
            await self.memory()

    async def be_measured(self) -> None:
        """Measure each unmeasured stage against the yardstick. Only one process does this."""
        stages = await self._store.read(ultimate.stages)
        # The first stage is not measured until someone has played a game.
        if len(stages) == 1 or None not in stages.values():
            return
        async with self._store.peers.exclusive("yardstick", wait=False) as ours:
            for age in [age for age, playouts in stages.items() if ours and playouts is None]:
                await warmed("noughts")
                player, test = await self._store.read(ultimate.player_at, age), Measurement()
                while not test.finished:
                    test = await self._when_idle(partial(test.after_a_game, player))
                await self._store.write(ultimate.measured, age, test.playouts)


def _learn(memory: UltimateMemory, game: Ultimate) -> tuple[UltimateMemory, Remark]:
    learned = memory.having_learned(game)
    return learned, change_of_mind(memory, learned, game)
