"""How often one person may do something costly."""

import math
from collections import deque
from collections.abc import Callable

from bot.refusals import Refusal

_WINDOW_SECONDS = 60


class PersonLimit:
    def __init__(self, each_minute: int, excess: str, clock: Callable[[], float]) -> None:
        self._each_minute = each_minute
        self._excess = excess
        self._clock = clock
        self._uses: dict[int, deque[float]] = {}

    def spend(self, user_id: int) -> None:
        """Count one use, or refuse it and say when the next is allowed."""
        now = self._clock()
        uses = self._uses.setdefault(user_id, deque(maxlen=self._each_minute))
        if len(uses) == self._each_minute and (wait := uses[0] + _WINDOW_SECONDS - now) > 0:
            seconds = math.ceil(wait)
            raise Refusal(f"{self._excess} Try again in {seconds} second{'s' * (seconds != 1)}.")
        uses.append(now)

    def forget_idle(self) -> None:
        since = self._clock() - _WINDOW_SECONDS
        self._uses = {user_id: uses for user_id, uses in self._uses.items() if uses[-1] > since}
