"""Cards, seats and tricks in a message's text."""

from collections.abc import Iterable

from bot.sessions.session import Session
from cogs.common.notices import name_of
from engines.hearts.cards import SEAT_MARKS, Card, format_card
from engines.hearts.tricks import Trick

_AS_TEXT = "\ufe0e"
"""Asks that a suit be drawn as a letter and not as an emoji, which is black on a dark ground."""


def card(one: Card) -> str:
    return format_card(one) + _AS_TEXT


def cards(several: Iterable[Card]) -> str:
    return " ".join(map(card, several))


def seat_name(session: Session, seat: int) -> str:
    """With the mark that stands for the seat in pictures."""
    return f"`{SEAT_MARKS[seat]}` {name_of(session, seat)}"


def trick_words(trick: Trick) -> str:
    played = ", ".join(f"{SEAT_MARKS[seat]} {card(one)}" for seat, one in trick.plays())
    return f"{played}, taken by {SEAT_MARKS[trick.winner]}" if trick.is_complete else played
