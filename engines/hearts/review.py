"""A person's costliest plays, each judged only on what their seat could know at the time."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Final

from engines.hearts.cards import Card
from engines.hearts.players import DEFAULT_AGGRESSION
from engines.hearts.reasons import Reason, reason_for
from engines.hearts.view import View

SHOWN: Final = 3
SHORTLIST: Final = 8
SCREENING_DEALS: Final = 100
STUDY_DEALS: Final = 1500
MOST_SCREENING_DEALS: Final = 15_000
"""The limit for screening a whole game. In a very long one, each play gets fewer deals."""

NEGLIGIBLE: Final = 0.5
"""In points. A smaller cost may be only the search's own noise."""


@dataclass(frozen=True, slots=True)
class Mistake:
    view: View
    played: Card
    better: Card
    cost: float
    """How many points worse the play was, counting the rivals' scores and the match too."""
    reason: Reason
    """Why `better` is advised."""


def costliest_plays(plays: Iterable[tuple[View, Card]], rng: Random) -> list[Mistake]:
    """The worst few of the cards that someone played from these views, worst first.

    A short search screens every play. The worst are then searched again in many fresh deals, which
    clears any that looked bad only through sampling noise.
    """
    choices = [(view, card) for view, card in plays if view.trick and len(view.legal) > 1]
    deals = min(SCREENING_DEALS, math.ceil(MOST_SCREENING_DEALS / max(len(choices), 1)))
    screened = _worst_first(_judge(view, card, deals, rng) for view, card in choices)
    studied = _worst_first(_judge(m.view, m.played, STUDY_DEALS, rng) for m in screened[:SHORTLIST])
    return [mistake for mistake in studied[:SHOWN] if mistake.cost >= NEGLIGIBLE]


def _worst_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)


def _judge(view: View, card: Card, deals: int, rng: Random) -> Mistake:
    from engines.hearts import search

    thinking = search.Search(view, search.EXPERT, DEFAULT_AGGRESSION, rng)
    thinking.run(deals, math.inf, thorough=True)
    ranking = thinking.ranking()
    best = next(iter(ranking))
    return Mistake(view, card, best, ranking[card].behind, reason_for(view, best, ranking))
