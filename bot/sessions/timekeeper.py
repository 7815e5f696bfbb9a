"""Reading and changing one game's deadline, for whoever holds the game's lock."""

from collections.abc import Callable
from dataclasses import replace

from bot.outages import Outages
from bot.sessions import timing
from bot.sessions.loading import LoadedSessions
from bot.sessions.session import Session
from storage.store import Store
from storage.tables import deadlines
from storage.tables.deadlines import RUNNING, Deadline, Due


class Timekeeper:
    def __init__(
        self, store: Store, loaded: LoadedSessions, outages: Outages, clock: Callable[[], float]
    ) -> None:
        self._store = store
        self._loaded = loaded
        self._outages = outages
        self._clock = clock

    async def as_of_now(self, session: Session) -> Session:
        """With the time, and on a total clock with any time that has been given back."""
        deadline = session.deadline
        if session.clock.total and session.due in RUNNING:
            owed_since = self._owed_since(session)
            deadline = await self._store.read(deadlines.deadline_of, session.id)
            if self._owed_since(session) != owed_since:
                return await self.as_of_now(session)  # A sweep may have overtaken the read.
        return replace(session, now=self._clock(), deadline=deadline)

    def deadline_after(self, old: Session, new: Session) -> Deadline | None:
        return timing.deadline_after(old, new, self._clock(), self._charged_to(old))

    def has_flagged(self, session: Session) -> bool:
        return timing.has_flagged(session, self._charged_to(session))

    async def next_stage(self, session: Session) -> Session:
        assert session.deadline is not None
        return await self._set(session, timing.next_stage(session.deadline, self._clock()))

    async def pause(self, session: Session, *, idle: bool = False) -> None:
        await self._set(session, timing.paused(session, self._clock(), idle=idle))

    async def unpause(self, session: Session) -> Session | None:
        """The session, if it was paused for want of a board and now waits for a move."""
        unseen = session.due is Due.DROP and not session.idle
        deadline = self.deadline_after(session, session) if unseen else None
        waits = deadline and deadline.kind in (*RUNNING, Due.PAUSE)
        return await self._set(session, deadline) if deadline and waits else None

    def _charged_to(self, session: Session) -> float:
        """Now, or the start of an outage whose time no sweep has given back yet."""
        since = self._owed_since(session)
        return self._clock() if since is None else since

    def _owed_since(self, session: Session) -> float | None:
        return self._outages.owed_since(session.place.server_id, session.id)

    async def _set(self, session: Session, deadline: Deadline) -> Session:
        session = replace(session, deadline=deadline)
        if await self._store.write(deadlines.change_deadline, session.id, deadline):
            self._loaded.keep(session)
        return session
