"""Whether Discord's API is answering, judged from the calls that the bot makes anyway.

The gateway can stay up while the API hangs or turns everything away. People's clicks then arrive,
and nothing that the bot shows gets back to them.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

from bot.outages.steady_clock import SteadyClock

log = logging.getLogger(__name__)

DELIVERY_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a call to Discord can raise, time-outs included."""

CALL_SECONDS = 15
"""How long any one call is waited for, with discord.py's retries."""

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, THREAD_ARCHIVED = 10003, 10008, 50083
EDITED_TOO_OFTEN = 30046
"""Discord's code for a message that is over an hour old and has had its share of edits."""

_HANGING_SECONDS = 3
_LONGEST_SLEEP_SECONDS = 5
"""discord.py may sleep through a rate limit this long. A longer one is raised as `SlowDown`."""
_PROBE_AFTER_SECONDS = 10
_TOO_MANY_REQUESTS = 429
_read_date = lru_cache(2)(parsedate_to_datetime)
_LIMITED_APART = {"channels", "guilds", "webhooks"}
"""Discord limits each channel, server and interaction token apart from the rest of the API."""


def error_code(error: Exception | None) -> int | None:
    """Discord's own number for what went wrong."""
    return getattr(error, "code", None)


def is_refused(error: Exception) -> bool:
    """Whether Discord has turned a call down, so that repeating it would be of no use."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


async def best_effort(call: Awaitable[object]) -> None:
    """Make a call to Discord that nothing depends on."""
    try:
        await call
    except DELIVERY_FAILURES as error:
        log.info("A call that is not worth retrying failed: %r", error)


def briefly(error: Exception) -> str:
    """Why a call failed, in one line, though the error may quote a whole web page."""
    return " ".join(str(error).split())[:200] or type(error).__name__


class SlowDown(discord.RateLimited):
    """A rate limit that the caller must deal with, where discord.py would have slept through it."""

    def __init__(self, retry_after: float, code: int = 0, *, everywhere: bool = False) -> None:
        super().__init__(retry_after)
        self.code, self.everywhere = code, everywhere


class Reachability:
    def __init__(self, clock: SteadyClock) -> None:
        self._clock = clock
        self._open_calls: dict[int, float] = {}
        self._succeeded_at = self._failed_at = -math.inf
        self.raises_slow_down = False
        """False during start-up, when no call has a time-out, so discord.py may sleep as told."""
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._started)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._broke)

    @property
    def down(self) -> bool:
        """Whether a call has failed, or is hanging, and none has succeeded since."""
        overdue = time.monotonic() - _HANGING_SECONDS
        return self._failed_at > self._succeeded_at or any(
            self._succeeded_at < started < overdue for started in self._open_calls.values()
        )

    async def probe(self, call: Callable[[], Awaitable[object]]) -> None:
        """Make `call` if an idle bot must learn that the API is back, or read Discord's clock."""
        is_due = time.monotonic() - self._failed_at >= _PROBE_AFTER_SECONDS
        if (self.down or self._clock.needs_checking) and is_due and not self._open_calls:
            with suppress(*DELIVERY_FAILURES):
                async with asyncio.timeout(CALL_SECONDS):
                    await call()

    async def _started(
        self, _: object, call: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        # The gateway and attachments go through the same session.
        if request.url.path.startswith("/api/"):
            self._open_calls[id(call)] = time.monotonic()

    async def _answered(
        self, _: object, call: SimpleNamespace, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        if (started := self._open_calls.pop(id(call), None)) is None:
            return
        with suppress(ValueError):
            date = _read_date(answer.response.headers.get("Date", ""))
            self._clock.observe(date.timestamp(), time.monotonic() - started)
        if answer.response.status == _TOO_MANY_REQUESTS:
            self._rate_limited(await _rate_limit(answer.response), answer.url.parts)
        elif answer.response.status >= 500:
            self._failed_at = time.monotonic()
        else:
            self._succeeded_at = time.monotonic()

    def _rate_limited(self, limit: SlowDown, path: tuple[str, ...]) -> None:
        on_one_message = limit.code == EDITED_TOO_OFTEN
        if limit.everywhere or not (on_one_message or _LIMITED_APART.intersection(path)):
            self._failed_at = time.monotonic()
        # If a time-out cancelled discord.py's sleep through a global limit, every later call would
        # be held up for ever.
        is_long = limit.retry_after > _LONGEST_SLEEP_SECONDS
        if self.raises_slow_down and (on_one_message or limit.everywhere or is_long):
            raise limit

    async def _broke(
        self, _: object, call: SimpleNamespace, broken: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if (started := self._open_calls.pop(id(call), None)) is None:
            return
        # A call that we cancel is Discord's failure only if it was already hanging.
        was_hanging = time.monotonic() - started > _HANGING_SECONDS
        if was_hanging or not isinstance(broken.exception, asyncio.CancelledError):
            self._failed_at = time.monotonic()


async def _rate_limit(response: aiohttp.ClientResponse) -> SlowDown:
    try:
        body: Any = await response.json(content_type=None)
        wait, code = float(body["retry_after"]), body.get("code", 0)
        return SlowDown(wait, code, everywhere=bool(body.get("global")))
    except (ValueError, TypeError, KeyError):
        return SlowDown(60, everywhere=True)  # Cloudflare has blocked this machine.
