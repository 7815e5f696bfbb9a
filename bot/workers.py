"""Where slow work runs, so that the event loop is always free to answer.

Each kind of work has a lane of its own, with a bounded queue, so none can hold up another.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.refusals import Busy

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_NICENESS = 10
_LEAST_EFFORT = 0.01


def give_way() -> None:
    """Let the event loop have a core first. Only Linux can say this of a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


def become_worker() -> None:
    """Run first in a worker process, which must neither answer Ctrl-C nor outlive a killed bot."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way()

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def _one_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_worker)


class Lane:
    def __init__(self, start: Callable[[], Executor], room: int, at_ease: int = 2) -> None:
        self._start = start
        self._executor: Executor | None = None
        self._room = room
        self._at_ease = at_ease
        self.jobs = 0
        """Running or waiting."""

    def check_room(self) -> None:
        if self.jobs >= self._room:
            raise Busy

    async def run(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Raises `Busy` if the queue is full."""
        self.check_room()
        executor = self._started()
        self.jobs += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(executor, partial(job, *args, **kwargs))
        except BrokenExecutor:
            if self._executor is executor:
                self.close()  # Its process was killed. The next job starts another.
            raise
        finally:
            self.jobs -= 1

    def leave_running(self, job: Callable[[], Answer]) -> Future[Answer]:
        """Start idle work that nobody waits for, and that does not count as load."""
        return self._started().submit(job)

    def _started(self) -> Executor:
        self._executor = self._executor or self._start()
        return self._executor

    def effort(self) -> float:
        """How much of its usual time a search may take: all of it, unless others are waiting."""
        return max(_LEAST_EFFORT, (self._at_ease / max(self._at_ease, self.jobs)) ** 3)

    def close(self) -> None:
        executor, self._executor = self._executor, None
        if isinstance(executor, ProcessPoolExecutor):
            # There is no public way to do this before Python 3.14, and a solve may take a while.
            for process in list(executor._processes.values()):
                process.terminate()
        if executor:
            executor.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self.quick = Lane(partial(ThreadPoolExecutor, 2, "quick"), room=2000, at_ease=30)
        """Milliseconds: boards, and the moves of the lighter levels."""
        self.think = Lane(partial(ThreadPoolExecutor, 3, "think", give_way), room=200)
        """Searches that run against the clock, without the GIL."""
        self.study = Lane(partial(ThreadPoolExecutor, 1, "study", give_way), room=4)
        """Reviews, training and the opening book, which nobody's turn waits for."""
        self.chart = Lane(_one_process, room=20)
        """Matplotlib, which holds the GIL."""
        self.solve = Lane(_one_process, room=8)
        """Group tables."""

    @property
    def lanes(self) -> dict[str, Lane]:
        return vars(self)

    def close(self) -> None:
        for lane in self.lanes.values():
            lane.close()
