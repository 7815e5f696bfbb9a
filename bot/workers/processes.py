"""A Python process that runs functions for the bot, and can be killed in the middle of one.

`multiprocessing`, and pebble on top of it, import the main module again in every process that they
start. A script with no `if __name__ == "__main__"` would log in a second bot from each worker.
loky avoids that, but its worker and two helper processes keep running after the bot is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TypeVar, cast

Answer = TypeVar("Answer")

_NICENESS = 10
_POLL_SECONDS = 0.05
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_BEGUN = b"begun"


class ProcessDied(Exception):
    pass


class RemoteTraceback(Exception):
    """Where in the worker process an error was raised."""


def give_way() -> None:
    """Let the event loop have a core first. Only Linux can say this of a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


class WorkerProcess:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of reach of the terminal's Ctrl-C, which is for the bot to answer.
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._listen, name="worker-replies", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self, job: Callable[[], Answer], watch: Callable[[float], None] = lambda seconds: None
    ) -> Answer:
        """Run `job` there, and wait. Raises what it raises, or `ProcessDied`.

        `watch` is told often for how long the job has run, not counting the import of its module.
        If it raises, the process is killed.
        """
        request = pickle.dumps(job)
        try:
            with suppress(OSError, ValueError):  # If the pipe is closed, no reply comes.
                _send(self._requests, request)
            reply = self._wait(watch)
        except BaseException:
            self.close()
            raise
        answer, trace = pickle.loads(reply)
        if trace:
            raise answer from RemoteTraceback(trace)
        return cast(Answer, answer)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _wait(self, watch: Callable[[float], None]) -> bytes:
        begun = None
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except Empty:
                watch(0 if begun is None else time.monotonic() - begun)
                continue
            if reply is None:
                raise ProcessDied(f"A worker process ended with code {self._process.wait()}")
            if reply != _BEGUN:
                return reply
            begun = time.monotonic()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            _relay(pipe, self._replies.put)
        self._replies.put(None)


def serve() -> None:
    """The worker's side. It ends when its pipe closes, so it cannot outlive a killed bot."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way()
    # The pipes move off the standard streams, where a stray `print` would garble them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        _relay(incoming, requests.put)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        request = requests.get()
        try:
            job = pickle.loads(request)
            _send(outgoing, _BEGUN)
            reply = pickle.dumps((job(), ""))
        except Exception as error:
            reply = pickle.dumps((error, traceback.format_exc()))
        try:
            _send(outgoing, reply)
        except OSError:
            os._exit(0)


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _relay(pipe: IO[bytes], deliver: Callable[[bytes], None]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(pipe))
