"""Draws deals by how well they explain the play so far: resampling, and then Metropolis steps.

Random deals are weighted by their likelihood, and drawn again by those weights. Against rivals who
are easy to predict, a few deals take nearly all the weight. So each deal that is drawn starts a
random walk, which swaps cards between the hidden hands and keeps to likely deals.
"""

import math
from typing import Any, Final

import numpy as np

from engines.hearts.fast.deals import deal_unseen
from engines.hearts.fast.inference import Evidence, weigh_deal
from engines.hearts.fast.intrinsics import inner, lowest
from engines.hearts.fast.policy import ByCard, by_card
from engines.hearts.fast.position import (
    PERSON,
    PLAIN,
    POSITION,
    STYLES,
    Position,
    play,
    random_card,
    seat_after,
)
from engines.hearts.fast.rivals import RivalModel, draw_style, total
from engines.jit import jit

STEPS: Final = 8
"""A walk takes this many steps between one sample and the next."""

STYLE_STEPS: Final = 0.2
"""The share of steps that try another style for a seat, rather than a swap."""

HEAD_START: Final = 0.25
"""Learned styles are scaled by this while a deal is weighed. The others have small priors, and
would often be dropped as unlikely before any play had spoken for them."""


@jit()
def sample_deals(model: RivalModel, evidence: Evidence, deals: int, infer: bool, seed: int) -> Any:
    """Deals that fit the evidence, played up to the present, with a style for each seat.

    Without `infer` all that fit the rules are as likely, and everyone is taken to play plainly.
    """
    np.random.seed(seed)
    drawn, weights = np.empty(deals, POSITION), np.ones(deals)
    spares, fits, chances = np.empty(2, POSITION), np.empty_like(model.priors), by_card()
    for index in range(deals):
        drawn[index] = evidence.start[0]
        deal = drawn[index]
        deal_unseen(evidence.unseen, evidence.ways, deal)
        deal.styles[:] = PLAIN
        if infer:
            fits[:] = model.priors
            weights[index] = _draw_styles(model, evidence, deal, fits, spares, chances)
    # The fewer deals that carry the weight, the fewer and longer the walks.
    length = max(int(deals * (weights**2).sum() / weights.sum() ** 2), 1)
    walks = math.ceil(deals / length)
    marks = (np.arange(walks) + np.random.random()) * weights.sum() / walks
    walkers = drawn[np.searchsorted(weights.cumsum()[:-1], marks)]
    samples, likelihoods = np.empty(deals, POSITION), np.zeros(len(fits))
    for index in range(deals):
        walker = walkers[index // length :]
        if index % length:
            for _ in range(STEPS):
                _step(model, evidence, walker, likelihoods, fits, spares, chances)
        else:
            likelihoods[:] = 0
        samples[index] = walker[0]
        for card in evidence.plays:
            play(samples[index], card)
    return samples


@inner
def _draw_styles(
    model: RivalModel, evidence: Evidence, deal: Position, fits: Any, spares: Any, chances: ByCard
) -> float:
    """Give each seat a style by how well it explains their play. Returns the deal's weight."""
    _scale_learned(fits, HEAD_START)
    weigh_deal(model, evidence, deal, fits, spares, chances)
    _scale_learned(fits, 1 / HEAD_START)
    weight, hedged = 1.0, model.hedge
    for seat in range(deal.seats):
        weight *= total(fits[seat]) ** model.trust
        hedged *= _unlearned_share(fits[seat]) / _unlearned_share(model.priors[seat])
    either = 1 - model.hedge + hedged
    if hedged and np.random.random() * either < hedged:
        _scale_learned(fits, 0.0)
    for seat in range(deal.seats):
        deal.styles[seat] = draw_style(fits[seat])
    return weight * either


@inner
def _scale_learned(fits: Any, factor: float) -> None:
    for seat in range(len(fits)):
        for style in range(PERSON, STYLES):
            fits[seat, style] *= factor


@inner
def _unlearned_share(fits: Any) -> float:
    return total(fits[:PERSON]) / total(fits)


@inner
def _odds_of_table(model: RivalModel, deal: Position, own_seat: int) -> float:
    """How much likelier the hedge makes these styles together than they would be apart."""
    hedged = model.hedge
    for seat in range(deal.seats):
        if seat != own_seat:
            hedged *= (deal.styles[seat] < PERSON) / _unlearned_share(model.priors[seat])
    return 1 - model.hedge + hedged


@inner
def _step(
    model: RivalModel,
    evidence: Evidence,
    deal: Any,
    likelihoods: Any,
    fits: Any,
    spares: Any,
    chances: ByCard,
) -> None:
    """Try one change to `deal[0]`. `likelihoods` are those of its seats, or 0 if not yet known."""
    spares[1] = deal[0]
    trial, unseen, others = spares[1], evidence.unseen, len(fits) - 1
    first = second = np.random.randint(others)
    odds, power = 1.0, 1.0
    if np.random.random() < STYLE_STEPS:
        seat = seat_after(trial, unseen.seat, 1 + first)
        trial.styles[seat] = draw_style(model.priors[seat])
        odds = _odds_of_table(model, trial, unseen.seat)
        odds /= _odds_of_table(model, deal[0], unseen.seat)
    else:
        second = (first + np.random.randint(1, others)) % others
        odds, power = _swap_cards(evidence, trial, first, second), model.trust
    if not odds:
        return
    changed = seat_after(trial, unseen.seat, 1 + first), seat_after(trial, unseen.seat, 1 + second)
    if not likelihoods[changed[0]] * likelihoods[changed[1]]:
        _weigh_seats(model, evidence, deal[0], changed, fits, spares, chances)
        for seat in changed:
            likelihoods[seat] = total(fits[seat])
    _weigh_seats(model, evidence, trial, changed, fits, spares, chances)
    for seat in range(len(fits)):
        if seat in changed:
            odds *= (total(fits[seat]) / likelihoods[seat]) ** power
    if np.random.random() < odds:
        deal[0] = trial
        for seat in changed:
            likelihoods[seat] = total(fits[seat])


@inner
def _swap_cards(evidence: Evidence, deal: Position, first: int, second: int) -> float:
    """Swap a random card between two other seats. Returns the prior odds of the new deal."""
    unseen = evidence.unseen
    one, other = seat_after(deal, unseen.seat, 1 + first), seat_after(deal, unseen.seat, 1 + second)
    ones, others = deal.hands[one] & unseen.cards, deal.hands[other] & unseen.cards
    if not ones or not others:
        return 0.0
    given, taken = random_card(ones), random_card(others)
    deal.hands[one] ^= 1 << given | 1 << taken
    deal.hands[other] ^= 1 << given | 1 << taken
    after: float = unseen.affinity[first, taken] * unseen.affinity[second, given]
    before: float = unseen.affinity[first, given] * unseen.affinity[second, taken]
    return after / before


@inner
def _weigh_seats(
    model: RivalModel,
    evidence: Evidence,
    deal: Position,
    seats: tuple[int, int],
    fits: Any,
    spares: Any,
    chances: ByCard,
) -> None:
    """Weigh only these seats, each in only the style that it has in `deal`."""
    fits[:] = 0
    for seat in seats:
        fits[seat, deal.styles[seat]] = 1
    weigh_deal(model, evidence, deal, fits, spares, chances)


@jit()
def tally_holders(samples: Any, tally: Any) -> None:
    """Count each deal in `tally[card, seat]` for whoever holds each card in it."""
    for sample in samples:
        for seat in range(sample.seats):
            cards = sample.hands[seat]
            while cards:
                tally[lowest(cards), seat] += 1
                cards &= cards - 1
