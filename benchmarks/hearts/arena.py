"""Duplicate play: every deal is played once from each seat, so that luck cancels out."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time

from benchmarks.sampling import standard_error
from engines.game import DEALER
from engines.hearts import search
from engines.hearts.fast.position import PLAIN
from engines.hearts.options import Rules
from engines.hearts.players import choose
from engines.hearts.rules import Hearts
from engines.hearts.scoring import Scores
from engines.hearts.search import Method, Search
from engines.hearts.view import FinishedHand, View

Player = Callable[[View, Random], str]

# Deadlines go by processor time here, or other work on the machine would weaken `expert`.
search.perf_counter = thread_time


@dataclass
class Level:
    """One of the bot's players, with a record of the processor time of each real decision."""

    name: str
    settings: dict[str, object] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: View, rng: Random) -> str:
        started = thread_time()
        move = choose(view, self.name, rng, **self.settings)
        if len(view.legal) != 1:
            self.seconds.append(thread_time() - started)
        return move

    def timing(self) -> str:
        mean, longest = 1000 * statistics.mean(self.seconds), 1000 * max(self.seconds)
        return f"{self.name} took {mean:.1f} ms a move, {longest:.0f} at most"


def stop_the_clock() -> None:
    """Let each search run to its number of deals, so that a rerun gives the same result."""
    search.perf_counter = lambda: 0.0


class ThisHandSearch(Search):
    """It gives no thought to the match, and pays nothing extra to stop a moon."""

    def __init__(self, view: View, method: Method, rng: Random) -> None:
        super().__init__(view, method, 0, rng)
        self._aims = self._aims._replace(for_match=False)
        self._surcharges[:] = 0


def sampler(method: Method) -> Player:
    """A player that is none of the bot's levels."""

    def player(view: View, rng: Random) -> str:
        if len(view.legal) == 1:
            return view.legal[0]
        thinking = ThisHandSearch(view, method, rng)
        thinking.run(method.deals, math.inf)
        return next(iter(thinking.ranking()))

    return player


this_hand_only = sampler(Method(infer=False, styles=(PLAIN,), deals=100))
"""The yardstick: `medium` with 100 deals, and no thought for the match or a rival's moon."""


def rotations(players: Sequence[Player]) -> list[list[Player]]:
    """The first player in each seat in turn, with the others following in order."""
    seats = range(len(players))
    return [[players[seat - first] for seat in seats] for first in seats]


def fresh_hand(deal: int, totals: Scores = (0, 0, 0, 0), variant: str = "standard") -> Hearts:
    """A game with a seat for each total. Deals take the ways of passing in turn."""
    rules = Rules(variant, players=len(totals))
    blank = FinishedHand(0, "hold", (), (), (), totals, totals, None)
    return Hearts(rules, history=(blank,) * (1 + deal % len(rules.directions)))


def play_hand(
    players: Sequence[Player], deal: int, totals: Scores = (), variant: str = "standard"
) -> FinishedHand:
    start = fresh_hand(deal, totals or (0,) * len(players), variant)
    return _play(start, players, deal, hands=1).history[-1]


def play_match(players: Sequence[Player], rules: Rules, seed: int) -> Hearts:
    return _play(Hearts(rules), players, seed)


def _play(state: Hearts, players: Sequence[Player], seed: int, hands: int = 1000) -> Hearts:
    dealer = Random(seed)
    hands += len(state.history)
    while state.to_act() and len(state.history) < hands:
        seat = min(state.to_act())
        # Each choice has its own luck, so that two plays of a deal differ only by the players.
        rng = Random(f"{seed} {state.hand_number} {state.phase} {len(state.tricks)} {seat}")
        move = state.deal(dealer) if seat == DEALER else players[seat](state.view(seat), rng)
        state = state.play(seat, move)
    return state


def edge(hand: FinishedHand, ours: Sequence[int]) -> float:
    """The opponents' mean points minus ours. A Complex score counts as its distance from zero."""
    points = [abs(score) if isinstance(score, complex) else score for score in hand.scores]
    theirs = statistics.mean(one for seat, one in enumerate(points) if seat not in ours)
    return theirs - statistics.mean(points[seat] for seat in ours)


def one_against_the_rest(
    one: Player, rest: Player, deals: range, players: int = 4
) -> list[list[FinishedHand]]:
    """For each deal, the hands with the lone player in each seat in turn."""
    seatings = rotations([one, *[rest] * (players - 1)])
    return [[play_hand(seating, deal) for seating in seatings] for deal in deals]


def edges(results: list[list[FinishedHand]]) -> list[float]:
    """The lone player's edge on each deal. Deals are independent; their hands are not."""
    return [
        statistics.mean(edge(hand, [seat]) for seat, hand in enumerate(hands)) for hands in results
    ]


def summary(samples: Sequence[float], decimals: int = 2) -> str:
    """The mean and its standard error."""
    error = standard_error(samples)
    return f"{statistics.mean(samples):.{decimals}f} ± {error:.{decimals}f}"
