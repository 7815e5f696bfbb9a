"""A lane that runs jobs in processes, for work that holds the GIL or may have to be killed.

Every job gets a brief first try. One job at a time may run on past that. Any other is killed once
somebody is waiting, and starts again when the long one has ended. So with two processes, a short
job never waits for a long one.
"""

from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any

from cachetools import LRUCache

from bot.refusals import Refusal
from bot.words.text import say
from bot.workers.lanes import Job, Lane, Postponed
from bot.workers.processes import ProcessDied, WorkerProcess

_PEOPLE_REMEMBERED = 100
_RETRIES = 2


class TooSlow(Refusal):
    def __init__(self) -> None:
        super().__init__(say("That was taking too long, so I stopped. Try something smaller."))


class ProcessLane(Lane):
    """A job must be picklable, and harmless to run again. One that overruns raises `TooSlow`."""

    def __init__(
        self,
        name: str,
        *,
        processes: int,
        room: int,
        room_each: int,
        seconds: float,
        first_try_seconds: float = 1.0,
    ) -> None:
        super().__init__(name, threads=processes, room=room, room_each=room_each)
        self._seconds = seconds
        self._first_try_seconds = first_try_seconds
        self._idle: list[WorkerProcess] = []
        self._last_used: LRUCache[int | None, WorkerProcess] = LRUCache(_PEOPLE_REMEMBERED)

    def close(self) -> None:
        super().close()
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def _next(self) -> Job | None:
        # A long job goes first, or a stream of short jobs could delay it for ever.
        long = (job for job in self._waiting() if job.is_long and not self._long_job_runs())
        return next(long, None) or self._next_untried()

    def _next_untried(self) -> Job | None:
        return next((job for job in self._waiting() if not job.is_long), None)

    def _long_job_runs(self) -> bool:
        return any(job.is_long for job in self._running)

    def _perform(self, job: Job) -> Any:
        # A process may be killed from outside, even while it is idle, through no fault of the job.
        for _ in range(_RETRIES):
            with suppress(ProcessDied):
                return self._try(job)
        return self._try(job)

    def _try(self, job: Job) -> Any:
        process = self._take_process(job.person)
        try:
            return process.call(job.work, partial(self._watch, job))
        finally:
            with self._lock:
                if process.alive and not self._closed:
                    self._idle.append(process)
                else:
                    process.close()

    def _take_process(self, person: int | None) -> WorkerProcess:
        """An idle process, or a new one. The person's last is preferred, for its cached work."""
        with self._lock:
            if self._idle:
                last = self._last_used.get(person)
                process = self._idle.pop(self._idle.index(last) if last in self._idle else -1)
                if process.alive:
                    self._last_used[person] = process
                    return process
                process.close()
        process = WorkerProcess()
        with self._lock:
            self._last_used[person] = process
        return process

    def _watch(self, job: Job, seconds: float) -> None:
        """Raises if the job, which has run for `seconds`, must be killed."""
        if job.future.cancelled():
            raise CancelledError
        if seconds > self._seconds:
            raise TooSlow
        if seconds > self._first_try_seconds and not job.is_long:
            with self._lock:
                if not self._long_job_runs():
                    job.is_long = True
                elif self._next_untried():
                    job.is_long = True
                    raise Postponed
