"""Storing a session's changes in the database, and loading a session from it."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from bot.refusals import NoSuchGame, Refusal, Stale
from bot.sessions import ratings, timing, tournament_games
from bot.sessions.game import AnyGame, Lesson
from bot.sessions.session import Session, write_remark
from bot.words.text import plural, say
from storage.db import Db
from storage.errors import Duplicate
from storage.store import Store
from storage.tables import deadlines, fixtures, games, people, privacy, records, servers
from storage.tables.deadlines import Deadline, Due
from storage.tables.games import StoredGame
from storage.tables.records import Result

log = logging.getLogger(__name__)

GAME_CHANGED = "game"
"""The topic on which one process tells another that a game changed, with its server and id."""


class Outdated(Exception):
    """Another process has changed the game since this copy of it was read."""


def check_room(db: Db, draft: Session, limit: int) -> None:
    """Refuse a new game if its channel is full, or one of its people has such a game there."""
    if draft.is_tournament_game:
        return
    home_id = draft.place.home_id
    for user_id in () if draft.is_request else _user_ids(draft):
        if games.seated_in(db, user_id, home_id, draft.game.name) is not None:
            raise already_playing(draft.game)
    if not draft.clock.slow and deadlines.count_towards_limit(db, home_id) >= limit:
        raise Refusal(
            plural(
                "This channel is at its limit of {count} game at once. Wait for a game to end, "
                "join one from `/game list`, or play in another channel.",
                "This channel is at its limit of {count} games at once. Wait for a game to end, "
                "join one from `/game list`, or play in another channel.",
                limit,
            )
        )


def already_playing(game: AnyGame) -> Refusal:
    return Refusal(
        say(
            "You are in a game of {game} in this channel already. `/game show` brings it back, "
            "and `/game resign` ends it.",
            game=game.title,
        )
    )


def save_new(db: Db, new: Session, deadline: Deadline | None, now: float, limit: int) -> Session:
    db.lock(f"channel {new.place.home_id}")
    check_room(db, new, limit)
    _check_still_known(db, new)
    game = new.game
    game_id = games.open_game(
        db, game.name, game.rules_version, new.options, new.place, new.origin, new.clock, now
    )
    if new.fixture_id and not fixtures.claim(db, new.fixture_id, game_id):
        raise Stale
    if new.place.visiting:
        servers.visited(db, new.place.server_id, now)
    nothing = Session.empty(game, new.options, new.place)
    return save(db, nothing, replace(new, id=game_id, opened_at=now), deadline)


def _check_still_known(db: Db, new: Session) -> None:
    """Refuse a rematch that invites someone who was erased after the old game was read."""
    if (new.invited or new.guests) and (old_id := new.options.get("rematch_of")):
        people.lock(db, *_everyone_named(new))
        old_players = games.participants(db, int(old_id))
        known = {player.user_id for player in old_players}
        if any(one and one.user_id not in known for one in (new.invited, *new.guests)):
            raise Stale


def save(db: Db, old: Session, new: Session, deadline: Deadline | None) -> Session:
    """Store the new events. A `deadline` of None keeps the present one. Raises `Outdated`."""
    joined = new.participants[len(old.participants) :]
    if joined or new.ending or new.seats != old.seats:
        # This change writes people's ids and names, which another process may just have erased.
        people.lock(db, *_everyone_named(new))
        if games.participants(db, new.id) != old.participants:
            raise Outdated
    try:
        if joined:
            games.add_participants(db, new.id, joined)
        games.log_events(db, new.id, new.unsaved)
    except Duplicate as error:
        raise Outdated from error
    if new.seats != old.seats:
        games.unseat_people(db, new.id, _user_ids(old) - _user_ids(new))
        try:
            arrivals = _user_ids(new) - _user_ids(old)
            besides_others = new.is_tournament_game or new.is_request
            games.seat_people(db, new.id, arrivals, besides_others=besides_others)
        except games.AlreadySeated:
            raise already_playing(new.game) from None
    if deadline:
        deadlines.set_deadline(db, new.id, new.place.server_id, deadline, new.awaited)
    elif not new.ending:
        deadlines.set_awaited(db, new.id, new.awaited)
    return new.but(unsaved=(), deadline=deadline or new.deadline)


def _user_ids(session: Session) -> set[int]:
    return {one.user_id for one in session.people.values() if one.user_id is not None}


def _everyone_named(session: Session) -> list[int]:
    return [one.user_id for one in session.participants if one.user_id is not None]


def tell_owner(db: Db, server_id: int, game_id: int) -> None:
    db.announce(GAME_CHANGED, f"{server_id} {game_id}")


def erase(db: Db, user_id: int, withdrawn_from: Collection[int]) -> bool:
    """Erase a person. False, with nothing done, if they have entered another game meanwhile."""
    if not set(games.live_with(db, user_id)) <= set(withdrawn_from):
        return False
    for game_id in withdrawn_from:
        if (server_id := games.server_of(db, game_id)) is not None:
            tell_owner(db, server_id, game_id)
    db.announce(people.CHANGED, str(user_id))
    privacy.forget_person(db, user_id)
    return True


def save_ended(db: Db, old: Session, new: Session, lesson: Lesson | None, now: float) -> Session:
    new = save(db, old, new, None)
    remark = lesson.save(db) if lesson else None
    games.end_game(db, new.id, now, write_remark(remark) if remark else None)
    if new.fixture_id:
        fixtures.file_report(db, new.fixture_id, tournament_games.report(new))
        new = tournament_games.with_deals(db, new)
    results = ratings.count_results(db, new, now)
    return replace(new, deadline=None, ended_at=now, remark=remark, results=results)


async def load(
    store: Store, kinds: Mapping[str, AnyGame], game_id: int, clock: Callable[[], float]
) -> Session:
    """Read a game and replay its log. Raises `NoSuchGame`, also if the log does not replay."""
    try:
        stored, deadline, results = await store.read(fetch, game_id)
        session = Session.replay(kinds[stored.kind], stored) if stored else None
    except (ValueError, LookupError, AssertionError, TypeError, AttributeError) as error:
        # The fault may be in the code and not the log, so the game is kept and tried again later.
        if await store.write(games.set_aside, game_id):
            log.error("Game %d cannot be replayed, and is set aside", game_id, exc_info=error)
        raise NoSuchGame from error
    if session is None or (deadline is None and not session.ending):
        raise NoSuchGame
    session = replace(session, deadline=deadline, results=results)
    if session.is_tournament_game:
        session = await store.read(tournament_games.with_deals, session)
    if session.due is Due.ASIDE:
        session = await store.write(_reinstate, session, clock())
        log.info("Game %d can be replayed again, and goes on", game_id)
    return session


def fetch(db: Db, game_id: int) -> tuple[StoredGame | None, Deadline | None, tuple[Result, ...]]:
    deadline = deadlines.deadline_of(db, game_id)
    return games.load(db, game_id), deadline, records.results_of(db, game_id)


def _reinstate(db: Db, session: Session, now: float) -> Session:
    """Bring back a game that was set aside."""
    deadline = timing.after_reinstating(session, now)
    games.reseat_people(db, session.id, _user_ids(session))
    deadlines.set_deadline(db, session.id, session.place.server_id, deadline, session.awaited)
    return replace(session, deadline=deadline)
