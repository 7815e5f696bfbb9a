"""The search's model of the other seats: the chance of each card, for a seat of each style.

The same chances weight the sampled deals in `inference.py`, and are fitted to people's hands in
`imitation.py`.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from engines.hearts.fast.intrinsics import count, inlined, inner, lowest
from engines.hearts.fast.policy import (
    ByCard,
    Network,
    by_card,
    draw_card,
    favourite_card,
    plain_card,
    weigh_cards,
)
from engines.hearts.fast.position import (
    PASS_SIZE,
    PERSON,
    PLAIN,
    Position,
    legal,
    play,
    random_card,
)
from engines.jit import jit

TEMPERATURE: Final = 2.5
"""Flattens the trained network's softmax, as real opponents are less predictable than it is."""

NOISE: Final = 0.1
"""The chance that a card is chosen at random, so that no legal play can rule out a deal."""

PLAIN_NOISE: Final = 0.35
"""The same for the plain style, whose rule of thumb names only one card."""

PASS_TRIALS: Final = 3000


class RivalModel(NamedTuple):
    network: Network
    """Plays the careful and hungry styles."""
    people: Network
    """Plays the styles from `PERSON` on."""
    priors: Any
    """By seat and style: the chance that the seat plays a hand in that style."""
    trust: float
    """The power to which a deal's likelihood is raised, as the styles are never quite right."""
    hedge: float
    """The chance that the whole table is unlike the people who were learned from."""


@inner
def predict(model: RivalModel, position: Position, cards: int, chances: ByCard) -> None:
    """Write the chance that the seat to play, in its style, chooses each of `cards`."""
    style, noise, plain = position.styles[position.turn], NOISE, -1
    if style == PLAIN:
        noise, plain = PLAIN_NOISE, plain_card(position, cards)
    elif style >= PERSON:
        weigh_cards(model.people, position, cards, 1.0, chances)
    else:
        weigh_cards(model.network, position, cards, TEMPERATURE, chances)
    at_random = noise / count(cards)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        meant = 1.0 * (card == plain) if style == PLAIN else chances[card]
        chances[card] = (1 - noise) * meant + at_random


@inner
def share_and_favourite(cards: int, chances: ByCard) -> tuple[float, int]:
    """The total chance of `cards`, and the likeliest of them."""
    share, favourite = 0.0, lowest(cards)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        share += chances[card]
        favourite = card if chances[card] > chances[favourite] else favourite
    return share, favourite


@inlined
def playout_card(model: RivalModel, position: Position, roll: float, scratch: ByCard) -> int:
    """A person's card is drawn by its chance, with `roll`. Other styles play their favourite."""
    cards = legal(position)
    if position.styles[position.turn] < PERSON or count(cards) == 1:
        return favourite_card(model.network, position, scratch)
    predict(model, position, cards, scratch)
    return draw_card(cards, scratch, roll)


@inner
def draw_style(weights: Any) -> int:
    roll, style = np.random.random() * total(weights), 0
    while roll >= weights[style] and style < len(weights) - 1:
        roll -= weights[style]
        style += 1
    return style


@inner
def total(weights: Any) -> float:
    result = 0.0
    for style in range(len(weights)):
        result += weights[style]
    return result


@jit()
def keeping_rates(model: RivalModel, tables: Any) -> ByCard:
    """How often seat 0 keeps each card when passing. `tables` is two empty positions."""
    np.random.seed(0)
    chances, dealt, kept = by_card(), by_card(), by_card()
    for _ in range(PASS_TRIALS):
        tables[1] = tables[0]
        position = tables[1]
        position.styles[0] = draw_style(model.priors[0])
        for _ in range(position.hand_size):
            position.hands[0] |= 1 << random_card(position.unplayed & ~position.hands[0])
        hand = position.hands[0]
        for _ in range(PASS_SIZE):
            predict(model, position, position.hands[0], chances)
            play(position, draw_card(position.hands[0], chances, np.random.random()))
        for card in range(len(dealt)):
            dealt[card] += hand >> card & 1
            kept[card] += position.hands[0] >> card & 1
    return kept / np.maximum(dealt, 1)
