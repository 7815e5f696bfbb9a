"""The migrations, and the SQLite file: checking that it is ours and sound, and updating it.

One migration script serves both databases. Write it for SQLite, with the types `INTEGER`, `REAL`,
`TEXT` and `BLOB` in capitals, and `INTEGER PRIMARY KEY AUTOINCREMENT` for a generated id. For
PostgreSQL those words and `instr` are translated and `WITHOUT ROWID` is dropped; the rest must be
SQL that both run (see `storage/db.py`). So make a table after those it refers to, change one only
by `ADD COLUMN`, `DROP COLUMN` or `RENAME`, and put nothing in a column that is not of its type.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage import files, ids
from storage.errors import StorageError
from storage.files import read_only

FILE_NAME = "parlour.db"
MIGRATIONS = Path(__file__).with_name("migrations")
# secure_delete overwrites what is erased, so a forgotten name does not linger in free pages.
_SETTINGS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")

_OLDEST_LIBRARY = (3, 35)
"""The first with RETURNING."""
_APPLICATION_ID = int.from_bytes(b"Prlr")
_SMALLEST_PAGE_BYTES = 512
# Reading every page takes time in proportion to size, so start-up does it for small files only.
_CHECKED_AT_START_UP_BYTES = 32 * 2**20


def migrations() -> list[Path]:
    """The scripts in order. A database's version is the number of them that it has had."""
    return sorted(MIGRATIONS.glob("*.sql"))


def check_library() -> str:
    """The version of the SQLite that Python has. Raises `StorageError` if it is too old."""
    found = ".".join(map(str, sqlite3.sqlite_version_info))
    if sqlite3.sqlite_version_info < _OLDEST_LIBRARY:
        raise StorageError(
            f"This Python has SQLite {found}, and Parlour needs "
            f"{'.'.join(map(str, _OLDEST_LIBRARY))} or later. Use a newer Python or system."
        )
    return found


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    for setting in _SETTINGS:
        db.execute(f"PRAGMA {setting}")
    return db


def check(path: Path, *, every_page: bool = True) -> int:
    """The file's version, or 0 if there is none, without changing it. Raises `StorageError`."""
    try:
        if not _is_there(path):
            return 0
        with read_only(path) as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (tables,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
            (health,) = db.execute("PRAGMA integrity_check(1)").fetchone() if every_page else ["ok"]
    except (OSError, sqlite3.OperationalError) as error:
        # A full disk causes this too: SQLite writes a small index even to read a database.
        raise StorageError(
            f"{path} cannot be read ({error}). Check its permissions, and that its disk has room."
        ) from error
    except sqlite3.DatabaseError as error:
        raise _damaged(path, str(error)) from error
    if health != "ok":
        raise _damaged(path, health.splitlines()[-1])
    if tables and application != _APPLICATION_ID:
        raise StorageError(f"{path} is not a Parlour database. Choose another, or move it away.")
    refuse_newer(str(path), version)
    return int(version)


def _is_there(path: Path) -> bool:
    # SQLite would treat a missing or truncated file as new, and wipe the log that could restore it.
    if not path.exists():
        if files.log_of(path).exists() and files.log_of(path).stat().st_size:
            raise _damaged(path, f"it is missing, though {files.log_of(path).name} is there")
        return False
    if (size := path.stat().st_size) < _SMALLEST_PAGE_BYTES:
        raise _damaged(path, f"it has been cut to {size} bytes")
    return True


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(
        f"{path} is damaged ({cause}). Restore a good backup with `parlour restore FILE`."
    )


def refuse_newer(name: str, version: int) -> None:
    if version > len(migrations()):
        raise StorageError(
            f"{name} was written by a newer Parlour (format {version}; this one reads up to "
            f"{len(migrations())}). Upgrade Parlour, or restore a backup from before the upgrade."
        )


def before_upgrade(data_dir: Path, version: int) -> Path:
    """Where a database is backed up before it is migrated."""
    data_dir.mkdir(parents=True, exist_ok=True)
    return data_dir / f"before-upgrade-from-{version}.db"


def prepare(data_dir: Path) -> None:
    """Create the database, or back it up and migrate it if it is out of date."""
    check_library()
    path = data_dir / FILE_NAME
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        small = path.exists() and path.stat().st_size <= _CHECKED_AT_START_UP_BYTES
        version = check(path, every_page=small)
        if not path.exists():
            # It is written atomically, or a kill would leave an empty file that `check` refuses.
            with files.atomic_write(path) as new, closing(connect(new)) as db:
                migrate(db, 0)
            files.give_to_owner_of(data_dir, path)
        elif version < len(migrations()):
            if version:
                files.copy(path, before_upgrade(data_dir, version))
            with closing(connect(path)) as db:
                migrate(db, version)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"{path} cannot be set up ({error}). Check the folder's permissions and free space."
        ) from error


def migrate(db: sqlite3.Connection, version: int, up_to: int | None = None) -> None:
    """Go from `version` to the latest, or to `up_to`, in one transaction."""
    scripts = migrations()[:up_to]
    # executescript commits before it starts, so the transaction begins in the script.
    db.executescript(
        "\n;".join(["BEGIN", *(script.read_text("utf-8") for script in scripts[version:])])
    )
    set_last_ids(db, ids.after_migration(last_ids(db)))
    db.execute(f"PRAGMA user_version={len(scripts)}")
    db.execute(f"PRAGMA application_id={_APPLICATION_ID}")
    db.execute("COMMIT")


def tables(db: sqlite3.Connection) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for table, column in db.execute(
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid"
    ):
        found.setdefault(table, []).append(column)
    return found


def last_ids(db: sqlite3.Connection) -> dict[str, int]:
    """The last id that each table with generated ids has handed out, or 0."""
    return dict(
        db.execute(
            "SELECT name, coalesce(seq, 0) FROM sqlite_schema LEFT JOIN sqlite_sequence"
            " USING (name) WHERE type = 'table' AND sql GLOB '*AUTOINCREMENT*'"
        )
    )


def set_last_ids(db: sqlite3.Connection, last: dict[str, int]) -> None:
    db.executemany("DELETE FROM sqlite_sequence WHERE name = ?", [(table,) for table in last])
    db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())
