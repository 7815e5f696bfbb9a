"""The values that `quick` plays by, worked out from only the positions that it has seen.

A value is for the side that has just moved. The results of games are backed up by negamax through
the positions seen. After one won game, the learner also knows that any line wins and that leaving
one unblocked loses. Other unseen positions get a guess, from a ridge regression on counts of lines.
A guess is never beyond `MAX_GUESS`, so any value beyond it is proved, and no game can undo it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from math import tanh
from operator import mul
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import LINES, MARKS, marks_made, seat_to_move, winner, winning_cells
from engines.noughts.learners.memory import Measure
from engines.noughts.symmetry import distinct_moves

DISCOUNT: Final = 0.98
"""Applied at each move, so that quick wins and slow losses are preferred."""

MAX_GUESS: Final = 0.8
"""The cap on a guess. No proved win or loss is smaller than `DISCOUNT ** 9`, which is more."""

RIDGE: Final = 4.0
"""Pulls the weights towards 0, so that a few odd games cannot swing them."""

REFITS: Final = 3
"""The regression is fitted to values that depend on its guesses, so it takes several rounds."""

PATTERNS: Final = [(own, other) for own in range(4) for other in range(4 - own)]
"""What a line can hold: so many marks of the side that has just moved, and so many of the other."""


@dataclass(frozen=True, slots=True, eq=False)
class Judgement:
    values: Mapping[str, float]
    """The value of each position seen."""

    draws: frozenset[str]
    """The positions proved to be drawn."""

    weights: tuple[float, ...]
    """The worth of one line in each of the `PATTERNS`."""

    knows_lines: bool
    """Whether a won game has been seen. From then on, any three in a row is known to win."""

    def value(self, position: str) -> float:
        if position in self.values:
            return self.values[position]
        settled = _line_value(position) if self.knows_lines else None
        return settled or _guess(position, self.weights)

    def proof(self, position: str) -> Measure | None:
        """What is proved about moving to `position`."""
        if position in self.draws:
            return Measure.DRAWS
        value = self.value(position)
        if abs(value) <= MAX_GUESS:
            return None
        return Measure.WINS if value > 0 else Measure.LOSES


@lru_cache(maxsize=16)
def judge(seen: frozenset[str]) -> Judgement:
    """Judge a set of positions that is made up of whole games.

    It is cached because `remark` and then `absorb` judge the same set after each game.
    """
    # Sorted in full, so that not even the rounding depends on the order of the games.
    latest_first = sorted(sorted(seen), key=marks_made, reverse=True)
    unseen = set(chain.from_iterable(map(distinct_moves, seen))) - seen
    ridge_fit = _ridge_fit(latest_first)
    knows_lines = any(winner(position) is not None for position in seen)
    decided = {reply: value for reply in unseen if knows_lines and (value := _line_value(reply))}
    unknown = unseen.difference(decided)

    # At first an unseen move gets the worst value, so that only known moves are backed up.
    values = _back_up(latest_first, decided | dict.fromkeys(unknown, -1.0))
    for _ in range(REFITS):
        weights = tuple((ridge_fit @ list(values.values())).tolist())
        values = _back_up(
            latest_first, decided | {reply: _guess(reply, weights) for reply in unknown}
        )
    return Judgement(values, _proved_draws(values), weights, knows_lines)


def _back_up(latest_first: Sequence[str], guesses: Mapping[str, float]) -> dict[str, float]:
    """Negamax. The values come back in the order given."""
    known = dict(guesses)
    value_of = known.__getitem__
    for position in latest_first:
        if replies := distinct_moves(position):
            known[position] = -DISCOUNT * max(map(value_of, replies))
        else:
            known[position] = float(winner(position) is not None)
    return {position: known[position] for position in latest_first}


def _proved_draws(values: Mapping[str, float]) -> frozenset[str]:
    """The positions where both sides can provably avoid losing. `values` must run latest first."""
    cannot_lose: set[str] = set()
    cannot_win: set[str] = set()
    for position, value in values.items():
        replies = distinct_moves(position)
        if cannot_win.issuperset(replies):
            cannot_lose.add(position)
        if not cannot_lose.isdisjoint(replies) or (not replies and value == 0):
            cannot_win.add(position)
    return frozenset(cannot_lose & cannot_win)


def _line_value(position: str) -> float | None:
    """The value of a position that has three in a row, or lets the opponent make three."""
    if winner(position) is not None:
        return 1.0
    return -DISCOUNT if winning_cells(position) else None


def _guess(position: str, weights: Sequence[float]) -> float:
    return MAX_GUESS * tanh(sum(map(mul, _count_lines(position), weights)))


def _ridge_fit(positions: Sequence[str]) -> NDArray[np.float64]:
    """The matrix that turns these positions' values into the weights that best explain them."""
    counts = np.frombuffer(b"".join(map(_count_lines, positions)), np.uint8)
    lines = counts.reshape(-1, len(PATTERNS)).astype(np.float64)
    return np.asarray(np.linalg.inv(lines.T @ lines + RIDGE * np.eye(len(PATTERNS))) @ lines.T)


@cache
def _count_lines(position: str) -> bytes:
    """How many of the position's lines show each of the `PATTERNS`."""
    to_move = seat_to_move(position)
    own, other = MARKS[1 - to_move], MARKS[to_move]
    lines = ([position[cell] for cell in line] for line in LINES)
    found = Counter((line.count(own), line.count(other)) for line in lines)
    return bytes(found[pattern] for pattern in PATTERNS)
