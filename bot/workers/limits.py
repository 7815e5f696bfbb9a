"""How often one person may do something costly."""

import math
from collections import deque
from collections.abc import Callable

from cachetools import TTLCache

from bot.refusals import Refusal
from bot.words.text import Text, joined, plural

_WINDOW_SECONDS = 60


class PersonLimit:
    def __init__(self, each_minute: int, excess: Text, clock: Callable[[], float]) -> None:
        self._each_minute = each_minute
        self._excess = excess
        self._clock = clock
        self._uses = TTLCache[int, deque[float], float](math.inf, _WINDOW_SECONDS, clock)

    def spend(self, user_id: int) -> None:
        """Count one use, or refuse it and say when the next is allowed."""
        now = self._clock()
        uses = self._uses.get(user_id) or deque(maxlen=self._each_minute)
        if len(uses) == self._each_minute and (wait := uses[0] + _WINDOW_SECONDS - now) > 0:
            again = plural(
                "Try again in {count} second.", "Try again in {count} seconds.", math.ceil(wait)
            )
            raise Refusal(joined(" ", [self._excess, again]))
        uses.append(now)
        self._uses[user_id] = uses
