"""Why a move is advised, as a fact that a player can check against the table."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Final

from engines.hearts.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    TEN_OF_CLUBS,
    Card,
    rank_of,
    suit_of,
)
from engines.hearts.knowledge import deduce, is_sure_exit
from engines.hearts.moons import sure_stops
from engines.hearts.prospects import Prospect
from engines.hearts.scoring import scoring_cards
from engines.hearts.tricks import Trick
from engines.hearts.view import View

ATTEMPT_CHANCE: Final = 0.3
"""A move is called a moon attempt if its chance of shooting is at least this."""

BLOCK_MARGIN: Final = 0.15
"""A move is called a block if it makes a rival's moon this much less likely than another does."""

TOP_SPADES: Final = frozenset({"KS", "AS"})


class Reason(Enum):
    ONLY_CARD = auto()
    SHOOT_MOON = auto()
    STOP_MOON = auto()
    TOWARDS_ZERO = auto()
    """It takes scoring cards that bring a Complex total nearer to zero."""

    PASS_QUEEN = auto()
    SHED_TOP_SPADE = auto()
    """It parts with A♠ or K♠ while Q♠ is in another hand."""
    EMPTY_SUIT = auto()
    SHED_HIGH = auto()

    SURE_EXIT = auto()
    DRAW_QUEEN = auto()
    LEAD_LOW = auto()

    DROP_QUEEN = auto()
    DROP_HEART = auto()
    DUCK = auto()
    TAKE_JACK = auto()
    TAKE_CLEAN = auto()
    CANNOT_DUCK = auto()

    BEST_ON_AVERAGE = auto()
    """No rule of thumb fits."""


def reason_for(view: View, move: str, ranking: Mapping[str, Prospect]) -> Reason:
    """`ranking` is empty for a player that does not search."""
    if len(view.legal) == 1:
        return Reason.ONLY_CARD
    if prospect := ranking.get(move):
        if prospect.own_moon >= ATTEMPT_CHANCE:
            return Reason.SHOOT_MOON
        if max(one.rival_moon for one in ranking.values()) - prospect.rival_moon >= BLOCK_MARGIN:
            return Reason.STOP_MOON
    if move in sure_stops(view):
        return Reason.STOP_MOON
    if view.trick is None:
        return _for_shedding(view, move.split())
    if not view.trick.cards:
        return _for_lead(view, move)
    if view.trick.with_card(move).best == move:
        return _for_winning(view, view.trick.with_card(move), prospect)
    if move == QUEEN_OF_SPADES:
        return Reason.DROP_QUEEN
    if suit_of(move) == view.trick.suit:
        return Reason.DUCK
    return Reason.DROP_HEART if move in HEARTS else _for_shedding(view, [move])


def _for_shedding(view: View, cards: list[Card]) -> Reason:
    """For a pass or a discard."""
    if QUEEN_OF_SPADES in cards:
        return Reason.PASS_QUEEN
    if TOP_SPADES.intersection(cards) and QUEEN_OF_SPADES in deduce(view).unseen:
        return Reason.SHED_TOP_SPADE
    kept = {suit_of(card) for card in view.hand if card not in cards}
    if any(suit_of(card) not in kept for card in cards):
        return Reason.EMPTY_SUIT
    if sum(map(rank_of, cards)) >= rank_of(TEN_OF_CLUBS) * len(cards):
        return Reason.SHED_HIGH
    return Reason.BEST_ON_AVERAGE


def _for_lead(view: View, card: Card) -> Reason:
    unseen = deduce(view).unseen
    if is_sure_exit(card, unseen):
        return Reason.SURE_EXIT
    if suit_of(card) == "S" and card not in TOP_SPADES and QUEEN_OF_SPADES in unseen:
        return Reason.DRAW_QUEEN
    higher = [rank_of(one) > rank_of(card) for one in unseen if suit_of(one) == suit_of(card)]
    return Reason.LEAD_LOW if 2 * sum(higher) > len(higher) else Reason.BEST_ON_AVERAGE


def _for_winning(view: View, trick: Trick, prospect: Prospect | None) -> Reason:
    """For a card that is the best in the trick so far."""
    at_stake = scoring_cards(view.rules).intersection(trick.cards)
    if view.rules.is_complex and at_stake and prospect and prospect.points < 0:
        return Reason.TOWARDS_ZERO
    if at_stake == {JACK_OF_DIAMONDS} and not view.rules.is_complex:
        return Reason.TAKE_JACK
    if trick.is_complete and not at_stake:
        return Reason.TAKE_CLEAN
    assert view.trick is not None
    if all(rank_of(card) > rank_of(view.trick.best) for card in view.legal):
        return Reason.CANNOT_DUCK
    return Reason.BEST_ON_AVERAGE
