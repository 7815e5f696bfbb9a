"""The base class of the four learning rules.

All that a learner knows is a set of rows, each an amount for one position and cell. `lesson` turns
a finished game into amounts to add, which the caller can store, and `absorb` adds them in memory.
"""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from enum import Enum, IntEnum, auto
from random import Random
from typing import ClassVar, Final, NamedTuple

from engines.noughts.board import CELLS, legal_cells
from engines.noughts.games import BoardMove, FinishedGame, replay
from engines.remarks import Remark

Row = tuple[str, int]
"""A position and a cell."""

Rows = Mapping[Row, int]
"""Amounts that are only ever added to, so lessons can be stored and merged in any order."""

Table = Mapping[str, tuple[int, ...]]
"""The same amounts by position, one for each cell."""

NOTHING_YET: Final = (0,) * CELLS
WINNABLE_BOARDS: Final = 4400
"""The boards on which someone can still win: all that a rule that ignores draws can ever know."""

_ROUNDING_ERROR: Final = 1e-9


class ProvedResult(IntEnum):
    """What a move is proved to lead to with best play."""

    WINS = 1
    DRAWS = 0
    LOSES = -1


class Measure(Enum):
    """The kind of number that a rule gives a move. `quick` uses the first three."""

    PROOF = auto()
    """1, 0 or -1 for a move that is proved to win, draw or lose."""
    HUNCH = auto()
    """An unproved value, for a move that has been seen."""
    GUESS = auto()
    """An unproved value, for a move that has not."""
    WEIGHT = auto()
    BEADS = auto()
    TOTAL = auto()


class Opinion(NamedTuple):
    measure: Measure
    figure: float
    shared_by: int = 1


class CellRating(NamedTuple):
    cell: int
    chance: float
    """How likely the cell is to be played."""

    measure: Measure
    figure: float
    shared_by: int = 1
    """How many cells the figure is split between, as a corner's beads are on an empty board."""


class LearningRule(ABC):
    """A learning rule and all that it has learned.

    Any thread may read while another absorbs, because the table is replaced whole and each read
    fetches it only once. Boards are not checked for legality.
    """

    positions_in_all: ClassVar[int]
    """The most that `positions_known` can reach."""

    def __init__(self, rows: Rows | None = None) -> None:
        self._table: Table = {}
        self._absorbing = threading.Lock()
        self.absorb(rows or {})

    @property
    def positions_known(self) -> int:
        return len(self._table)

    def absorb(self, rows: Rows) -> None:
        """Add rows to the memory. Nothing else changes it."""
        with self._absorbing:
            self._table = added(self._table, rows)

    def lesson(self, moves: Iterable[int], seat: int | None = None) -> dict[Row, int]:
        """The rows that a finished game teaches a learner in `seat`, or one that only watched."""
        return self._lesson(replay(moves), seat)

    def remark(self, moves: Iterable[int], seat: int | None = None) -> Remark | None:
        """What the learner has to say about a game. Call this before absorbing the lesson."""
        return self._remark(replay(moves), seat)

    def turning_point(self, moves: Iterable[int], seat: int) -> BoardMove:
        """The move to blame for a game that `seat` lost. By default it is that seat's last move."""
        return replay(moves).moves_of(seat)[-1]

    def policy(self, board: str) -> dict[int, float]:
        """The chance of playing each legal cell; empty when the game is over."""
        weights = self._weights(board) if legal_cells(board) else {}
        total = sum(weights.values())
        return {cell: weight / total for cell, weight in weights.items()}

    def choose(self, board: str, rng: Random) -> int:
        policy = self.policy(board)
        return rng.choices(list(policy), list(policy.values()))[0]

    def ratings(self, board: str) -> tuple[CellRating, ...]:
        return tuple(
            CellRating(cell, chance, *self._opinion(BoardMove(board, cell)))
            for cell, chance in self.policy(board).items()
        )

    @abstractmethod
    def _weights(self, board: str) -> Mapping[int, float]:
        """The policy before it is scaled to add up to 1."""

    @abstractmethod
    def _opinion(self, move: BoardMove) -> Opinion: ...

    @abstractmethod
    def _lesson(self, game: FinishedGame, seat: int | None) -> dict[Row, int]: ...

    @abstractmethod
    def _remark(self, game: FinishedGame, seat: int | None) -> Remark | None: ...


class CountingRule(LearningRule):
    """A rule whose credit for a move is independent of its memory, so games can be batched."""

    learns_from_opponent: ClassVar[bool] = True

    @staticmethod
    @abstractmethod
    def credit(move: BoardMove, result: int) -> Rows:
        """What one move teaches, given how the game ended for its maker: 1, 0 or -1."""

    def _lesson(self, game: FinishedGame, seat: int | None) -> dict[Row, int]:
        moves = game.moves_of(None if self.learns_from_opponent else seat)
        # No position comes twice in a game, so no row is overwritten.
        return {
            row: amount
            for move in moves
            for row, amount in self.credit(move, game.result(move)).items()
        }


def added(table: Table, rows: Rows) -> Table:
    """A new table with `rows` added. It shares its unchanged entries with the old one."""
    changed: dict[str, list[int]] = {}
    for (position, cell), amount in rows.items():
        if position not in changed:
            # A bot holds many memories, and they can all share one copy of each key.
            changed[sys.intern(position)] = list(table.get(position, NOTHING_YET))
        changed[position][cell] += amount
    return {**table, **{position: tuple(amounts) for position, amounts in changed.items()}}


def only_the_best(scores: Mapping[int, float]) -> dict[int, float]:
    """Weight 1 for each cell with the best score, and 0 for the others."""
    best = max(scores.values())
    return {cell: float(best - score < _ROUNDING_ERROR) for cell, score in scores.items()}
