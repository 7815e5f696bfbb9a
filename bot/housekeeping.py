"""The one task that sweeps deadlines and does the cogs' chores."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks

from bot.sessions.service import Sessions
from storage.errors import CannotSave

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[None]]

SWEEP_SECONDS = 10
_OVERSLEPT_SECONDS = 3 * SWEEP_SECONDS


class Housekeeping:
    def __init__(self, sessions: Sessions, clock: Callable[[], float], on_stop: Chore) -> None:
        self._sessions = sessions
        self._clock = clock
        self._on_stop = on_stop
        self._chores: dict[Chore, float] = {}
        self._next_due: dict[Chore, float] = {}
        self._running: dict[Chore, asyncio.Task[None]] = {}
        self._lost_shards: set[int] = set()
        self._last_sweep: float | None = None
        """None if there has been an outage since."""
        self._cannot_save = False
        self.add(self._sweep)

    def add(self, chore: Chore, *, every: float = 0) -> None:
        """Have a chore done at each sweep, or every so many seconds. It never overlaps itself."""
        self._chores[chore] = every

    def start(self) -> None:
        if not self._tick.is_running():
            self._tick.start()

    async def stop(self) -> None:
        self._tick.cancel()
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    def disconnected(self, shard: int) -> None:
        self._lost_shards.add(shard)
        self._last_sweep = None

    def connected(self, shard: int) -> None:
        self._lost_shards.discard(shard)

    def trouble(self) -> str | None:
        """Why people cannot play just now, if they cannot."""
        if self._lost_shards or not self._tick.is_running():
            return "not connected to Discord"
        return "the database cannot be written" if self._cannot_save else None

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def _tick(self) -> None:
        now = self._clock()
        for chore, every in self._chores.items():
            if chore not in self._running and now >= self._next_due.get(chore, now):
                self._next_due[chore] = now + every
                self._running[chore] = asyncio.create_task(self._do(chore))

    @_tick.after_loop
    async def _stopped(self) -> None:
        # An open database hangs the exit of a program that cancels our tasks without closing us.
        await self._on_stop()

    async def _do(self, chore: Chore) -> None:
        try:
            await chore()
        except CannotSave as error:
            log.error("%s Free some disk space; games are paused until then.", error)
        except Exception:
            log.exception("A chore failed, and will be tried again")
        finally:
            del self._running[chore]

    async def _sweep(self) -> None:
        """An outage is never a loss on time, be it of the process, the gateway or the disk."""
        if self._lost_shards:
            return
        now = self._clock()
        last, self._last_sweep = self._last_sweep, now
        try:
            if last is None or now - last > _OVERSLEPT_SECONDS:
                await self._sessions.give_back_downtime()
            await self._sessions.sweep()
        except CannotSave:
            self._last_sweep = None
            if not self._cannot_save:
                self._cannot_save = True
                raise
        else:
            self._cannot_save = False
