"""The session service, which owns each game's lock, session, deadline and bot task.

Every change to a game takes the same path, in `Sessions.apply`: take the game's lock, run the
action, commit the result, and only then tell the game's listener. A light bot's reply goes into the
same commit. Any other bot thinks in a background task, which sends its move down the same path.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from random import Random
from typing import Protocol

from cachetools import LRUCache

from bot.outages import Outages
from bot.refusals import Busy, NoSuchGame, Refusal, Stale
from bot.sessions import actions, ahead, automatic, saving, timing
from bot.sessions.actions import Action
from bot.sessions.game import AnyGame
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.tasks import KeyedLocks, KeyedTasks
from bot.words.text import say
from bot.workers import on_behalf_of
from storage.db import Db
from storage.errors import CannotSave
from storage.peers import Claim
from storage.shards import Shard
from storage.store import Store
from storage.tables import deadlines, games, listings
from storage.tables.deadlines import RUNNING, Deadline, Due
from storage.tables.games import EventKind, Participant
from storage.tables.listings import Listing
from storage.tables.people import PersonSettings
from storage.tables.servers import ServerSettings

log = logging.getLogger(__name__)

_ATTEMPTS = 3
"""How often a change is tried if another process changes the game first."""
_HANDOVER_SECONDS = 30
"""How long a visiting game's deadline is left for another process, which may reach its board."""
_PAUSED_GAMES_CACHED = 256


class Listener(Protocol):
    """Shows one kind of game to its players. The service calls it after each commit."""

    def changed(self, session: Session) -> None:
        """Show the game as it now stands."""

    def your_turn(self, session: Session) -> None:
        """Tell the awaited people in a slow game that it is their move."""

    def nudge(self, session: Session, runs_out_at: float) -> None:
        """Warn the awaited people that their time is running out."""

    def can_tell(self, session: Session) -> bool:
        """Whether a warning could still reach the awaited people."""


class Sessions:
    def __init__(
        self,
        store: Store,
        settings: Callable[[int], ServerSettings],
        settings_of_person: Callable[[int], PersonSettings],
        outages: Outages,
        clock: Callable[[], float],
        rng: Random,
        claim: Claim,
    ) -> None:
        self.games: dict[str, AnyGame] = {}
        self.on_listing_changed: Callable[[int], None] = lambda server_id: None
        """Called with a server's id when a list of its games may have gone out of date."""
        self._listeners: dict[str, Listener] = {}
        self._store = store
        self._settings = settings
        self._settings_of_person = settings_of_person
        self._outages = outages
        self._clock = clock
        self._rng = rng
        self._claim = claim
        self._locks = KeyedLocks[int]()
        """A game's lock is held from reading its session until the change is stored and cached."""
        self._active: dict[int, Session] = {}
        self._paused: LRUCache[int, Session] = LRUCache(_PAUSED_GAMES_CACHED)
        self._bot_turns = KeyedTasks(self._play_bots)
        self._pending_moves = KeyedTasks(self._play_pending)
        self._fixture_watchers: list[Callable[[], Awaitable[None]]] = []
        self._watcher_calls = KeyedTasks[Callable[[], Awaitable[None]]](lambda watcher: watcher())
        self._being_erased: Counter[int] = Counter()
        self._shown: dict[int, int] = {}

    def register(self, game: AnyGame, listener: Listener) -> None:
        self.games[game.name] = game
        self._listeners[game.name] = listener

    def on_fixture_ended(self, watcher: Callable[[], Awaitable[None]]) -> None:
        """Run `watcher` in the background whenever a tournament game's result has been stored."""
        self._fixture_watchers.append(watcher)

    async def close(self) -> None:
        self._bot_turns.cancel()
        self._pending_moves.cancel()
        self._watcher_calls.cancel()
        await self.bots_done()
        with suppress(CannotSave):
            await self.save_shown()

    # A move, from start to end

    async def apply(self, game_id: int, action: Action) -> Session:
        """Run an action on a game, store the result and show it. Raises the action's `Refusal`."""
        async with self._locks[game_id]:
            for _ in range(_ATTEMPTS):
                old = await self._as_of_now(await self._load(game_id))
                with suppress(saving.Outdated):
                    if not timing.has_flagged(old, self._charged_to(old)):
                        return await self._commit(old, action(old))
                    await self._meet_deadline(old, old.now)
        raise Stale

    async def _commit(self, old: Session, new: Session) -> Session:
        if not new.unsaved:
            return old
        new = await automatic.with_light_reply(automatic.settle(new, self._rng), self._rng)
        with self._outages.watching_disk():
            lesson = await automatic.lesson(new) if new.ending is Ending.PLAYED else None
        arrivals = {*new.participants[len(old.participants) :], *new.people.values()} - {*old.seats}
        self._check_nobody_is_being_erased(arrivals)
        now = self._clock()
        deadline = None if new.ending else self._deadline_after(old, new)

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
            # A transaction runs on after its caller is cancelled, so the cached copy may be stale.
            self._uncache(old.id)
            raise
        self._cache(new)
        if lesson:
            lesson.saved()
        self._announce(new)
        if new.ending and new.is_tournament_game:
            for watcher in self._fixture_watchers:
                self._watcher_calls.request(watcher)
        return new

    def _announce(self, session: Session) -> None:
        if self._runs_here(session):
            self._wake_bots(session)
            self._listeners[session.game.name].changed(session)

    def _wake_bots(self, session: Session) -> None:
        if session.bots_to_act:
            self._bot_turns.request(session.id)
        elif pending := self._pending(session):
            turn = session.id, session.decisions[pending.seat]
            self._pending_moves.request(turn, delay=ahead.pause(session, self._rng))

    def _pending(self, session: Session) -> ahead.Pending | None:
        return ahead.pending(session, self._settings_of_person)

    async def _play_pending(self, turn: tuple[int, int]) -> None:
        """Make a forced or chosen move for a person, unless they have acted during its pause."""
        game_id, decision = turn

        def play(now: Session) -> Session:
            pending = self._pending(now)
            if pending is None or now.decisions[pending.seat] != decision:
                return now
            return now.record(EventKind.MOVE, *pending)

        with suppress(Refusal, CannotSave):  # The game's deadline tries it again.
            await self.apply(game_id, play)

    async def _play_bots(self, game_id: int) -> None:
        """Bots think without the game's lock, so that people can resign or pass meanwhile."""

        def if_unchanged(now: Session) -> Session:
            # A card that someone has picked meanwhile is no reason to think again.
            if (now.decisions, now.seats, now.away) != (seen.decisions, seen.seats, seen.away):
                raise Stale
            for event in played.unsaved:
                mover = None if event.participant is None else now.participants[event.participant]
                now = now.record(EventKind(event.kind), event.seat, mover, event.detail)
            return now

        try:
            if (seen := await self.get(game_id)).bots_to_act:
                with on_behalf_of(seen.host.user_id):
                    played = await automatic.play_run(seen, self._rng)
                await self.apply(game_id, if_unchanged)
        except Stale:
            self._bot_turns.request(game_id)
        except (Busy, CannotSave, NoSuchGame) as error:
            # The game's deadline wakes the bot again.
            log.warning("The bot's move in game %d is put off: %s", game_id, error)

    async def bots_done(self) -> None:
        await self._bot_turns.wait()

    # Opening and finding games

    async def check_room(self, draft: Session) -> None:
        """Raise the refusal that `open` would raise for want of room, without storing anything."""
        await self._store.read(saving.check_room, draft, self._limit(draft))

    async def open(self, draft: Session) -> Session:
        """Store a new game. It is not shown until it changes or `announce` is called."""
        draft = await automatic.with_light_reply(automatic.settle(draft, self._rng), self._rng)
        self._check_nobody_is_being_erased(draft.participants)
        deadline, limit = self._deadline_after(draft, draft), self._limit(draft)
        session = await self._store.write(saving.save_new, draft, deadline, self._clock(), limit)
        self._cache(session)
        return session

    def _limit(self, session: Session) -> int:
        return self._settings(session.place.server_id).games_per_channel

    async def announce(self, game_id: int) -> None:
        """Show a game as it stands, and start its bots if it is their turn."""
        self._announce(await self.get(game_id))

    async def get(self, game_id: int) -> Session:
        """Raises `NoSuchGame`."""
        if session := self._cached(game_id):
            return session
        async with self._locks[game_id]:
            return await self._load(game_id)

    async def in_channel(self, channel_id: int) -> list[Listing]:
        return await self._store.read(listings.in_channel, channel_id)

    async def of_person(self, user_id: int) -> list[Listing]:
        return await self._store.read(listings.of_person, user_id)

    async def in_server(self, server_id: int) -> list[Listing]:
        return await self._store.read(listings.in_server, server_id)

    async def lobbies(self, server_id: int) -> list[Listing]:
        return await self._store.read(listings.lobbies, server_id)

    async def being_played_by(self, user_id: int, game: AnyGame) -> list[Session]:
        """A person's games of one kind that are under way, in any server."""
        found = []
        for game_id in await self._store.read(games.seated_anywhere, user_id, game.name):
            with suppress(NoSuchGame):
                found.append(await self.get(game_id))
        return [session for session in found if session.started]

    # Boards

    async def move_board(self, game_id: int, channel_id: int, message_id: int | None) -> None:
        async with self._locks[game_id]:
            await self._store.write(games.move_board, game_id, channel_id, message_id)
            if session := self._cached(game_id):
                place = replace(session.place, channel_id=channel_id, message_id=message_id)
                self._cache(replace(session, place=place))

    def shown(self, session: Session) -> None:
        """Note that a board is up to date. A note lost in a crash costs only one redraw."""
        if not self._pending(session):  # Otherwise a restart must pick the game up.
            self._shown[session.id] = session.number

    async def save_shown(self) -> None:
        shown, self._shown = self._shown, {}
        if shown:
            await self._store.write(games.mark_shown, shown.items())

    # Deadlines

    async def meet_deadline(self, game_id: int, now: float) -> None:
        """If a game's deadline has passed, do what it calls for."""
        try:
            async with self._locks[game_id]:
                session = await self._load(game_id)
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
            return  # Someone moved while this waited for the lock.
        session, listener = replace(session, deadline=deadline), self._listeners[session.game.name]
        # A visiting game's clicks may come through any shard, so any shard's outage excuses it.
        cut_off = (
            deadline.kind is Due.LATE
            and session.place.visiting
            and (bool(self._outages.shards.lately) or not listener.can_tell(session))
        )
        if deadline.kind is Due.BOT or self._pending(session):
            self._wake_bots(session)
        elif deadline.kind is Due.PAUSE or cut_off:
            paused = timing.paused(session, self._clock(), idle=deadline.kind is Due.PAUSE)
            await self._set_deadline(session, paused)
        elif deadline.kind in (Due.TURN, Due.NUDGE):
            session = await self._set_deadline(session, timing.next_stage(deadline, self._clock()))
            if deadline.kind is Due.TURN:
                listener.your_turn(session)
            else:
                listener.nudge(session, deadline.runs_out_at)
        else:
            await self._commit(session, timing.run_out(session))

    async def pause(self, game_id: int) -> None:
        """Stop a game's clock, because its players cannot see the board."""
        async with self._locks[game_id]:
            session = await self._load(game_id)
            if session.due in (*RUNNING, Due.PAUSE) or session.idle:
                session = await self._as_of_now(session)
                await self._set_deadline(session, timing.paused(session, self._clock()))

    async def unpause(self, game_id: int) -> None:
        """Restart a clock that `pause` stopped, because the players can see the board again."""
        async with self._locks[game_id]:
            session = await self._load(game_id)
            if session.due is Due.DROP and not session.idle:
                deadline = self._deadline_after(session, session)
                if deadline and deadline.kind in (*RUNNING, Due.PAUSE):
                    self._announce(await self._set_deadline(session, deadline))

    async def _set_deadline(self, session: Session, deadline: Deadline) -> Session:
        session = replace(session, deadline=deadline)
        if await self._store.write(deadlines.change_deadline, session.id, deadline):
            self._cache(session)
        return session

    def _deadline_after(self, old: Session, new: Session) -> Deadline | None:
        return timing.deadline_after(old, new, self._clock(), self._charged_to(old))

    async def _as_of_now(self, session: Session) -> Session:
        """Set the session's `now`. Reread a total clock, which a sweep may have added time to."""
        deadline = session.deadline
        if session.clock.total and session.due in RUNNING:
            owed_since = self._owed_since(session)
            deadline = await self._store.read(deadlines.deadline_of, session.id)
            if self._owed_since(session) != owed_since:
                return await self._as_of_now(session)  # A sweep ran during the read.
        return session.but(now=self._clock(), deadline=deadline)

    def _charged_to(self, session: Session) -> float:
        """The moment up to which the player's time counts: now, or the start of an outage."""
        since = self._owed_since(session)
        return self._clock() if since is None else since

    def _owed_since(self, session: Session) -> float | None:
        return self._outages.owed_since(session.place.server_id, session.id)

    # Removing channels and people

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
                await held.enter_async_context(self._locks[game_id])
                self._uncache(game_id)
            return await self._store.write(saving.erase, user_id, withdrawn_from)

    def _check_nobody_is_being_erased(self, participants: Iterable[Participant]) -> None:
        if any(one.user_id in self._being_erased for one in participants):
            raise Refusal(
                say("That player's data is being erased just now. Try again in a moment.")
            )

    # Restarts and other processes

    async def resume(self, shard: Shard) -> None:
        """After a restart, redraw the boards that fell behind, and start the bots' moves."""
        behind = await self._store.read(games.unshown, shard)
        waiting = await self._store.read(deadlines.to_pick_up, shard)
        for game_id in dict.fromkeys([*behind, *waiting]):
            await self._pick_up(game_id)

    async def reload(self, game_id: int) -> None:
        """Reread and show a game that was changed in the database behind the cache's back."""
        async with self._locks[game_id]:
            self._uncache(game_id)
        await self._pick_up(game_id)

    async def _pick_up(self, game_id: int) -> None:
        with suppress(NoSuchGame):
            session = await self.get(game_id)
            if not self._may_be_shown_elsewhere(session):  # Failing to show it would pause it.
                self._announce(session)

    def _runs_here(self, session: Session) -> bool:
        """Whether this process shows the game. A visiting game is shown by whichever is clicked."""
        return session.place.visiting or self._claim.holds(session.place.server_id)

    def _others_must_hear(self, session: Session) -> bool:
        """Whether another process may have to show this change."""
        if session.place.visiting and not session.awaited:
            return self._claim.shared  # With nobody awaited, `can_tell` is true in every process.
        return self._may_be_shown_elsewhere(session) or not self._runs_here(session)

    def _may_be_shown_elsewhere(self, session: Session) -> bool:
        """Whether it is a visiting game whose latest clicks may have gone to another process."""
        if not (session.place.visiting and self._claim.shared):
            return False
        return not self._listeners[session.game.name].can_tell(session)

    # The cache of sessions

    async def _load(self, game_id: int) -> Session:
        """The caller holds the game's lock."""
        session = self._cached(game_id)
        if session is None:
            session = await saving.load(self._store, self.games, game_id, self._clock)
            self._cache(session)
        return session

    def _cached(self, game_id: int) -> Session | None:
        return self._active.get(game_id) or self._paused.get(game_id)

    def _cache(self, session: Session) -> None:
        """Ended games are not cached, nor are games that another process may change."""
        if (old := self._cached(session.id)) is None or _as_listed(old) != _as_listed(session):
            self.on_listing_changed(session.place.server_id)
        self._uncache(session.id)
        # Discord may send a visiting game's clicks to any process.
        shared = session.place.visiting and self._claim.shared
        if session.deadline and self._claim.holds(session.place.server_id) and not shared:
            (self._paused if session.due is Due.DROP else self._active)[session.id] = session

    def _uncache(self, game_id: int) -> None:
        self._active.pop(game_id, None)
        self._paused.pop(game_id, None)

    def unload_all(self) -> None:
        self._active.clear()
        self._paused.clear()


def _as_listed(session: Session) -> object:
    stage = session.number if session.in_lobby else session.ending
    return session.place, session.seats, stage, session.due is Due.DROP
