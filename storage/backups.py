"""Copies of the whole database. A backup is a SQLite file, whichever database it came from."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from storage import files, ids, schema
from storage.errors import StorageError
from storage.files import Progress, no_progress
from storage.lock import instance_lock


def back_up(
    data_dir: Path, target: Path, url: str | None = None, progress: Progress = no_progress
) -> None:
    """Write a checked copy to a new file. Safe while the bot runs."""
    schema.check_library()
    if os.path.lexists(target):  # Path.exists raises in a folder that may not be read.
        raise StorageError(f"{target} exists already. Name a new file.")
    if url:
        from storage.postgres import maintenance

        return maintenance.back_up(url, target, progress)
    database = data_dir / schema.FILE_NAME
    if not database.exists():
        raise StorageError(f"There is no database in {data_dir}. Is PARLOUR_DATA_DIR right?")
    schema.check(database)
    return files.copy(database, target, progress)


def restore(
    data_dir: Path, backup: Path, url: str | None = None, progress: Progress = no_progress
) -> Path | str | None:
    """Replace the database with a backup. Returns where the old database is kept."""
    schema.check_library()
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}.")
    if backup.stat().st_size == 0 or schema.check(backup) == 0:
        raise StorageError(f"{backup} is empty, so it is not a Parlour backup.")
    try:
        # The folder is locked for PostgreSQL too, so that no bot is still using its SQLite file.
        with instance_lock(data_dir):
            if url:
                return _restore_to_postgres(data_dir, backup, url, progress)
            return _restore_to_file(data_dir, backup, progress)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{backup} could not be copied to {data_dir} ({error}).") from error


def _restore_to_file(data_dir: Path, backup: Path, progress: Progress) -> Path | None:
    database = data_dir / schema.FILE_NAME
    with _migrated_copy(data_dir, backup, _last_ids(database), progress) as incoming:
        files.give_to_owner_of(data_dir, incoming)
        kept = None
        if replaced := files.with_log(database):
            kept = _place_to_keep(data_dir)
            # The files are moved, because a damaged database cannot be copied through SQLite.
            for file in replaced:
                file.replace(kept.with_name(file.name))
        incoming.replace(database)
    return kept


def _restore_to_postgres(
    data_dir: Path, backup: Path, url: str, progress: Progress
) -> Path | str | None:
    from storage.postgres import copying, maintenance
    from storage.postgres.schema import last_ids

    with (
        maintenance.locked(url) as (connection, version),
        _migrated_copy(data_dir, backup, last_ids(connection), no_progress) as incoming,
    ):
        if version == 0:
            copying.from_file(connection, incoming, progress)
            return None
        if version > len(schema.migrations()):
            # The database is from a newer Parlour, so this one cannot save it as a file.
            aside = f"replaced_{datetime.now(UTC):%Y%m%d_%H%M%S}"
            copying.from_file(connection, incoming, progress, keep_in=aside)
            return f"the schema {aside}, in the same database"
        kept = _place_to_keep(data_dir)
        try:
            copying.to_file(connection, version, kept, lambda done: progress(done / 2))
        except BaseException:
            shutil.rmtree(kept.parent)  # An empty folder would be mistaken for a copy.
            raise
        files.give_to_owner_of(data_dir, kept)
        copying.from_file(connection, incoming, lambda done: progress((1 + done) / 2))
    return kept


@contextmanager
def _migrated_copy(
    data_dir: Path, backup: Path, replaced_ids: dict[str, int], progress: Progress
) -> Iterator[Path]:
    """A migrated copy of the backup, whose new ids start above every id that was ever used."""
    incoming = data_dir / "restoring.db"
    if incoming.resolve() == backup.resolve():
        raise StorageError(f"A restore writes to {backup}. Give the backup another name first.")
    files.remove(incoming)  # A restore that was killed may have left it, and its log.
    try:
        files.copy(backup, incoming, progress)
        version = schema.check(incoming, every_page=False)
        with closing(schema.connect(incoming)) as db:
            schema.migrate(db, version)
            schema.set_last_ids(db, ids.after_restore(schema.last_ids(db), replaced_ids))
        yield incoming
    finally:
        files.remove(incoming)


def _last_ids(database: Path) -> dict[str, int]:
    """The last id of each table, or nothing if the database is missing or unreadable."""
    with suppress(StorageError, sqlite3.Error):
        if database.exists():
            schema.check(database, every_page=False)
            with files.read_only(database) as db:
                return schema.last_ids(db)
    return {}


def _place_to_keep(data_dir: Path) -> Path:
    prefix = f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=data_dir))
    files.give_to_owner_of(data_dir, folder)
    return folder / schema.FILE_NAME
