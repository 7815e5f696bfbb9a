import asyncio
from types import SimpleNamespace

from bot.api import pacing


async def test_a_burst_of_the_bots_own_calls_is_spread_over_seconds(monkeypatch):
    now, left = 0, []

    async def sleep_until(moment):
        nonlocal now
        await asyncio.sleep(0)
        now = max(now, moment)

    async def call(name, **headers):
        await guard.hold(None, None, SimpleNamespace(headers=headers))
        left.append((name, now))

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(pacing, "_sleep_until", sleep_until)
    guard = pacing.BurstGuard(most=2)
    await asyncio.gather(*(call(n, Authorization="Bot x") for n in range(5)), call("interaction"))
    assert left == [(0, 0), (1, 0), ("interaction", 0), (2, 1), (3, 1), (4, 2)]
