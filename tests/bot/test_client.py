"""What the client wires together, without a connection or a database."""

import asyncio
import time
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from yarl import URL

from bot.api import pacing
from bot.client import Parlour
from storage.errors import CannotSave


@pytest.fixture
async def bot(tmp_path):
    unopened = Parlour(tmp_path, shards=1)
    yield unopened
    unopened.workers.close()


async def test_closing_ends_a_shards_start_and_lets_no_other_begin(bot):
    resuming = asyncio.Event()

    async def resume(shard):
        resuming.set()
        await asyncio.Event().wait()

    bot.presence, bot.housekeeping = AsyncMock(), Mock()
    bot.sessions = SimpleNamespace(resume=resume)
    starting = asyncio.create_task(bot.on_shard_ready(0))
    await resuming.wait()
    await bot.requests.close()
    assert starting.cancelled()
    await bot.on_shard_ready(0)
    assert bot.presence.session_ready.await_count == 1


async def test_games_are_taken_up_once_a_database_that_was_away_is_back(bot, monkeypatch):
    monkeypatch.setattr("bot.outages.RETRY_SECONDS", 0)
    bot.presence, bot.housekeeping = AsyncMock(), Mock()
    bot.sessions = SimpleNamespace(resume=AsyncMock(side_effect=[CannotSave("Away."), None]))
    await bot.on_shard_ready(0)
    assert bot.sessions.resume.await_count == 2
    assert bot.outages.trouble() == "the database cannot be written"


async def test_fifty_calls_at_once_do_not_all_leave_at_once(bot, monkeypatch):
    monkeypatch.setattr(pacing, "_sleep_until", waits := AsyncMock())
    request = SimpleNamespace(headers={"Authorization": "Bot x"}, url=URL("/api/channels/1"))
    for _ in range(50):
        for hook in bot.http.http_trace.on_request_start:
            await hook(None, SimpleNamespace(), request)
    assert 0 < waits.await_count <= 10


async def test_a_correction_of_the_time_is_charged_to_nobody(bot):
    bot.clock.observe(time.time() - 20, 0)
    bot.outages.take([])
    assert not bot.outages.all_interrupted
    bot.clock.observe(time.time(), 0)
    assert bot.outages.all_interrupted
