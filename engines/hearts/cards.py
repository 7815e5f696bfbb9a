"""A card is its rank and suit in two letters: `QS`, `TC`, `2H`."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

PASS_SIZE: Final = 3

RANKS: Final = "23456789TJQKA"
SUITS: Final = "CDSH"
"""In the order that a hand is held, which keeps the two red suits apart."""

SUIT_SIGNS: Final = dict(zip(SUITS, "♣♦♠♥", strict=True))

DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
ORDER: Final = {card: place for place, card in enumerate(DECK)}
ALL_CARDS: Final = frozenset(DECK)
SUIT_CARDS: Final = {suit: frozenset(rank + suit for rank in RANKS) for suit in SUITS}

TEN_OF_CLUBS: Final = "TC"
JACK_OF_DIAMONDS: Final = "JD"
QUEEN_OF_SPADES: Final = "QS"
HEARTS: Final = SUIT_CARDS["H"]
PENALTY_CARDS: Final = HEARTS | {QUEEN_OF_SPADES}


def suit_of(card: Card) -> str:
    return card[1]


def rank_of(card: Card) -> int:
    """0 for a two, up to 12 for an ace."""
    return ORDER[card] % len(RANKS)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def without(cards: Cards, *gone: Card) -> Cards:
    return tuple(card for card in cards if card not in gone)


def taken_from(hands: tuple[Cards, ...], seat: int, *gone: Card) -> tuple[Cards, ...]:
    """The hands, once one seat has parted with some cards."""
    return (*hands[:seat], without(hands[seat], *gone), *hands[seat + 1 :])


def format_card(card: Card) -> str:
    """`Q♠`, `10♣`."""
    return card[0].replace("T", "10") + SUIT_SIGNS[suit_of(card)]


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(format_card, cards))
