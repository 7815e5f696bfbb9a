"""What people can do to a session. Each action returns the next session or raises a `Refusal`.

They change nothing themselves: the service stores the session that they return.
"""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass

from bot.refusals import Refusal, Stale
from bot.sessions.session import Session
from bot.sessions.table import Ending, Table
from bot.words.text import Text, joined, plural, say
from engines.game import IllegalMove, Options
from storage.tables.games import EventKind

Action = Callable[[Session], Session]

QUIET_HOST_SECONDS = 2 * 60
SEAT_KEPT_SECONDS = 5 * 60
NO_HELP = say("A tournament game is played without help. Finish it first.")


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


class CountsAsHelp(Refusal):
    """Help would stop this game from raising the person's rating, and they have not agreed yet."""

    def __init__(self) -> None:
        super().__init__(
            say(
                "This game is rated. If you take help, it can still lower your rating, but can no "
                "longer raise it."
            )
        )


def invite(session: Session, guest: Person) -> Session:
    session, invited = session.with_participant(guest.name, user_id=guest.user_id)
    return session.record(EventKind.INVITE, who=invited)


def join(session: Session, person: Person, seat: int | None = None) -> Session:
    seated = session.seat_of(person.user_id) is not None
    if seated and session.in_lobby and session.seat_of(person.user_id) == session.called:
        return _start_once_both_are_here(session, person.user_id)
    if seated and session.in_lobby:
        raise Refusal(say("You have your seat already. That button is for the others."))
    if seated or session.ending:
        raise Stale
    for_two = session.game.seating.for_two
    if for_two and None not in session.seats:
        raise start_your_own(session, say("Someone else got there first."))
    if session.started:
        return take_seat(session, person)
    _require_welcome(session, person)
    if session.invited and session.invited.user_id != person.user_id:
        raise start_your_own(session, say("This invitation is for someone else."))
    if None not in session.seats:
        raise start_your_own(session, say("This table is full."))
    session = _sit(session, person, session.seats.index(None) if seat is None else seat)
    is_full = for_two and None not in session.seats
    return _start_once_both_are_here(session, person.user_id) if is_full else session


def _start_once_both_are_here(session: Session, user_id: int) -> Session:
    """Start a game for two, or call the other player if they have waited long enough to leave."""
    is_first_call = session.called is None
    waited = session.now - (session.opened_at if is_first_call else session.called_at)
    # Nobody is expected to be at a slow game, so only a request's host is asked, and only once.
    must_be_here = not session.clock.slow or (session.is_request and is_first_call)
    if must_be_here and waited > QUIET_HOST_SECONDS:
        other = 1 - require_seat(session, user_id)
        return session.record(EventKind.CALL, other, detail=f"{session.now:.0f}")
    return session.record(EventKind.START)


def decline(session: Session, user_id: int) -> Session:
    """Turn an invitation down, or withdraw it."""
    if not session.in_lobby:
        raise Stale
    if session.invited and session.invited.user_id == user_id:
        return end(session, Ending.DECLINED)
    return leave(session, user_id)


def change_options(session: Session, user_id: int, options: Options) -> Session:
    require_host(session, user_id, say("Only the host can change the rules. Ask them to."))
    count = session.game.seats(options)
    if len(session.people) > count:
        raise Refusal(
            plural(
                "More than {count} person is seated. Someone must leave first.",
                "More than {count} people are seated. Someone must leave first.",
                count,
            )
        )
    for seat, person in session.people.items():
        if seat >= count:  # The new rules have no such seat, so they move to a free one.
            session = session.record(EventKind.LEAVE, seat, person)
            session = session.record(EventKind.SIT, session.seats.index(None), person)
    return session.record(EventKind.OPTIONS, detail=json.dumps(dict(options)))


def start(session: Session, user_id: int) -> Session:
    """Start the game. Only the host may, until the lobby has been idle for two minutes."""
    if not session.in_lobby:
        raise Stale
    require_seat(session, user_id)
    quiet_at = session.deadline.running_since + QUIET_HOST_SECONDS if session.deadline else math.inf
    if session.host.user_id != user_id and session.now < quiet_at:
        raise Refusal(
            # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
            say(
                "Only the host can start the game for now. If nothing happens, you can {when}.",
                when=f"<t:{quiet_at:.0f}:R>",
            )
        )
    return fill_and_start(session)


def fill_and_start(lobby: Session) -> Session:
    """Start, with bots in the empty seats."""
    for seat, player in enumerate(lobby.seats):
        if player is None:
            lobby = seat_bot(lobby, seat)
    return lobby.record(EventKind.START)


def move(session: Session, user_id: int, decision: int, move: str) -> Session:
    seat = require_turn(session, user_id, decision)
    try:
        return come_back(session, user_id).record(EventKind.MOVE, seat, session.player(seat), move)
    except IllegalMove as error:
        raise Refusal(session.game.explain(error)) from error


def accept_help(session: Session, user_id: int) -> Session:
    """Give up whatever rating this game might gain, in return for help with it."""
    if session.ending or session.in_lobby:
        raise Stale
    seat = require_seat(session, user_id)
    if session.is_tournament_game:
        raise Refusal(NO_HELP)
    if session.help_is_free(seat):
        return session
    return session.record(EventKind.HELP, seat, session.player(seat))


def require_help(session: Session, user_id: int, decision: int) -> int:
    """Refuse a hint or an undo unless this person may have one. Returns their seat."""
    seat = require_turn(session, user_id, decision)
    if session.is_tournament_game:
        raise Refusal(NO_HELP)
    if not session.solo:
        raise Refusal(say("Hint and Undo are for games with no other people in them."))
    if not session.help_is_free(seat):
        raise CountsAsHelp
    return seat


def undo(session: Session, user_id: int, decision: int) -> Session:
    kept = session.undo_point(require_turn(session, user_id, decision))
    if kept is None:
        raise Refusal(say("You have no move to take back yet. Make one first."))
    seat = require_help(session, user_id, decision)
    return session.record(EventKind.UNDO, seat, session.player(seat), str(kept))


def leave(session: Session, user_id: int) -> Session:
    """Get up from the table, which in a game for two is to resign."""
    if session.ending:
        raise Stale
    seat = require_seat(session, user_id)
    if not session.in_lobby:
        return leave_seat(session, seat)
    session = session.record(EventKind.LEAVE, seat, session.player(seat))
    goes_on = session.people and (session.is_request or not session.game.seating.for_two)
    return session if goes_on else end(session, Ending.CANCELLED)


def leave_seat(session: Session, seat: int) -> Session:
    """Take a seat's person out of a game that has started."""
    if session.game.seating.for_two:
        return end(session, Ending.RESIGNED, loser=seat)
    session = give_seat_to_bot(session, seat)
    return session if session.people else end(session, Ending.ABANDONED)


def give_seat_to_bot(session: Session, seat: int) -> Session:
    session = session.record(EventKind.LEAVE, seat, session.player(seat), f"{session.now:.0f}")
    return seat_bot(session, seat)


def take_seat(session: Session, person: Person, seat: int | None = None) -> Session:
    """Take over from a bot during play. Whoever has left may return to their own seat only."""
    if session.ending or session.in_lobby:
        raise Stale
    if session.seat_of(person.user_id) is not None:
        raise Refusal(say("You have a seat at this table already."))
    if session.is_tournament_game:
        raise start_your_own(session, say("Nobody can take over a seat in a tournament game."))
    _require_welcome(session, person)
    free = [index for index in range(len(session.seats)) if index not in session.people]
    own = next((old for one, old in session.left.items() if one.user_id == person.user_id), None)
    if own is not None and own not in free:
        reason = say(
            "Someone has taken your seat, and you have seen its cards, so you cannot have another."
        )
        raise start_your_own(session, reason)
    if own is not None and seat not in (None, own):
        raise Refusal(say("You have seen your old seat's cards, so choose that seat to return."))
    if not free or (seat is not None and seat not in free):
        raise start_your_own(session, say("That seat is taken."))
    if own is not None:
        return _sit(session, person, own)
    safe = _safe_for_a_stranger(session, free if seat is None else [seat])
    wanted = min(safe, key=lambda one: _kept_until(session, one))
    if (until := _kept_until(session, wanted)) > session.now:
        raise Refusal(
            # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
            say(
                "That seat is being kept for the person who has just left it. It is free {when}.",
                when=f"<t:{until:.0f}:R>",
            )
        )
    return _sit(session, person, wanted)


def _safe_for_a_stranger(session: Session, seats: list[int]) -> list[int]:
    """The seats that a newcomer may take without seeing two hands of one deal.

    Someone who left during this deal and was then erased would look like a newcomer.
    """
    seen = {seat for one, seat in session.left_this_deal if one.user_id is None}
    if safe := [seat for seat in seats if seen <= {seat}]:
        return safe
    raise Refusal(say("That seat cannot be taken during this hand. Try again after the next deal."))


def _kept_until(table: Table, seat: int) -> float:
    return table.left_at[seat] + SEAT_KEPT_SECONDS if seat in table.left.values() else 0


def _require_welcome(table: Table, person: Person) -> None:
    known = next((one for one in table.participants if one.user_id == person.user_id), None)
    if known in table.barred:
        raise start_your_own(table, say("The host has taken you off this table."))
    if table.closed and known is None:
        raise start_your_own(table, say("This table is by invitation only."))


def come_back(session: Session, user_id: int) -> Session:
    """Take one's seat back from the bot that is holding it, if one is."""
    seat = require_seat(session, user_id)
    if seat not in session.away or session.ending:
        return session
    return session.record(EventKind.BACK, seat, session.player(seat))


def withdraw(session: Session, user_id: int) -> Session:
    """Take a person out of a game, whether they are seated or only invited."""
    if session.in_lobby and session.invited and session.invited.user_id == user_id:
        return end(session, Ending.DECLINED)
    return session if session.seat_of(user_id) is None else leave(session, user_id)


def end(session: Session, ending: Ending, loser: int | None = None) -> Session:
    if session.ending:
        raise Stale
    return session.record(EventKind.END, loser, detail=ending)


def seat_bot(session: Session, seat: int) -> Session:
    name = session.game.bot_name(session.level, seat)
    session, bot = session.with_participant(name, level=session.level)
    return session.record(EventKind.SIT, seat, bot)


def require_seat(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise start_your_own(table, say("You are not playing in this game."))
    return seat


def require_turn(table: Table, user_id: int, decision: int) -> int:
    seat = require_seat(table, user_id)
    if table.decisions.get(seat) == decision:
        return seat
    if table.game.seating.for_two and decision in table.decisions.values():
        raise Refusal(say("It is not your turn yet. Wait for your opponent to move."))
    raise Stale


def start_your_own(table: Table, reason: Text) -> Refusal:
    advice = say("Start your own with `{command}`.", command=table.game.command)
    return Refusal(joined(" ", [reason, advice]))


def require_host(table: Table, user_id: int, otherwise: Text) -> None:
    if not table.in_lobby:
        raise Stale
    if table.host.user_id != user_id:
        raise Refusal(otherwise)


def _sit(session: Session, person: Person, seat: int) -> Session:
    session, who = session.with_participant(person.name, user_id=person.user_id)
    return session.record(EventKind.SIT, seat, who)
