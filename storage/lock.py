"""A lock file that lets only one process write to a data folder."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout

from storage.errors import InUse, StorageError
from storage.files import give_to_owner_of


def writers_lock(data_dir: Path, url: str | None) -> AbstractContextManager[None]:
    """Lock the folder for SQLite. PostgreSQL has its own locks, so processes may share it."""
    return nullcontext() if url else instance_lock(data_dir)


@contextmanager
def instance_lock(data_dir: Path) -> Iterator[None]:
    """Lock the folder. The operating system releases the lock if this process dies."""
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        path = data_dir.resolve() / "parlour.lock"
        lock = FileLock(path, thread_local=False, is_singleton=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"Parlour is already running on {data_dir}. Stop it first.") from None
    except OSError as error:
        raise StorageError(
            f"The data folder {data_dir} cannot be used ({error.strerror}). "
            "Set PARLOUR_DATA_DIR to a folder that you may write to."
        ) from error
    try:
        give_to_owner_of(data_dir, path)
        yield
    finally:
        lock.release()
