"""A lane is a bounded queue of slow jobs, in which people take turns.

A person has one job running at a time, and goes to the back of the queue when it ends. So someone
who asks for many jobs delays only their own.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ParamSpec, TypeVar

from bot.refusals import Busy
from bot.workers.processes import give_way

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_LEAST_EFFORT = 0.01
_QUIET_SECONDS = 0.05
"""One move is several jobs with gaps between them. Idle work waits for a longer gap than those."""
_person: ContextVar[int | None] = ContextVar("person", default=None)


@contextmanager
def on_behalf_of(user_id: int | None) -> Iterator[None]:
    """Count the jobs of this block, and of any task that it starts, as this person's."""
    token = _person.set(user_id)
    try:
        yield
    finally:
        _person.reset(token)


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    person: int | None = field(default_factory=_person.get)
    is_long: bool = False
    """Whether it has run for longer than a `ProcessLane`'s first try."""

    future: Future[Any] = field(default_factory=Future)
    """Never marked as running, so that it can be cancelled until it has its answer."""

    @property
    def owner(self) -> object:
        """Whose turn the job uses. A job that is for no person has a turn of its own."""
        return self if self.person is None else self.person


class Postponed(Exception):
    """A job was stopped so that others can run, and goes back into the queue."""


class Lane:
    """Runs jobs in threads. It holds at most `room` jobs, and `room_each` for any one person.

    With jobs from more than `full_effort_up_to` people, searches are cut short: see `effort`.
    """

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        room: int,
        room_each: int,
        full_effort_up_to: int = 2,
        low_priority: bool = True,
    ) -> None:
        self._executor = ThreadPoolExecutor(threads, name, give_way if low_priority else None)
        self._threads = threads
        self._room = room
        self._room_each = room_each
        self._full_effort_up_to = full_effort_up_to
        self._lock = threading.RLock()
        self._queues: dict[object, list[Job]] = {}
        """Each owner's jobs, with the one that is running first. Owners are in order of turn."""
        self._running: set[Job] = set()
        self._closed = False
        self.jobs = 0
        """How many are running or waiting."""
        self.callers = self.finished = 0
        """How many tasks have yet to take their answer, and how many have taken it."""
        self.last_job_at = -math.inf
        """When the latest job left it."""

    def check_room(self) -> None:
        """Raises `Busy` if the queue is full, or this person has their share of it."""
        own = len(self._queues.get(_person.get(), ()))
        if self._closed or self.jobs >= self._room or own >= self._room_each:
            raise Busy

    async def run(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Raises `Busy` if there is no room."""
        self.check_room()
        return await self.run_even_if_full(partial(job, *args, **kwargs))

    async def run_even_if_full(self, job: Callable[[], Answer]) -> Answer:
        """Run one step of a longer task. The caller must limit how many such tasks there are."""
        if self._closed:
            raise Busy
        queued = Job(job)
        self.callers += 1
        try:
            answer: Answer = await asyncio.wrap_future(self._add(queued))
        finally:
            self._withdraw(queued)  # A callback could do this, but would make a reference cycle.
            self.callers -= 1
            self.finished += 1
        return answer

    def effort(self) -> float:
        """How much of its usual time a search may take: all of it, unless many people wait.

        People are counted and not jobs, so nobody can weaken an opponent by asking for hints.
        """
        people = len(self._queues)
        return max(_LEAST_EFFORT, min(1.0, self._full_effort_up_to / max(1, people)) ** 3)

    def close(self) -> None:
        """Cancel every job. A thread cannot be stopped, so it runs on and its answer is lost."""
        with self._lock:
            self._closed = True
            for job in [job for queue in self._queues.values() for job in queue]:
                job.future.cancel()
                self._withdraw(job)
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _add(self, job: Job) -> Future[Any]:
        with self._lock:
            if self._closed:
                job.future.cancel()
                return job.future
            self._queues.setdefault(job.owner, []).append(job)
            self.jobs += 1
            self._start_more()
        return job.future

    def _withdraw(self, job: Job) -> None:
        """Take a job that has ended, or was cancelled while it waited, out of the queue."""
        with self._lock:
            queue = self._queues.get(job.owner, [])
            if job in queue and job not in self._running:
                queue.remove(job)
                self.last_job_at = time.perf_counter()
                self.jobs -= 1
                if not queue:
                    del self._queues[job.owner]
                self._start_more()

    def _waiting(self) -> Iterator[Job]:
        """The next job of each owner who has none running, in order of turn."""
        return (queue[0] for queue in self._queues.values() if queue[0] not in self._running)

    def _next(self) -> Job | None:
        return next(self._waiting(), None)

    def _start_more(self) -> None:
        while not self._closed and len(self._running) < self._threads and (job := self._next()):
            self._running.add(job)
            self._executor.submit(self._work_on, job)

    def _work_on(self, job: Job) -> None:
        try:
            deliver = partial(job.future.set_result, self._perform(job))
        except Postponed:
            deliver = None
        except BaseException as error:
            deliver = partial(job.future.set_exception, error)
        with self._lock:
            self._running.remove(job)
            self._queues[job.owner] = self._queues.pop(job.owner)
            if deliver or job.future.cancelled():
                self._withdraw(job)
            self._start_more()
        if deliver:
            with suppress(InvalidStateError):  # It was cancelled meanwhile.
                deliver()

    def _perform(self, job: Job) -> Any:
        return job.work()


class IdleLane(Lane):
    """One thread for work that nobody waits for. A job starts only in a lull in the `others`.

    A job cannot be stopped, so it should take a second or two at most. A chore asks for one job at
    a time, which bounds the queue and lets the chores take turns.
    """

    def __init__(self, *others: Lane) -> None:
        super().__init__("idle", threads=1, room=10, room_each=10)
        self._others = others
        self.is_admitted: Callable[[], bool] = lambda: True

    @property
    def is_idle(self) -> bool:
        return self.is_admitted() and not any(lane.jobs for lane in self._others)

    async def run_when_idle(self, job: Callable[[], Answer]) -> Answer:
        answer: Answer = await asyncio.wrap_future(self._add(Job(job, person=None)))
        return answer

    def _perform(self, job: Job) -> Any:
        while not job.future.cancelled():
            quiet_for = time.perf_counter() - max(lane.last_job_at for lane in self._others)
            if self.is_idle and quiet_for >= _QUIET_SECONDS:
                return job.work()
            time.sleep(_QUIET_SECONDS)
        raise CancelledError
