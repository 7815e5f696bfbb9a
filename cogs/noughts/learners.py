"""The shared learner and the rookies: their memories, kept in step with the database."""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.tasks import KeyedLocks
from bot.workers.lanes import Lane
from engines.noughts.learners import RULES
from engines.noughts.learners.memory import LearningRule, Rows
from engines.noughts.learners.quick import QuickRule
from storage.store import Store
from storage.tables import noughts

_MOST_LOADED = 32


@dataclass(slots=True)
class LoadedLearner:
    id: int
    server_id: int | None
    rule: str
    memory: LearningRule
    games_seen: int
    """The games in `memory`, counting those of training."""

    def absorb(self, rows: Rows, games: int = 1) -> None:
        """Take in rows that have just been stored."""
        self.memory.absorb(rows)
        self.games_seen += games


class Learners:
    def __init__(self, store: Store, quick: Lane) -> None:
        self._store = store
        self._quick = quick
        self._loaded: LRUCache[int | None, LoadedLearner] = LRUCache(_MOST_LOADED)
        self._loading = KeyedLocks[int | None]()
        self._past_selves: dict[int, LearningRule] = {}

    async def get(self, server_id: int | None) -> LoadedLearner:
        async with self._loading[server_id]:
            if server_id not in self._loaded:
                learner_id, rule, games, rows = await self._store.write(noughts.learner, server_id)
                memory = await self._quick.run(RULES[rule], rows)
                self._loaded[server_id] = LoadedLearner(learner_id, server_id, rule, memory, games)
            return self._loaded[server_id]

    async def past_self(self, age: int) -> LearningRule:
        if age not in self._past_selves:
            rows = await self._store.read(noughts.past_rows, age)
            self._past_selves[age] = await self._quick.run(QuickRule, rows)
        return self._past_selves[age]

    def unload(self, server_id: int | None) -> None:
        self._loaded.pop(server_id, None)

    async def unload_stale(self) -> None:
        """Drop each memory that lacks a stored game, such as one from another process."""
        for learner in list(self._loaded.values()):
            if await self._store.read(noughts.games_seen, learner.id) != learner.games_seen:
                self.unload(learner.server_id)
