"""Pacing and log masking."""

import asyncio
import logging
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.api import pacing
from bot.outages.reachability import SlowDown
from bot.process import logs
from bot.settings import Settings


@pytest.mark.parametrize(("setting", "limit", "seconds"), [("", 50, 6), ("1200", 1200, 2.2)])
async def test_calls_are_a_second_apart_on_a_route_and_within_the_limit_in_all(
    monkeypatch, setting, limit, seconds
):
    monkeypatch.setenv("PARLOUR_CALLS_PER_SECOND", setting)
    pacer = pacing.Pacer(Settings().calls_per_second)
    clock, sleepers, calls = SimpleNamespace(now=0.0), [], []

    async def sleep(seconds):
        sleepers.append((clock.now + seconds, woken := asyncio.Event()))
        await woken.wait()

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep, timeout=asyncio.timeout))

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
    assert all(later - earlier > 1 for earlier, later in zip(times, times[limit:], strict=False))
    for channel in range(70):
        own = [time for time, where in calls if where == channel]
        assert [later - earlier > 0.99 for earlier, later in pairwise(own)] == [True, True]
    assert times[-1] < seconds


def test_no_token_reaches_the_log():
    message = "a.b.c failed at /api/webhooks/12/aW50-ZX.J_h/messages"
    line = logs._Masking("a.b.c").format(logging.makeLogRecord({"msg": message}))
    assert line.endswith("[secret] failed at /api/webhooks/12/[token]/messages")


async def test_a_long_wait_that_discord_asks_for_holds_up_no_other_call():
    pacer = pacing.Pacer(0, 0)
    with pytest.raises(SlowDown):
        async with pacer.turn(1, "thread"):
            raise SlowDown(30)
    with pytest.raises(SlowDown) as refusal:
        async with pacer.turn(1, "thread"):
            pytest.fail("the call was made before the wait was over")
    assert refusal.value.retry_after <= 30
    for route in ((2, "thread"), (1, "post")):
        async with pacer.turn(*route):
            pass
