"""Samples the hidden hands from the deals that fit what is known for certain, with no rejection.

`count_deals` counts the ways to finish a deal, by dynamic programming. `deal_unseen` then deals the
cards, lowest first, to each seat in proportion to those counts. A *state* is how many cards each
other seat still lacks, as a mixed-radix number: giving a seat a card subtracts that seat's stride.
"""

from typing import Any, NamedTuple

import numpy as np

from engines.hearts.fast.intrinsics import count, inner, lowest
from engines.hearts.fast.position import Position, seat_after
from engines.jit import jit


class Unseen(NamedTuple):
    """The cards that `seat` cannot see. Arrays are indexed by other seat, from its left."""

    seat: int
    cards: int
    affinity: Any
    """By other seat and card: the relative weight of dealing it there, or 0 if it cannot be."""
    sizes: Any
    strides: Any


@jit()
def count_deals(unseen: Unseen) -> Any:
    """For each state, the weight of all the ways to deal the cards that are still to come."""
    total, cards = count(unseen.cards), unseen.cards
    order = np.empty(total, np.int64)
    for place in range(total):
        order[place] = lowest(cards)
        cards &= cards - 1
    ways = np.zeros(unseen.strides[-1] * (unseen.sizes[-1] + 1))
    ways[0] = 1
    lacking = np.zeros_like(unseen.sizes)
    for state in range(1, len(ways)):
        _count_up(lacking, unseen.sizes)
        card = order[total - lacking.sum()]
        for other in range(len(lacking)):
            if lacking[other]:
                ways[state] += unseen.affinity[other, card] * ways[state - unseen.strides[other]]
    return ways


@inner
def _count_up(digits: Any, highest: Any) -> None:
    place = 0
    while digits[place] == highest[place]:
        digits[place] = 0
        place += 1
    digits[place] += 1


@inner
def deal_unseen(unseen: Unseen, ways: Any, position: Position) -> None:
    """Complete the other seats' hands, which so far hold only the cards that they have played."""
    cards, state = unseen.cards, len(ways) - 1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        roll, taker = np.random.random() * ways[state], 0
        for other in range(len(unseen.sizes)):
            held = position.hands[seat_after(position, unseen.seat, 1 + other)]
            if count(held) < position.hand_size:
                weight = unseen.affinity[other, card] * ways[state - unseen.strides[other]]
                taker = other if weight > 0 and roll >= 0 else taker
                roll -= weight
        state -= unseen.strides[taker]
        position.hands[seat_after(position, unseen.seat, 1 + taker)] |= 1 << card
