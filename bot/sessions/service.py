"""The session service: the one way in which a game is opened, changed and ended.

Every change goes the same way: check it, commit it, and only then tell the game's listener.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from random import Random
from typing import Protocol

from bot.outages import Outages
from bot.refusals import Busy, NoSuchGame, Refusal, Stale
from bot.sessions import actions, computers, saving, timing
from bot.sessions.actions import Action
from bot.sessions.game import AnyGame, Finish, Lesson
from bot.sessions.loading import LoadedSessions
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.sessions.thinking import Thinking
from bot.sessions.timekeeper import Timekeeper
from bot.words.text import say
from storage.db import Db
from storage.errors import CannotSave
from storage.peers import Claim
from storage.shards import Shard
from storage.store import Store
from storage.tables import deadlines, games, listings
from storage.tables.deadlines import RUNNING, Due
from storage.tables.games import Participant
from storage.tables.listings import Listing
from storage.tables.servers import ServerSettings

log = logging.getLogger(__name__)

_ATTEMPTS = 3
"""For a change that loses a race with another process."""
_HANDOVER_SECONDS = 30
"""How long a visiting game's deadline is left to another process, which may reach its board."""


class Listener(Protocol):
    def changed(self, session: Session) -> None:
        """A change is on the disk, and may now be shown."""

    def your_turn(self, session: Session) -> None:
        """The awaited people in a slow game are to be told that it is their move."""

    def nudge(self, session: Session, runs_out_at: float) -> None:
        """The awaited people are keeping others waiting."""

    def can_tell(self, session: Session) -> bool:
        """Whether the awaited people can still be shown that their time is running out."""


class Sessions:
    def __init__(
        self,
        store: Store,
        settings: Callable[[int], ServerSettings],
        outages: Outages,
        clock: Callable[[], float],
        rng: Random,
        claim: Claim,
    ) -> None:
        self.games: dict[str, AnyGame] = {}
        self.fixture_ended: Callable[[Session], None] = lambda session: None
        """Called once an arranged game's report is on the disk."""
        self._listeners: dict[str, Listener] = {}
        self._store = store
        self._settings = settings
        self._clock = clock
        self._rng = rng
        self._outages = outages
        self._claim = claim
        self._loaded = LoadedSessions(store, self.games, clock, claim)
        self._timekeeper = Timekeeper(store, self._loaded, outages, clock)
        self._being_erased: Counter[int] = Counter()
        self._thinking = Thinking(self.get, self.apply, rng)
        self._shown: dict[int, int] = {}

    def register(self, game: AnyGame, listener: Listener) -> None:
        self.games[game.name] = game
        self._listeners[game.name] = listener

    async def resume(self, shard: Shard) -> None:
        """Pick up after a restart: redraw the boards that fell behind, and let computers move."""
        behind = await self._store.read(games.unshown, shard)
        waiting = await self._store.read(deadlines.to_pick_up, shard)
        for game_id in dict.fromkeys([*behind, *waiting]):
            await self._pick_up(game_id)
        for game_id in await self._store.read(deadlines.awaited_unknown, shard):
            with suppress(NoSuchGame):
                async with self._loaded.lock(game_id):
                    awaited = (await self._loaded.load(game_id)).awaited
                    await self._store.write(deadlines.set_awaited, game_id, awaited)

    async def close(self) -> None:
        self._thinking.cancel()
        await self.computers_done()
        with suppress(CannotSave):
            await self.save_shown()

    async def computers_done(self) -> None:
        await self._thinking.done()

    async def get(self, game_id: int) -> Session:
        if session := self._loaded.held(game_id):
            return session
        async with self._loaded.lock(game_id):
            return await self._loaded.load(game_id)

    async def in_channel(self, channel_id: int) -> list[Listing]:
        return await self._store.read(listings.in_channel, channel_id)

    async def of_person(self, user_id: int) -> list[Listing]:
        return await self._store.read(listings.of_person, user_id)

    async def lobbies(self, server_id: int) -> list[Listing]:
        return await self._store.read(listings.lobbies, server_id)

    async def being_played_by(self, user_id: int, game: AnyGame) -> list[Session]:
        """A person's games of one kind that are under way, wherever they are."""
        found = []
        for game_id in await self._store.read(games.seated_anywhere, user_id, game.name):
            with suppress(NoSuchGame):
                found.append(await self.get(game_id))
        return [session for session in found if session.started]

    async def check_room(self, draft: Session) -> None:
        """Refuse early what `open` would refuse."""
        await self._store.read(saving.check_room, draft, self._limit(draft))

    async def open(self, draft: Session) -> Session:
        """Store a new session. Its listener first hears of it when it changes or is announced."""
        draft = computers.settle(draft, self._rng)
        self._check_nobody_is_being_erased(draft.participants)
        deadline, limit = self._timekeeper.deadline_after(draft, draft), self._limit(draft)
        session = await self._store.write(saving.save_new, draft, deadline, self._clock(), limit)
        self._loaded.keep(session)
        return session

    async def announce(self, game_id: int) -> None:
        """Have a game shown as it stands, and its computers move if it is their turn."""
        self._announce(await self.get(game_id))

    async def apply(self, game_id: int, action: Action) -> Session:
        async with self._loaded.lock(game_id):
            for _ in range(_ATTEMPTS):
                old = await self._timekeeper.as_of_now(await self._loaded.load(game_id))
                with suppress(saving.Outdated):
                    if not self._timekeeper.has_flagged(old):
                        return await self._commit(old, action(old))
                    await self._meet_deadline(old, old.now)
        raise Stale

    async def reload(self, game_id: int) -> None:
        """Take up a game that another process has changed."""
        async with self._loaded.lock(game_id):
            self._loaded.drop(game_id)
        await self._pick_up(game_id)

    async def _pick_up(self, game_id: int) -> None:
        with suppress(NoSuchGame):
            session = await self.get(game_id)
            if not self._may_be_shown_elsewhere(session):  # Failing to show it would pause it.
                self._announce(session)

    def unload_all(self) -> None:
        self._loaded.drop_all()

    async def move_board(self, game_id: int, channel_id: int, message_id: int | None) -> None:
        async with self._loaded.lock(game_id):
            await self._store.write(games.move_board, game_id, channel_id, message_id)
            if session := self._loaded.held(game_id):
                place = replace(session.place, channel_id=channel_id, message_id=message_id)
                self._loaded.keep(replace(session, place=place))

    def shown(self, session: Session) -> None:
        """Note that a board has caught up. Losing the note costs one needless redraw."""
        self._shown[session.id] = session.number

    async def pause(self, game_id: int) -> None:
        """Stop a game's clock until its next move, because people cannot see the board."""
        async with self._loaded.lock(game_id):
            session = await self._loaded.load(game_id)
            if session.due in (*RUNNING, Due.PAUSE) or session.idle:
                await self._timekeeper.pause(await self._timekeeper.as_of_now(session))

    async def unpause(self, game_id: int) -> None:
        """Start the clock again, if people are waiting, now that they can see the board."""
        async with self._loaded.lock(game_id):
            if running := await self._timekeeper.unpause(await self._loaded.load(game_id)):
                self._announce(running)

    async def close_games(self, game_ids: list[int]) -> None:
        """End games whose channel or server is gone."""
        for game_id in game_ids:
            with suppress(Refusal):
                await self.apply(game_id, lambda session: actions.end(session, Ending.CLOSED))

    async def forget(self, user_id: int) -> None:
        """Take a person out of their live games, then erase them from every game."""
        self._being_erased[user_id] += 1
        live: set[int] = set()
        try:
            while not await self._erase(user_id, live):
                for game_id in await self._store.write(games.live_with, user_id):
                    live.add(game_id)
                    with suppress(Refusal):
                        await self.apply(game_id, lambda now: actions.withdraw(now, user_id))
        finally:
            self._being_erased -= Counter([user_id])
        for game_id in live:
            with suppress(NoSuchGame):
                await self.announce(game_id)

    async def _erase(self, user_id: int, withdrawn_from: set[int]) -> bool:
        async with AsyncExitStack() as held:
            for game_id in sorted(withdrawn_from):
                await held.enter_async_context(self._loaded.lock(game_id))
                self._loaded.drop(game_id)
            return await self._store.write(saving.erase, user_id, withdrawn_from)

    async def meet_deadline(self, game_id: int, now: float) -> None:
        """Do what a game's deadline calls for, if it has passed."""
        try:
            async with self._loaded.lock(game_id):
                session = await self._loaded.load(game_id)
                if self._may_be_shown_elsewhere(session):
                    now -= _HANDOVER_SECONDS
                await self._meet_deadline(session, now)
        except (NoSuchGame, saving.Outdated):
            pass
        except CannotSave:
            raise
        except Exception:
            log.exception("The deadline of game %d could not be met", game_id)

    async def _meet_deadline(self, session: Session, now: float) -> None:
        deadline = await self._store.read(deadlines.deadline_of, session.id)
        if deadline is None or deadline.due_at > now:
            return  # Someone moved while we waited for the lock.
        session, listener = replace(session, deadline=deadline), self._listeners[session.game.name]
        forfeit_on_a_visit = deadline.kind is Due.LATE and session.place.visiting
        # Any shard may be the one that brings a visiting game's taps.
        cut_off = forfeit_on_a_visit and (
            bool(self._outages.shards.lately) or not listener.can_tell(session)
        )
        if deadline.kind is Due.COMPUTER:
            self._thinking.wake(session)
        elif deadline.kind is Due.PAUSE or cut_off:
            await self._timekeeper.pause(session, idle=deadline.kind is Due.PAUSE)
        elif deadline.kind is Due.TURN:
            listener.your_turn(await self._timekeeper.next_stage(session))
        elif deadline.kind is Due.NUDGE:
            listener.nudge(await self._timekeeper.next_stage(session), deadline.runs_out_at)
        else:
            await self._commit(session, timing.run_out(session))

    async def save_shown(self) -> None:
        shown, self._shown = self._shown, {}
        if shown:
            await self._store.write(games.mark_shown, shown.items())

    def _check_nobody_is_being_erased(self, participants: Iterable[Participant]) -> None:
        if any(one.user_id in self._being_erased for one in participants):
            raise Refusal(
                say("That player's data is being erased just now. Try again in a moment.")
            )

    def _limit(self, session: Session) -> int:
        return self._settings(session.place.server_id).games_per_channel

    async def _commit(self, old: Session, new: Session) -> Session:
        if not new.unsaved:
            return old
        new = computers.settle(new, self._rng)
        with self._outages.watching_disk():
            lesson = await _lesson(new) if new.ending is Ending.PLAYED else None
        arrivals = {*new.participants[len(old.participants) :], *new.people.values()} - {*old.seats}
        self._check_nobody_is_being_erased(arrivals)
        now = self._clock()
        deadline = None if new.ending else self._timekeeper.deadline_after(old, new)

        def save(db: Db, new: Session) -> Session:
            if self._others_must_hear(new):
                saving.tell_owner(db, new.place.server_id, new.id)
            if new.ending:
                return saving.save_ended(db, old, new, lesson, now)
            return saving.save(db, old, new, deadline)

        try:
            with self._outages.watching_disk():
                new = await self._store.write(save, new)
        except (asyncio.CancelledError, saving.Outdated):
            # Only the database knows how things stand: a transaction outlives a cancelled caller.
            self._loaded.drop(old.id)
            raise
        self._loaded.keep(new)
        if lesson:
            lesson.saved()
        self._announce(new)
        if new.ending and new.arranged:
            self.fixture_ended(new)
        return new

    def _runs(self, session: Session) -> bool:
        """Only the process that heard a click can answer in a place that the bot is not in."""
        return session.place.visiting or self._claim.holds(session.place.server_id)

    def _others_must_hear(self, session: Session) -> bool:
        """Whether it may fall to another process to show a change."""
        if session.place.visiting and not session.awaited:
            return self._claim.shared  # `can_tell` is then true, whoever can reach the board.
        return self._may_be_shown_elsewhere(session) or not self._runs(session)

    def _may_be_shown_elsewhere(self, session: Session) -> bool:
        """Whether it is a visiting game whose latest taps another process may have heard."""
        if not (session.place.visiting and self._claim.shared):
            return False
        return not self._listeners[session.game.name].can_tell(session)

    def _announce(self, session: Session) -> None:
        if self._runs(session):
            self._thinking.wake(session)
            self._listeners[session.game.name].changed(session)


async def _lesson(session: Session) -> Lesson | None:
    outcome = session.position.outcome()
    assert outcome is not None
    players = tuple(session.player(seat) for seat in range(len(session.seats)))
    finish = Finish(
        session.position.view(None),
        outcome.places,
        players,
        session.place.server_id,
        session.options,
    )
    try:
        return await session.game.remember(finish)
    except (Busy, CannotSave):
        raise  # These pass, so the last move is made again and the game is learned then.
    except Exception:
        # A bug would refuse the winning move every time, until its player lost on time.
        log.exception("Nothing was learned from game %d, but its result stands", session.id)
        return None
