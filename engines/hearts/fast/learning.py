"""Trains the network by self-play: policy gradient, with a second network as the critic."""

import math
from typing import Any, Final

import numpy as np

from engines.hearts.fast.costs import deficit, find_shooter, update_standings
from engines.hearts.fast.features import (
    describe_card,
    describe_for_person,
    describe_position,
    situation,
)
from engines.hearts.fast.intrinsics import (
    WIDTH,
    add,
    count,
    embed,
    inner,
    load,
    lowest,
    read_out,
    store,
)
from engines.hearts.fast.policy import (
    ENTROPY_WEIGHT,
    ByCard,
    Network,
    by_card,
    card_layer,
    draw_card,
    favourite_card,
    weigh_cards,
)
from engines.hearts.fast.position import (
    CARD_SLOTS,
    HUNGRY,
    MOST_SEATS,
    PASS_SIZE,
    PERSON,
    PLAIN,
    POSITION,
    Position,
    begin_play,
    is_finished,
    legal,
    play,
    random_card,
)
from engines.jit import jit

MOON_REWARD: Final = 50.0
"""The extra reward, in points, that a hungry seat gets for shooting the moon."""

LAMBDA: Final = 0.8
"""The λ of the λ-return: the weight of the actual result against the critic's next estimate."""

CRITIC_UNIT: Final = 10.0
"""Points for one unit of the critic's output, which keeps its weights near the policy's in size."""

RARE: Final = 0.05
"""To save time, a card less likely than this gets its gradient only sometimes, scaled up to
match."""

NEGLIGIBLE: Final = 1e-6

MOST_DECISIONS: Final = CARD_SLOTS + MOST_SEATS * PASS_SIZE


@jit()
def self_play(networks: Any, gradients: Any, tables: Any, seed: int) -> None:
    """Deal and play a hand at each table, and add the policy's and the critic's `gradients`."""
    np.random.seed(seed)
    policy, critic = networks[0], networks[1]
    states = np.empty(MOST_DECISIONS, POSITION)
    chosen = np.empty(MOST_DECISIONS, np.int64)
    chances = np.empty((MOST_DECISIONS, len(by_card())))
    layers = np.empty((2, WIDTH), np.float32)
    returns = np.empty(MOST_SEATS)
    for position in tables:
        _deal(position)
        made = _play_hand(policy, position, states, chosen, chances)
        update_standings(position)
        for seat in range(position.seats):
            earned_moon = position.styles[seat] == HUNGRY and find_shooter(position) == seat
            returns[seat] = MOON_REWARD * earned_moon - deficit(position, seat)
        for index in range(made - 1, -1, -1):
            state = states[index]
            advantage = _train_critic(critic, gradients[1], state, returns[state.turn], layers)
            _policy_gradient(legal(state), chosen[index], advantage, chances[index])
            if chances[index, chosen[index]]:
                push_cards(policy, gradients[0], state, chances[index], layers)
            returns[state.turn] -= (1 - LAMBDA) * advantage


@inner
def _deal(position: Position) -> None:
    deck = position.unplayed
    for seat in range(position.seats):
        for _ in range(position.hand_size):
            position.hands[seat] |= 1 << random_card(deck & ~position.hands[seat])
        deck &= ~position.hands[seat]
    if not position.pass_offset:
        begin_play(position)


@inner
def _play_hand(policy: Network, position: Position, states: Any, chosen: Any, chances: Any) -> int:
    """Play to the end, recording each of the network's decisions. Returns how many it made."""
    made = 0
    while not is_finished(position):
        cards = legal(position)
        if count(cards) == 1 or position.styles[position.turn] == PLAIN:
            play(position, favourite_card(policy, position, chances[made]))
            continue
        weigh_cards(policy, position, cards, 1.0, chances[made])
        states[made] = position
        chosen[made] = draw_card(cards, chances[made], np.random.random())
        play(position, chosen[made])
        made += 1
    return made


@inner
def _train_critic(
    critic: Network, gradient: Network, position: Position, result: float, layers: Any
) -> float:
    """Add the critic's gradient, and return the advantage: the result minus its estimate."""
    kind, features = situation(position), describe_position(position)
    layer = embed(critic.position_rows[kind], features)
    update_standings(position)
    so_far = -deficit(position, position.turn)
    advantage: float = result - so_far - CRITIC_UNIT * read_out(layer, critic.read_out[kind])
    store(layer, layers[0])
    _backpropagate(layers[0], critic.read_out[kind], gradient.read_out[kind], advantage)
    _add_to_rows(gradient.position_rows[kind], features, layers[0])
    return advantage


@inner
def _policy_gradient(cards: int, chosen: int, advantage: float, chances: ByCard) -> None:
    """Replace each card's chance with its logit's gradient, with a bonus for exploring."""
    entropy, unchosen = _entropy(cards, chances), cards & ~(1 << chosen)
    chances[chosen] = 0
    while unchosen:
        card = lowest(unchosen)
        unchosen &= unchosen - 1
        chance, chances[card] = chances[card], 0
        if chance >= RARE or np.random.random() * RARE < chance:
            rarity = -math.log(chance) - entropy
            chances[card] = max(chance, RARE) * (ENTROPY_WEIGHT * rarity - advantage)
            # The logits' gradients must sum to exactly 0, or Adam would amplify the remainder.
            chances[chosen] -= chances[card]


@inner
def push_cards(
    policy: Network, gradient: Network, position: Position, pushes: ByCard, layers: Any
) -> None:
    """Backpropagate each legal card's push from its logit, and add the result to `gradient`."""
    kind, features, cards = situation(position), describe_position(position), legal(position)
    base, slope, summed = embed(policy.position_rows[kind], features), layers[0], layers[1]
    summed[:] = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if abs(pushes[card]) > NEGLIGIBLE:
            store(card_layer(policy, position, kind, base, card), slope)
            _backpropagate(slope, policy.read_out[kind], gradient.read_out[kind], pushes[card])
            _add_to_rows(gradient.card_rows[kind], describe_card(position, card), slope)
            if position.styles[position.turn] >= PERSON:
                _add_to_rows(gradient.person_rows[kind], describe_for_person(position, card), slope)
            store(add(load(summed), load(slope)), summed)
    _add_to_rows(gradient.position_rows[kind], features, summed)


@inner
def _entropy(cards: int, chances: ByCard) -> float:
    entropy = 0.0
    while cards:
        chance = chances[lowest(cards)]
        cards &= cards - 1
        entropy -= chance * math.log(chance + 1e-30)
    return entropy


@inner
def _backpropagate(layer: Any, weights: Any, gradient: Any, push: float) -> None:
    """Add the read-out's gradient, and overwrite `layer` with the gradient at each hidden unit."""
    step, zero = np.float32(push), np.float32(0)
    for unit in range(WIDTH):
        gradient[unit] += step * max(layer[unit], zero)
        layer[unit] = step * weights[unit] * np.float32(layer[unit] > zero)


@inner
def _add_to_rows(rows: Any, features: tuple[int, ...], slope: Any) -> None:
    change = load(slope)
    for slot, value in enumerate(features):
        store(add(load(rows[slot, value]), change), rows[slot, value])
