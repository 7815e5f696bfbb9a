"""The shared learner and the rookies: their memories, kept in step with the database."""

import asyncio
from dataclasses import dataclass

from cachetools import LRUCache

from bot.tasks import KeyedTasks
from bot.workers.lanes import Lane
from engines.noughts.learners import RULES
from engines.noughts.learners.memory import LearningRule, Rows
from engines.noughts.learners.quick import QuickRule
from storage.store import Store
from storage.tables import noughts

_MOST_LOADED = 32
_STALE_SECONDS = 2
"""How long we wait to reload after another process's lesson, so that many share one reload."""


@dataclass(frozen=True, slots=True)
class LoadedLearner:
    """The shared learner or a rookie, as it stands in the database."""

    id: int
    server_id: int | None
    rule: str
    memory: LearningRule


class Learners:
    def __init__(self, store: Store, quick: Lane) -> None:
        self._store = store
        self._quick = quick
        self._loaded: LRUCache[int | None, asyncio.Task[LoadedLearner]] = LRUCache(_MOST_LOADED)
        """Each load is a task, so that callers share it and `unload` can discard it midway."""
        self._past_selves: dict[int, LearningRule] = {}
        self._unloads = KeyedTasks(self._unload_stale)
        store.peers.listen(noughts.TOPIC, self._changed_elsewhere)
        store.peers.on_reconnect(self._unload_all)

    async def get(self, server_id: int | None) -> LoadedLearner:
        loading = self._loaded.get(server_id) or asyncio.create_task(self._load(server_id))
        self._loaded[server_id] = loading
        try:
            return await asyncio.shield(loading)
        except Exception:
            self.unload(server_id)
            raise

    async def past_self(self, age: int) -> LearningRule:
        if age not in self._past_selves:
            rows = await self._store.read(noughts.past_rows, age)
            self._past_selves[age] = await self._quick.run(QuickRule, rows)
        return self._past_selves[age]

    def unload(self, server_id: int | None) -> None:
        self._loaded.pop(server_id, None)

    def absorb(self, learner: LoadedLearner, rows: Rows) -> None:
        """Bring the memory in use up to date with rows that have just been stored."""
        learner.memory.absorb(rows)
        held = self._loaded.get(learner.server_id)
        # A copy that was loaded meanwhile may lack these rows, so it must be loaded again.
        if held and not (held.done() and not held.exception() and held.result() is learner):
            self.unload(learner.server_id)

    async def _load(self, server_id: int | None) -> LoadedLearner:
        stored = await self._store.write(noughts.learner, server_id)
        memory = await self._quick.run(RULES[stored.rule], stored.rows)
        return LoadedLearner(stored.id, server_id, stored.rule, memory)

    async def _changed_elsewhere(self, server_id: str) -> None:
        self._unloads.request(int(server_id) if server_id else noughts.SHARED, delay=_STALE_SECONDS)

    async def _unload_stale(self, server_id: int | None) -> None:
        self.unload(server_id)

    async def _unload_all(self) -> None:
        self._loaded.clear()
