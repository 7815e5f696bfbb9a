"""The stock of graded puzzles, which is filled in idle time with what people will need next."""

import math
from collections.abc import Mapping

from bot.client import Parlour
from bot.refusals import Refusal
from bot.words.text import say
from bot.workers import Workers
from cogs.puzzles.puzzle import Puzzle
from engines.puzzle_grades import FAR, grade_for
from storage.tables import learning

_TRIES_AT_A_NEW_ONE = 3
_MADE_AT_A_SWEEP = 4


class GradedStock:
    def __init__(self, bot: Parlour) -> None:
        self._bot, self._store = bot, bot.store

    async def ready_for(self, user_id: int, kind: type[Puzzle], reach: float = FAR) -> int | None:
        """Hand out a puzzle that is in stock, and return its id."""
        wanted = user_id, kind.kind, kind.grades, reach
        return await self._store.write(learning.hand_out, *wanted, self._bot.clock())

    async def make_for(self, user_id: int, kind: type[Puzzle]) -> int:
        """Make a puzzle while a person waits, and hand out whichever then suits them best."""
        rating = await self._store.read(learning.rating_of, user_id, kind.kind)
        for _ in range(_TRIES_AT_A_NEW_ONE):  # A small puzzle may come out as one they have seen.
            await self._make(self._bot.workers, kind, grade_for(rating.rating, kind.grades))
            if puzzle_id := await self.ready_for(user_id, kind, math.inf):
                return puzzle_id
        raise Refusal(say("I could not make a puzzle that is new to you. Try again in a minute."))

    async def keep_up(self, kinds: Mapping[str, type[Puzzle]]) -> None:
        """Make a few of the puzzles that are wanted, unless another process is doing so."""
        store, workers = self._store, self._bot.workers.in_idle_time()
        if await store.read(learning.most_wanted) is None:
            return
        async with store.peers.exclusive("puzzle stock", wait=False) as is_ours:
            for _ in range(_MADE_AT_A_SWEEP if is_ours else 0):
                if workers.solve.jobs or not workers.idle.is_idle:
                    return
                order = await store.write(learning.take_order, lambda name: kinds[name].grades)
                if order is None:
                    return
                await self._make(workers, kinds[order[0]], order[1])

    async def _make(self, workers: Workers, kind: type[Puzzle], grade: float) -> None:
        new = await kind.make(workers, grade, self._bot.rng.getrandbits(64))
        await self._store.write(learning.add_to_stock, kind.kind, new, self._bot.clock())
