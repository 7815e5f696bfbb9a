"""Drawing the hidden hands, exactly, from all the deals that fit what is known for certain."""

from typing import Any, Final, NamedTuple

import numpy as np

from engines.hearts.fast.machine import count, inner, lowest
from engines.hearts.fast.position import HAND_SIZE, Position, seat_after
from engines.jit import jit

LEFT, ACROSS, RIGHT = range(3)
OTHERS: Final = 3


class Unseen(NamedTuple):
    """The cards in the other three hands."""

    seat: int
    cards: int
    affinity: Any
    """By other seat and card: how readily it goes there, and 0 if it cannot."""
    left_size: int
    across_size: int


@jit()
def count_deals(unseen: Unseen) -> Any:
    """`ways[n, a, b]`: the weight of all deals of the last n cards, a to the left and b across."""
    total = count(unseen.cards)
    # Index −1 lands on a spare row of zeros, so a full hand needs no special case.
    ways = np.zeros((total + 1, HAND_SIZE + 2, HAND_SIZE + 2))
    ways[0, 0, 0] = 1
    cards = unseen.cards
    order = np.empty(total, np.int64)
    for place in range(total):
        order[place] = lowest(cards)
        cards &= cards - 1
    for remaining in range(1, total + 1):
        card = order[total - remaining]
        for left in range(unseen.left_size + 1):
            for across in range(unseen.across_size + 1):
                to_left, to_across, to_right = _options(unseen, ways, card, remaining, left, across)
                ways[remaining, left, across] = to_left + to_across + to_right
    return ways


@inner
def _options(
    unseen: Unseen, ways: Any, card: int, remaining: int, left: int, across: int
) -> tuple[float, float, float]:
    """The weight of the deals in which this card goes to each of the other seats."""
    return (
        unseen.affinity[LEFT, card] * ways[remaining - 1, left - 1, across],
        unseen.affinity[ACROSS, card] * ways[remaining - 1, left, across - 1],
        unseen.affinity[RIGHT, card] * ways[remaining - 1, left, across],
    )


@inner
def deal_unseen(unseen: Unseen, ways: Any, position: Position) -> None:
    """Add the unseen cards to the other seats' hands. No draw is ever rejected."""
    cards, left, across = unseen.cards, unseen.left_size, unseen.across_size
    while cards:
        card, remaining = lowest(cards), count(cards)
        cards &= cards - 1
        to_left, to_across, to_right = _options(unseen, ways, card, remaining, left, across)
        luck = np.random.random() * (to_left + to_across + to_right)
        other = (luck >= to_left) + (luck >= to_left + to_across)
        left -= other == LEFT
        across -= other == ACROSS
        position.hands[seat_after(unseen.seat, 1 + other)] |= 1 << card
