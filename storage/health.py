"""Read-only checks of the database, for `parlour doctor` and commands that need it to exist."""

from pathlib import Path

from storage import schema
from storage.errors import StorageError
from storage.peers import Claim
from storage.sqlite import refuse_to_share


def require_database(data_dir: Path, url: str | None) -> None:
    """Raise `StorageError` if there is no database, since opening it would create an empty one."""
    if url:
        from storage.postgres import maintenance

        version, name = maintenance.examine(url)
        if version == 0:
            raise StorageError(f"The {name} is empty. Is PARLOUR_DATABASE_URL right?")
    elif not schema.check(data_dir / schema.FILE_NAME, every_page=False):
        raise StorageError(f"There is no database in {data_dir}. Is PARLOUR_DATA_DIR right?")


def examine(data_dir: Path, url: str | None = None, claim: Claim | None = None) -> str:
    """Describe the database's state in one line. Raises `StorageError` if it cannot be used."""
    library = schema.check_library()
    if url:
        from storage.postgres import maintenance

        version, name = maintenance.examine(url)
    else:
        refuse_to_share(claim)
        version, name = schema.check(data_dir / schema.FILE_NAME), f"SQLite {library}"
    if version == 0:
        return f"none yet; `parlour run` will create it ({name})"
    latest = len(schema.migrations())
    upgrade = f"; the next start backs it up and upgrades it to {latest}" * (version < latest)
    return f"sound, format {version}{upgrade} ({name})"
