"""Shows progress on standard error, but only once the work has taken `quiet_seconds`."""

from time import monotonic
from typing import Self

_SECONDS_BETWEEN_LINES = 10.0


class StatusLine:
    """A terminal gets one line that keeps changing, and a log gets a new line now and then."""

    def __init__(self, quiet_seconds: float) -> None:
        from rich.console import Console

        self._console = Console(stderr=True, markup=False, highlight=False)
        self._spinner = self._console.status("")
        self._due = monotonic() + quiet_seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spinner.stop()

    def show(self, text: str) -> None:
        if monotonic() < self._due:
            return
        if self._console.is_terminal:
            self._spinner.update(text)
            self._spinner.start()
            # Ctrl-C ends the process at once, with no chance to bring a hidden cursor back.
            self._console.show_cursor()
        else:
            self._console.print(text, soft_wrap=True)
            self._due = monotonic() + _SECONDS_BETWEEN_LINES
