"""Studies finished games for the opening book, a few seconds at a time, while the bot is idle."""

import logging
import time
from collections.abc import Sequence
from functools import partial

from bot.workers.lanes import IdleLane
from bot.workers.warming import start_warming
from engines.othello import book
from storage.store import Store
from storage.tables import othello

log = logging.getLogger(__name__)

_STEP_SECONDS = 2.0
"""A step of study starts no new search after this. Each ten-second sweep starts at most one."""


async def study_for_book(store: Store, idle: IdleLane) -> None:
    """Take one step. Other processes are kept out from reading the book until it is stored."""
    if not start_warming("othello").done() or await store.read(othello.next_in_backlog) is None:
        return
    async with store.peers.exclusive("othello study", wait=False) as ours:
        if ours and (lesson := await store.read(othello.next_in_backlog)):
            entries = await store.read(othello.look_up, book.keys(lesson.moves))
            finished = await idle.run_when_idle(partial(_study, lesson.moves, entries))
            await store.write(othello.studied, lesson, entries, finished=finished)


def _study(moves: Sequence[str], entries: dict[bytes, book.BookEntry]) -> bool:
    """Add to `entries`, and say whether the game is finished with."""
    until = time.perf_counter() + _STEP_SECONDS
    try:
        while changes := book.study(moves, entries):
            entries |= changes
            if time.perf_counter() > until:
                return False
    except Exception:
        log.exception("A game could not be studied, and is skipped: %s", "".join(moves))
    return True
