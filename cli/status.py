"""Shows progress on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Self

_SECONDS_BETWEEN_LINES = 10.0


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share that is done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task(label, total=1)
        yield lambda done: bars.update(bar, completed=done)


class StatusLine:
    """After `quiet_seconds`, a terminal gets one changing line, and a log a line now and then."""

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
