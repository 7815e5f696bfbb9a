"""A seat's view of the hand in play, in the form that the compiled search takes."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.hearts.cards import SEATS
from engines.hearts.encoding import NUMBERS, empty_table, mask_of, trained_network
from engines.hearts.fast.costs import Aims
from engines.hearts.fast.deals import OTHERS, Unseen, count_deals
from engines.hearts.fast.inference import keeping_rates
from engines.hearts.fast.position import CARD_SLOTS
from engines.hearts.fast.survey import Evidence
from engines.hearts.knowledge import deduce
from engines.hearts.options import PASS_OFFSETS, Direction, Rules, Variant
from engines.hearts.view import Phase, View

_CARD_NUMBERS = np.arange(CARD_SLOTS)


def gather(view: View, *, infer: bool) -> Evidence:
    """With `infer`, deals lean towards the cards that the seat we passed to would have kept."""
    seat, known = view.seat, deduce(view)
    assert seat is not None
    others = [(seat + 1 + other) % len(SEATS) for other in range(OTHERS)]
    possible = np.array([[mask_of(known.possible[other])] for other in others])
    affinity = (possible >> _CARD_NUMBERS & 1).astype(float)
    keeping = np.ones(CARD_SLOTS)
    if infer and view.gave:
        keeping = _keeping(view.rules.variant, view.direction)
        affinity[PASS_OFFSETS[view.direction] - 1] *= keeping
    left, across, _ = (known.sizes[other] for other in others)
    unseen = Unseen(seat, mask_of(known.unseen), affinity, left, across)
    plays = np.array([NUMBERS[card] for _, card in view.plays()], np.int64)
    return Evidence(opening_position(view), plays, unseen, count_deals(unseen), keeping)


def opening_position(view: View) -> NDArray[Any]:
    """The table as it was before any card fell, holding only the cards that the seat has seen."""
    assert view.seat is not None
    table = empty_table(view.rules, view.direction)
    position = table[0]
    position["totals"] = view.totals
    position["turn"] = view.seat
    hands = [0 for _ in SEATS]
    hands[view.seat] = mask_of(view.hand)
    for seat, card in view.plays():
        hands[seat] |= 1 << NUMBERS[card]
    position["hands"] = hands
    if view.phase is not Phase.PASSING:
        first_trick = view.tricks[0] if view.tricks else view.trick
        assert first_trick is not None
        position["passing"], position["turn"] = False, first_trick.leader
        position["gave"][view.seat] = mask_of(view.gave)
        position["gave"][view.seat - PASS_OFFSETS[view.direction]] = mask_of(view.got)
    return table


def aims_of(view: View, *, for_match: bool, aggression: float) -> Aims:
    rules = view.rules
    hands_left = max(rules.hands - view.hand_number, 0) if rules.hands else -1
    # A Complex game goes on when a total lies exactly on the circle.
    limit = rules.radius + 1e-6 if rules.is_complex else float(rules.target)
    return Aims(for_match, float(aggression), hands_left, limit)


@cache
def _keeping(variant: Variant, direction: Direction) -> Any:
    tables = empty_table(Rules(variant), direction).repeat(2)
    return keeping_rates(trained_network(variant), tables)
