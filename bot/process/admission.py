"""Which requests are taken on when the bot is offered more than it can serve.

The backlog is the number of tasks that are waiting for the database, for a picture or for a light
bot's move. Almost every request passes through those, so the backlog grows as soon as the process
falls behind, and a limit on it limits how long anyone waits. Each kind of work has its own limit.
"""

from collections.abc import Callable

from bot.outages import Outages
from bot.refusals import Busy

IDLE_WORK_BELOW = 5
REQUESTS_BELOW = 30
"""For new games, and every other request that is not a move."""
MOVES_BELOW = 60


class Admission:
    def __init__(self, backlog: Callable[[], int], outages: Outages) -> None:
        self._backlog = backlog
        self._outages = outages

    @property
    def in_a_rush(self) -> bool:
        """Whether only moves are admitted."""
        return self._backlog() >= REQUESTS_BELOW

    def admits_idle_work(self) -> bool:
        return self._backlog() < IDLE_WORK_BELOW

    def admit(self, *, is_move: bool) -> None:
        """Raises `Busy`. To turn a move away is an outage, so that nobody loses on time by it."""
        if self._backlog() >= (MOVES_BELOW if is_move else REQUESTS_BELOW):
            if is_move:
                self._outages.interrupt_all()
            raise Busy
