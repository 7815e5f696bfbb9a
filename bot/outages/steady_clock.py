"""The bot's only clock. Setting the host's clock does not move it.

It is the monotonic clock plus an offset. The offset comes from the `Date` header of Discord's
answers, and the first of those arrives at login, before the database is opened.
"""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import discord

log = logging.getLogger(__name__)

_SLACK_SECONDS = 2
"""Two clocks that are this close agree."""
_HARMLESS_SECONDS = 30
"""A smaller difference is ordinary drift. It is not logged, and stops no game's clock."""
_CONFIRM_SECONDS = 60
_CHECK_EVERY_SECONDS = 5 * 60
_TRUSTED_FOR_SECONDS = 15 * 60
_WARN_EVERY_SECONDS = 3600


def host_time() -> float:
    """The time as discord.py sees it, so that a simulated Discord's clock is ours too."""
    return discord.utils.utcnow().timestamp()


@dataclass(frozen=True, slots=True)
class _Reading:
    """One of Discord's answers. Times are monotonic, and offsets are from the monotonic clock."""

    at: float
    offset: float
    """A lower bound, because Discord stamps the date during the call and rounds it down."""
    spread: float
    host_offset: float

    def allows(self, offset: float) -> bool:
        return -_SLACK_SECONDS <= offset - self.offset <= self.spread + _SLACK_SECONDS


class SteadyClock:
    def __init__(
        self,
        on_step: Callable[[], None],
        host: Callable[[], float] = host_time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._on_step, self._host, self._monotonic = on_step, host, monotonic
        self._offset = 0.0
        self._agreed: _Reading | None = None
        """The latest answer that agreed with this clock. A simulated Discord never gives one."""
        self._disputed: _Reading | None = None
        """The first of a run of answers that agree with each other but not with this clock."""
        self._warned_at = -math.inf

    def __call__(self) -> float:
        return self._monotonic() + self._offset if self._agreed else self._host()

    @property
    def trusted(self) -> bool:
        """Whether Discord has confirmed the time lately, and does not contradict it now."""
        if self._agreed is None:
            return True
        contradicted = self._disputed is not None and self._is_far(self._disputed.offset)
        return not contradicted and self._monotonic() - self._agreed.at < _TRUSTED_FOR_SECONDS

    @property
    def needs_checking(self) -> bool:
        """Whether to call Discord only to hear the time."""
        if self._agreed is None:
            return False
        now = self._monotonic()
        # The monotonic clock stops while the machine sleeps, so waking looks like a jump too.
        host_jumped = abs(self._host() - now - self._agreed.host_offset) > _SLACK_SECONDS
        return host_jumped or bool(self._disputed) or now - self._agreed.at > _CHECK_EVERY_SECONDS

    def observe(self, date: float, call_seconds: float) -> None:
        """Check this clock against the date on an answer that has just arrived."""
        now = self._monotonic()
        reading = _Reading(now, date - now, call_seconds + 1, self._host() - now)
        if not (self._agreed and reading.allows(self._offset)):
            if reading.allows(reading.host_offset):
                self._step_to(reading.host_offset)
            elif self._agreed is None or self._is_confirmed(reading):
                self._step_to(reading.offset + 0.5)
            else:
                return
        self._agreed, self._disputed = reading, None
        self._warn_about_host(reading)

    def _is_confirmed(self, reading: _Reading) -> bool:
        """Whether Discord has given this new time for a minute. One of its servers may be wrong."""
        first = self._disputed
        if first and (first.allows(reading.offset) or reading.allows(first.offset)):
            return reading.at - first.at >= _CONFIRM_SECONDS
        self._disputed = reading
        if first is None and self._is_far(reading.offset):
            log.warning(
                "Discord's clock has moved by %+.0f s, and this machine's does not agree. The "
                "games' clocks are stopped until the time is confirmed",
                reading.offset - self._offset,
            )
        return False

    def _step_to(self, offset: float) -> None:
        if self._agreed:
            log.info("The time is corrected by %+.0f s, to match Discord's", offset - self._offset)
            self._on_step()
        self._offset = offset

    def _warn_about_host(self, reading: _Reading) -> None:
        if self._is_far(reading.host_offset) and reading.at - self._warned_at > _WARN_EVERY_SECONDS:
            self._warned_at = reading.at
            skew = reading.host_offset - self._offset
            log.warning(
                "This machine's clock is %.0f s %s Discord's. Parlour goes by Discord's, but the "
                "times in this log are the machine's. Turn on time synchronisation",
                abs(skew),
                "ahead of" if skew > 0 else "behind",
            )

    def _is_far(self, offset: float) -> bool:
        return abs(offset - self._offset) > _HARMLESS_SECONDS
