"""The search's inner loops: make each candidate move in the sampled deals, and play them out."""

import math
from typing import Any, Final

import numpy as np

from engines.hearts.fast.costs import Aims, cost, standing, update_standings
from engines.hearts.fast.intrinsics import count, inner, lowest
from engines.hearts.fast.policy import (
    ENTROPY_WEIGHT,
    ByCard,
    Network,
    by_card,
    draw_card,
    weigh_cards,
)
from engines.hearts.fast.position import (
    PASS_SIZE,
    POSITION,
    Position,
    is_finished,
    legal,
    play,
)
from engines.hearts.fast.rivals import RivalModel, playout_card
from engines.jit import jit

PASS_TEMPERATURE: Final = 3.0
"""Flattens the network's softmax, so that the candidate passes are more varied."""


@jit()
def try_moves(
    model: RivalModel, samples: Any, seat: int, moves: Any, styles: Any, aims: Aims
) -> Any:
    """Each move's cost in each deal, and the sum over the deals of what it adds to our standing.

    A move is a mask of one card or three. After `moves[i]`, `seat` plays on in `styles[i]`.
    """
    costs, points = np.empty((len(samples), len(moves))), np.zeros(len(moves))
    trials, scratch = np.empty(2, POSITION), by_card()
    for index in range(len(samples)):
        trials[0] = samples[index]
        sample = trials[0]
        if sample.passing:
            _pass_for_others(model, sample, seat, scratch)
        # Every move meets the same rolls, so that the luck of people's choices cancels out too.
        rolls = np.random.random((sample.seats, sample.hand_size))
        before = standing(sample, sample.totals[seat])
        for choice in range(len(moves)):
            trials[1] = sample
            trial = trials[1]
            trial.styles[seat] = styles[choice]
            _make_move(trial, moves[choice])
            _play_out(model, trial, rolls, scratch)
            update_standings(trial)
            costs[index, choice] = cost(trial, seat, aims)
            points[choice] += trial.standings[seat] - before
    return costs, points


@jit()
def record_move(
    model: RivalModel, samples: Any, seat: int, move: int, style: int, aims: Aims, seed: int
) -> Any:
    """One move's playouts in full, for explaining it.

    For each deal: the cost, the last position, and the seat and card of every later play.
    """
    np.random.seed(seed)
    trials, scratch = samples.copy(), by_card()
    later = count(trials[0].unplayed & ~(0 if trials[0].passing else move))
    costs, plays = np.empty(len(trials)), np.empty((2, len(trials), later), np.int64)
    for index in range(len(trials)):
        trial = trials[index]
        if trial.passing:
            _pass_for_others(model, trial, seat, scratch)
        trial.styles[seat] = style
        _make_move(trial, move)
        for step in range(later):
            card = lowest(legal(trial))
            roll = np.random.random()
            if not is_finished(trial):
                card = playout_card(model, trial, roll, scratch)
            plays[0, index, step], plays[1, index, step] = trial.turn, card
            play(trial, card)
        update_standings(trial)
        costs[index] = cost(trial, seat, aims)
    return costs, trials, plays


@inner
def _pass_for_others(model: RivalModel, position: Position, seat: int, scratch: ByCard) -> None:
    """Their passes cannot depend on ours, so one choice serves every candidate."""
    for other in range(position.seats):
        position.turn = other
        while other != seat and count(position.gave[other]) < PASS_SIZE:
            play(position, playout_card(model, position, np.random.random(), scratch))
    position.turn = seat


@inner
def _play_out(model: RivalModel, position: Position, rolls: Any, scratch: ByCard) -> None:
    while not is_finished(position):
        play(
            position, playout_card(model, position, rolls[position.turn, position.tricks], scratch)
        )


@inner
def _make_move(position: Position, cards: int) -> None:
    while cards:
        play(position, lowest(cards))
        cards &= cards - 1


@jit()
def prior_costs(network: Network, samples: Any, style: int) -> ByCard:
    """The network's estimate of how many points worse each legal card is than the best."""
    position, regrets = samples[0], by_card()
    position.styles[position.turn] = style
    weigh_cards(network, position, legal(position), 1.0, regrets)
    for card in range(len(regrets)):
        regrets[card] = -ENTROPY_WEIGHT * math.log(regrets[card] + 1e-30)
    return regrets


@jit()
def suggest_passes(network: Network, start: Any, style: int, tries: int, seed: int) -> Any:
    """Sample `tries` passes, as masks, from the network's policy for `style`."""
    np.random.seed(seed)
    passes, trials, chances = np.empty(tries, np.int64), np.empty(1, POSITION), by_card()
    for index in range(tries):
        trials[0] = start[0]
        position, seat = trials[0], start[0].turn
        position.styles[seat] = style
        for _ in range(PASS_SIZE):
            cards = position.hands[seat]
            weigh_cards(network, position, cards, PASS_TEMPERATURE, chances)
            play(position, draw_card(cards, chances, np.random.random()))
        passes[index] = position.gave[seat]
    return passes
