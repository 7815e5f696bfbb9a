"""The `classic` player: the card with the lowest expected points from this trick alone."""

from math import prod
from typing import Final, TypeAlias

import numpy as np

from engines.hearts.cards import ORDER, PASS_SIZE, Card, Cards, rank_of, suit_of
from engines.hearts.knowledge import deduce
from engines.hearts.scoring import POINTS
from engines.hearts.tricks import Trick
from engines.hearts.view import View

Holdings: TypeAlias = dict[int, dict[Card, float]]
"""For each other seat, the chance that it holds each card that it might hold."""

_BALANCING_ROUNDS: Final = 6


def pass_cards(view: View) -> Cards:
    assert view.seat is not None
    seat, holdings = view.seat, chances(view)
    return tuple(sorted(view.hand, key=lambda card: _danger(card, seat, holdings))[-PASS_SIZE:])


def play_card(view: View) -> Card:
    assert view.trick is not None
    seat, holdings = view.trick.turn, chances(view)
    costs = {card: expected_points(card, view.trick, holdings) for card in view.legal}
    least = min(costs.values())
    cheapest = [card for card, cost in costs.items() if cost == least]
    return max(cheapest, key=lambda card: _danger(card, seat, holdings))


def chances(view: View) -> Holdings:
    """Estimate who holds what, from voids, hand sizes and the cards that we passed."""
    known = deduce(view)
    others = [seat for seat in view.rules.seats if seat != view.seat]
    may_hold = [[card in known.possible[seat] for card in known.unseen] for seat in others]
    shares, sizes = np.array(may_hold, float), np.array([[known.sizes[seat]] for seat in others])
    # Iterative proportional fitting: scale until each hand is full and each card is held once.
    for _ in range(_BALANCING_ROUNDS):
        held = shares.sum(axis=1, keepdims=True)
        shares *= sizes / np.where(held, held, 1)
        shares /= shares.sum(axis=0)
    rows = (dict(zip(known.unseen, row, strict=True)) for row in shares.tolist())
    return dict(zip(others, rows, strict=True))


def expected_points(card: Card, trick: Trick, holdings: Holdings) -> float:
    """The chance that `card` takes the trick, times the points that the trick will hold."""
    after = trick.with_card(card)
    if after.best != card:
        return 0.0
    chance_of_winning, points = 1.0, float(sum(POINTS.get(fallen, 0) for fallen in after.cards))
    for place in range(len(after.cards), trick.players):
        ducks, adds = _reply(card, holdings[(trick.leader + place) % trick.players])
        chance_of_winning *= ducks
        points += adds
    return chance_of_winning * points


def _reply(best: Card, held: dict[Card, float]) -> tuple[float, float]:
    """The chance that a later player can stay under `best`, and the points that it will add."""
    suit, height = suit_of(best), ORDER[best]
    following = [card for card in held if suit_of(card) == suit]
    none_lower = prod(1 - held[card] for card in following if ORDER[card] < height)
    void = prod(1 - held[card] for card in following)
    adds, nothing_worse = 0.0, 1.0
    for card, points in POINTS.items():
        chance = held.get(card, 0.0)
        if suit_of(card) != suit:
            chance *= void
        elif ORDER[card] > height:
            continue
        adds += nothing_worse * chance * points
        nothing_worse *= 1 - chance
    return 1 - none_lower + void, adds


def _danger(card: Card, seat: int, holdings: Holdings) -> tuple[float, int]:
    """How costly it would be to lead the card."""
    return expected_points(card, Trick(seat, (), len(holdings) + 1), holdings), rank_of(card)
