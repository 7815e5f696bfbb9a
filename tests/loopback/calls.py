"""One REST call, and the ways of turning it down."""

import json
import re
import time
from dataclasses import dataclass, field

_FILE_NAME = re.compile(rb'name="files\[\d+\]"; filename="([^"]*)"')


class Rejection(Exception):
    def __init__(self, status, code=0, message="Rejected", *, headers=None, **details):
        self.status, self.headers = status, headers or {}
        self.body = {"code": code, "message": message, **details}


def too_many(retry_after, *, code=0, scope="user", headers=None):
    everywhere = scope == "global"
    headers = {
        **(headers or {}),
        "Retry-After": str(int(retry_after) + 1),
        "X-RateLimit-Scope": scope,
        **({"X-RateLimit-Global": "true"} if everywhere else {}),
    }
    details = {"retry_after": retry_after, "global": everywhere}
    return Rejection(429, code, "You are being rate limited.", headers=headers, **details)


@dataclass(slots=True)
class Call:
    method: str
    path: str
    """Without the API's prefix: `channels/1000/messages`."""
    bot_token: str | None = None
    """None for a call made with an interaction's token."""
    body: object = None
    files: list = field(default_factory=list)
    """The names of the files that it uploads."""
    query: object = None
    at: float = field(default_factory=time.perf_counter)
    status: int | None = None
    """None until it has been answered."""

    @classmethod
    async def read(cls, request):
        raw, files = await request.read(), []
        if request.content_type == "multipart/form-data":
            files = [name.decode() for name in _FILE_NAME.findall(raw)]
            # The JSON is the first part, on one line. A full parse would slow a load test's server.
            start = raw.index(b"\r\n\r\n") + 4
            raw = raw[start : raw.index(b"\r\n", start)]
        token = request.headers.get("Authorization", "").removeprefix("Bot ") or None
        body = json.loads(raw) if raw else None
        return cls(request.method, request.match_info["path"], token, body, files, request.query)

    @property
    def channel_id(self):
        kind, *rest = self.path.split("/")
        return int(rest[0]) if kind == "channels" else None

    def matches(self, pattern):
        """Whether a regular expression is found in "METHOD path"."""
        return bool(re.search(pattern, f"{self.method} {self.path}"))
