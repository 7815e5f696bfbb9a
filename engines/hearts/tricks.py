"""Tricks, and which cards may be played to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engines.game import IllegalMove
from engines.hearts.cards import (
    ALL_CARDS,
    HEARTS,
    ORDER,
    PENALTY_CARDS,
    SUIT_CARDS,
    TEN_OF_CLUBS,
    Card,
    Cards,
    suit_of,
)
from engines.hearts.options import Rules


class BrokenRule(Enum):
    """Why a move is illegal. `cogs/hearts/words.py` has the sentences."""

    NOT_YOUR_TURN = auto()
    BAD_DEAL = auto()
    PASS_THREE = auto()
    PLAY_ONE = auto()
    CHOOSE_MOON = auto()
    NOT_A_CARD = auto()
    NOT_HELD = auto()  # card
    OPENING_LEAD = auto()  # card
    FOLLOW_SUIT = auto()  # card: the one that was led
    NO_HEART_YET = auto()
    UNBROKEN = auto()
    FIRST_TRICK_POINTS = auto()
    FIRST_TRICK_TEN = auto()


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: Cards = ()
    """In the order played."""
    players: int = 4

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.players

    @property
    def turn(self) -> int:
        return (self.leader + len(self.cards)) % self.players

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
        return (self.leader + self.cards.index(self.best)) % self.players

    def plays(self) -> Iterator[tuple[int, Card]]:
        """Each seat that has played, with its card."""
        return ((seat % self.players, card) for seat, card in enumerate(self.cards, self.leader))

    def with_card(self, card: Card) -> "Trick":
        return Trick(self.leader, (*self.cards, card), self.players)


def add_card(
    tricks: tuple[Trick, ...], trick: Trick, card: Card
) -> tuple[tuple[Trick, ...], Trick]:
    """The completed tricks and the open one, after `card` falls."""
    trick = trick.with_card(card)
    if trick.is_complete:
        return (*tricks, trick), Trick(trick.winner, (), trick.players)
    return tricks, trick


def hearts_broken(rules: Rules, tricks: Sequence[Trick]) -> bool:
    breakers = PENALTY_CARDS if rules.queen_breaks_hearts else HEARTS
    return any(not breakers.isdisjoint(trick.cards) for trick in tricks)


def legal_cards(rules: Rules, hand: Cards, tricks: Sequence[Trick], trick: Trick) -> Cards:
    for allowed, _ in restrictions(rules, tricks, trick):
        hand = tuple(card for card in hand if card in allowed) or hand
    return hand


def check_play(
    rules: Rules, hand: Cards, tricks: Sequence[Trick], trick: Trick, card: Card
) -> None:
    """Raises `IllegalMove` unless `card` may be played from `hand`."""
    if card not in hand:
        raise IllegalMove(BrokenRule.NOT_HELD, card=card)
    for allowed, rule in restrictions(rules, tricks, trick):
        hand = tuple(held for held in hand if held in allowed) or hand
        if card not in hand:
            raise fault_of(rule, rules, trick)


def restrictions(
    rules: Rules, tricks: Sequence[Trick], trick: Trick
) -> Iterator[tuple[frozenset[Card], BrokenRule]]:
    """The cards that each rule in force allows, in order of precedence.

    Callers apply the rules in turn, and skip any that would leave the player with no card.
    """
    if not trick.cards:
        if not tricks:
            yield frozenset({rules.opening_card}), BrokenRule.OPENING_LEAD
        elif not hearts_broken(rules, tricks):
            rule = BrokenRule.UNBROKEN if rules.queen_breaks_hearts else BrokenRule.NO_HEART_YET
            yield ALL_CARDS - HEARTS, rule
        return
    yield SUIT_CARDS[trick.suit], BrokenRule.FOLLOW_SUIT
    if not tricks and not rules.first_trick_points:
        yield ALL_CARDS - PENALTY_CARDS, BrokenRule.FIRST_TRICK_POINTS
    if not tricks and rules.is_complex:
        yield ALL_CARDS - {TEN_OF_CLUBS}, BrokenRule.FIRST_TRICK_TEN


def fault_of(rule: BrokenRule, rules: Rules, trick: Trick) -> IllegalMove:
    """The fault for breaking one of the `restrictions`."""
    return IllegalMove(rule, card=trick.cards[0] if trick.cards else rules.opening_card)
