"""What `Store` and `Db` promise, on both databases."""

import asyncio
import threading
import time

import pytest

from storage import files, schema
from storage.db import NO_LIMIT, Db
from storage.errors import CannotSave, Duplicate, StorageError
from storage.peers import Claim
from storage.store import Store
from storage.tables.games import EventKind
from tests.databases import run


@pytest.fixture(autouse=True)
def jars(next_migration):
    next_migration.write_text(
        "CREATE TABLE jars (id INTEGER PRIMARY KEY AUTOINCREMENT, beads INTEGER NOT NULL,"
        " label TEXT UNIQUE DEFAULT 'A REAL one?', weight REAL, lid BLOB); -- It's INTEGER?"
    )


def add(db, label, beads=0):
    return db.value("INSERT INTO jars (label, beads) VALUES (?, ?) RETURNING id", label, beads)


def pause(seconds):
    """Storage functions run on a thread, where there is nothing to await."""
    time.sleep(seconds)


def labels(store):
    return store.read(Db.column, "SELECT label FROM jars ORDER BY id")


async def test_values_reconnect_as_they_went_in(store):
    row = (2**63 - 1, "Zoë 100% ? $1 '; -- 🂡", 1766656000.123456, b"\0\xff")
    insert = "INSERT INTO jars (beads, label, weight, lid) VALUES (?, ?, ?, ?)"
    await store.write(lambda db: db.run_many(insert, [row, (True, EventKind.MOVE, 3, None)]))
    found = await store.read(
        lambda db: db.rows("SELECT beads, label, weight, lid FROM jars ORDER BY id")
    )
    assert repr(found) == repr([row, (1, "move", 3.0, None)])


async def test_statements_mean_the_same(store):
    assert await store.write(Db.value, "INSERT INTO jars (beads) VALUES (3) RETURNING id") == 1
    await store.write(add, "nul\0", 4)
    query = "SELECT sum(beads), avg(beads), ?2 * ?2, ? FROM jars WHERE label != '?' AND id > ?1"
    assert repr(await store.read(Db.row, query, 0, 30_000, 7)) == "(7, 3.5, 900000000, 7)"
    skipping = "SELECT id FROM jars ORDER BY id LIMIT ? OFFSET 1 FOR UPDATE SKIP LOCKED"
    assert await store.write(Db.column, skipping, NO_LIMIT) == [2]
    assert (await labels(store))[0] == "A REAL one?"
    assert await store.write(run, "DELETE FROM jars") == 2
    assert (await store.read(lambda db: db.tables()))["jars"][:3] == ["id", "beads", "label"]


async def test_a_transaction_that_fails_changes_nothing(store):
    def add_twice(db):
        add(db, "jam")
        add(db, "jam")

    with pytest.raises(Duplicate):
        await store.write(add_twice)
    assert await labels(store) == []


@pytest.mark.parametrize(
    "mistake", ["SELECT * FROM nowhere", "SELEKT", "INSERT INTO jars (beads) VALUES (NULL)"]
)
async def test_a_mistake_in_a_statement_is_not_called_an_outage(store, mistake):
    with pytest.raises(Exception, match=r"nowhere|SELEKT|beads") as caught:
        await store.write(run, mistake)
    assert not isinstance(caught.value, StorageError | Duplicate)


async def test_half_done_work_is_neither_seen_nor_committed_by_others(store):
    begun = threading.Event()

    def add_and_fail(db):
        add(db, "half")
        begun.set()
        pause(0.05)
        raise LookupError

    failing = asyncio.create_task(store.write(add_and_fail))
    await asyncio.to_thread(begun.wait)
    seen, _ = await asyncio.gather(labels(store), store.write(add, "whole"))
    with pytest.raises(LookupError):
        await failing
    assert "half" not in seen and await labels(store) == ["whole"]


async def test_a_cancelled_callers_transaction_is_finished_before_the_next_read(store):
    begun = threading.Event()

    def add_slowly(db):
        add(db, "first")
        begun.set()
        pause(0.1)
        add(db, "second")

    caller = asyncio.create_task(store.write(add_slowly))
    await asyncio.to_thread(begun.wait)
    caller.cancel()
    await asyncio.wait([caller])
    assert await labels(store) == ["first", "second"]


@pytest.mark.parametrize("way", ["lock", "row lock"])
async def test_reading_then_writing_under_a_lock_loses_no_update(store, way):
    def add_bead(db):
        if way == "lock":
            db.lock("jar", "shelf")
        beads = db.value("SELECT beads FROM jars" + " FOR UPDATE" * (way == "row lock"))
        db.run("UPDATE jars SET beads = ?", beads + 1)

    await store.write(add, "jam")
    await asyncio.gather(*(store.write(add_bead) for _ in range(30)))
    assert await store.read(Db.value, "SELECT beads FROM jars") == 30


async def test_turns_are_spaced(store):
    loop = asyncio.get_running_loop()
    began = loop.time()
    await asyncio.gather(*(store.peers.take_turn("calls", 0.05) for _ in range(5)))
    assert loop.time() - began >= 0.19


@pytest.fixture
async def file_store(tmp_path):
    store = await Store.open(tmp_path)
    yield store
    await store.close()


async def all_waiting_together(store, *changes):
    """Queue these behind a stalled read, and give what each returns or raises."""
    disk = threading.Event()
    stalled = asyncio.ensure_future(store.read(lambda db: disk.wait()))
    writes = asyncio.gather(*map(store.write, changes), return_exceptions=True)
    await asyncio.sleep(0)
    disk.set()
    await stalled
    return await writes


@pytest.mark.sqlite_only
async def test_waiting_writes_share_a_commit_and_each_is_all_or_nothing(file_store):
    statements = []
    await file_store.read(lambda db: db._connection.set_trace_callback(statements.append))
    first, failed, last = await all_waiting_together(
        file_store,
        lambda db: add(db, "jam"),
        lambda db: (add(db, "half"), add(db, "jam")),
        lambda db: add(db, "honey"),
    )
    assert (first, type(failed), last) == (1, Duplicate, 2)
    assert await labels(file_store) == ["jam", "honey"] and statements.count("COMMIT") == 1


@pytest.mark.sqlite_only
async def test_no_write_is_called_done_if_its_commit_was_lost(file_store):
    def fail_as_a_disk_does(db):
        db.run("ROLLBACK")
        raise CannotSave("The disk is failing.")

    answers = await all_waiting_together(
        file_store, lambda db: add(db, "jam"), fail_as_a_disk_does, lambda db: add(db, "honey")
    )
    assert list(map(type, answers)) == [CannotSave] * 3 and await labels(file_store) == []
    assert await file_store.write(add, "jam") == 1


@pytest.mark.sqlite_only
async def test_a_full_disk_is_called_one(file_store):
    await file_store.read(Db.value, "PRAGMA max_page_count = 1")
    with pytest.raises(CannotSave, match="Free some disk space"):
        await file_store.write(add, "x" * 10**5)
    assert await labels(file_store) == []


@pytest.mark.sqlite_only
async def test_scrubbing_during_a_backup_neither_waits_nor_claims_success(file_store, tmp_path):
    def traces():
        return [file.name for file in tmp_path.glob("*.db*") if b"Zedekiah" in file.read_bytes()]

    statements = []
    await file_store.write(add, "Zedekiah")
    with files.read_only(tmp_path / schema.FILE_NAME) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM jars").fetchall()
        await file_store.write(run, "DELETE FROM jars")
        await file_store._driver._connection.set_trace_callback(statements.append)
        assert not await file_store.scrub_log()
        no_wait, checkpoint = "PRAGMA busy_timeout=0", "PRAGMA wal_checkpoint(TRUNCATE)"
        assert statements.index(no_wait) + 1 == statements.index(checkpoint) and traces()
    assert await file_store.scrub_log() and not traces()
    assert await file_store.read(Db.value, "PRAGMA busy_timeout") > 0


@pytest.mark.sqlite_only
async def test_sqlite_refuses_to_be_one_of_several_processes(tmp_path):
    with pytest.raises(StorageError, match="PARLOUR_DATABASE_URL"):
        await Store.open(tmp_path, None, Claim(4, (0, 1)))
    await (await Store.open(tmp_path, None, Claim(2, (0, 1)))).close()
