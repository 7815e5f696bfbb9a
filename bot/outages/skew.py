"""Noticing that the host's clock disagrees with Discord's."""

import logging
import math
from collections.abc import Callable

log = logging.getLogger(__name__)

_TOLERATED_SECONDS = 30
_WARN_EVERY_SECONDS = 3600


class ClockSkew:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._warned_at = -math.inf

    def notice(self, discord_time: float) -> None:
        """Compare our clock with the time of an interaction that has just arrived."""
        now = self._clock()
        skew = now - discord_time
        if abs(skew) > _TOLERATED_SECONDS and abs(now - self._warned_at) > _WARN_EVERY_SECONDS:
            self._warned_at = now
            log.warning(
                "This machine's clock seems to be %.0f s %s Discord's. Games work, but the times "
                "that people are shown are wrong by as much. Turn on time synchronisation",
                abs(skew),
                "ahead of" if skew > 0 else "behind",
            )
