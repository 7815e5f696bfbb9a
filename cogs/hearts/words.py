"""Seats and tricks in a message's text."""

from bot.sessions.session import Session
from cogs.common.notices import name_of
from engines.hearts.cards import SEAT_MARKS, format_card
from engines.hearts.tricks import Trick


def seat_name(session: Session, seat: int) -> str:
    """With the mark that stands for the seat in pictures."""
    return f"`{SEAT_MARKS[seat]}` {name_of(session, seat)}"


def trick_words(trick: Trick) -> str:
    played = ", ".join(f"{SEAT_MARKS[seat]} {format_card(one)}" for seat, one in trick.plays())
    return f"{played}, taken by {SEAT_MARKS[trick.winner]}" if trick.is_complete else played
