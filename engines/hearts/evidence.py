"""A seat's view of the hand in play, in the form that the compiled search takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.hearts.encoding import NUMBERS, empty_table, mask_of
from engines.hearts.fast.costs import Aims
from engines.hearts.fast.deals import Unseen, count_deals
from engines.hearts.fast.inference import Evidence
from engines.hearts.fast.position import CARD_SLOTS
from engines.hearts.knowledge import deduce
from engines.hearts.view import Phase, View

DEFEAT = 40.0
"""The cost, in points, of letting the game end while another seat leads."""

_CARD_NUMBERS = np.arange(CARD_SLOTS)


def gather_evidence(view: View, keeping: Any, *, infer: bool) -> Evidence:
    """With `infer`, deals lean towards the cards that the seat we passed to would have kept."""
    rules, seat, known = view.rules, view.seat, deduce(view)
    assert seat is not None
    others = rules.others(seat)
    possible = np.array([[mask_of(known.possible[other])] for other in others])
    affinity = (possible >> _CARD_NUMBERS & 1).astype(float)
    if infer and view.gave:
        receiver = rules.receiver(seat, view.direction)
        affinity[others.index(receiver)] *= keeping[receiver]
    sizes = np.array([known.sizes[other] for other in others])
    strides = np.cumprod([1, *(sizes[:-1] + 1)])
    unseen = Unseen(seat, mask_of(known.unseen), affinity, sizes, strides)
    plays = np.array([NUMBERS[card] for _, card in view.plays()], np.int64)
    # The pass that we got depends on what our giver was passed in turn.
    upstream = rules.giver(rules.giver(seat, view.direction), view.direction)
    return Evidence(opening_position(view), plays, unseen, count_deals(unseen), keeping[upstream])


def opening_position(view: View) -> NDArray[Any]:
    """The position before the first card was played, with only the cards that the seat has seen."""
    assert view.seat is not None
    table = empty_table(view.rules, view.direction)
    position = table[0]
    position["totals"][: view.rules.players] = view.totals
    position["turn"] = view.seat
    hands = [0 for _ in view.rules.seats]
    hands[view.seat] = mask_of(view.hand)
    for seat, card in view.plays():
        hands[seat] |= 1 << NUMBERS[card]
    position["hands"][: len(hands)] = hands
    if view.phase is not Phase.PASSING:
        first_trick = view.tricks[0] if view.tricks else view.trick
        assert first_trick is not None
        position["passing"], position["turn"] = False, first_trick.leader
        position["gave"][view.seat] = mask_of(view.gave)
        position["gave"][view.rules.giver(view.seat, view.direction)] = mask_of(view.got)
    return table


def aims_of(view: View, *, for_match: bool, aggression: float) -> Aims:
    rules = view.rules
    hands_left = max(rules.hands - view.hand_number, 0) if rules.hands else -1
    # A Complex game goes on when a total lies exactly on the circle.
    limit = rules.radius + 1e-6 if rules.is_complex else float(rules.target)
    return Aims(for_match, float(aggression), hands_left, limit, DEFEAT)
