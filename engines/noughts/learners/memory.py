"""The base class of the four learning rules.

All that a learner knows is a set of rows, each an amount for one position and cell. `lesson` turns
a finished game into amounts to add, which the caller can store, and `absorb` adds them in memory.
"""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from random import Random
from typing import ClassVar, Final, NamedTuple

from engines.noughts.board import CELLS, legal_cells
from engines.noughts.rules import BoardMove, Noughts
from engines.remarks import Remark

Rows = Mapping[tuple[str, int], int]
"""Amounts by position and cell. They are only added to, so lessons can be stored in any order."""

_ROUNDING_ERROR: Final = 1e-9


class Measure(Enum):
    """How a rule rates a move. The first three are what it is proved to do with best play."""

    WINS = auto()
    DRAWS = auto()
    LOSES = auto()
    HUNCH = auto()  # An unproved value, for a move that has been seen.
    GUESS = auto()  # An unproved value, for a move that has not.
    WEIGHT = auto()
    BEADS = auto()
    TOTAL = auto()


class CellRating(NamedTuple):
    cell: int
    chance: float
    """How likely the cell is to be played."""
    measure: Measure
    figure: float = 0
    shared_by: int = 1
    """How many cells the figure is split between, as a corner's beads are on an empty board."""


class LearningRule(ABC):
    """A learning rule and all that it has learned.

    Any thread may read while another absorbs, because the table is replaced whole and each read
    fetches it only once. Boards are not checked for legality.
    """

    positions_in_all: ClassVar[int] = 4400
    """The most that it can know. A rule that ignores draws knows only boards that can be won."""
    learns_from_opponent: ClassVar[bool] = True

    def __init__(self, rows: Rows | None = None) -> None:
        self._table: dict[str, tuple[int, ...]] = {}
        self._absorbing = threading.Lock()
        self.absorb(rows or {})

    @property
    def positions_known(self) -> int:
        return len(self._table)

    def amounts(self, position: str) -> tuple[int, ...]:
        """What has been absorbed for each cell."""
        return self._table.get(position, (0,) * CELLS)

    def absorb(self, rows: Rows) -> None:
        """Add rows to the memory. Nothing else changes it."""
        with self._absorbing:
            changed = {position: list(self.amounts(position)) for position, _ in rows}
            for (position, cell), amount in rows.items():
                changed[position][cell] += amount
            # A bot holds many memories, and they can all share one copy of each key.
            self._table = self._table | {sys.intern(at): tuple(changed[at]) for at in changed}

    def lesson(self, game: Noughts, seat: int | None = None) -> Rows:
        """The rows that a finished game teaches a learner in `seat`, or one that only watched."""
        rows: dict[tuple[str, int], int] = {}
        for move in game.turns(None if self.learns_from_opponent else seat):
            # No position comes twice in a game, so no row is overwritten.
            rows.update(self.credit(move, game.result(move)))
        return rows

    def turning_point(self, game: Noughts) -> BoardMove:
        """The move to blame for a game that it lost. By default it is the loser's last."""
        return game.turns()[-2]

    def policy(self, board: str) -> dict[int, float]:
        """The chance of playing each legal cell; empty when the game is over."""
        weights = self._weights(board) if legal_cells(board) else {}
        total = sum(weights.values())
        return {cell: weight / total for cell, weight in weights.items()}

    def choose(self, board: str, rng: Random) -> int:
        policy = self.policy(board)
        return rng.choices(list(policy), list(policy.values()))[0]

    def ratings(self, board: str) -> tuple[CellRating, ...]:
        return tuple(self._rate(board, cell, chance) for cell, chance in self.policy(board).items())

    @staticmethod
    @abstractmethod
    def credit(move: BoardMove, result: int) -> Rows:
        """What one move earns, given how the game ended for its maker: 1, 0 or -1."""

    @abstractmethod
    def remark(self, game: Noughts, seat: int | None = None) -> Remark | None:
        """What the learner has to say about a game. Call this before absorbing the lesson."""

    @abstractmethod
    def _weights(self, board: str) -> Mapping[int, float]:
        """The policy before it is scaled to add up to 1."""

    @abstractmethod
    def _rate(self, board: str, cell: int, chance: float) -> CellRating: ...


def only_the_best(scores: Mapping[int, float]) -> dict[int, float]:
    """Weight 1 for each cell with the best score, and 0 for the others."""
    best = max(scores.values())
    return {cell: float(best - score < _ROUNDING_ERROR) for cell, score in scores.items()}
