"""Making the puzzles ahead of time, and fetching a day's."""

import asyncio
from collections.abc import Callable
from datetime import date
from random import Random

from bot.workers import Workers, on_behalf_of
from cogs.daily import days
from cogs.registry import PASTIMES
from storage.store import Store
from storage.tables import daily
from storage.tables.puzzles import KEPT_DAYS, StoredPuzzle

KINDS = [one.puzzle_kind for one in PASTIMES if one.puzzle_kind and one.puzzle_kind.grades]
DAYS_AHEAD = 3


class Stock:
    def __init__(
        self, store: Store, workers: Workers, rng: Random, clock: Callable[[], float]
    ) -> None:
        self._store, self._workers, self._rng, self._clock = store, workers, rng, clock
        self._making = asyncio.Lock()

    async def find(self, day: int) -> dict[str, StoredPuzzle]:
        """The puzzles that a day has now. One stocked before a game was added lacks that game's."""
        stored = await self._store.read(daily.puzzles_of, day)
        return {one.kind: stored[one.kind] for one in KINDS if one.kind in stored}

    async def puzzles(self, day: int) -> dict[str, StoredPuzzle]:
        """All of a day's puzzles. Some are made now at first use, after downtime or a new game."""
        while len(found := await self.find(day)) < len(KINDS):
            await self._make(day)
        return found

    async def keep_up(self) -> None:
        """Make the coming days' puzzles and erase old ones, once anyone has asked for a puzzle."""
        if stocked := await self._store.read(daily.days_stocked):
            today = days.day_at(self._clock())
            for day in range(today, today + DAYS_AHEAD + 1):
                await self.puzzles(day)
            if min(stocked) < today - KEPT_DAYS:
                await self._store.write(daily.erase_old, today)

    async def _make(self, day: int) -> None:
        async with self._making, self._store.peers.exclusive("daily puzzles"):
            stored = await self._store.read(daily.puzzles_of, day)
            missing = [one for one in KINDS if one.kind not in stored]
            # The seed is not the date, or anyone with the source could work out tomorrow's.
            recipe = date.fromordinal(day).weekday(), self._rng.getrandbits(64)
            with on_behalf_of(None):
                made = {one.kind: await one.make_daily(self._workers, *recipe) for one in missing}
            await self._store.write(daily.stock, day, made)
