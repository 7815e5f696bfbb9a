"""A player's reasoning, laid out for a person: the choice, what each move costs, and the odds."""

from dataclasses import dataclass
from random import Random

from engines.hearts import classic
from engines.hearts.cards import SEATS, Card
from engines.hearts.knowledge import deduce
from engines.hearts.players import (
    DEFAULT_AGGRESSION,
    FEWEST_DEALS,
    SECONDS_A_MOVE,
    SIMPLE_LEVELS,
    check_settings,
    choose,
)
from engines.hearts.view import Phase, View

PASSES_SHOWN = 5

Odds = tuple[tuple[Card, tuple[float, ...]], ...]
"""Each unseen card, in order, with the chance that each of the four seats holds it."""


@dataclass(frozen=True, slots=True)
class Advice:
    choice: str
    """The move to make."""

    expected: tuple[tuple[str, float], ...]
    """Every legal card, or the best few passes, with the points it leads to. Best first.

    The points are the seat's own for the whole hand; in Complex Hearts, the growth of its total's
    distance from zero. The order also counts what the others take, so the figures may not rise.
    The simple levels see only this trick's points, and put no figure on a pass.
    """

    odds: Odds


def advise(
    view: View,
    rng: Random,
    *,
    level: str = "expert",
    aggression: float = DEFAULT_AGGRESSION,
    seconds: float = SECONDS_A_MOVE,
) -> Advice:
    """Advice for a seat that is to act. A moon's `add` or `subtract` comes with no figures."""
    check_settings(level, aggression)
    if view.phase is Phase.CHOOSING:
        return Advice(choose(view, level, rng, aggression=aggression), (), ())
    if level in SIMPLE_LEVELS:
        return _advise_simply(view, level, rng)

    from engines.hearts import search

    method = search.METHODS[level]
    deals = round(method.deals * seconds / SECONDS_A_MOVE) if method.infer else method.deals
    thinking = search.Search(view, method, aggression, rng)
    thinking.run(max(deals, FEWEST_DEALS), seconds, thorough=True)
    ranking = tuple(thinking.ranking().items())
    if view.phase is Phase.PASSING:
        return Advice(ranking[0][0], ranking[:PASSES_SHOWN], counted_odds(view))
    return Advice(ranking[0][0], ranking, tuple(thinking.odds().items()))


def counted_odds(view: View) -> Odds:
    """The odds from voids, hand sizes and our pass alone. It need not be the seat's turn."""
    holdings = classic.chances(view)
    return tuple(
        (card, tuple(holdings[seat][card] if seat in holdings else 0.0 for seat in SEATS))
        for card in deduce(view).unseen
    )


def _advise_simply(view: View, level: str, rng: Random) -> Advice:
    choice, expected = choose(view, level, rng), []
    if view.trick:
        holdings = classic.chances(view)
        expected = [(c, classic.expected_points(c, view.trick, holdings)) for c in view.legal]
        expected.sort(key=lambda entry: (entry[0] != choice, entry[1]))
    return Advice(choice, tuple(expected), counted_odds(view))
