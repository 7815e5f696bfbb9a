"""A shard's clocks run only while it is connected, in whatever order the gateway's news comes."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.outages import Outages
from bot.outages.presence import Presence
from storage.errors import CannotSave
from storage.shards import Shard
from storage.store import Store
from storage.tables import servers

ONLY = Shard(0, 1)
SERVER, ABSENT = 5, 6


@pytest.fixture
def outages():
    return Outages()


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path)
    yield opened
    await opened.close()


@pytest.fixture
async def presence(store, outages):
    """Its one server stays in discord.py's cache, and its first session is starting."""
    cached = [SimpleNamespace(id=SERVER, shard_id=0, unavailable=False)]
    presence = Presence(store, outages, lambda: cached, lambda: 0)
    presence.session_starting(0)
    await presence.server_arrived(SERVER, 0)
    return presence


def fail_one_read(store, monkeypatch, meanwhile):
    async def failing(*_):
        del store.read
        await meanwhile()
        raise CannotSave("The database is away.")

    store.read = failing
    monkeypatch.setattr("bot.outages.RETRY_SECONDS", 0)


async def test_a_shard_that_is_lost_as_its_session_starts_is_out_until_it_resumes(
    presence, outages
):
    presence.shard_lost(0)
    await presence.session_ready(ONLY)
    assert outages.shards.now == {0}
    presence.shard_resumed(0)
    assert outages.shards.now == outages.servers.now == set()


async def test_a_shard_that_resumes_as_its_session_starts_is_out_until_it_is_ready(
    presence, outages
):
    presence.shard_lost(0)
    presence.shard_resumed(0)
    assert outages.shards.now == {0}
    await presence.session_ready(ONLY)
    assert outages.shards.now == outages.servers.now == set()


async def test_a_server_that_the_next_session_does_not_list_is_missing(presence, outages):
    presence.shard_lost(0)
    await presence.session_ready(ONLY)
    presence.session_starting(0)
    await presence.session_ready(ONLY)
    assert (outages.shards.now, outages.servers.now) == (set(), {SERVER})


async def test_a_missing_server_is_noticed_even_if_the_database_is_away_at_first(
    presence, store, outages, monkeypatch
):
    await store.write(servers.joined, [ABSENT])
    fail_one_read(store, monkeypatch, AsyncMock())
    await presence.session_ready(ONLY)
    assert (outages.shards.now, outages.servers.now) == (set(), {ABSENT})


async def test_a_session_that_is_replaced_while_the_database_is_away_calls_no_server_missing(
    presence, store, outages, monkeypatch
):
    async def next_session():
        presence.session_starting(0)
        await presence.server_arrived(ABSENT, 0)

    await store.write(servers.joined, [ABSENT])
    fail_one_read(store, monkeypatch, next_session)
    await presence.session_ready(ONLY)
    assert (outages.shards.now, outages.servers.now) == ({0}, set())
