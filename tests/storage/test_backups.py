"""Backing up and restoring, within each database and between them."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from storage import files, health, schema
from storage.backups import back_up, restore
from storage.db import Db
from storage.errors import StorageError
from tests.databases import contents, file_contents, in_database

pytestmark = pytest.mark.sqlite_only  # Each test says which database it wants.

RELEASED = Path(__file__).parents[1] / "released" / "1.0.0" / "parlour.db"
JARS = "CREATE TABLE jars (id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT);"


def new_jar(data_dir, url, label="jam"):
    insert = "INSERT INTO jars (label) VALUES (?) RETURNING id"
    return in_database(data_dir, Db.value, insert, label, url=url)


def test_what_a_restore_replaces_is_kept(tmp_path, url, next_migration):
    next_migration.write_text(JARS)
    new_jar(tmp_path, url, "jam")
    back_up(tmp_path, tmp_path / "copy.db", url)
    new_jar(tmp_path, url, "honey")
    kept = restore(tmp_path, tmp_path / "copy.db", url)
    assert in_database(tmp_path, contents, url=url)["jars"] == [(1, "jam")]
    assert file_contents(kept)["jars"] == [(1, "jam"), (2, "honey")]


def test_no_id_is_handed_out_again_though_each_database_is_lost(
    tmp_path, url, next_migration, request
):
    def empty_database():
        return url and request.getfixturevalue("cluster").new_database()

    next_migration.write_text(JARS)
    handed_out = [new_jar(tmp_path, url)]
    back_up(tmp_path, tmp_path / "copy.db", url)
    handed_out += [new_jar(tmp_path, url)]
    assert handed_out == [1, 2]
    for folder in (tmp_path / "second", tmp_path / "third"):
        address = empty_database()
        restore(folder, tmp_path / "copy.db", address)
        handed_out += [new_jar(folder, address), new_jar(folder, address)]
    assert handed_out == sorted(set(handed_out))
    assert max(handed_out) < 2**53  # The most that Discord's integer options take.


def test_ids_go_on_from_the_replaced_database_when_the_clock_is_slow(
    tmp_path, url, next_migration, monkeypatch
):
    next_migration.write_text(JARS)
    restore(tmp_path, RELEASED, url)
    first = new_jar(tmp_path, url)
    monkeypatch.setattr("time.time_ns", lambda: 0)
    restore(tmp_path, RELEASED, url)
    assert new_jar(tmp_path, url) == first + 1


def test_a_table_that_is_added_after_a_restore_skips_the_old_ids_too(tmp_path, url, next_migration):
    restore(tmp_path, RELEASED, url)
    next_migration.write_text(JARS)
    assert new_jar(tmp_path, url) > 10**12


def test_an_upgrade_backs_up_first_and_one_that_fails_changes_nothing(
    tmp_path, url, next_migration
):
    restore(tmp_path, RELEASED, url)
    before, version = in_database(tmp_path, contents, url=url), len(schema.migrations())
    next_migration.write_text(f"{JARS} DELETE FROM events; SELECT * FROM nowhere;")
    assert "upgrades it" in health.examine(tmp_path, url)
    with pytest.raises(StorageError, match="nowhere"):
        in_database(tmp_path, contents, url=url)
    next_migration.write_text(JARS)
    assert in_database(tmp_path, contents, url=url) == before | {"jars": []}
    assert file_contents(tmp_path / f"before-upgrade-from-{version}.db") == before

    next_migration.unlink()
    with pytest.raises(StorageError, match="newer Parlour"):
        in_database(tmp_path, contents, url=url)
    restore(tmp_path, tmp_path / f"before-upgrade-from-{version}.db", url)
    assert in_database(tmp_path, contents, url=url) == before


def test_a_backup_is_of_one_moment_though_the_bot_writes_meanwhile(
    tmp_path, url, next_migration, monkeypatch
):
    def write_meanwhile(done):
        told.append(done)
        assert len(told) < 500, "it keeps starting again"
        new_jar(tmp_path, url)

    told = []
    next_migration.write_text(JARS)
    restore(tmp_path, RELEASED, url)
    monkeypatch.setattr("storage.files._PAGES_AT_A_TIME", 16)
    if url:
        monkeypatch.setattr("storage.postgres.copying._ROWS_AT_A_TIME", 20)
    back_up(tmp_path, tmp_path / "copy.db", url, write_meanwhile)
    assert len(told) > 2 and told == sorted(told)
    assert file_contents(tmp_path / "copy.db")["jars"] == []


def test_a_backup_that_postgres_cannot_take_changes_nothing(tmp_path, postgres_url):
    restore(tmp_path, RELEASED, postgres_url)
    before = in_database(tmp_path, contents, url=postgres_url)
    odd = Path(shutil.copy(RELEASED, tmp_path / "odd.db"))
    with closing(schema.connect(odd)) as db:
        db.execute("UPDATE records SET won = 'many'")
    with pytest.raises(StorageError, match="many"):
        restore(tmp_path, odd, postgres_url)
    assert in_database(tmp_path, contents, url=postgres_url) == before


def test_an_emptied_file_is_replaced_and_its_log_kept(tmp_path):
    (tmp_path / "parlour.db").touch()
    (tmp_path / "parlour.db-wal").write_text("the last moves")
    kept = restore(tmp_path, RELEASED)
    assert files.log_of(kept).read_text() == "the last moves"
    assert "sound" in health.examine(tmp_path)


def test_the_old_databases_journal_is_not_left_beside_the_restored_one(tmp_path):
    restore(tmp_path, RELEASED)
    (tmp_path / "parlour.db-journal").write_bytes(b"left by a kill" * 100)
    kept = restore(tmp_path, RELEASED)
    assert schema.check(tmp_path / "parlour.db") == len(schema.migrations())
    assert kept.with_name("parlour.db-journal").exists()


def test_a_backup_that_has_the_name_of_a_restores_own_file_is_not_deleted(tmp_path, url):
    backup = shutil.copy(RELEASED, tmp_path / "restoring.db")
    with pytest.raises(StorageError, match="another name"):
        restore(tmp_path, backup, url)
    assert backup.read_bytes() == RELEASED.read_bytes()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
def test_what_root_restores_belongs_to_the_folders_owner(tmp_path):
    os.chown(tmp_path, 12345, 54321)
    for _ in range(2):
        restore(tmp_path, RELEASED)
    assert {(one.stat().st_uid, one.stat().st_gid) for one in tmp_path.rglob("*")} == {
        (12345, 54321)
    }


@pytest.mark.parametrize("room", [0, 8192])
def test_a_copy_to_a_full_disk_says_so_and_leaves_nothing(tmp_path, room):
    resource = pytest.importorskip("resource")
    schema.prepare(tmp_path)
    source, full = tmp_path / "source.db", tmp_path / "full"
    back_up(tmp_path, source)
    full.mkdir()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(StorageError, match="has room"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            files.copy(source, full / "copy.db")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(full.iterdir()) == []
