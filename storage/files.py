"""Reading and copying SQLite files without harming them."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.errors import StorageError

Progress = Callable[[float], None]
"""A callback that is given the fraction of a copy that is done."""

_PAGES_AT_A_TIME = 1024


def no_progress(fraction: float) -> None:
    pass


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def log_of(database: Path) -> Path:
    """The write-ahead log, which holds the latest changes."""
    return database.with_name(f"{database.name}-wal")


def with_log(database: Path) -> list[Path]:
    """The database file and those that SQLite keeps beside it, where they exist."""
    files = (Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal"))
    return [file for file in files if file.exists()]


def remove(database: Path) -> None:
    for file in with_log(database):
        file.unlink()


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Yield a temporary path, and rename it to `target` if the block succeeds."""
    unfinished = target.with_name(f"{target.name}.part")
    try:
        remove(unfinished)  # A log that a killed run left would be applied to the new file.
        try:
            yield unfinished
            unfinished.replace(target)
        finally:
            remove(unfinished)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"{target} could not be written ({error}). Check that its folder exists, may be "
            "written to, and has room."
        ) from error


def copy(source: Path, target: Path, progress: Progress = no_progress) -> None:
    """Copy a database, even one in use, to a single file."""

    def report(_status: int, left: int, total: int) -> None:
        if total:  # SQLite also reports a first step that failed, just before it raises.
            progress(1 - left / total)

    with (
        atomic_write(target) as unfinished,
        read_only(source) as old,
        closing(sqlite3.connect(unfinished)) as new,
    ):
        # Outside a transaction, each write by the bot would make the copy start again.
        old.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchall()
        old.backup(new, pages=_PAGES_AT_A_TIME, progress=report)
        new.execute("PRAGMA journal_mode=DELETE")


def give_to_owner_of(folder: Path, *paths: Path) -> None:
    """When run as root, hand new files to the folder's owner, or the bot could not open them."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
