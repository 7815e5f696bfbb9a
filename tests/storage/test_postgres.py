"""Several stores on one PostgreSQL database, as several processes would have it."""

import asyncio
import sys
import threading
from contextlib import AsyncExitStack

import pytest

from storage import address, health, schema
from storage.backups import back_up, restore
from storage.db import Db
from storage.errors import CannotSave, InUse, StorageError
from storage.peers import Claim
from storage.store import Store
from tests.databases import run
from tests.loopback.process import until

JARS = (
    "CREATE TABLE jars (id INTEGER PRIMARY KEY, beads INTEGER);"
    " INSERT INTO jars VALUES (1, 0), (2, 0)"
)
ADD_BEAD = "UPDATE jars SET beads = beads + 1 WHERE id = ?"
BEADS = "SELECT beads FROM jars ORDER BY id"


@pytest.fixture
async def start(tmp_path, postgres_url, next_migration):
    async def start(*shards, count=4):
        claim = Claim(count, shards) if shards else None
        store = await Store.open(tmp_path, postgres_url, claim)
        opened.push_async_callback(store.close)
        return store

    next_migration.write_text(JARS)
    async with AsyncExitStack() as opened:
        yield start


def noting(heard):
    async def note(what="reconnected"):
        heard.append(what)

    return note


async def test_processes_that_start_together_migrate_once(start):
    stores = await asyncio.gather(*(start(shard) for shard in range(4)))
    assert await stores[0].read(Db.column, BEADS) == [0, 0]


async def test_a_shard_has_one_process_and_all_agree_on_the_count(start, tmp_path, postgres_url):
    first = await start(0, 1)
    with pytest.raises(InUse, match="already running shard 1 "):
        await start(2, 1)
    with pytest.raises(InUse, match="PARLOUR_SHARDS=4"):
        await start(5, count=8)
    with pytest.raises(InUse, match="PARLOUR_SHARDS=4"):
        await Store.open(tmp_path, postgres_url, Claim())
    second = await start(2)
    assert "no process runs shard 3" in health.examine(tmp_path, postgres_url)
    await first.close()
    await second.close()
    await start(5, count=8)


async def test_nothing_is_migrated_or_restored_under_a_running_process(
    start, tmp_path, postgres_url, next_migration
):
    running = await start(0)
    back_up(tmp_path, tmp_path / "copy.db", postgres_url)
    with pytest.raises(InUse, match="Stop every process"):
        restore(tmp_path, tmp_path / "copy.db", postgres_url)
    next_migration.with_name("999_zeta.sql").write_text("DROP TABLE jars")
    with pytest.raises(InUse, match="older Parlour"):
        await start(1)
    assert await running.read(Db.column, BEADS) == [0, 0]


async def test_others_hear_an_announcement_only_if_it_commits(start):
    def announce_and_fail(db):
        db.announce("lesson", "never")
        raise LookupError

    speaker, hearer, echoes, heard = await start(0), await start(1), [], []
    speaker.peers.listen("lesson", noting(echoes))
    hearer.peers.listen("lesson", noting(heard))
    with pytest.raises(LookupError):
        await speaker.write(announce_and_fail)
    await speaker.write(lambda db: db.announce("something else", "no"))
    await speaker.write(lambda db: db.announce("lesson", "two\nlines"))
    await hearer.write(lambda db: db.announce("lesson", "reply"))
    await until(lambda: heard and echoes, 30)
    assert (heard, echoes) == (["two\nlines"], ["reply"])


async def test_one_process_at_a_time_does_a_sole_job(start):
    async def wait_for_it():
        async with second.peers.exclusive("study") as mine:
            return mine

    first, second = await start(0), await start(1)
    async with first.peers.exclusive("study") as mine:
        waiting = asyncio.create_task(wait_for_it())
        async with second.peers.exclusive("study", wait=False) as also_mine:
            assert mine and not also_mine
        async with second.peers.exclusive("sync", wait=False) as other_job:
            assert other_job and not waiting.done()
    assert await waiting


async def test_processes_share_their_turns_fairly(start):
    async def call(name):
        await stores[name].peers.take_turn("calls", 0.05)
        order.append(name)

    stores, order = {"busy": await start(0), "quiet": await start(1)}, []
    loop = asyncio.get_running_loop()
    began = loop.time()
    await asyncio.gather(*map(call, ["busy"] * 12 + ["quiet"] * 4))
    assert loop.time() - began >= 15 * 0.05 - 0.01
    assert order[-1] == "busy"


async def test_a_deadlock_is_tried_again(start):
    def add_to_both(db, order):
        db.run(ADD_BEAD, order[0])
        begun[order[0]].set()
        begun[order[1]].wait(30)
        db.run(ADD_BEAD, order[1])

    store, begun = await start(0), {1: threading.Event(), 2: threading.Event()}
    await asyncio.gather(store.write(add_to_both, (1, 2)), store.write(add_to_both, (2, 1)))
    assert await store.read(Db.column, BEADS) == [2, 2]


async def test_going_on_after_a_failed_statement_is_not_taken_for_a_commit(start):
    def swallow(db):
        db.run(ADD_BEAD, 1)
        with pytest.raises(Exception, match="jars_pkey"):
            db.run("INSERT INTO jars VALUES (1, 0)")

    store = await start(0)
    with pytest.raises(RuntimeError):
        await store.write(swallow)
    assert await store.read(Db.column, BEADS) == [0, 0]


def cut(cluster, name):
    cluster.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        f" WHERE application_name = '{name}'"
    )


async def test_a_transaction_that_is_cut_off_happens_once(start, cluster):
    def add_twice(db):
        db.run(ADD_BEAD, 1)
        if not cuts:
            cuts.append(cut(cluster, store.peers.process))
        db.run(ADD_BEAD, 2)

    store, cuts = await start(0), []
    await store.read(Db.column, BEADS)
    await store.write(add_twice)
    assert await store.read(Db.column, BEADS) == [1, 1]


async def test_a_commit_that_is_cut_off_is_not_repeated_and_caches_are_warned(start, cluster):
    def add_and_cut(db):
        db.run(ADD_BEAD, 1)
        cut(cluster, store.peers.process)

    store, heard = await start(0), []
    store.peers.on_reconnect(noting(heard))
    await store.read(Db.column, BEADS)
    with pytest.raises(CannotSave, match="during a commit"):
        await store.write(add_and_cut)
    await until(lambda: heard, 30)
    assert await store.read(Db.column, BEADS) == [0, 0]


async def test_a_restart_of_the_server_is_an_outage_that_mends_itself(start, cluster):
    first, second, heard = await start(0), await start(1), []
    first.peers.on_reconnect(noting(heard))
    second.peers.on_reconnect(noting(heard))
    second.peers.listen("lesson", noting(heard))
    await first.write(run, ADD_BEAD, 1)
    cluster.stop(crash=True)
    try:
        with pytest.raises(CannotSave):
            await first.write(run, ADD_BEAD, 2)
        await first.peers.take_turn("calls", 0.01)
    finally:
        cluster.start()
    await until(lambda: len(heard) == 2, 30)
    assert await first.read(Db.column, BEADS) == [1, 0]
    await first.write(lambda db: db.announce("lesson", "heard"))
    await until(lambda: "heard" in heard, 30)
    with pytest.raises(InUse):
        await start(0)


async def test_a_process_whose_shard_was_taken_while_it_was_cut_off_stops_writing(
    start, cluster, monkeypatch
):
    old, heard = await start(0), []
    old.peers.on_displaced(noting(heard))
    monkeypatch.setattr("storage.postgres.peers._RECONNECT_SECONDS", 2)
    cut(cluster, f"{old.peers.process} membership")
    await start(0)
    await until(lambda: heard, 30)
    assert "already running shard 0" in str(heard[0])
    with pytest.raises(CannotSave):
        await old.write(run, ADD_BEAD, 1)


async def refusal(tmp_path, url):
    """What a start says, having checked that `doctor` fails too and that no password is shown."""
    with pytest.raises(StorageError) as by_doctor:
        health.examine(tmp_path, url)
    with pytest.raises(StorageError) as at_start:
        await Store.open(tmp_path, url)
    for line in (str(by_doctor.value), str(at_start.value)):
        assert "sesame" not in line and "\n" not in line
    return str(at_start.value)


async def test_a_database_that_cannot_be_used_is_refused_in_one_line(
    tmp_path, cluster, postgres_url
):
    url = postgres_url
    assert "password authentication" in await refusal(tmp_path, url.replace("open", "shut"))
    assert "does not exist" in await refusal(tmp_path, url.replace("/club", "/pub"))
    assert "server is running" in await refusal(tmp_path, url.replace("5432", "5433"))
    assert "cannot be read" in await refusal(tmp_path, f"{url}&sesame")
    assert "its owner" in await refusal(tmp_path, cluster.new_database("OWNER admin"))
    latin = cluster.new_database("OWNER parlour ENCODING LATIN1 TEMPLATE template0")
    assert "LATIN1" in await refusal(tmp_path, latin)
    with pytest.raises(StorageError, match="is empty"):
        back_up(tmp_path, tmp_path / "copy.db", url)
    cluster.sql("CREATE TABLE recipes (user_id int)", url)
    assert "other tables" in await refusal(tmp_path, url)
    assert not (tmp_path / schema.FILE_NAME).exists()


async def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    for module in ("storage.postgres", "storage.postgres.driver"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    assert "[postgres]" in await refusal(tmp_path, "postgresql:///parlour")


@pytest.mark.parametrize(
    "pasted", [" postgres://u:p@h/d\n", '"postgresql://u:p@h/d"', "postgresql+psycopg://u:p@h/d"]
)
def test_an_address_is_taken_as_people_paste_it(pasted):
    assert address.tidy(pasted) == "postgresql://u:p@h/d"


@pytest.mark.parametrize("password", ["open@sesame", "open/sesame", "open?sesame", "100%sesame"])
def test_a_password_that_libpq_would_misread_is_refused_unquoted(password):
    with pytest.raises(ValueError, match="%40") as caught:
        address.tidy(f"postgresql://u:{password}@h/d")
    assert "sesame" not in str(caught.value)


def test_every_spelling_of_the_password_is_found():
    assert address.passwords("postgresql://u:a%2Fb@h:1/d?password=c") == {"a%2Fb", "a/b", "c"}
    assert address.passwords("postgresql://u@h:1/d") == set()
