"""What a search believes about the other seats, and the beliefs that it has before any learning."""

from functools import cache
from typing import Any, Final, NamedTuple

import numpy as np

from engines.hearts.encoding import empty_table, trained_network
from engines.hearts.fast.policy import Network
from engines.hearts.fast.position import PERSON, STYLES
from engines.hearts.fast.rivals import RivalModel, keeping_rates
from engines.hearts.options import Rules, Variant

ASSUMED_STYLES: Final = np.array([0.55, 0.15, 0.3, *[0.0] * (STYLES - PERSON)])
"""The chances that a rival is careful, hungry or plain, until people's hands say otherwise."""

ASSUMED_TRUST: Final = 0.6
"""Those styles fit real players only roughly, and their full likelihood gives worse odds. Styles
that were fitted to people are trusted in full."""


class Rivals(NamedTuple):
    model: RivalModel
    keeping_by_style: Any
    """By style and card: how often a seat keeps the card when passing."""

    @property
    def keeping(self) -> Any:
        """The same by seat and card."""
        return self.model.priors @ self.keeping_by_style

    def seated(self, priors: Any, hedge: float = 0.0) -> "Rivals":
        """The same styles, with these chances by seat and style."""
        learned = float(priors[:, PERSON:].sum(axis=1).max())
        trust = ASSUMED_TRUST + (1 - ASSUMED_TRUST) * learned
        return self._replace(model=self.model._replace(priors=priors, trust=trust, hedge=hedge))


def rivals_of(variant: Variant, players: int, people: Network, styles: Any) -> Rivals:
    """Rivals who each play in the styles with these chances."""
    model = RivalModel(trained_network(variant, players), people, np.eye(STYLES), 1.0, 0.0)
    tables = empty_table(Rules(variant, players=players), "left").repeat(2)
    keeping = [
        keeping_rates(model._replace(priors=only), tables) for only in np.eye(STYLES)[:, None]
    ]
    return Rivals(model, np.array(keeping)).seated(np.tile(styles, (players, 1)))


@cache
def assumed_rivals(variant: Variant, players: int) -> Rivals:
    return rivals_of(variant, players, trained_network(variant, players), ASSUMED_STYLES)
