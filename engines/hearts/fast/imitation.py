"""Replays finished hands, to score a model on people's choices and to train it to predict them."""

from typing import Any

import numpy as np

from engines.hearts.fast.intrinsics import WIDTH, count, inner, lowest
from engines.hearts.fast.learning import push_cards
from engines.hearts.fast.policy import ByCard, Network, by_card
from engines.hearts.fast.position import MOST_SEATS, begin_play, is_finished, legal, play
from engines.hearts.fast.rivals import NOISE, RivalModel, predict, share_and_favourite
from engines.jit import jit


@jit()
def replay(network: Network, people: Network, tables: Any, records: Any, rate: float) -> Any:
    """Play each record's hand at its table, and judge the people's choices in their seats' styles.

    Returns, by hand and seat, the likelihood of those choices, their likelihood for a seat that
    plays at random, and their number. With a `rate`, each choice also trains `people`.
    """
    model = RivalModel(network, people, np.empty((0, 0)), 1.0, 0.0)
    likelihoods, at_random = np.ones((2, len(tables), MOST_SEATS))
    choices = np.zeros((len(tables), MOST_SEATS))
    chances, layers = by_card(), np.empty((2, WIDTH), np.float32)
    for index in range(len(tables)):
        position, record, played = tables[index], records[index], 0
        if not position.pass_offset:
            begin_play(position)
        while not is_finished(position):
            seat, cards = position.turn, legal(position)
            # A pass has no order, so any of its cards that is still held counts as the choice.
            if position.passing:
                chosen, own = record.passes[seat] & cards, record.own_passes
            else:
                chosen, own = 1 << record.plays[played], record.own_plays
                played += 1
            card = lowest(chosen)
            if chosen & own and chosen != cards:
                predict(model, position, cards, chances)
                share, card = share_and_favourite(chosen, chances)
                likelihoods[index, seat] *= share
                at_random[index, seat] *= count(chosen) / count(cards)
                choices[index, seat] += 1
                if rate:
                    _gradient(cards, chosen, share, rate, chances)
                    push_cards(people, people, position, chances, layers)
            play(position, card)
    return likelihoods, at_random, choices


@inner
def _gradient(cards: int, chosen: int, share: float, rate: float, chances: ByCard) -> None:
    """Replace each card's chance with `rate` times the slope of log(`share`) in its logit."""
    noise = NOISE / count(cards)
    meant = (share - noise * count(chosen)) / (1 - NOISE)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        chances[card] = rate * (chances[card] - noise) * ((chosen >> card & 1) - meant) / share
