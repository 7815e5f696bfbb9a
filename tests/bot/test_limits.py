"""Pacing, worker queues and log masking."""

import asyncio
import logging
import os
import threading
from concurrent.futures import BrokenExecutor
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot import logs, pacing
from bot.refusals import Busy
from bot.workers import Workers


async def test_calls_are_a_second_apart_in_a_channel_and_under_fifty_a_second_in_all(monkeypatch):
    clock, sleepers, calls = SimpleNamespace(now=0.0), [], []

    async def sleep(seconds):
        sleepers.append((clock.now + seconds, woken := asyncio.Event()))
        await woken.wait()

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    pacer = pacing.Pacer()

    async def call(channel):
        async with pacer.turn(channel):
            calls.append((clock.now, channel))

    everything = asyncio.gather(*(call(number % 70) for number in range(210)))
    while not everything.done():
        await asyncio.sleep(0)
        if sleepers:
            sleepers.sort(key=lambda sleeper: sleeper[0])
            clock.now, woken = sleepers.pop(0)
            woken.set()
    times = [time for time, _ in calls]
    assert all(later - earlier > 1 for earlier, later in zip(times, times[50:], strict=False))
    for channel in range(70):
        own = [time for time, where in calls if where == channel]
        assert [later - earlier > 0.99 for earlier, later in pairwise(own)] == [True, True]
    assert times[-1] < 6


async def test_a_crowded_lane_thinks_less_and_a_full_one_is_busy():
    workers, release = Workers(), threading.Event()
    assert workers.study.effort() == 1
    jobs = [asyncio.create_task(workers.study.run(release.wait)) for _ in range(4)]
    await asyncio.sleep(0)
    try:
        assert workers.study.effort() < 0.5
        with pytest.raises(Busy):
            await workers.study.run(int)
        assert await workers.quick.run(int, "7") == 7
    finally:
        release.set()
        await asyncio.gather(*jobs)
        workers.close()


async def test_a_worker_process_that_dies_is_replaced():
    workers = Workers()
    with pytest.raises(BrokenExecutor):
        await workers.solve.run(os._exit, 1)
    assert await workers.solve.run(os.getpid) != os.getpid()
    workers.close()


def test_no_token_reaches_the_log():
    message = "a.b.c failed at /api/webhooks/12/aW50-ZX.J_h/messages"
    line = logs._Masking("a.b.c").format(logging.makeLogRecord({"msg": message}))
    assert line.endswith("[token] failed at /api/webhooks/12/[token]/messages")
