"""Limits on costly requests: how many a minute, and one at a time."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.refusals import Refusal
from bot.words.text import Text, joined, plural

_WINDOW_SECONDS = 60


class OneAtATime:
    """Refuses a person's, or a server's, second request while the first is still being served."""

    def __init__(self, refusal: Text) -> None:
        self._refusal = refusal
        self.serving: set[int] = set()

    @contextmanager
    def serve(self, asker_id: int) -> Iterator[None]:
        if asker_id in self.serving:
            raise Refusal(self._refusal)
        self.serving.add(asker_id)
        try:
            yield
        finally:
            self.serving.remove(asker_id)


class PersonLimit:
    """Allows each person so many uses in any minute. A refusal begins with `reason`."""

    def __init__(self, each_minute: int, reason: Text, clock: Callable[[], float]) -> None:
        self._each_minute = each_minute
        self._reason = reason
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
            raise Refusal(joined(" ", [self._reason, again]))
        uses.append(now)
        self._uses[user_id] = uses
