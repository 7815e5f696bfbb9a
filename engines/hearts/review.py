"""A person's costliest plays, each judged only on what their seat could know at the time."""

import math
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Final, NamedTuple

from engines.hearts.cards import Card
from engines.hearts.players import DEFAULT_AGGRESSION
from engines.hearts.reasons import NEGLIGIBLE, Comparison, compare
from engines.hearts.view import View

if TYPE_CHECKING:
    from engines.hearts.search import Search

SHOWN: Final = 3
SHORTLIST: Final = 8
SCREENING_DEALS: Final = 100
STUDY_DEALS: Final = 1000
MOST_SCREENING_DEALS: Final = 15_000
"""The limit for screening a whole game. In a very long one, each play gets fewer deals."""


class Mistake(NamedTuple):
    view: View
    comparison: Comparison
    """Of the best card with the one that was played."""


def choices_among(moves: Iterable[tuple[View, Card]]) -> list[tuple[View, Card]]:
    """The cards that were chosen from several. Passes are not judged."""
    return [(view, card) for view, card in moves if view.trick and len(view.legal) > 1]


def costliest_plays(plays: Iterable[tuple[View, Card]], rng: Random) -> list[Mistake]:
    """The worst few of the cards that someone played from these views, worst first.

    A short search screens every play. The worst are then searched again in many fresh deals, which
    clears any that looked bad only through sampling noise.
    """
    choices = choices_among(plays)
    deals = min(SCREENING_DEALS, math.ceil(MOST_SCREENING_DEALS / max(len(choices), 1)))
    choices.sort(key=lambda play: -searched(play[0], deals, rng).ranking()[play[1]].behind)
    studied = filter(
        None, (judge(view, card, STUDY_DEALS, rng) for view, card in choices[:SHORTLIST])
    )
    mistakes = [mistake for mistake in studied if mistake.comparison.gap >= NEGLIGIBLE]
    return sorted(mistakes, key=lambda mistake: -mistake.comparison.gap)[:SHOWN]


def searched(view: View, deals: int, rng: Random) -> "Search":
    from engines.hearts import search

    thinking = search.Search(view, search.EXPERT, DEFAULT_AGGRESSION, rng)
    thinking.run(deals, math.inf, thorough=True)
    return thinking


def judge(view: View, card: Card, deals: int, rng: Random) -> Mistake | None:
    """None for the best card. Fresh deals measure the gap, so choosing the best adds no bias."""
    thinking = searched(view, deals, rng)
    best = next(iter(thinking.ranking()))
    if best == card:
        return None
    outs = thinking.play_outs([best, card], deals)
    return Mistake(view, compare(outs[best], outs[card]))
