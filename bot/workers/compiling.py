"""Keeping Numba's cache of each engine complete and sound.

Compiling holds the GIL for many seconds and leaves hundreds of megabytes behind, and damaged
machine code can crash whatever loads it. So a short-lived process compiles the engine, tests it,
and records a checksum of each cache file. The bot loads only files that match their checksums.
"""

import hashlib
import importlib
import json
import logging
import shutil
import sys
from contextlib import ExitStack, closing, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from bot.workers.processes import WorkerProcess
from engines.cache import cache_root

log = logging.getLogger(__name__)


def make_ready(engine: str) -> bool:
    """Compile whatever is missing or damaged, and say whether anything was damaged.

    Raises the engine's own error if it fails even when it is compiled afresh.
    """
    with ExitStack() as held:
        # Several bots may share the cache and start together. One compiles, and the rest wait.
        with suppress(OSError):
            held.enter_context(FileLock(_record(engine).with_suffix(".lock")))
        return _mend(engine)


def _mend(engine: str) -> bool:
    recorded = _recorded_checksums(engine)
    spoilt = [name for name, then in (recorded or {}).items() if _checksum(Path(name)) != then]
    if recorded is not None and not spoilt:
        return False
    for name in spoilt:
        with suppress(OSError):
            Path(name).unlink()
    log.info("Compiling the %s engine, as is needed after an install or damage", engine)
    try:
        _compile_elsewhere(engine, afresh=False)
    except Exception as error:
        log.info("The %s engine failed with %r, so its cache is emptied", engine, error)
        _compile_elsewhere(engine, afresh=True)
        return True
    return bool(spoilt)


def distrust(engine: str) -> None:
    """Delete the checksums, so that the next `make_ready` tests the cache again."""
    with suppress(OSError):
        _record(engine).unlink()


def load(engine: str) -> None:
    importlib.import_module(f"engines.{engine}.warm").warm_up()


def do_without_scipy() -> None:
    """Numba loads SciPy if it happens to be installed. No engine needs it, and it is large."""
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]


def _compile_elsewhere(engine: str, *, afresh: bool) -> None:
    with closing(WorkerProcess()) as compiler:
        compiler.call(partial(_compile, engine, afresh=afresh))


def _compile(engine: str, *, afresh: bool) -> None:
    do_without_scipy()
    from engines.jit import compiled_folder

    folders = {compiled_folder(source.parent) for source in _sources(engine)}
    if afresh:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
    load(engine)
    files = [file for folder in folders for file in folder.glob("*.nb[ci]")]
    with suppress(OSError):
        _record(engine).write_text(json.dumps({str(file): _checksum(file) for file in files}))


def _recorded_checksums(engine: str) -> dict[str, str] | None:
    try:
        recorded = dict(json.loads(_record(engine).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    # In a cache that was copied, the record names the original's files, which must not be deleted.
    return recorded if all(Path(name).is_relative_to(cache_root()) for name in recorded) else None


def _checksum(file: Path) -> str | None:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError:
        return None


def _record(engine: str) -> Path:
    """The file of checksums. Its name changes with Python, Numba and the engine's source."""
    sources = [(str(source), source.stat().st_mtime_ns) for source in _sources(engine)]
    facts = (sys.version, version("numba"), sources)
    return cache_root() / f"{engine}-{hashlib.sha256(repr(facts).encode()).hexdigest()[:12]}.ready"


def _sources(engine: str) -> list[Path]:
    (package,) = importlib.import_module(f"engines.{engine}").__path__
    return sorted(Path(package).rglob("*.py"))
