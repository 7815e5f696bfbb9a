"""The actions with which a host chooses who sits at a table: close it, invite and remove."""

from collections.abc import Iterable

from bot.refusals import Refusal, Stale
from bot.sessions.actions import Person, require_host
from bot.sessions.session import Session
from bot.words.text import plural, say
from storage.tables.games import EventKind

MOST_GUESTS = 20

_HOST_ONLY = say("Only the host can choose who sits here. Ask them to.")


def require_doorkeeper(session: Session, user_id: int) -> None:
    require_host(session, user_id, _HOST_ONLY)


def set_door(session: Session, user_id: int, *, closed: bool) -> Session:
    """Close or open the table. A closed one seats only guests and those who sat there before."""
    require_doorkeeper(session, user_id)
    if closed == session.closed:
        return session
    return session.record(EventKind.CLOSE if closed else EventKind.OPEN)


def invite(session: Session, user_id: int, guests: Iterable[Person]) -> Session:
    require_doorkeeper(session, user_id)
    for guest in guests:
        session, who = session.with_participant(guest.name, user_id=guest.user_id)
        if who not in session.guests and who not in session.seats:
            session = session.record(EventKind.GUEST, who=who)
    if len(session.guests) > MOST_GUESTS:
        raise Refusal(
            plural(
                "A table can have {count} guest at most.",
                "A table can have {count} guests at most.",
                MOST_GUESTS,
            )
        )
    return session


def remove(session: Session, user_id: int, participant: int) -> Session:
    """Take someone out of the lobby. They may come back only if they are invited."""
    require_doorkeeper(session, user_id)
    for seat, person in session.people.items():
        if person.number == participant and person != session.host:
            return session.record(EventKind.LEAVE, seat, person).record(EventKind.BAR, who=person)
    raise Stale
