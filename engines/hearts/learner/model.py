"""A model of people: a network that plays in their styles, and how common each style is.

A seat is taken to keep to one style for a hand, but which one is never seen. So training is
expectation-maximisation: each seat teaches the style that best explains its choices.
"""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engines.hearts.encoding import (
    blank_networks,
    in_fixed_point,
    network_of,
    trained_network,
    trained_weights,
)
from engines.hearts.fast.imitation import replay
from engines.hearts.fast.policy import Network
from engines.hearts.fast.position import MOST_SEATS, PERSON, STYLES
from engines.hearts.learner.records import TABLE_KINDS, tables_for
from engines.hearts.rivals import ASSUMED_STYLES, Rivals, rivals_of

ASSUMED_SEATS: Final = 40
"""`expert`'s assumptions always weigh as this many seats, since a stranger may be skilled."""

RECENT_SEATS: Final = 400
"""The counts of styles fade, so that they stand for about this many seats."""

BETTER_THAN_RANDOM: Final = 10
"""A seat counts in full only if its choices are well over this many times likelier than random
ones. Otherwise it counts towards `expert`'s assumptions, so that junk changes little."""

START_SOFTENING: Final = 6.0
"""The network starts as `expert`'s with its logits divided by this, so that it is easily moved."""

START_SPREAD: Final = 0.05
"""The noise in its first `person_rows`. Styles that began exactly alike would stay so."""

STEPS: Final = 8
HANDS_A_STEP: Final = 100
RATE: Final = 0.007
"""The first step's learning rate, which then falls towards 0. At 0.02 the training diverges."""

DECAY: Final = 0.025
FEW_HANDS: Final = 500
"""Against overfitting, a step moves the weights `DECAY` of the way back to their start. With more
hands than this, it moves them less."""


@cache
def starting_weights() -> NDArray[Any]:
    networks = blank_networks(1)
    networks.view(np.float32)[:] = trained_weights("standard", 4)
    networks["read_out"] /= START_SOFTENING
    rows = networks["person_rows"]
    rows[:] = np.random.default_rng(0).normal(0, START_SPREAD, rows.shape)
    return networks.view(np.float32).astype(np.float16)


@dataclass(frozen=True, eq=False)
class PeopleModel:
    weights: NDArray[Any] = field(default_factory=starting_weights)
    counts: NDArray[Any] = field(default_factory=lambda: np.zeros((len(TABLE_KINDS), STYLES)))
    """By kind of table and style: how many recent seats the style explains."""
    _rivals: dict[int, Rivals] = field(default_factory=dict, init=False)

    @cached_property
    def network(self) -> Network:
        return network_of(self.weights)

    @property
    def priors(self) -> NDArray[Any]:
        """By kind of table and style. With no hands from such a table, they are `expert`'s."""
        return _normalised(self.counts + ASSUMED_SEATS * ASSUMED_STYLES)

    def rivals(self, kind: int) -> Rivals:
        """What to believe of strangers at a kind of table."""
        if kind not in self._rivals:
            people = in_fixed_point(self.network)
            self._rivals[kind] = rivals_of(*TABLE_KINDS[kind], people, self.priors[kind])
        return self._rivals[kind]

    def score(self, records: NDArray[Any]) -> tuple[float, float]:
        """The log-likelihood of the people's choices, and how many there are."""
        likelihoods, _, choices = _judge(self.network, records, range(STYLES))
        overall = (likelihoods * self.priors[records["table_kind"], None]).sum(axis=2)
        return float(np.log(overall).sum()), float(choices.sum())

    def styles_in(self, records: NDArray[Any]) -> NDArray[Any]:
        """By hand, seat and style: the chance that the seat played so. 0 if no person chose."""
        likelihoods, at_random, choices = _judge(self.network, records, range(STYLES))
        # Every style gets some prior, or one that has not been seen yet never could be.
        fits = likelihoods * (0.8 * self.priors[records["table_kind"], None] + 0.2 / STYLES)
        fits += BETTER_THAN_RANDOM * at_random[..., None] * ASSUMED_STYLES
        return np.where(choices[..., None], _normalised(fits), 0)

    def trained(self, records: NDArray[Any], fresh: int, rng: np.random.Generator) -> "PeopleModel":
        """A model trained further on `records`, of which the last `fresh` are new to this one."""
        counts = self.counts.copy()
        for record, styles in zip(records[-fresh:], self.styles_in(records[-fresh:]), strict=True):
            counts[record["table_kind"]] *= 1 - styles.sum() / RECENT_SEATS
            counts[record["table_kind"]] += styles.sum(axis=0)
        networks, start = blank_networks(1), starting_weights().astype(np.float32)
        weights, people = networks.view(np.float32), networks[0]
        weights[:] = self.weights
        for left in np.linspace(1, 0, STEPS, endpoint=False):
            batch = rng.choice(records, min(HANDS_A_STEP, len(records) // 2))
            likelihoods, _, _ = _judge(people, batch, range(PERSON, STYLES))
            # Adding Gumbel noise and taking the greatest draws each style by its likelihood.
            drawn = (np.log(likelihoods) + rng.gumbel(size=likelihoods.shape)).argmax(axis=2)
            replay(people, people, tables_for(batch, PERSON + drawn), batch, RATE * left)
            weights += DECAY * left * min(FEW_HANDS / len(records), 1) * (start - weights)
        return PeopleModel(weights.astype(np.float16), counts)


def _judge(people: Network, records: NDArray[Any], styles: range) -> tuple[Any, Any, Any]:
    """The results of `replay`, with a likelihood for each of `styles` along a last axis."""
    likelihoods = np.empty((len(records), MOST_SEATS, len(styles)))
    at_random, choices = np.empty((2, len(records), MOST_SEATS))
    for kind in np.unique(records["table_kind"]):
        network, alike = trained_network(*TABLE_KINDS[kind]), records["table_kind"] == kind
        for column, style in enumerate(styles):
            tables = tables_for(records[alike], style)
            results = replay(network, people, tables, records[alike], 0.0)
            likelihoods[alike, :, column], at_random[alike], choices[alike] = results
    return likelihoods, at_random, choices


def _normalised(weights: NDArray[Any]) -> NDArray[Any]:
    shares: NDArray[Any] = weights / weights.sum(axis=-1, keepdims=True)
    return shares
