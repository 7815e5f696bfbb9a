"""Erasing a person, for `/forget-me` and for the host's `parlour forget`."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import SystemRandom

from bot.outages import Outages
from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.workers import Workers
from cogs.registry import games
from cogs.tournaments.changes import leave_all
from storage.peers import Claim
from storage.store import Store
from storage.tables import privacy

_NO_SHARDS = Claim(1, ())


class Eraser:
    """An erasure takes many short transactions, so that other people's moves fit in between.

    Call `privacy.begin_erasure` first. From then on, whichever process finds it unfinished ends it.
    """

    def __init__(self, store: Store, sessions: Sessions) -> None:
        self._store = store
        self._sessions = sessions
        self._one_at_a_time = asyncio.Lock()

    async def finish(self, user_id: int) -> None:
        async with self._one_at_a_time, self._store.peers.exclusive("erasure"):
            # If the erasure was finished meanwhile, any data is new and must be kept.
            if user_id not in await self._store.read(privacy.unfinished_erasures):
                return
            await leave_all(self._store, user_id)
            while not await self._store.write(privacy.erase_some_of_person, user_id):
                pass
            await self._sessions.forget(user_id)


async def erase_without_discord(store: Store, user_id: int) -> None:
    """Erase a person with no client. The bot redraws their boards now, or when it next starts."""
    async with AsyncExitStack() as stack:
        workers, servers = Workers(), Servers(store, time.time)
        stack.callback(workers.close)
        await servers.load()
        sessions = Sessions(
            store,
            servers.settings,
            People(store).settings,
            Outages(),
            time.time,
            SystemRandom(),
            _NO_SHARDS,
        )
        stack.push_async_callback(sessions.close)
        for declared in games().values():
            sessions.register(declared.game_class(store, workers), _NoDisplays())
        await store.write(privacy.begin_erasure, user_id)
        await Eraser(store, sessions).finish(user_id)


class _NoDisplays:
    """The session service's listener in a process that has no connection to Discord."""

    def changed(self, session: Session) -> None:
        pass

    def your_turn(self, session: Session) -> None:
        pass

    def nudge(self, session: Session, runs_out_at: float) -> None:
        pass

    def can_tell(self, session: Session) -> bool:
        return False
