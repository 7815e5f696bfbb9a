"""Keeping calls made with the bot's own token inside Discord's limits.

Calls made with an interaction's token do not count against those limits, and do not come here.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

_CALLS_A_SECOND = 40
"""Discord allows 50. The rest is a margin for calls that bunch up on the way."""
_CHANNEL_SECONDS = 1.0


class Pacer:
    def __init__(self) -> None:
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._channel_free_at: dict[int, float] = {}
        self._free_at = 0.0

    @asynccontextmanager
    async def turn(self, channel_id: int) -> AsyncIterator[None]:
        """Wait until one call may be made in a channel."""
        async with self._queues.setdefault(channel_id, asyncio.Lock()):
            await _sleep_until(self._channel_free_at.get(channel_id, 0.0))
            slot = max(self._free_at, time.monotonic())
            self._free_at = slot + 1 / _CALLS_A_SECOND
            await _sleep_until(slot)
            try:
                yield
            finally:
                self._channel_free_at[channel_id] = time.monotonic() + _CHANNEL_SECONDS

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._channel_free_at = {key: at for key, at in self._channel_free_at.items() if at > now}


async def _sleep_until(moment: float) -> None:
    if (wait := moment - time.monotonic()) > 0:
        await asyncio.sleep(wait)
