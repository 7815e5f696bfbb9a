"""Duplicate play: every deal is played once from each seat, so that luck cancels out."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time

from benchmarks.sampling import standard_error
from engines.game import DEALER
from engines.hearts.cards import SEATS
from engines.hearts.options import DIRECTIONS, Rules
from engines.hearts.players import choose
from engines.hearts.rules import Hearts
from engines.hearts.scoring import NO_SCORES, Scores
from engines.hearts.view import FinishedHand, View

Player = Callable[[View, Random], str]


@dataclass
class Level:
    """One of the bot's players, with a record of the processor time of each real decision."""

    name: str
    settings: dict[str, float] = field(default_factory=dict)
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


def rotations(players: Sequence[Player]) -> list[list[Player]]:
    """The first player in each seat in turn, with the others following in order."""
    return [[players[(seat - first) % len(SEATS)] for seat in SEATS] for first in SEATS]


def fresh_hand(deal: int, totals: Scores = NO_SCORES) -> Hearts:
    """A standard game, about to deal. Deals take the ways of passing in turn."""
    blank = FinishedHand(0, "hold", (), (), (), NO_SCORES, totals, None)
    return Hearts(Rules(), history=(blank,) * (1 + deal % len(DIRECTIONS)))


def play_hand(players: Sequence[Player], deal: int, totals: Scores = NO_SCORES) -> FinishedHand:
    return _play(fresh_hand(deal, totals), players, deal, hands=1).history[-1]


def play_match(players: Sequence[Player], rules: Rules, seed: int) -> Hearts:
    return _play(Hearts(rules), players, seed)


def _play(state: Hearts, players: Sequence[Player], seed: int, hands: int = 1000) -> Hearts:
    dealer, rng = Random(seed), Random(f"players {seed}")
    hands += len(state.history)
    while state.to_act() and len(state.history) < hands:
        seat = min(state.to_act())
        move = state.deal(dealer) if seat == DEALER else players[seat](state.view(seat), rng)
        state = state.play(seat, move)
    return state


def edge(hand: FinishedHand, ours: Sequence[int]) -> float:
    """The opponents' mean points minus ours."""
    points = [score.real for score in hand.scores]
    theirs = statistics.mean(points[seat] for seat in SEATS if seat not in ours)
    return theirs - statistics.mean(points[seat] for seat in ours)


def one_against_three(one: Player, three: Player, deals: range) -> list[list[FinishedHand]]:
    """For each deal, the hands with the lone player in seat 0, 1, 2 and 3."""
    seatings = rotations([one, three, three, three])
    return [[play_hand(players, deal) for players in seatings] for deal in deals]


def edges(results: list[list[FinishedHand]]) -> list[float]:
    """The lone player's edge on each deal. Deals are independent; their four hands are not."""
    return [statistics.mean(edge(hands[seat], [seat]) for seat in SEATS) for hands in results]


def summary(samples: Sequence[float], decimals: int = 2) -> str:
    """The mean and its standard error."""
    error = standard_error(samples)
    return f"{statistics.mean(samples):.{decimals}f} ± {error:.{decimals}f}"
