"""Which requests are taken on when the bot is offered more than it can serve.

Almost every request waits for the database, a picture or a light bot's move, so those queues grow
as soon as the process falls behind. The backlog is the time that they would take to clear, at the
pace of the last second. Each kind of work is admitted only while it is below a limit of its own.
"""

import time
from collections.abc import Callable

from bot.outages import Outages
from bot.refusals import Busy

IDLE_WORK_SECONDS = 0.025
REQUEST_SECONDS = 0.1
"""For new games, and every other request that is not a move."""
MOVE_SECONDS = 0.2
LEAST_PACE = 200
"""Jobs a second. A quiet second says nothing of how fast the host is, so we suppose a slow one."""


class Admission:
    def __init__(
        self, waiting: Callable[[], int], finished: Callable[[], int], outages: Outages
    ) -> None:
        """`waiting` counts the jobs in those queues, and `finished` all that have left them."""
        self._waiting, self._finished = waiting, finished
        self._outages = outages
        self._pace: float = LEAST_PACE
        self._measured_at, self._finished_then = time.monotonic(), 0

    @property
    def in_a_rush(self) -> bool:
        """Whether only moves are admitted."""
        return self._backlog >= REQUEST_SECONDS

    def admits_idle_work(self) -> bool:
        return self._backlog < IDLE_WORK_SECONDS

    def admit(self, *, is_move: bool) -> None:
        """Raises `Busy`. To turn a move away is an outage, so that nobody loses on time by it."""
        self._measure_pace()
        if self._backlog >= (MOVE_SECONDS if is_move else REQUEST_SECONDS):
            if is_move:
                self._outages.interrupt_all()
            raise Busy

    @property
    def _backlog(self) -> float:
        return self._waiting() / self._pace

    def _measure_pace(self) -> None:
        now, finished = time.monotonic(), self._finished()
        if (seconds := now - self._measured_at) >= 1:
            self._pace = max(LEAST_PACE, (finished - self._finished_then) / seconds)
            self._measured_at, self._finished_then = now, finished
