"""Simulated people, who play by rules of thumb that owe nothing to the network or its features."""

from collections.abc import Callable
from random import Random

from engines.hearts.cards import HEARTS, PASS_SIZE, PENALTY_CARDS, in_order, rank_of, suit_of
from engines.hearts.cards import QUEEN_OF_SPADES as QUEEN
from engines.hearts.scoring import ADD, cards_taken
from engines.hearts.view import Phase, View

SLIPS = 0.1
"""One card in ten is chosen at random."""

Liking = Callable[[View, str], object]
"""How much a person would like to pass or play a card. The greatest is chosen."""


def person(liking: Liking, slips: float = SLIPS):
    def player(view: View, rng: Random) -> str:
        if view.phase is Phase.CHOOSING:
            return ADD
        cards = sorted(view.legal, key=lambda card: liking(view, card))
        chosen = [
            cards.pop(rng.randrange(len(cards)) if rng.random() < slips else -1)
            for _ in range(1 if view.trick else PASS_SIZE)
        ]
        return " ".join(in_order(chosen))

    return player


def timid(view, card):
    """Gets rid of high spades and hearts, leads low, and never takes a trick by choice."""
    rank = rank_of(card)
    if _sheds(view, card):
        return card in (QUEEN, "KS", "AS"), card in HEARTS, rank
    if not view.trick.cards:
        return card != QUEEN, -rank
    return (1, card == QUEEN, rank) if _ducks(view, card) else (0, card != QUEEN, -rank)


def voider(view, card):
    """Keeps Q♠, empties short suits, wins early tricks with high cards, and stops a moon."""
    rank, length = rank_of(card), sum(suit_of(held) == suit_of(card) for held in view.hand)
    early = len(view.tricks) < 4
    if not view.trick:
        return suit_of(card) != "S", -length, rank
    if _sheds(view, card):
        return card == QUEEN, -length, rank
    if not view.trick.cards:
        return card not in (QUEEN, "KS", "AS"), -length, rank if early else -rank
    points = PENALTY_CARDS.intersection(view.trick.cards)
    takers = _takers(view)
    blocks = points and list(takers) == [view.trick.winner] and takers[view.trick.winner] >= 3
    if blocks or (early and not points and suit_of(card) in "CD"):
        return card != QUEEN, rank
    return timid(view, card)


def shooter(view, card):
    """Goes for the moon with any good hand, until another seat has points. Otherwise hunts Q♠."""
    rank = rank_of(card)
    held = [*view.hand, *(played for seat, played in view.plays() if seat == view.seat)]
    if sum(rank_of(one) >= rank_of("JC") for one in held) >= 6 and set(_takers(view)) <= {
        view.seat
    }:
        return (
            (card not in PENALTY_CARDS, -rank) if _sheds(view, card) else (card not in HEARTS, rank)
        )
    if _sheds(view, card):
        return card == QUEEN, rank
    if not view.trick.cards:
        return suit_of(card) == "S" and rank < rank_of(QUEEN) and QUEEN not in view.hand, -rank
    if len(view.trick.cards) == view.rules.players - 1 and PENALTY_CARDS.isdisjoint(
        view.trick.cards
    ):
        return card not in PENALTY_CARDS, rank
    return timid(view, card)


def _sheds(view, card):
    """Whether the card would be passed or discarded."""
    return not view.trick or (view.trick.cards and suit_of(card) != view.trick.suit)


def _ducks(view, card):
    return rank_of(card) < rank_of(view.trick.best)


def _takers(view):
    piles = (len(won & PENALTY_CARDS) for won in cards_taken(view.rules, view.tricks))
    return {seat: pile for seat, pile in enumerate(piles) if pile}


POPULATIONS = {
    "timid": [person(timid)],
    "voiders": [person(voider)],
    "shooters": [person(shooter)],
    "mixed": [person(timid), person(voider), person(shooter)],
}
"""Each seat of each hand is drawn from its population's list."""

JUNK = {
    "random": person(timid, slips=1),
    "contrary": person(lambda view, card: rank_of(card) * (1 if view.trick else -1), slips=0),
}
"""What a vandal might play. `contrary` passes its lowest cards and plays its highest."""
