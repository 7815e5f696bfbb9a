"""Keeps the learner's memory up to date, and teaches it ended games in the background."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.sessions.game import Game
from bot.sessions.session import Session
from bot.sessions.table import Table
from bot.workers import Workers
from bot.workers.warming import failed_engines, start_warming, warmed
from cogs.hearts.credits import moves_in
from engines.hearts.learner.habits import Habits
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.options import Rules
from engines.hearts.view import FinishedHand, View
from storage.store import Store
from storage.tables import hearts
from storage.tables.games import StoredGame

if TYPE_CHECKING:
    from engines.hearts.learner.memory import HeartsMemory

log = logging.getLogger(__name__)

_GAMES_A_SWEEP = 10


class HeartsLearner:
    def __init__(self, game: Game[View], store: Store, workers: Workers) -> None:
        self._game, self._store, self._workers = game, store, workers
        self._latest: tuple[int, HeartsMemory] | None = None

    async def memory(self) -> tuple[int, "HeartsMemory"]:
        """The stored revision, and its memory."""
        await warmed("hearts")
        latest = self._latest
        newer = await self._store.read(hearts.memory_after, latest[0] if latest else 0)
        if newer or not latest:
            revision, data = newer or (0, None)
            latest = revision, await self._workers.quick.run_even_if_full(partial(_load, data))
            self._latest = latest
        return latest

    async def catch_up(self) -> None:
        """Learn a few games. One transaction stores their lessons and marks them as learned."""
        is_ready = start_warming("hearts").done() and "hearts" not in failed_engines()
        store = self._store
        if not is_ready or not await store.read(hearts.unlearned, 1):
            return
        revision, memory = await self.memory()
        stored = await store.read(hearts.unlearned, _GAMES_A_SWEEP)
        habits = await store.read(hearts.habits_of, hearts.named_in(stored))
        job = partial(self._learn, memory, stored, habits)
        learned = await self._workers.idle.run_when_idle(job)
        await store.write(hearts.save_learned, stored, revision, *learned)

    def _learn(
        self, memory: "HeartsMemory", stored: Sequence[StoredGame], known: Mapping[int, Habits]
    ) -> tuple[bytes, dict[int, Habits]]:
        changed: dict[int, Habits] = {}
        for game in stored:
            try:
                session = Session.replay(self._game, game)
                view = session.state.view(None) if session.state else None
                for hand in view.history if view else ():
                    lesson, users = lesson_from(session, hand)
                    before = {seat: changed.get(one, known[one]) for seat, one in users.items()}
                    memory, after = memory.learn(lesson, before)
                    changed |= {users[seat]: habits for seat, habits in after.items()}
            except Exception:
                log.exception("Game %d could not be learned, and is skipped", game.id)
        return memory.to_bytes(), changed


def lesson_from(table: Table, hand: FinishedHand) -> tuple[HeartsLesson, dict[int, int]]:
    """A hand's lesson, and by seat the id of the last person to make a choice there."""
    rules, span = Rules.from_options(table.options), moves_in(table, hand.number - 1)
    movers: list[list[int | None]] = [[] for _ in rules.seats]
    for (seat, _), mover in zip(table.sitters[span], table.movers[span], strict=True):
        movers[seat].append(None if mover is None else table.participants[mover].user_id)
    users, own_passes, own_plays = {}, set(), set[str]()
    for seat, moves in enumerate(movers):
        if user_id := next(filter(None, reversed(moves)), None):
            users[seat] = user_id
            if hand.direction != "hold" and moves.pop(0) == user_id:
                own_passes.add(seat)
            cards = (dict(trick.plays())[seat] for trick in hand.tricks)
            own_plays |= {card for card, by in zip(cards, moves, strict=False) if by == user_id}
    return HeartsLesson(rules, hand, frozenset(own_passes), frozenset(own_plays)), users


def _load(data: bytes | None) -> "HeartsMemory":
    from engines.hearts.learner.memory import HeartsMemory, NotAMemory

    try:
        return HeartsMemory.from_bytes(data) if data else HeartsMemory()
    except NotAMemory:
        log.exception("The Hearts learner's memory is damaged, so it starts again")
        return HeartsMemory()
