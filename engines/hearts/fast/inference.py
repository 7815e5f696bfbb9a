"""How likely the passes and plays that were seen would be, had the cards been dealt a given way.

Each other seat is assumed to play the whole hand in one unknown style. `fits[seat, style]` starts
as the prior, and is multiplied by the chance of each choice that the seat made (Bayes' rule). So a
rival who seems to be shooting the moon goes on shooting in the playouts, and the search blocks it.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from engines.hearts.fast.deals import Unseen
from engines.hearts.fast.intrinsics import count, inner
from engines.hearts.fast.policy import ByCard
from engines.hearts.fast.position import (
    CAREFUL,
    HUNGRY,
    PASS_SIZE,
    PENALTIES,
    STYLES,
    Position,
    legal,
    play,
    random_card,
    seat_after,
)
from engines.hearts.fast.rivals import RivalModel, predict, share_and_favourite, total

PASS_POWER: Final = 0.75
"""The power for a pass's likelihood, which rests on a guess at what the giver received."""

UNLIKELY: Final = 0.1
"""To save time, a style with a lower chance than this is followed in only some deals."""


class Evidence(NamedTuple):
    """All that a seat has seen of a hand."""

    start: Any
    """An array of one position, before any card is played, holding only the cards seen."""
    plays: Any
    """The numbers of the cards played so far, in order."""
    unseen: Unseen
    ways: Any
    """The table from `count_deals`."""
    keeping: ByCard


@inner
def weigh_deal(
    model: RivalModel, evidence: Evidence, deal: Position, fits: Any, spare: Any, chances: ByCard
) -> None:
    """Update `fits` for all the evidence. `spare` is an array of one position, to work in."""
    seat = evidence.unseen.seat
    if deal.gave[seat]:
        spare[0] = deal
        _weigh_pass(model, spare[0], seat, evidence.keeping, fits, chances)
    spare[0] = deal
    position = spare[0]
    for card in evidence.plays:
        if position.turn != seat and total(fits[position.turn]):
            _weigh_play(model, position, card, fits, chances)
        play(position, card)


@inner
def _weigh_play(
    model: RivalModel, position: Position, card: int, fits: Any, chances: ByCard
) -> None:
    """Multiply `fits` by the chance, in each style, that the seat to play chooses `card`."""
    seat, cards = position.turn, legal(position)
    if count(cards) == 1:
        return
    if PENALTIES & ~(position.unplayed | position.table | position.taken[seat]):
        # With the moon out of reach a hungry seat plays like a careful one.
        fits[seat, CAREFUL] += fits[seat, HUNGRY]
        fits[seat, HUNGRY] = 0
    _thin_out(fits[seat])
    for style in range(STYLES):
        if fits[seat, style]:
            position.styles[seat] = style
            predict(model, position, cards, chances)
            fits[seat, style] *= chances[card]


@inner
def _thin_out(fits: Any) -> None:
    """Drop each unlikely style at random, or else raise its weight so that the mean is the same."""
    least = UNLIKELY * total(fits)
    for style in range(STYLES):
        if 0 < fits[style] < least:
            fits[style] = least * (np.random.random() * least < fits[style])


@inner
def _weigh_pass(
    model: RivalModel, position: Position, seat: int, keeping: ByCard, fits: Any, chances: ByCard
) -> None:
    """Update `fits` for the pass that `seat` got. `position`, at the first lead, is overwritten."""
    giver = seat_after(position, seat, -position.pass_offset)
    passed, hand = position.gave[giver], position.hands[giver]
    received = position.gave[seat_after(position, giver, -position.pass_offset)]
    while count(received) < PASS_SIZE:
        card = random_card(hand & ~received)
        if np.random.random() > keeping[card]:
            received |= 1 << card
    position.passing, position.turn = True, giver
    _thin_out(fits[giver])
    for style in range(STYLES):
        if fits[giver, style]:
            position.styles[giver] = style
            position.hands[giver], position.gave[giver] = hand & ~received | passed, 0
            fits[giver, style] *= _chance_of_pass(model, position, passed, chances) ** PASS_POWER


@inner
def _chance_of_pass(model: RivalModel, position: Position, passed: int, chances: ByCard) -> float:
    """The chance of passing these three cards, approximated along their likeliest order."""
    seat, chance = position.turn, 1.0
    while passed:
        predict(model, position, position.hands[seat], chances)
        share, card = share_and_favourite(passed, chances)
        chance *= share
        passed &= ~(1 << card)
        position.hands[seat] &= ~(1 << card)
        position.gave[seat] |= 1 << card
    return chance
