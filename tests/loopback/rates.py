"""Discord's rate limits.

It publishes only the global figure. The others are what its headers are commonly seen to say.
"""

import time
from dataclasses import dataclass

from tests.loopback.calls import too_many


@dataclass(frozen=True)
class Limit:
    name: str
    calls: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
WEBHOOK = Limit("webhook", 5, 2)
OLD_EDITS = Limit("old-edits", 3, 6)
THREADS = Limit("threads", 50, 300)
IN_A_CHANNEL = {
    "POST": Limit("post", 5, 5),
    "PATCH": Limit("edit", 5, 5),
    "DELETE": Limit("delete", 5, 1),
}


@dataclass(slots=True)
class _Window:
    """It opens at the first call after the last one closed."""

    closes_at: float
    remaining: int


class RateLimits:
    def __init__(self, enforced=True):
        self.enforced = enforced
        self.threads = THREADS
        self._windows = {}

    def admit(self, call):
        """Count a call, and return its bucket's headers or raise a 429."""
        if not self.enforced:
            return {}
        if call.bot_token:
            allowed, _, wait = self._spend(GLOBAL, call.bot_token)
            if not allowed:
                raise too_many(wait, scope="global")
        match call.path.split("/"):
            case ["channels", channel_id, *_, "threads"]:
                return self._admit_to(self.threads, channel_id)
            case ["channels", channel_id, "messages", *_] if call.method in IN_A_CHANNEL:
                return self._admit_to(IN_A_CHANNEL[call.method], channel_id)
            case ["webhooks", _, token, *_]:
                return self._admit_to(WEBHOOK, token)
        return {}

    def admit_old_edit(self, channel_id):
        """Messages more than an hour old have a further limit, which no header tells of."""
        allowed, _, wait = self._spend(OLD_EDITS, channel_id)
        if self.enforced and not allowed:
            raise too_many(wait, code=30046, scope="shared")

    def _admit_to(self, limit, owner):
        allowed, remaining, wait = self._spend(limit, owner)
        headers = {
            "X-RateLimit-Bucket": limit.name,
            "X-RateLimit-Limit": str(limit.calls),
            "X-RateLimit-Remaining": str(remaining),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if not allowed:
            raise too_many(wait, headers=headers)
        return headers

    def _spend(self, limit, owner):
        """Whether the call is allowed, how many more are, and the seconds until the reset."""
        now, key = time.perf_counter(), (limit.name, owner)
        window = self._windows.get(key)
        if window is None or window.closes_at <= now:
            window = self._windows[key] = _Window(now + limit.seconds, limit.calls)
        allowed = window.remaining > 0
        window.remaining -= allowed
        return allowed, window.remaining, round(window.closes_at - now + 0.0005, 3)
