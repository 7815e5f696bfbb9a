"""Loading an engine's compiled code in the background, so that the bot can answer meanwhile."""

import asyncio
import gc
import logging
import threading
from concurrent.futures import Future
from functools import cache

from bot.workers.compiling import distrust, load, make_ready

log = logging.getLogger(__name__)

# Compiling and loading take turns, which keeps down a first start's peak memory.
_one_compiler = threading.Lock()
_failed: set[str] = set()
_loading: set[str] = set()


@cache
def start_warming(engine: str) -> Future[None]:
    """Begin to run `engines.<engine>.warm.warm_up`, once in the life of the process."""
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()
    _loading.add(engine)
    threading.Thread(target=_warm, args=(engine, done), name=f"warm-{engine}", daemon=True).start()
    return done


async def warmed(engine: str) -> None:
    """Wait until the engine is ready, or is among the `failed_engines`."""
    done = start_warming(engine)
    if not done.done():
        await asyncio.wrap_future(done)


def all_warm() -> bool:
    return not _loading


def failed_engines() -> list[str]:
    """The engines that could not be loaded, even after their cache was rebuilt."""
    return sorted(_failed)


def _warm(engine: str, done: Future[None]) -> None:
    try:
        for step in (_compile, _load):
            with _one_compiler:
                if not threading.main_thread().is_alive():
                    return  # The bot is closing.
                step(engine)
        # Numba leaves so many objects that each full collection would stall the bot for 0.2 s.
        gc.freeze()
        log.info("The %s engine is ready", engine)
    except Exception:
        _failed.add(engine)
        log.exception("The %s engine could not be loaded. Run `parlour doctor`", engine)
    finally:
        _loading.discard(engine)
        done.set_result(None)


def _compile(engine: str) -> None:
    if make_ready(engine):
        log.warning("The %s engine's cache was damaged, and has been rebuilt", engine)


def _load(engine: str) -> None:
    try:
        load(engine)
    except Exception:
        # The files are as they were written, but a library that they depend on may have changed.
        distrust(engine)
        _compile(engine)
        load(engine)
