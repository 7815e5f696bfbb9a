"""A PostgreSQL server that is frozen, in whole or in part, or that is behind a pooler."""

import asyncio
from contextlib import AsyncExitStack, ExitStack

import pytest

from storage import health
from storage.backups import back_up
from storage.db import Db
from storage.errors import CannotSave, InUse, StorageError
from storage.peers import Claim
from storage.store import Store
from tests import postgres
from tests.databases import run
from tests.loopback.process import until

ADD_BEAD = "UPDATE jar SET beads = beads + 1"
BEADS = "SELECT beads FROM jar"

needs_pgbouncer = pytest.mark.skipif(not postgres.pgbouncer(), reason="apt install pgbouncer")


@pytest.fixture
async def start(tmp_path, next_migration):
    async def start(url, shard=0):
        store = await Store.open(tmp_path, url, Claim(2, (shard,)))
        opened.push_async_callback(store.close)
        return store

    next_migration.write_text("CREATE TABLE jar (beads INTEGER); INSERT INTO jar VALUES (0)")
    async with AsyncExitStack() as opened:
        yield start


@pytest.fixture
async def store(start, postgres_url, monkeypatch):
    monkeypatch.setattr("storage.postgres.peers.TIMEOUT_SECONDS", 1)
    monkeypatch.setattr("storage.postgres.peers._PING_SECONDS", 0.1)
    monkeypatch.setattr("storage.postgres.peers._RECONNECT_SECONDS", 0.1)
    return await start(postgres_url)


@pytest.fixture
def heard(store):
    async def note(what="reconnected"):
        heard.append(what)

    heard = []
    store.peers.on_reconnect(note)
    store.peers.on_displaced(note)
    return heard


def pids(cluster, name):
    found = cluster.sql(f"SELECT pid FROM pg_stat_activity WHERE application_name = '{name}'")
    return [pid for (pid,) in found]


async def test_a_frozen_server_fails_every_write_and_none_happens_later(store, heard, cluster):
    await asyncio.gather(*(store.read(Db.column, BEADS) for _ in range(12)))
    with cluster.frozen():
        writes = [store.write(run, ADD_BEAD) for _ in range(12)]
        # Short of the time after which each would give up by itself.
        async with asyncio.timeout(20):
            failures = await asyncio.gather(*writes, return_exceptions=True)
    assert {type(one) for one in failures} == {CannotSave}
    await until(lambda: heard, 30)
    await store.write(run, ADD_BEAD)
    assert (await store.read(Db.column, BEADS), heard[0]) == ([1], "reconnected")


async def test_a_commit_sent_to_a_frozen_process_cannot_land_after_the_caches_are_refreshed(
    start, postgres_url, cluster, monkeypatch
):
    def add_and_freeze(db):
        db.run(ADD_BEAD)
        frozen.enter_context(cluster.frozen(db.value("SELECT pg_backend_pid()")))

    async def look():
        seen.append(await store.read(Db.column, BEADS))

    monkeypatch.setattr("storage.postgres.driver._STATEMENT_TIMEOUT_SECONDS", 1)
    monkeypatch.setattr("storage.postgres.peers._PING_SECONDS", 0.1)
    store, seen = await start(postgres_url), []
    store.peers.on_reconnect(look)
    ending = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'BackendTermination'"
    with ExitStack() as frozen:
        with pytest.raises(CannotSave, match=r"during a commit .*not answering"):
            await store.write(add_and_freeze)
        await until(lambda: cluster.sql(ending), 30)
        assert not seen
    await until(lambda: seen, 30)
    await store.write(run, ADD_BEAD)  # It waits for the row, so the old commit has had its chance.
    assert await store.read(Db.column, BEADS) == [seen[-1][0] + 1]


async def test_our_own_frozen_connection_is_not_taken_for_another_process(store, heard, cluster):
    name = f"{store.peers.process} membership"
    (first,) = tried = set(pids(cluster, name))
    with cluster.frozen(first):
        await until(lambda: tried.update(pids(cluster, name)) or len(tried) > 2 or heard, 30)
        assert not heard and store.peers.disconnected
    assert await until(lambda: heard, 30) == ["reconnected"]


async def test_a_store_closes_while_the_server_is_frozen(store, cluster):
    await store.read(Db.column, BEADS)
    with cluster.frozen():
        write = asyncio.create_task(store.write(run, ADD_BEAD))
        await until(lambda: store.jobs)
        await asyncio.wait_for(store.close(), 20)
    with pytest.raises(CannotSave):
        await write


@needs_pgbouncer
@pytest.mark.parametrize("mode", ["transaction", "statement"])
@pytest.mark.parametrize("round_robin", [False, True])
async def test_a_pooler_that_would_break_the_locks_is_refused(
    tmp_path, cluster, postgres_url, mode, round_robin
):
    import psycopg

    refused = pytest.raises(StorageError, match=r"pooler in transaction .* pool_mode = session")
    with cluster.pooler(postgres_url, mode, round_robin=round_robin) as url:

        def keep_busy():
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute("SELECT pg_sleep(0.3)")

        with refused:
            await Store.open(tmp_path, url)
        await asyncio.gather(*(asyncio.to_thread(keep_busy) for _ in range(3)))  # A larger pool.
        with refused:
            await Store.open(tmp_path, url)
        with refused:
            health.examine(tmp_path, url)
        with refused:
            back_up(tmp_path, tmp_path / "copy.db", url)
    assert cluster.sql("SELECT to_regclass('games')", postgres_url) == [(None,)]


@needs_pgbouncer
async def test_locks_and_announcements_work_through_a_pooler_in_session_mode(
    start, cluster, postgres_url
):
    async def note(message):
        heard.append(message)

    with cluster.pooler(postgres_url, "session") as url:
        first, second, heard = await start(url), await start(url, 1), []
        with pytest.raises(InUse, match="already running shard 1"):
            await start(url, 1)
        second.peers.listen("lesson", note)
        await first.write(lambda db: db.announce("lesson", "heard"))
        assert await until(lambda: heard, 30) == ["heard"]


async def test_nobody_waits_for_a_turn_booked_before_the_servers_clock_was_set_back(
    store, cluster, postgres_url
):
    await store.peers.take_turn("calls", 0.025)
    cluster.sql("UPDATE parlour_turns SET free_at = free_at + 3600", postgres_url)
    await asyncio.wait_for(store.peers.take_turn("calls", 0.025), 30)
