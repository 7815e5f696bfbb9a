"""What people can do to a session. Each action returns the next session or raises a `Refusal`.

They change nothing themselves, so a cog can try one to refuse a click before acknowledging it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass

from bot.refusals import Refusal, Stale
from bot.sessions.session import Ending, Session
from engines.game import DEALER, IllegalMove, Options
from storage.games import Did

Action = Callable[[Session], Session]


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


def invite(session: Session, guest: Person) -> Session:
    session, invited = session.with_participant(guest.name, user_id=guest.user_id)
    return session.record(Did.INVITE, who=invited)


def join(session: Session, person: Person, seat: int | None = None) -> Session:
    """Sit down in a lobby. A game for two starts as soon as both have."""
    if session.ending or session.seat_of(person.user_id) is not None:
        raise Stale
    if not session.in_lobby:
        if session.game.drop_in:
            return take_seat(session, person)
        raise Refusal(f"Someone else got there first. {_start_your_own(session)}")
    if session.invited and session.invited.user_id != person.user_id:
        raise Refusal(f"This invitation is for someone else. {_start_your_own(session)}")
    if None not in session.seats:
        raise Refusal(f"This table is full. {_start_your_own(session)}")
    session = _sit(session, person, session.seats.index(None) if seat is None else seat)
    if None in session.seats or session.game.drop_in:
        return session
    return session.record(Did.START)


def decline(session: Session, user_id: int) -> Session:
    """Turn an invitation down, or withdraw it."""
    if not session.in_lobby:
        raise Stale
    if session.invited and session.invited.user_id == user_id:
        return end(session, Ending.DECLINED)
    return leave(session, user_id)


def change_options(session: Session, user_id: int, options: Options) -> Session:
    require_host(session, user_id, "change the rules")
    return session.record(Did.OPTIONS, detail=json.dumps(dict(options)))


def start(session: Session, user_id: int) -> Session:
    """Start, with computers in the empty seats."""
    require_host(session, user_id, "start the game")
    for seat, player in enumerate(session.seats):
        if player is None:
            session = _seat_computer(session, seat)
    return session.record(Did.START)


def move(session: Session, user_id: int, decision: int, move: str) -> Session:
    seat = require_turn(session, user_id, decision)
    try:
        return come_back(session, user_id).record(Did.MOVE, seat, session.player(seat), move)
    except IllegalMove as error:
        raise Refusal(str(error)) from error


def take_hint(session: Session, user_id: int, decision: int) -> Session:
    seat = require_turn(session, user_id, decision)
    _require_solo(session)
    return session if session.helped else session.record(Did.HINT, seat, session.player(seat))


def undo_point(session: Session, seat: int) -> int | None:
    """How many moves stand once a seat's last is taken back. A deal is never taken back."""
    for index in reversed(range(len(session.moves))):
        mover, _ = session.moves[index]
        if mover in (seat, DEALER):
            return index if mover == seat else None
    return None


def undo(session: Session, user_id: int, decision: int) -> Session:
    seat = require_turn(session, user_id, decision)
    _require_solo(session)
    kept = undo_point(session, seat)
    if kept is None:
        raise Refusal("You have no move to take back yet. Make one first.")
    return session.record(Did.UNDO, seat, session.player(seat), str(kept))


def leave(session: Session, user_id: int) -> Session:
    """Get up from the table, which in a game for two is to resign."""
    if session.ending:
        raise Stale
    seat = require_seat(session, user_id)
    if session.in_lobby:
        session = session.record(Did.LEAVE, seat, session.player(seat))
        return session if session.people else end(session, Ending.CANCELLED)
    if not session.game.drop_in:
        return end(session, Ending.RESIGNED, loser=seat)
    session = _seat_computer(session.record(Did.LEAVE, seat, session.player(seat)), seat)
    return session if session.people else end(session, Ending.ABANDONED)


def take_seat(session: Session, person: Person, seat: int | None = None) -> Session:
    """Take over from a bot during play. Whoever has left may return to their own seat only."""
    if session.ending or session.in_lobby:
        raise Stale
    if session.seat_of(person.user_id) is not None:
        raise Refusal("You have a seat at this table already.")
    free = [index for index in range(session.game.seats) if index not in session.people]
    own = next((old for one, old in session.left.items() if one.user_id == person.user_id), None)
    if own is not None and own not in free:
        raise Refusal(
            "Someone has taken your seat, and you have seen its cards, so you cannot have "
            f"another. {_start_your_own(session)}"
        )
    if own is not None and seat not in (None, own):
        raise Refusal("You have seen your old seat's cards, so choose that seat to return.")
    if not free or (seat is not None and seat not in free):
        raise Refusal(f"That seat is taken. {_start_your_own(session)}")
    return _sit(session, person, next(one for one in (own, seat, *free) if one is not None))


def come_back(session: Session, user_id: int) -> Session:
    """Take one's seat back from the bot that is holding it, if one is."""
    seat = require_seat(session, user_id)
    if seat not in session.away or session.ending:
        return session
    return session.record(Did.BACK, seat, session.player(seat))


def withdraw(session: Session, user_id: int) -> Session:
    """Get a person out of a game, whatever their part in it."""
    if session.in_lobby and session.invited and session.invited.user_id == user_id:
        return end(session, Ending.DECLINED)
    return session if session.seat_of(user_id) is None else leave(session, user_id)


def end(session: Session, ending: Ending, loser: int | None = None) -> Session:
    if session.ending:
        raise Stale
    return session.record(Did.END, loser, detail=ending)


def require_seat(session: Session, user_id: int) -> int:
    seat = session.seat_of(user_id)
    if seat is None:
        raise Refusal(f"You are not playing in this game. {_start_your_own(session)}")
    return seat


def require_turn(session: Session, user_id: int, decision: int) -> int:
    seat = require_seat(session, user_id)
    if session.decisions.get(seat) == decision:
        return seat
    # Two players share one board, so either may tap the other's buttons.
    if session.game.seats == 2 and decision in session.decisions.values():
        raise Refusal("It is not your turn yet. Wait for your opponent to move.")
    raise Stale


def require_host(session: Session, user_id: int, deed: str) -> None:
    if not session.in_lobby:
        raise Stale
    if session.host.user_id != user_id:
        raise Refusal(f"Only the host can {deed}. Ask them to.")


def _require_solo(session: Session) -> None:
    if not session.solo:
        raise Refusal("Hint and Undo are for games with no other people in them.")


def _sit(session: Session, person: Person, seat: int) -> Session:
    session, who = session.with_participant(person.name, user_id=person.user_id)
    return session.record(Did.SIT, seat, who)


def _seat_computer(session: Session, seat: int) -> Session:
    name = session.game.computer_name(session.level, seat)
    session, computer = session.with_participant(name, level=session.level)
    return session.record(Did.SIT, seat, computer)


def _start_your_own(session: Session) -> str:
    return f"Start your own with `/{session.game.name} play`."
