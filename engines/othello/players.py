"""The computer players, from `greedy` to level 8.

Even a two-move search with this evaluation beats most people, so the lower levels also misjudge
their moves the way people do: they like flipping discs and taking edges, they look mostly near the
last move, and now and then their attention lapses.
"""

from dataclasses import dataclass
from random import Random
from typing import Final

from engines.othello.bitboard import SQUARES, flips
from engines.othello.book import Entry, consult
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.rules import Othello


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    limits: Limits | None = None
    """None for the player that does not search."""

    doubt: float = 0.0
    """The usual error in judging a move, in discs."""

    habit: float = 0.0
    """How many discs it will give for each point of a move's `_appeal`."""


LEVELS: Final = {
    "greedy": Level("Greedy"),
    "1": Level("Beginner", Limits(depth=1, exact=0), doubt=100, habit=10),
    "2": Level("Learner", Limits(depth=1, exact=0), doubt=12, habit=1.5),
    "3": Level("Casual", Limits(depth=2, exact=2), doubt=6, habit=0.8),
    "4": Level("Keen", Limits(depth=2, exact=6), doubt=3.2, habit=0.45),
    "5": Level("Club player", Limits(depth=4, exact=10, nodes=100_000), doubt=1.8, habit=0.25),
    "6": Level("Expert", Limits(depth=7, exact=14, nodes=2_000_000, seconds=0.3), 0.9, 0.1),
    "7": Level("Master", Limits(depth=13, exact=18, nodes=10_000_000, seconds=0.8), doubt=0.25),
    "8": Level("Merciless", Limits(nodes=40_000_000, seconds=1.95)),
}
DEFAULT_LEVEL: Final = "3"
BOOK_LEVEL: Final = "8"

_LAPSE_CHANCE: Final = 0.1
_LAPSE: Final = 3
"""In a lapse, errors are this many times their usual size."""

_EDGE_APPEAL: Final = 1.5


def choose(
    view: Othello, level: str, rng: Random, *, effort: float = 1.0, book: Entry | None = None
) -> str:
    """The move that `level` plays. An `effort` under 1 cuts its thinking time in proportion.

    `book` is the opening book's entry for this position, which only level 8 reads.
    """
    return play_as(LEVELS[level], view, rng, effort, book if level == BOOK_LEVEL else None)


def play_as(
    level: Level, view: Othello, rng: Random, effort: float = 1.0, book: Entry | None = None
) -> str:
    choices = view.choices
    # The four first moves are mirror images.
    if len(choices) == 1 or view == Othello():
        return rng.choice(choices)
    if level.limits is None:
        hauls = {move: _haul(view, move) for move in choices}
        most = max(hauls.values())
        return rng.choice([move for move in choices if hauls[move] == most])
    limits = level.limits.scaled(effort)
    if book is not None:
        return consult(view, book, limits)
    doubt = level.doubt * (_LAPSE if rng.random() < _LAPSE_CHANCE else 1)
    bias = {move: rng.gauss(level.habit * _appeal(view, move), doubt) for move in choices}
    return analyse(view, limits, bias=bias).move


def _haul(view: Othello, move: str) -> int:
    return flips(*view.sides, SQUARES[move]).bit_count()


def _appeal(view: Othello, move: str) -> float:
    """How good a move looks to a newcomer."""
    row, column = divmod(SQUARES[move], 8)
    last_row, last_column = divmod(SQUARES[view.last_move or move], 8)
    edges = (row in (0, 7)) + (column in (0, 7))
    distance = max(abs(row - last_row), abs(column - last_column))
    return _haul(view, move) + _EDGE_APPEAL * edges - distance
