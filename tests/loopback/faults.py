"""Failures of the REST API, on request. A pattern is searched for in a call's "METHOD path"."""

import asyncio
import math
from dataclasses import dataclass

from tests.loopback.calls import Rejection, too_many

UNTIL_MENDED = math.inf


@dataclass
class _Failure:
    pattern: str
    rejection: Rejection
    times: float
    endings: tuple = ()
    """If there are any, it strikes only calls that upload a file whose name ends in one."""

    def strikes(self, call):
        uploads = any(name.endswith(self.endings) for name in call.files)
        return call.matches(self.pattern) and (uploads or not self.endings)


class Faults:
    def __init__(self):
        self.waiting = []
        """The failures that are still to be served."""
        self._hangs = []

    def fail(self, pattern, status, *, code=0, times=1, retry_after=0.05):
        """Reject the next calls that match."""
        rejection = too_many(retry_after, code=code) if status == 429 else Rejection(status, code)
        self.waiting.append(_Failure(pattern, rejection, times))

    def hang(self, pattern=""):
        """Leave calls unanswered until `mend`. They then take effect, late."""
        self._hangs.append((pattern, asyncio.Event()))

    def refuse_uploads(self):
        limited = Rejection(403, 400001, "Access to file uploads has been limited for this guild")
        self.waiting.append(_Failure("", limited, UNTIL_MENDED, endings=("",)))

    def refuse_pictures(self):
        """With an ordinary 400, which does not say that a file is the cause."""
        invalid = Rejection(400, 50035, "Invalid Form Body")
        self.waiting.append(_Failure("", invalid, UNTIL_MENDED, endings=(".png", ".gif")))

    def mend(self):
        self.waiting.clear()
        while self._hangs:
            _, mended = self._hangs.pop()
            mended.set()

    async def strike(self, call):
        for pattern, mended in list(self._hangs):
            if call.matches(pattern):
                await mended.wait()
        for failure in self.waiting:
            if failure.strikes(call):
                failure.times -= 1
                if not failure.times:
                    self.waiting.remove(failure)
                raise failure.rejection.with_traceback(None)
