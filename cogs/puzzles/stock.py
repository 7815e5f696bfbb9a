"""The stock of graded puzzles, which is filled in idle time with what people will need next."""

import math
from collections.abc import Callable, Mapping
from random import Random

from bot.refusals import Refusal
from bot.words.text import say
from bot.workers import Workers
from cogs.puzzles.puzzle import Puzzle
from engines.puzzle_grades import grade_for
from storage.store import Store
from storage.tables import learning

_REACH = 250
"""A puzzle that is further than this from the grade wanted is worse than a short wait."""
_TRIES_AT_A_NEW_ONE = 3


class GradedStock:
    def __init__(
        self, store: Store, workers: Workers, rng: Random, clock: Callable[[], float]
    ) -> None:
        self._store, self._workers, self._rng, self._clock = store, workers, rng, clock

    async def ready_for(
        self, user_id: int, kind: type[Puzzle], reach: float = _REACH
    ) -> int | None:
        """Hand out a puzzle that is in stock, and return its id."""
        wanted = user_id, kind.kind, kind.grades, reach
        return await self._store.write(learning.hand_out, *wanted, self._clock())

    async def make_for(self, user_id: int, kind: type[Puzzle]) -> int:
        """Make a puzzle while a person waits, and hand out whichever then suits them best."""
        rating = await self._store.read(learning.rating_of, user_id, kind.kind)
        for _ in range(_TRIES_AT_A_NEW_ONE):  # A small puzzle may come out as one they have seen.
            await self._make(kind, grade_for(rating.rating, kind.grades))
            if puzzle_id := await self.ready_for(user_id, kind, math.inf):
                return puzzle_id
        raise Refusal(say("I could not make a puzzle that is new to you. Try again in a minute."))

    async def keep_up(self, kinds: Mapping[str, type[Puzzle]]) -> None:
        """Make what is wanted, one puzzle at a time, until anyone needs a worker."""
        if await self._store.read(learning.most_wanted) is None:
            return
        async with self._store.peers.exclusive("puzzle stock", wait=False) as is_ours:
            while is_ours and self._workers.is_idle and await self._fill_one_order(kinds):
                pass

    async def _fill_one_order(self, kinds: Mapping[str, type[Puzzle]]) -> bool:
        if (wanted := await self._store.read(learning.most_wanted)) is None:
            return False
        kind = kinds[wanted[1]]
        if (
            grade := await self._store.write(learning.take_order, *wanted, kind.grades)
        ) is not None:
            await self._make(kind, grade)
        return True

    async def _make(self, kind: type[Puzzle], grade: float) -> None:
        new = await kind.make(self._workers, grade, self._rng.getrandbits(64))
        await self._store.write(learning.add_to_stock, kind.kind, new, self._clock())
