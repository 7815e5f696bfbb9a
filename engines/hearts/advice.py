"""Hints: a bot's move, what each other move costs, and who probably holds what."""

from dataclasses import dataclass
from itertools import product
from random import Random
from typing import TYPE_CHECKING

from engines.hearts import classic, players
from engines.hearts.cards import Card, rank_of
from engines.hearts.knowledge import deduce
from engines.hearts.moons import sure_stops
from engines.hearts.players import DEFAULT_AGGRESSION, FEWEST_DEALS, SECONDS_A_MOVE
from engines.hearts.reasons import NEGLIGIBLE, Comparison, Merit, compare
from engines.hearts.view import Phase, View

if TYPE_CHECKING:
    from engines.hearts.rivals import Rivals
    from engines.hearts.search import Search

PASSES_SHOWN = 5
EXPLAINING_DEALS = 400

Odds = tuple[tuple[Card, tuple[float, ...]], ...]
"""Each unseen card, in order, with the chance that each seat holds it."""


@dataclass(frozen=True, slots=True)
class Advice:
    choice: str
    expected: tuple[tuple[str, float], ...]
    """Every legal card, or the best few passes, with its expected points. Best first.

    The points are the seat's own for the whole hand; in Complex Hearts, the growth of its total's
    distance from zero. The order is that of `behind`, so these figures may be out of order. The
    simple levels count only this trick's points, and give none for a pass.
    """

    odds: Odds

    behind: tuple[float, ...] = ()
    """For each move in `expected`, how many points worse it is than the best, counting the rivals'
    scores and the match too. It is empty for the simple levels."""

    comparison: Comparison | None = None
    """Of the move with a worse one, if any is clearly worse."""


def advise(
    view: View,
    rng: Random,
    *,
    level: str = "expert",
    aggression: float = DEFAULT_AGGRESSION,
    seconds: float = SECONDS_A_MOVE,
    rivals: "Rivals | None" = None,
    explained: bool = True,
) -> Advice:
    """Advice for a seat that is to act. A moon's `add` or `subtract` comes with no figures."""
    if view.phase is Phase.CHOOSING:
        return Advice(players.choose(view, level, rng, aggression=aggression), (), ())
    if level in players.SIMPLE_LEVELS:
        return _advise_simply(view, level, rng)

    from engines.hearts import search

    method = search.method_for(level, view)
    deals = round(method.deals * seconds / SECONDS_A_MOVE) if method.infer else method.deals
    thinking = search.Search(view, method, aggression, rng, rivals)
    thinking.run(max(deals, FEWEST_DEALS), seconds, thorough=True)
    ranking, passing = thinking.ranking(), view.phase is Phase.PASSING
    moves = list(ranking)[:PASSES_SHOWN] if passing else list(ranking)
    return Advice(
        moves[0],
        tuple((move, ranking[move].points) for move in moves),
        counted_odds(view) if passing else tuple(thinking.odds().items()),
        tuple(ranking[move].behind for move in moves),
        _explain(view, thinking) if explained else None,
    )


def _explain(view: View, thinking: "Search") -> Comparison | None:
    """Compare the best move with the most tempting worse one that a reason tells it from."""
    ranking, stops = thinking.ranking(), sure_stops(view)
    best = next(iter(ranking))
    if view.trick:
        others = [
            card
            for card, prospect in ranking.items()
            if prospect.behind >= NEGLIGIBLE or (best in stops and card not in stops)
        ]
    else:
        # Each card of the pass is swapped for the next best, and for the least tempting.
        spares = [card for card in " ".join([*ranking, *view.hand]).split() if card not in best]
        swaps = product((spares[0], min(spares, key=rank_of)), best.split())
        others = [best.replace(card, spare) for spare, card in swaps]
    if not others:
        return None
    first, *rest = thinking.play_outs([best, *others], EXPLAINING_DEALS).values()

    def interest(comparison: Comparison) -> tuple[bool, bool, float]:
        """A rival's moon comes first. A pass is best explained by the card that matters most."""
        reason = comparison.reason
        if not view.trick:
            return bool(reason), comparison.cards[1] == spares[0], comparison.gap
        return bool(reason), bool(reason and reason.merit in (Merit.END_RUN, Merit.STOP_MOON)), 0

    return max((compare(first, other) for other in rest), key=interest)


def counted_odds(view: View) -> Odds:
    """The odds from voids, hand sizes and our pass alone. It need not be the seat's turn."""
    holdings = classic.chances(view)
    by_seat = [holdings.get(seat, {}) for seat in view.rules.seats]
    unseen = deduce(view).unseen
    return tuple((card, tuple(held.get(card, 0.0) for held in by_seat)) for card in unseen)


def _advise_simply(view: View, level: str, rng: Random) -> Advice:
    choice, expected = players.choose(view, level, rng), []
    if view.trick:
        holdings = classic.chances(view)
        expected = [(c, classic.expected_points(c, view.trick, holdings)) for c in view.legal]
        expected.sort(key=lambda entry: (entry[0] != choice, entry[1]))
    return Advice(choice, tuple(expected), counted_odds(view))
