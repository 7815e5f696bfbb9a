"""The search of `medium` and `expert`: Monte Carlo playouts over sampled deals (determinization).

A candidate is a move together with the style in which we play on. Each round samples deals that fit
what the seat has seen, plays every candidate out in each, and drops the candidates that are clearly
worse than the leader. The inner loops are in `fast/`.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from time import perf_counter
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.hearts.cards import PENALTY_CARDS, Card, Cards
from engines.hearts.encoding import (
    NUMBERS,
    aims_of,
    cards_in,
    gather_evidence,
    mask_of,
    opening_position,
)
from engines.hearts.fast import simulation
from engines.hearts.fast.costs import cost
from engines.hearts.fast.policy import ENTROPY_WEIGHT
from engines.hearts.fast.position import CARD_SLOTS, CAREFUL, HUNGRY, PLAIN, SUIT_BITS, SUIT_LENGTH
from engines.hearts.fast.sampling import sample_deals, tally_holders
from engines.hearts.knowledge import equals
from engines.hearts.moons import LATE_RUN, moon_runner, sure_stops
from engines.hearts.play_outs import PlayOuts
from engines.hearts.rivals import Rivals, assumed_rivals
from engines.hearts.scoring import ADD, SUBTRACT, add_scores, score_hand, standing
from engines.hearts.view import Phase, View

ROUND: Final = 100
"""The number of deals in a round. The clock is checked between rounds."""

HEAT: Final = 25
"""A round is played in heats of at least this many deals, and candidates are dropped after each."""

UNSEEN_SWING: Final = 13.0
"""The spread of a gap allows for one deal in which it is this great, as few deals may hold none."""

PRIOR_DEALS: Final = 150
"""The network's own estimate of a move's cost, its prior, has the weight of this many deals."""

MAX_PRIOR_COST: Final = 3.0
"""The cap on a prior, in points. Training rarely tries worse moves, so their priors are poor."""

CLEARLY_WORSE: Final = 2.3
"""A candidate is dropped once it is this many standard errors behind the leader."""

ODDS_DEALS: Final = 5000
"""Without inference deals are cheap, so `odds` samples this many more than the search did."""

MOON_SURCHARGE: Final = 13.0
"""If some move surely stops a moon, however unlikely the moon, every other costs this much more."""

PASS_CANDIDATES: Final = {CAREFUL: 16, HUNGRY: 4}
PASS_TRIES: Final = 200


class Prospect(NamedTuple):
    behind: float
    """How much worse than the best move it is, in points, counting the rivals and the match too."""

    points: float
    """The seat's expected points for the hand; in Complex Hearts, the change in its standing."""


class Method(NamedTuple):
    """The settings that make one level's search differ from another's."""

    infer: bool
    """Weigh deals by the play seen, and expect skill and moon attempts from the others."""
    styles: tuple[int, ...]
    """The styles in which the seat plays on after each move. See `fast/position.py`."""
    deals: int
    """The most deals to play out for one decision."""


MEDIUM: Final = Method(infer=False, styles=(PLAIN,), deals=30)
"""With 100 deals it came within two points a hand of `expert`, which is too strong for `medium`."""
ALERT: Final = Method(infer=True, styles=(CAREFUL,), deals=100)
"""What `medium` uses when a rival is close to the moon, as plain playouts would never shoot it."""
EXPERT: Final = Method(infer=True, styles=(CAREFUL, HUNGRY), deals=1500)


def method_for(level: str, view: View) -> Method:
    if level in ("expert", "learner"):
        return EXPERT
    return MEDIUM if moon_runner(view, LATE_RUN) is None else ALERT


def score_moon(view: View, aggression: float) -> str:
    """Whether a shooter does better to add or to subtract."""
    table = opening_position(view)
    aims = aims_of(view, aggression)

    def cost_of(choice: str) -> float:
        assert view.seat is not None
        scores = score_hand(view.rules, view.tricks, subtract=choice == SUBTRACT)
        after = [standing(view.rules, total) for total in add_scores(view.totals, scores)]
        table[0]["standings"][: len(after)] = after
        return cost(table[0], view.seat, aims)

    return min((ADD, SUBTRACT), key=cost_of)


class Search:
    """One decision. Every candidate is tried in the same deals, so that luck cancels out."""

    def __init__(
        self,
        view: View,
        method: Method,
        aggression: float,
        rng: Random,
        rivals: Rivals | None = None,
    ) -> None:
        self._view, self._method, self._rng = view, method, rng
        rivals = rivals or assumed_rivals(view.rules.variant, view.rules.players)
        self._model = rivals.model
        self._evidence = gather_evidence(view, rivals.keeping, infer=method.infer)
        self._aims = aims_of(view, aggression)
        self._stands_for: dict[int, Cards] = {}
        """Of cards that are equals only one is tried, and it stands for them all."""
        candidates = self._passes() if view.phase is Phase.PASSING else self._plays()
        self._moves, self._styles, self._priors = map(np.array, zip(*candidates, strict=True))
        stops = mask_of(sure_stops(view))
        self._surcharges = np.where(self._moves & stops, 0.0, MOON_SURCHARGE if stops else 0.0)
        self._alive = np.arange(len(candidates))
        self._deals = 0
        self._sums = np.zeros(len(candidates))
        self._products = np.zeros((len(candidates), len(candidates)))
        # The latest estimates. A dropped candidate keeps its last ones.
        self._gaps = np.zeros(len(candidates))
        self._point_sums, self._points = np.zeros((2, len(candidates)))
        self._tally = np.zeros((CARD_SLOTS, view.rules.players))

    def run(self, deals: int, seconds: float, *, thorough: bool = False) -> None:
        """Search until either limit. Unless `thorough`, stop as soon as one move has won."""
        deadline = perf_counter() + seconds
        for done in range(0, deals, ROUND):
            if self._is_decided() and not thorough:
                break
            started = perf_counter()
            self._play_round(min(ROUND, deals - done), thorough=thorough)
            if 2 * perf_counter() - started > deadline:
                break

    def ranking(self) -> dict[str, Prospect]:
        """Each move with what it leads to, best first."""
        ranking: dict[str, Prospect] = {}
        for index in np.argsort(self._gaps, kind="stable"):
            # The surcharge decides the order, but it is no estimate, so the figure leaves it out.
            behind = max(self._gaps[index] - self._surcharges[index], 0)
            prospect = Prospect(float(behind), float(self._points[index]))
            for move in self._named(self._moves[index]):
                ranking.setdefault(move, prospect)
        return ranking

    def odds(self) -> dict[Card, tuple[float, ...]]:
        """For each unseen card, the chance that each seat holds it. Needs a thorough run."""
        if not self._method.infer:
            tally_holders(self._sample(ODDS_DEALS, infer=False), self._tally)
        rows = {card: self._tally[NUMBERS[card]] for card in cards_in(self._evidence.unseen.cards)}
        return {card: tuple((row / row.sum()).tolist()) for card, row in rows.items()}

    def play_outs(self, moves: Iterable[str], deals: int) -> dict[str, PlayOuts]:
        """Record each move in the same fresh deals, in its best style, or else the best move's."""
        samples, seed = self._sample(deals, infer=self._method.infer), self._seed()
        view, seat, recorded = self._view, self._evidence.unseen.seat, {}
        styles = {
            move: self._styles[index]
            for index in np.argsort(-self._gaps)
            for move in self._named(self._moves[index])
        }
        for move in moves:
            mask = mask_of(move.split())
            style = styles.get(move, self._styles[self._gaps.argmin()])
            costs, ends, (seats, numbers) = simulation.record_move(
                self._model, samples, seat, mask, style, self._aims, seed
            )
            standings = ends["standings"][:, : view.rules.players]
            cards = numbers - numbers // SUIT_BITS * (SUIT_BITS - SUIT_LENGTH)
            recorded[move] = PlayOuts(view, move, costs, standings, seats, cards)
        return recorded

    def _plays(self) -> list[tuple[int, int, float]]:
        view = self._view
        rivals_tricks = (trick for trick in view.tricks if trick.winner != view.seat)
        spoilt = any(PENALTY_CARDS.intersection(trick.cards) for trick in rivals_tricks)
        styles = [style for style in self._method.styles if style != HUNGRY or not spoilt]
        regrets = {style: np.zeros(CARD_SLOTS) for style in styles}
        if self._method.infer:
            samples = self._sample(1, infer=False)
            for style in styles:
                costs = simulation.prior_costs(self._model.network, samples, style)
                regrets[style] = costs.clip(max=MAX_PRIOR_COST)
        candidates = []
        for run in equals(view.rules, view.hand, view.tricks, view.legal):
            numbers = [NUMBERS[card] for card in run]
            move = 1 << numbers[regrets[styles[0]][numbers].argmin()]
            self._stands_for[move] = run
            candidates += [(move, style, regrets[style][numbers].min()) for style in styles]
        return candidates

    def _passes(self) -> list[tuple[int, int, float]]:
        candidates = []
        for style in self._method.styles:
            leaning = HUNGRY if style == HUNGRY else CAREFUL
            suggested = simulation.suggest_passes(
                self._model.network, self._evidence.start, leaning, PASS_TRIES, self._seed()
            )
            counts = Counter(suggested.tolist()).most_common(PASS_CANDIDATES[leaning])
            for move, times in counts:
                regret = ENTROPY_WEIGHT * simulation.PASS_TEMPERATURE * np.log(counts[0][1] / times)
                candidates.append((move, style, regret))
        return candidates

    def _named(self, move: int) -> Cards:
        """A candidate's move, and then any that are its equals."""
        return " ".join(cards_in(move)), *self._stands_for.get(move, ())

    def _is_decided(self) -> bool:
        return len(set(self._moves[self._alive])) == 1

    def _seed(self) -> int:
        return self._rng.getrandbits(32)

    def _sample(self, deals: int, *, infer: bool) -> NDArray[Any]:
        samples: NDArray[Any] = sample_deals(
            self._model, self._evidence, deals, infer, self._seed()
        )
        return samples

    def _play_round(self, deals: int, *, thorough: bool) -> None:
        samples = self._sample(deals, infer=self._method.infer)
        if thorough:
            tally_holders(samples, self._tally)
        # Neighbouring samples are alike, so each heat takes some from all along the round.
        heats = max(deals // HEAT, 1)
        for heat in range(heats):
            if thorough or not self._is_decided():
                self._play_heat(samples[heat::heats].copy())
                self._drop_losers(thorough=thorough)

    def _play_heat(self, samples: NDArray[Any]) -> None:
        alive, seat = self._alive, self._evidence.unseen.seat
        moves, styles = self._moves[alive], self._styles[alive]
        costs, points = simulation.try_moves(self._model, samples, seat, moves, styles, self._aims)
        self._deals += len(samples)
        self._sums[alive] += costs.sum(axis=0)
        self._products[np.ix_(alive, alive)] += np.einsum("da,db->ab", costs, costs)
        self._point_sums[alive] += points
        self._points[alive] = self._point_sums[alive] / self._deals

    def _drop_losers(self, *, thorough: bool) -> None:
        alive, deals = self._alive, self._deals
        means = self._sums[alive] / deals
        estimates = means + self._priors[alive] * PRIOR_DEALS / max(deals, ROUND)
        estimates += self._surcharges[alive]
        leader = estimates.argmin()
        gaps = estimates - estimates[leader]
        self._gaps[alive] = gaps
        covariance = self._products[np.ix_(alive, alive)] / deals - np.outer(means, means)
        variance = covariance.diagonal() - 2 * covariance[leader] + covariance[leader, leader]
        contenders = gaps <= CLEARLY_WORSE * np.sqrt(variance * deals + UNSEEN_SWING**2) / deals
        if thorough and self._view.phase is not Phase.PASSING:
            # Advice shows a figure for every card, so each card's best candidate is kept.
            for move in set(self._moves[alive]):
                contenders[np.where(self._moves[alive] == move, gaps, np.inf).argmin()] = True
        self._alive = alive[contenders]
