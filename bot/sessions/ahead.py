"""Moves that are made for a person: one that they chose ahead, or their only legal one.

Both are played after the same kind of pause, and look like any other move to everyone else.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from bot.refusals import Refusal, Stale
from bot.sessions import actions
from bot.sessions.session import Session
from bot.words.text import say
from storage.tables.games import EventKind, Participant
from storage.tables.people import PersonSettings

PAUSE_SECONDS = 2.0
"""Long enough for a panel to be redrawn, and for its reader to see what has happened."""
LONGEST_PAUSE_SECONDS = 4.5


class Pending(NamedTuple):
    seat: int
    mover: Participant | None
    """None for a forced move, which is no sign that the person is there."""
    move: str


def _seat_at_turn(session: Session, user_id: int, turn: int) -> int:
    """`turn` is the `turns_taken` that they saw, so that a second tap is never a second move."""
    seat = actions.require_seat(session, user_id)
    if session.ending or session.in_lobby or turn != session.turns_taken(seat):
        raise Stale
    return seat


def pick(session: Session, user_id: int, turn: int, picks: Sequence[str]) -> Session:
    """Set what a person has picked but not yet played. Only their own seat can see it."""
    seat = _seat_at_turn(session, user_id, turn)
    session = actions.come_back(session, user_id)
    return session.record(EventKind.PICK, seat, session.player(seat), " ".join(picks))


def choose(session: Session, user_id: int, turn: int, move: str) -> Session:
    """Play a move, or choose it ahead if it is not this person's turn, or take that back."""
    seat = _seat_at_turn(session, user_id, turn)
    if session.picks.get(seat) == (move,):
        return pick(session, user_id, turn, ())
    if seat in session.decisions:
        return actions.move(session, user_id, session.decisions[seat], move)
    if move not in session.game.choices_ahead(session.position.view(seat)):
        raise Refusal(say("That cannot be chosen ahead. Pick a move from the list."))
    return pick(session, user_id, turn, (move,))


def pending(session: Session, settings_of: Callable[[int], PersonSettings]) -> Pending | None:
    """The move that is about to be made for an awaited person, if there is one."""
    if not session.game.moves_for_people or len(session.decisions) != 1:
        return None
    for seat in session.awaited:
        person, legal = session.player(seat), session.position.legal_moves(seat)
        picks = session.picks.get(seat, ())
        if len(picks) == 1 and picks[0] in legal:
            return Pending(seat, person, picks[0])
        if len(legal) == 1 and person.user_id and settings_of(person.user_id).forced_moves:
            return Pending(seat, None, legal[0])
    return None


def pause(session: Session, rng: Random) -> float:
    """The seconds before a move is played for someone. In company they vary, as a person's do."""
    return PAUSE_SECONDS if session.solo else rng.uniform(PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
