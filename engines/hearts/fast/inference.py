"""Weights a sampled deal by the likelihood of the passes and plays that were seen (Bayes' rule).

Each other seat is assumed to play the whole hand in one unknown style. `fits[seat, style]` starts
as the prior, and is multiplied by the chance of each choice that the seat made. A deal's weight
sums over the styles, and each seat's style for the playout is drawn from its posterior. So a rival
who seems to be shooting the moon goes on shooting in the playouts, and the search blocks it.
"""

import math
from typing import Any, Final

import numpy as np

from engines.hearts.fast.intrinsics import count, inner, lowest
from engines.hearts.fast.policy import (
    ByCard,
    Network,
    by_card,
    favourite_card,
    plain_card,
    weigh_cards,
)
from engines.hearts.fast.position import (
    CAREFUL,
    HUNGRY,
    PASS_SIZE,
    PENALTIES,
    PLAIN,
    STYLES,
    Position,
    legal,
    play,
    random_card,
    seat_after,
)
from engines.jit import jit

STYLE_PRIOR: Final = (0.55, 0.15, 0.3)
"""The prior chances that a rival is careful, hungry or plain."""

TEMPERATURE: Final = 2.5
"""Flattens the network's softmax, as real opponents are less predictable than the network."""

NOISE: Final = 0.1
"""The chance that a card is chosen at random, so that no legal play can rule out a deal."""

PLAIN_NOISE: Final = 0.35
"""The same for the plain style, whose rule of thumb names only one card."""

LIKELIHOOD_POWER: Final = 0.6
"""The power to which a deal's likelihood is raised. The styles model real players only roughly, and
the full likelihood gives worse odds and a smaller effective sample."""

PASS_POWER: Final = 0.75
"""A further power for a pass's likelihood, which rests on a guess at what the giver received."""

PASS_TRIALS: Final = 3000


@jit()
def keeping_rates(network: Network, tables: Any) -> ByCard:
    """How often a careful player keeps each card when passing. `tables` is two empty positions."""
    np.random.seed(0)
    scratch, dealt, kept = by_card(), by_card(), by_card()
    for _ in range(PASS_TRIALS):
        tables[1] = tables[0]
        position = tables[1]
        for _ in range(position.hand_size):
            position.hands[0] |= 1 << random_card(position.unplayed & ~position.hands[0])
        hand = position.hands[0]
        for _ in range(PASS_SIZE):
            play(position, favourite_card(network, position, scratch))
        for card in range(len(dealt)):
            dealt[card] += hand >> card & 1
            kept[card] += position.hands[0] >> card & 1
    at_random = 1 - PASS_SIZE / tables[0].hand_size
    for card in range(len(dealt)):
        # Blend in the rate for random passes, since not everyone passes as the network does.
        kept[card] = 0.75 * kept[card] / max(dealt[card], 1) + 0.25 * at_random
    return kept


@inner
def reset_styles(fits: Any) -> None:
    """Set `fits` to the prior."""
    for seat in range(len(fits)):
        for style in range(STYLES):
            fits[seat, style] = STYLE_PRIOR[style]


@inner
def weigh_play(network: Network, position: Position, card: int, fits: Any, chances: ByCard) -> None:
    """Multiply `fits` by the chance, in each style, that the seat to play chooses `card`."""
    seat, cards = position.turn, legal(position)
    choices = count(cards)
    if choices == 1:
        return
    others_clean = not PENALTIES & ~(position.unplayed | position.table | position.taken[seat])
    for style in (CAREFUL, HUNGRY):
        # With the moon out of reach a hungry seat plays like a careful one.
        if style == CAREFUL or others_clean:
            position.styles[seat] = style
            weigh_cards(network, position, cards, TEMPERATURE, chances)
        fits[seat, style] *= (1 - NOISE) * chances[card] + NOISE / choices
    agrees = plain_card(position, cards) == card
    fits[seat, PLAIN] *= (1 - PLAIN_NOISE) * agrees + PLAIN_NOISE / choices


@inner
def weigh_pass(
    network: Network, position: Position, seat: int, keeping: ByCard, fits: Any, chances: ByCard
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
    for style in range(STYLES):
        position.styles[giver] = style
        position.hands[giver], position.gave[giver] = hand & ~received | passed, 0
        fits[giver, style] *= _chance_of_pass(network, position, passed, chances) ** PASS_POWER


@inner
def _chance_of_pass(network: Network, position: Position, passed: int, chances: ByCard) -> float:
    """The chance of passing these three cards, approximated along their likeliest order."""
    seat, chance = position.turn, 1.0
    while passed:
        hand = position.hands[seat]
        if position.styles[seat] == PLAIN:
            pick = 1 << plain_card(position, hand) & passed
            within, noise = 1.0 * count(pick), PLAIN_NOISE
            pick = pick or passed & -passed
        else:
            weigh_cards(network, position, hand, TEMPERATURE, chances)
            within, pick = _share_and_favourite(passed, chances)
            noise = NOISE
        chance *= (1 - noise) * within + noise * count(passed) / count(hand)
        passed &= ~pick
        position.hands[seat] &= ~pick
        position.gave[seat] |= pick
    return chance


@inner
def _share_and_favourite(cards: int, chances: ByCard) -> tuple[float, int]:
    share, favourite, most = 0.0, 0, -math.inf
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        share += chances[card]
        if chances[card] > most:
            favourite, most = 1 << card, chances[card]
    return share, favourite


@inner
def draw_styles(position: Position, fits: Any) -> float:
    """Draw a style for each seat, and return the weight of the deal."""
    weight = 1.0
    for seat in range(position.seats):
        careful, hungry = fits[seat, CAREFUL], fits[seat, HUNGRY]
        total = careful + hungry + fits[seat, PLAIN]
        roll = np.random.random() * total
        position.styles[seat] = (roll >= careful) + (roll >= careful + hungry)
        weight *= total
    return math.pow(weight, LIKELIHOOD_POWER)
