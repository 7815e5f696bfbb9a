"""Copies of the whole database."""

import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from storage import schema
from storage.errors import StorageError
from storage.lock import instance_lock


def back_up(data_dir: Path, target: Path) -> None:
    """Write a checked copy to a new file. Safe while the bot runs."""
    database = data_dir / schema.FILE_NAME
    if not database.exists():
        raise StorageError(f"There is no database in {data_dir}. Is PARLOUR_DATA_DIR right?")
    if target.exists():
        raise StorageError(f"{target} exists already. Name a new file.")
    schema.check(database)
    try:
        schema.copy(database, target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"{target} could not be written ({error}). Check that its folder exists and has room."
        ) from error


def restore(data_dir: Path, backup: Path) -> Path | None:
    """Put a backup in place, and return where the database that it replaced is kept."""
    database = data_dir / schema.FILE_NAME
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}.")
    if schema.check(backup) == 0:
        raise StorageError(f"{backup} is empty, so it is not a Parlour backup.")
    with instance_lock(data_dir):
        incoming = data_dir / "restoring.db"
        try:
            schema.copy(backup, incoming)
            kept = _move_aside(database) if database.exists() else None
            for leftover in _with_log(database):
                leftover.unlink()
            incoming.replace(database)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"{backup} could not be copied to {data_dir} ({error}).") from error
    return kept


def _move_aside(database: Path) -> Path:
    """Move the files as they are, because a damaged database cannot be copied any other way."""
    prefix = f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=database.parent))
    for file in _with_log(database):
        file.replace(folder / file.name)
    return folder / database.name


def _with_log(database: Path) -> list[Path]:
    files = (database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm"))
    return [file for file in files if file.exists()]
