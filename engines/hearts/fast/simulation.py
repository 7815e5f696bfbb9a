"""The search's inner loops: sample deals, make each candidate move in them, and play them out."""

import math
from typing import Any, Final, NamedTuple

import numpy as np

from engines.hearts.fast.costs import Aims, cost, find_shooter, standing, update_standings
from engines.hearts.fast.deals import Unseen, deal_unseen
from engines.hearts.fast.inference import draw_styles, reset_styles, weigh_pass, weigh_play
from engines.hearts.fast.intrinsics import count, inner, lowest
from engines.hearts.fast.policy import (
    ENTROPY_WEIGHT,
    ByCard,
    Network,
    by_card,
    draw_card,
    favourite_card,
    play_out,
    weigh_cards,
)
from engines.hearts.fast.position import (
    CAREFUL,
    PASS_SIZE,
    PLAIN,
    POSITION,
    STYLES,
    Position,
    legal,
    play,
)
from engines.jit import jit

PASS_TEMPERATURE: Final = 3.0
"""Flattens the network's softmax, so that the candidate passes are more varied."""

# What a move leads to: the change in our own standing, and who shoots the moon.
OWN_POINTS, OWN_MOON, RIVAL_MOON = range(3)
PROSPECTS: Final = 3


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


@jit()
def sample_deals(network: Network, evidence: Evidence, deals: int, infer: bool, seed: int) -> Any:
    """Deals that fit the evidence, played up to the present, and their weights.

    Without `infer` all weigh the same, and everyone is taken to play plainly.
    """
    np.random.seed(seed)
    seat = evidence.unseen.seat
    samples, weights = np.empty(deals, POSITION), np.ones(deals)
    spare, chances = np.empty(1, POSITION), by_card()
    fits = np.empty((evidence.start[0].seats, STYLES))
    for index in range(deals):
        samples[index] = evidence.start[0]
        sample = samples[index]
        deal_unseen(evidence.unseen, evidence.ways, sample)
        reset_styles(fits)
        if infer and sample.gave[seat]:
            spare[0] = sample
            weigh_pass(network, spare[0], seat, evidence.keeping, fits, chances)
        for card in evidence.plays:
            if infer and sample.turn != seat:
                weigh_play(network, sample, card, fits, chances)
            play(sample, card)
        if infer:
            weights[index] = draw_styles(sample, fits)
        else:
            for other in range(sample.seats):
                sample.styles[other] = PLAIN
    return samples, weights


@jit()
def tally_holders(samples: Any, weights: Any, tally: Any) -> None:
    """Add each deal's weight to `tally[card, seat]` for whoever holds each card in it."""
    for index in range(len(samples)):
        for seat in range(samples[index].seats):
            cards = samples[index].hands[seat]
            while cards:
                tally[lowest(cards), seat] += weights[index]
                cards &= cards - 1


@jit()
def try_moves(
    network: Network, samples: Any, weights: Any, seat: int, moves: Any, styles: Any, aims: Aims
) -> Any:
    """Each move's cost in each deal, and the weighted sums of its `PROSPECTS`.

    A move is a mask of one card or three. After `moves[i]`, `seat` plays on in `styles[i]`.
    """
    costs, prospects = np.empty((len(samples), len(moves))), np.zeros((len(moves), PROSPECTS))
    trials, scratch = np.empty(2, POSITION), by_card()
    for index in range(len(samples)):
        trials[0] = samples[index]
        sample = trials[0]
        if sample.passing:
            _pass_for_others(network, sample, seat, scratch)
        before = standing(sample, sample.totals[seat])
        for choice in range(len(moves)):
            trials[1] = sample
            trial = trials[1]
            trial.styles[seat] = styles[choice]
            _make_move(trial, moves[choice])
            play_out(network, trial, scratch)
            update_standings(trial)
            costs[index, choice] = cost(trial, seat, aims)
            prospects[choice, OWN_POINTS] += weights[index] * (trial.standings[seat] - before)
            shooter = find_shooter(trial)
            if shooter >= 0:
                prospects[choice, OWN_MOON if shooter == seat else RIVAL_MOON] += weights[index]
    return costs, prospects


@inner
def _pass_for_others(network: Network, position: Position, seat: int, scratch: ByCard) -> None:
    """Their passes cannot depend on ours, so one choice serves every candidate."""
    for other in range(position.seats):
        position.turn = other
        while other != seat and count(position.gave[other]) < PASS_SIZE:
            play(position, favourite_card(network, position, scratch))
    position.turn = seat


@inner
def _make_move(position: Position, cards: int) -> None:
    while cards:
        play(position, lowest(cards))
        cards &= cards - 1


@jit()
def prior_costs(network: Network, samples: Any) -> ByCard:
    """The network's estimate of how many points worse each legal card is than the best."""
    position, regrets = samples[0], by_card()
    style, position.styles[position.turn] = position.styles[position.turn], CAREFUL
    weigh_cards(network, position, legal(position), 1.0, regrets)
    position.styles[position.turn] = style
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
            play(position, draw_card(cards, chances))
        passes[index] = position.gave[seat]
    return passes
