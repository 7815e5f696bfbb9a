"""The clock that every search obeys."""

from time import perf_counter


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = perf_counter() + seconds

    def check(self) -> None:
        if perf_counter() >= self._end:
            raise OutOfTime

    def sooner(self, seconds: float) -> "Deadline":
        """This deadline, or `seconds` from now if that comes first."""
        return Deadline(min(seconds, self._end - perf_counter()))
