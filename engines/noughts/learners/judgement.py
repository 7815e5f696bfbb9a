"""How good each position is, going only by the positions that games have shown.

A value is for the side that has just moved. The result of a game is the only thing taken as given;
it is backed up by negamax through the positions seen. Wherever a move leads somewhere unseen, even
to three in a row, a regression guesses in its place. Guesses are always smaller than any result
that has been backed up, so a value beyond them is a proof, and no later game can undo it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import LINES, MARKS, marks_made, seat_to_move, winner
from engines.noughts.learners.memory import Verdict
from engines.noughts.symmetry import distinct_moves

DISCOUNT: Final = 0.98
"""For each move, so that it wins as soon as it can and loses as late."""

BOLDEST_GUESS: Final = 0.8
"""Below `DISCOUNT ** 9`, the faintest that a proved result can be."""

RIDGE: Final = 4.0
"""Pulls the weights towards 0, so that a few odd games cannot swing them."""

REFITS: Final = 3
"""Better guesses give better values to fit, so the two are worked out in turn."""

PATTERNS: Final = [(own, other) for own in range(4) for other in range(4 - own)]
"""What a line can hold: so many marks of the side that has just moved, and so many of the other."""

Vector = NDArray[np.float64]


@dataclass(frozen=True, slots=True, eq=False)
class Judgement:
    values: Mapping[str, float]
    """For each position seen."""

    draws: frozenset[str]
    """The positions proved to be drawn."""

    weights: Vector
    """The worth of one line in each of the `PATTERNS`."""

    def value(self, position: str) -> float:
        if position in self.values:
            return self.values[position]
        return float(_guess(_line_counts([position]), self.weights)[0])

    def verdict(self, position: str) -> Verdict | None:
        """What is proved about moving to `position`."""
        if position in self.draws:
            return Verdict.DRAWS
        value = self.values.get(position, 0)
        if abs(value) <= BOLDEST_GUESS:
            return None
        return Verdict.WINS if value > 0 else Verdict.LOSES


@lru_cache(maxsize=16)
def judge(seen: frozenset[str]) -> Judgement:
    """Judge a set of positions that is made up of whole games.

    Cached because a remark on a game and the absorbing of it ask the same question in turn.
    """
    # Sorted in full, so that not even the rounding depends on the order of the games.
    latest_first = sorted(sorted(seen), key=marks_made, reverse=True)
    unseen = sorted({reply for position in seen for reply in distinct_moves(position)} - seen)
    seen_lines, unseen_lines = _line_counts(latest_first), _line_counts(unseen)
    spread = seen_lines.T @ seen_lines + RIDGE * np.eye(len(PATTERNS))

    values = _back_up(latest_first, guesses={})
    for _ in range(REFITS):
        weights = np.linalg.solve(spread, seen_lines.T @ np.array(list(values.values())))
        guesses = _guess(unseen_lines, weights).tolist()
        values = _back_up(latest_first, dict(zip(unseen, guesses, strict=True)))
    return Judgement(values, _proved_draws(values), weights)


def _back_up(latest_first: Sequence[str], guesses: Mapping[str, float]) -> dict[str, float]:
    """Negamax, in the order given. A reply that is neither seen nor guessed at is left out."""
    known = dict(guesses)
    for position in latest_first:
        if replies := distinct_moves(position):
            best = max([known[reply] for reply in replies if reply in known], default=0.0)
            known[position] = -DISCOUNT * best
        else:
            known[position] = float(winner(position) is not None)
    return {position: known[position] for position in latest_first}


def _proved_draws(values: Mapping[str, float]) -> frozenset[str]:
    """Where both sides are proved able to avoid losing. `values` must run latest first."""
    cannot_lose: set[str] = set()
    cannot_win: set[str] = set()
    for position, value in values.items():
        replies = distinct_moves(position)
        if cannot_win.issuperset(replies):
            cannot_lose.add(position)
        if not cannot_lose.isdisjoint(replies) or (not replies and value == 0):
            cannot_win.add(position)
    return frozenset(cannot_lose & cannot_win)


def _guess(lines: Vector, weights: Vector) -> Vector:
    return BOLDEST_GUESS * np.tanh(lines @ weights)


def _line_counts(positions: Iterable[str]) -> Vector:
    """A row for each position: how many of its lines show each of the `PATTERNS`."""
    counts = np.frombuffer(b"".join(map(_count_lines, positions)), np.uint8)
    return counts.reshape(-1, len(PATTERNS)).astype(np.float64)


@cache
def _count_lines(position: str) -> bytes:
    to_move = seat_to_move(position)
    own, other = MARKS[1 - to_move], MARKS[to_move]
    lines = ([position[cell] for cell in line] for line in LINES)
    found = Counter((line.count(own), line.count(other)) for line in lines)
    return bytes(found[pattern] for pattern in PATTERNS)
