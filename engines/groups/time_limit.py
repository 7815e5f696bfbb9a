"""The time limit that reading, searching and proving check as they go."""

from collections.abc import Callable
from time import perf_counter


class OutOfTime(Exception):
    pass


class TimeLimit:
    def __init__(self, seconds: float, clock: Callable[[], float] = perf_counter) -> None:
        self._clock, self._end = clock, clock() + seconds

    def check(self) -> None:
        if self._clock() >= self._end:
            raise OutOfTime

    def at_most(self, seconds: float) -> "TimeLimit":
        """This limit, or `seconds` from now if that comes first."""
        return TimeLimit(min(seconds, self._end - self._clock()), self._clock)
