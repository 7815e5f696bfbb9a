"""The sessions that are in memory, a lock for each game, and replaying those that are not."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from cachetools import LRUCache

from bot.refusals import NoSuchGame
from bot.sessions import arranged, saving, timing
from bot.sessions.game import AnyGame
from bot.sessions.session import Session
from bot.tasks import KeyedLocks
from storage.peers import Claim
from storage.store import Store
from storage.tables import games
from storage.tables.deadlines import Due

log = logging.getLogger(__name__)

_PAUSED_GAMES_KEPT = 256


class LoadedSessions:
    """Memory follows activity and not history: no ended game is kept, and few paused ones.

    Nor is a game that another process runs, which may change it at any moment.
    """

    def __init__(
        self, store: Store, kinds: Mapping[str, AnyGame], clock: Callable[[], float], claim: Claim
    ) -> None:
        self._store = store
        self._kinds = kinds
        self._clock = clock
        self._claim = claim
        self._active: dict[int, Session] = {}
        self._paused: LRUCache[int, Session] = LRUCache(_PAUSED_GAMES_KEPT)
        self._locks = KeyedLocks[int]()

    def lock(self, game_id: int) -> asyncio.Lock:
        """Hold it from reading a session until its change is stored and kept."""
        return self._locks[game_id]

    def held(self, game_id: int) -> Session | None:
        return self._active.get(game_id) or self._paused.get(game_id)

    def keep(self, session: Session) -> None:
        self.drop(session.id)
        # Discord does not say which process hears a click from a place that the bot is not in.
        anyones = session.place.visiting and self._claim.shared
        if session.deadline and self._claim.holds(session.place.server_id) and not anyones:
            (self._paused if session.due is Due.DROP else self._active)[session.id] = session

    def drop(self, game_id: int) -> None:
        self._active.pop(game_id, None)
        self._paused.pop(game_id, None)

    def drop_all(self) -> None:
        self._active.clear()
        self._paused.clear()

    async def load(self, game_id: int) -> Session:
        """For whoever holds the game's lock. Raises `NoSuchGame`."""
        if session := self.held(game_id):
            return session
        try:
            stored, deadline, results = await self._store.read(saving.fetch, game_id)
            session = Session.replay(self._kinds[stored.kind], stored) if stored else None
        except (ValueError, LookupError, AssertionError, TypeError, AttributeError) as error:
            # It may be our bug and not the log's, so the game is tried again whenever it is wanted.
            if await self._store.write(games.set_aside, game_id):
                log.error("Game %d cannot be replayed, and is set aside", game_id, exc_info=error)
            raise NoSuchGame from error
        if session is None or (deadline is None and not session.ending):
            raise NoSuchGame
        session = replace(session, deadline=deadline, results=results)
        if session.arranged:
            session = await self._store.read(arranged.with_deals, session)
        if session.due is Due.ASIDE:
            deadline = timing.after_reinstating(session, self._clock())
            await self._store.write(saving.reinstate, session, deadline)
            log.info("Game %d can be replayed again, and goes on", game_id)
            session = replace(session, deadline=deadline)
        self.keep(session)
        return session
