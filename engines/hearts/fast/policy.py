"""The playout (rollout) policy: how each seat picks a card, without search, in a sampled deal.

The plain style follows rules of thumb. The other styles use a network with one hidden layer,
which is the sum of one row of weights for each feature of the position and of the card. Its
output is the card's logit, and a softmax over the legal cards gives their chances.
"""

import math
from typing import Any, Final, TypeAlias

import numpy as np

from engines.hearts.fast.features import (
    CARD_FEATURES,
    DISCARD,
    LEAD,
    PASS,
    PERSON_FEATURES,
    POSITION_FEATURES,
    SITUATIONS,
    describe_card,
    describe_for_person,
    describe_position,
    situation,
)
from engines.hearts.fast.intrinsics import (
    VALUES,
    WIDTH,
    Layer,
    add,
    count,
    embed,
    highest,
    inlined,
    inner,
    lowest,
    read_out,
)
from engines.hearts.fast.position import (
    CARD_SLOTS,
    HEARTS,
    PENALTIES,
    PERSON,
    PLAIN,
    QUEEN,
    SUIT_BITS,
    TOP_SPADES,
    Position,
    above,
    below,
    legal,
)
from engines.jit import jit

ENTROPY_WEIGHT: Final = 0.15
"""The entropy bonus in training. A card that costs this many points more is e times less likely."""


def _network_with(number: type) -> np.dtype[Any]:
    return np.dtype(
        [
            ("position_rows", number, (SITUATIONS, POSITION_FEATURES, VALUES, WIDTH)),
            ("card_rows", number, (SITUATIONS, CARD_FEATURES, VALUES, WIDTH)),
            ("read_out", number, (SITUATIONS, WIDTH)),
            ("person_rows", number, (SITUATIONS, PERSON_FEATURES, VALUES, WIDTH)),
        ]
    )


NETWORK: Final = _network_with(np.float32)
FIXED_NETWORK: Final = _network_with(np.int16)
"""A network in fixed point. It fits the processor's cache, so it plays twice as fast."""

Network: TypeAlias = Any
"""A record of either kind. Only a `NETWORK` can be trained."""

ByCard: TypeAlias = Any
"""An array with a float for each card number."""


@inlined
def card_layer(network: Network, position: Position, kind: int, base: Layer, card: int) -> Layer:
    """The hidden layer for a card. `base` is the sum of the position's rows."""
    layer = add(base, embed(network.card_rows[kind], describe_card(position, card)))
    if position.styles[position.turn] >= PERSON:
        return add(layer, embed(network.person_rows[kind], describe_for_person(position, card)))
    return layer


@inner
def rate_cards(network: Network, position: Position, cards: int, logits: ByCard) -> int:
    """Write each card's logit into `logits`, and return the card with the highest."""
    kind = situation(position)
    base = embed(network.position_rows[kind], describe_position(position))
    favourite, most = 0, -math.inf
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        layer = card_layer(network, position, kind, base, card)
        logits[card] = read_out(layer, network.read_out[kind])
        if logits[card] > most:
            favourite, most = card, logits[card]
    return favourite


@inner
def weigh_cards(
    network: Network, position: Position, cards: int, temperature: float, chances: ByCard
) -> None:
    """Write the softmax over `cards` into `chances`. A `temperature` above 1 flattens it."""
    most = chances[rate_cards(network, position, cards, chances)]
    total, rest = 0.0, cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        chances[card] = math.exp((chances[card] - most) / temperature)
        total += chances[card]
    while cards:
        chances[lowest(cards)] /= total
        cards &= cards - 1


@inner
def draw_card(cards: int, chances: ByCard, roll: float) -> int:
    while True:
        card: int = lowest(cards)
        cards &= cards - 1
        roll -= chances[card]
        if roll < 0 or not cards:
            return card


@inner
def plain_card(position: Position, cards: int) -> int:
    """Lead low, duck if possible, and otherwise get rid of something dangerous."""
    kind = situation(position)
    out = position.unplayed & ~position.hands[position.turn]
    risky = cards & (QUEEN | TOP_SPADES) if position.unplayed & QUEEN else 0
    safe = cards & ~risky or cards & ~QUEEN or cards
    card: int
    if kind == LEAD:
        card = _likeliest_loser(safe, out)
    elif kind in (PASS, DISCARD):
        card = lowest(risky) if risky else _top_rank(cards)
    elif cards & below(position.best):
        ducks = cards & below(position.best)
        card = highest(ducks & QUEEN or ducks)
    elif count(position.table) == position.seats - 1:
        card = highest(cards & ~QUEEN or cards)
    else:
        card = lowest(safe) if out & PENALTIES else highest(safe)
    return card


@inner
def _likeliest_loser(cards: int, out: int) -> int:
    choice, least = 0, math.inf
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        under, over = count(out & below(card)), count(out & above(card))
        risk = (under + 0.5) / (under + over + 0.5)
        if risk < least:
            choice, least = card, risk
    return choice


@inner
def _top_rank(cards: int) -> int:
    choice, most = 0, -1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        height = 2 * (card % SUIT_BITS) + (HEARTS >> card & 1)
        if height > most:
            choice, most = card, height
    return choice


@inlined
def favourite_card(network: Network, position: Position, scratch: ByCard) -> int:
    """The card that the seat to play likes best, in its own style."""
    cards = legal(position)
    if count(cards) == 1:
        only: int = lowest(cards)
        return only
    if position.styles[position.turn] == PLAIN:
        return plain_card(position, cards)
    return rate_cards(network, position, cards, scratch)


@jit()
def by_card() -> ByCard:
    return np.zeros(CARD_SLOTS)
