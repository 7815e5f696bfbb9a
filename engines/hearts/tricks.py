"""Tricks, and which cards may be played to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engines.hearts.cards import (
    ALL_CARDS,
    HEARTS,
    ORDER,
    PENALTY_CARDS,
    SEATS,
    SUIT_CARDS,
    SUIT_NAMES,
    TEN_OF_CLUBS,
    TWO_OF_CLUBS,
    Card,
    Cards,
    format_card,
    suit_of,
)
from engines.hearts.options import Rules

_TWICE_ROUND = (*SEATS, *SEATS)


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: Cards = ()
    """In the order played."""

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == len(SEATS)

    @property
    def turn(self) -> int:
        return (self.leader + len(self.cards)) % len(SEATS)

    @property
    def suit(self) -> str:
        return suit_of(self.cards[0])

    @property
    def best(self) -> Card:
        """The highest card of the suit led."""
        suit = self.suit
        return max((card for card in self.cards if suit_of(card) == suit), key=ORDER.__getitem__)

    @property
    def winner(self) -> int:
        """Who took the trick, or is taking it so far."""
        return (self.leader + self.cards.index(self.best)) % len(SEATS)

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat that has played, with its card."""
        return zip(_TWICE_ROUND[self.leader :], self.cards, strict=False)


def add_card(
    tricks: tuple[Trick, ...], trick: Trick, card: Card
) -> tuple[tuple[Trick, ...], Trick]:
    """The completed tricks and the open one, after `card` falls."""
    trick = Trick(trick.leader, (*trick.cards, card))
    return ((*tricks, trick), Trick(trick.winner)) if trick.is_complete else (tricks, trick)


def hearts_broken(rules: Rules, tricks: Sequence[Trick]) -> bool:
    breakers = PENALTY_CARDS if rules.queen_breaks_hearts else HEARTS
    return any(not breakers.isdisjoint(trick.cards) for trick in tricks)


def legal_cards(rules: Rules, hand: Cards, tricks: Sequence[Trick], trick: Trick) -> Cards:
    for allowed, _ in restrictions(rules, tricks, trick):
        hand = tuple(card for card in hand if card in allowed) or hand
    return hand


def refusal(
    rules: Rules, hand: Cards, tricks: Sequence[Trick], trick: Trick, card: Card
) -> str | None:
    """Why `card` may not be played from `hand`, or None if it may."""
    if card not in hand:
        return f"You do not hold {format_card(card)}."
    for allowed, reason in restrictions(rules, tricks, trick):
        hand = tuple(held for held in hand if held in allowed) or hand
        if card not in hand:
            return reason
    return None


def restrictions(
    rules: Rules, tricks: Sequence[Trick], trick: Trick
) -> Iterator[tuple[frozenset[Card], str]]:
    """The cards that each rule in force allows, and its wording.

    The weightiest comes first, and a rule that would leave a player no card gives way.
    """
    if not trick.cards:
        if not tricks:
            yield frozenset({TWO_OF_CLUBS}), "2♣ leads the first trick."
        elif not hearts_broken(rules, tricks):
            breaker = "a heart or Q♠" if rules.queen_breaks_hearts else "a heart"
            yield ALL_CARDS - HEARTS, f"Hearts cannot be led until {breaker} has fallen."
        return
    yield SUIT_CARDS[trick.suit], f"You must follow {SUIT_NAMES[trick.suit]}."
    if not tricks and not rules.first_trick_points:
        yield ALL_CARDS - PENALTY_CARDS, "No hearts or Q♠ on the first trick."
    if not tricks and rules.is_complex:
        yield ALL_CARDS - {TEN_OF_CLUBS}, "10♣ cannot be played to the first trick."
