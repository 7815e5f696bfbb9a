"""Ending a conversation that is being fed the wrong file, instead of refusing all its lines."""

from cli.exits import fail


class Patience:
    def __init__(self, lines: int) -> None:
        self._limit, self._wasted = lines, 0

    def note(self, *, was_used: bool) -> None:
        self._wasted = 0 if was_used else self._wasted + 1
        if self._wasted == self._limit:
            fail(f"Stopped after {self._limit:,} lines in a row that could not be used.")
