"""The timer that runs the sweep of deadlines, and the cogs' regular chores.

Chores erase data and end games according to the time, so none runs while the clock is untrusted.
"""

import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from discord.ext import tasks
from discord.utils import MISSING, utcnow

from bot.outages import Outages
from bot.outages.steady_clock import SteadyClock
from bot.sessions.sweep import MISSED_SWEEPS, SWEEP_SECONDS
from bot.tasks import KeyedTasks
from storage.errors import CannotSave

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[None]]
_Tick: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


class _Ticker(tasks.Loop[_Tick]):
    """discord.py's loop, made to sleep for an interval and not until a time on the host's clock.

    A plain `asyncio.sleep` would not do, since simcord would wait for it at every click.
    """

    def __init__(self, tick: _Tick) -> None:
        super().__init__(tick, SWEEP_SECONDS, 0, 0, MISSING, count=None, reconnect=True, name=None)

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(utcnow() + timedelta(seconds=SWEEP_SECONDS))


class Housekeeping:
    def __init__(
        self, outages: Outages, clock: SteadyClock, *, sweep: Chore, probe: Chore, on_stop: _Tick
    ) -> None:
        """`probe` runs even while the clock is untrusted, since Discord's answer can confirm it."""
        self._outages = outages
        self._clock = clock
        self._sweep, self._probe = sweep, probe
        self._chores: dict[Chore, float] = {sweep: 0}
        self._next_due: dict[Chore, float] = {}
        self._running = KeyedTasks(self._do)
        self._swept_at: float | None = None
        self._stall_logged = False
        self._context = copy_context()
        """simcord gives its simulated time only to code that runs in the bot's context."""
        self._ticker = _Ticker(self._tick)
        # If a program cancels our tasks without closing the bot, the open database would hang it.
        self._ticker.after_loop(on_stop)

    @property
    def started(self) -> bool:
        return self._swept_at is not None

    @property
    def running(self) -> int:
        """How many chores are under way."""
        return self._running.running

    @property
    def stalled(self) -> bool:
        """Whether no sweep has finished lately, for any reason."""
        if self._swept_at is None:
            return False
        return abs(self._context.run(self._clock) - self._swept_at) > MISSED_SWEEPS * SWEEP_SECONDS

    def trouble(self) -> str | None:
        if not self.stalled:
            return None
        if not self._clock.trusted:
            return "the time cannot be confirmed with Discord"
        return "the sweep of the games' clocks has stopped"

    def add(self, chore: Chore, *, every: float = 0) -> None:
        """Have a chore done at each sweep, or every so many seconds. It never overlaps itself."""
        self._chores[chore] = every

    def start(self) -> None:
        if not self.started:
            self._swept_at = self._clock()
            self._ticker.start()

    async def stop(self) -> None:
        self._ticker.cancel()
        self._running.cancel()
        await self._running.wait()

    async def _tick(self) -> None:
        if self._sweep in self._running and self.stalled and not self._stall_logged:
            self._stall_logged = True
            log.warning("The sweep is stuck, so the games' clocks are stopped until it ends")
        self._begin_if_due(self._probe, 0)
        if self._clock.trusted:
            for chore, every in self._chores.items():
                self._begin_if_due(chore, every)

    def _begin_if_due(self, chore: Chore, every: float) -> None:
        now = time.monotonic()
        if chore not in self._running and now >= self._next_due.get(chore, now):
            self._next_due[chore] = now + every
            self._running.request(chore)

    async def _do(self, chore: Chore) -> None:
        try:
            await chore()
            if chore is self._sweep:
                self._swept_at, self._stall_logged = self._clock(), False
        except CannotSave as error:
            self._outages.report_disk(error)
        except Exception:
            log.exception("A chore failed, and will be tried again")
