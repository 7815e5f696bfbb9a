"""Running steps at once, in an order that a seed decides.

A step gives way to others only where it waits for the database, a worker or Discord. Each such call
stops at a turnstile on its way out and again on its way back, and chance says who goes next.
"""

import asyncio

from bot.refusals import Busy
from storage.store import Store


class Turnstile:
    def __init__(self):
        self.abreast = 1
        """How many may go through together. With more than one, the order is not repeatable."""
        self._rng = None
        self._queue = []
        self._calls = set()

    async def wait(self):
        if self._rng:
            self._queue.append(turn := asyncio.get_running_loop().create_future())
            await turn

    async def call(self, function, *args, **kwargs):
        await self.wait()
        self._calls.add(call := asyncio.ensure_future(function(*args, **kwargs)))
        call.add_done_callback(self._calls.discard)
        try:
            return await call
        finally:
            await self.wait()

    async def run(self, steps, rng, kill_after=None):
        """Run the steps, and all that they set off, to the end or for so many turns."""
        self._rng, turns = rng, 0
        together = asyncio.gather(*steps, return_exceptions=True)
        while await self._all_waiting() and turns != kill_after:
            turns += 1
            for _ in range(min(len(self._queue), rng.randint(1, self.abreast))):
                self._queue.pop(self._next()).set_result(None)
        killed, self._rng, self._queue = bool(self._queue), None, []
        if unfinished := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in unfinished:
                task.cancel()
            await asyncio.wait(unfinished)
        for outcome in await together:
            if isinstance(outcome, Exception):
                raise outcome
        assert killed or not unfinished, f"These wait for each other for ever: {unfinished}"

    def _next(self):
        """Often the latest to come, so that one step can be passed by the whole of another."""
        return self._rng.choice([-1, self._rng.randrange(len(self._queue))])

    async def _all_waiting(self):
        """Let everything run as far as it can, and say whether any call is then waiting."""
        ready = asyncio.get_running_loop()._ready  # asyncio has no public way to ask if it is idle.
        while ready or self._calls:
            await (asyncio.sleep(0) if ready else asyncio.wait(self._calls))
        return bool(self._queue)


class GatedStore:
    def __init__(self, store: Store, turnstile):
        self.peers, self.close = store.peers, store.close
        self._store, self._turnstile = store, turnstile

    async def read(self, *query, **kwargs):
        return await self._turnstile.call(self._store.read, *query, **kwargs)

    async def write(self, *change, **kwargs):
        return await self._turnstile.call(self._store.write, *change, **kwargs)


class GatedLane:
    """A worker with no thread."""

    def __init__(self, turnstile):
        self.full = False
        self._turnstile = turnstile

    async def run(self, job, *args):
        if self.full:
            raise Busy
        await self._turnstile.wait()
        return job(*args)

    async def run_when_idle(self, job):
        return job()
