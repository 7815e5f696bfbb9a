"""Keeping calls made with the bot's own token inside Discord's limits.

Calls made with an interaction's token do not count against those limits, and do not come here.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
import discord.http

from bot.outages.reachability import CALL_SECONDS, EDITED_TOO_OFTEN, SlowDown
from storage.peers import Peers

_IDLE_SECONDS = 60
_POLL_SECONDS = 0.05
_SLACK_SECONDS = 0.001
_LONGEST_WINDOW_SECONDS = 10
USUAL_LIMIT = 50
"""The calls a second that Discord allows a bot, until it is asked for more."""
_PACED_SHARE, _BURST_SHARE = 0.8, 0.84
"""How much of the limit is used. The rest is a margin for calls that bunch up on the way."""


@dataclass(slots=True)
class _Route:
    booked_until: float = 0.0
    free_at: float = 0.0
    in_use: bool = False
    blocked_until: float = 0.0
    """The end of a long wait that Discord has asked for on this route."""


class Pacer:
    def __init__(self, limit: int = USUAL_LIMIT, route_gap: float = 1.0) -> None:
        """`limit` is Discord's, in calls a second. A simulated Discord has none, and gives 0."""
        self._call_gap, self._route_gap = 1 / (_PACED_SHARE * limit) if limit else 0, route_gap
        self.guard = BurstGuard(round(_BURST_SHARE * (limit or USUAL_LIMIT)))
        self._free_at = 0.0
        self._routes: dict[tuple[int, str], _Route] = {}
        self._peers: Peers | None = None

    def share_with(self, peers: Peers) -> None:
        """Share the global rate limit with other processes, since it applies to the whole bot."""
        self._peers = peers

    @asynccontextmanager
    async def turn(self, place_id: int, name: str = "") -> AsyncIterator[None]:
        """Wait until one call may be made on a route, and limit how long it may take.

        Discord limits each route by itself: one kind of call, which `name` stands for, in one
        channel or server. During a long wait that Discord has asked for on that route, this raises
        `SlowDown` and queues nobody.
        """
        route = self._routes.setdefault((place_id, name), _Route())
        _raise_if_blocked(route)
        booking = max(route.booked_until, route.free_at, time.monotonic())
        route.booked_until = booking + self._route_gap
        await _sleep_until(booking)
        # Bookings keep the queue in order, but the previous call may still be running.
        while route.in_use or route.free_at > time.monotonic() + _SLACK_SECONDS:
            await _sleep_until(max(route.free_at, time.monotonic() + _POLL_SECONDS))
        slot = max(self._free_at, time.monotonic())
        self._free_at = slot + self._call_gap
        route.in_use = True
        try:
            await _sleep_until(slot)
            if self._peers:
                await self._peers.take_turn("call", self._call_gap)
            _raise_if_blocked(route)
            async with asyncio.timeout(CALL_SECONDS):
                yield
        except SlowDown as limit:
            until = time.monotonic() + limit.retry_after
            if limit.everywhere:
                self._free_at = max(self._free_at, until)
            elif limit.code != EDITED_TOO_OFTEN:  # That limit covers only one message.
                route.blocked_until = until
            raise
        finally:
            route.in_use, route.free_at = False, time.monotonic() + self._route_gap

    async def forget_idle(self) -> None:
        long_ago = time.monotonic() - _IDLE_SECONDS
        self._routes = {
            key: route
            for key, route in self._routes.items()
            if route.in_use
            or max(route.booked_until, route.free_at, route.blocked_until) > long_ago
        }


class BurstGuard:
    """Caps calls as they are sent, since a stalled event loop releases many paced ones at once."""

    def __init__(self, most: int) -> None:
        self._left_at: deque[float] = deque(maxlen=most)
        self._one_at_a_time = asyncio.Lock()

    async def hold(
        self, _session: object, _call: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """Delay a call that would exceed the cap. aiohttp calls this as `on_request_start`."""
        if "Authorization" in request.headers:
            async with self._one_at_a_time:
                if len(self._left_at) == self._left_at.maxlen:
                    await _sleep_until(self._left_at[0] + 1)
                self._left_at.append(time.monotonic())


class _Bucket(discord.http.Ratelimit):
    """discord.py's count of a route's calls, made to ignore a window that lasts for minutes.

    Otherwise the last call that a window allows sleeps until the window ends, and so times out
    although it succeeded. Now the next call gets a 429, which blocks the route in `Pacer`.
    discord.py's `max_ratelimit_timeout` is no cure: it refuses all but the window's first call.
    """

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.reset_after > _LONGEST_WINDOW_SECONDS:
            self.reset()  # type: ignore[no-untyped-call]


discord.http.Ratelimit = _Bucket  # type: ignore[misc]


def _raise_if_blocked(route: _Route) -> None:
    if (wait := route.blocked_until - time.monotonic()) > 0:
        raise SlowDown(wait)


async def _sleep_until(moment: float) -> None:
    if (wait := moment - time.monotonic()) > _SLACK_SECONDS:
        await asyncio.sleep(wait)
