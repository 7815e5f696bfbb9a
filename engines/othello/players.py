"""The bots, from `greedy` to level 8.

Even a two-move search with this evaluation beats most people, so levels 1 to 7 also make human
mistakes. On some turns the player has an impulse: it picks a move that flips many discs or lies
near the last one, and plays it unless that costs more than its tolerance. Higher levels have fewer
impulses and a lower tolerance.
"""

from dataclasses import dataclass
from random import Random
from typing import Final

from engines.othello.bitboard import SQUARES, flips
from engines.othello.book import BookEntry, consult
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.rules import Othello


@dataclass(frozen=True, slots=True)
class OthelloLevel:
    limits: Limits | None = None
    """None for the player that does not search."""

    impulses: float = 0.0
    """The share of its turns on which it has an impulse."""

    tolerance: float = 0.0
    """The most discs that it will give up to follow an impulse."""


LEVELS: Final = {
    "greedy": OthelloLevel(),
    "1": OthelloLevel(Limits(depth=1, exact=0), impulses=1.0, tolerance=128),
    "2": OthelloLevel(Limits(depth=1, exact=0), impulses=0.65, tolerance=64),
    "3": OthelloLevel(Limits(depth=2, exact=4), impulses=0.41, tolerance=56),
    "4": OthelloLevel(Limits(depth=4, exact=10), impulses=0.23, tolerance=48),
    "5": OthelloLevel(Limits(7, exact=14, nodes=100_000), impulses=0.125, tolerance=40),
    "6": OthelloLevel(Limits(nodes=300_000, seconds=0.25), impulses=0.05, tolerance=32),
    "7": OthelloLevel(Limits(nodes=2_500_000, seconds=0.75), impulses=0.02, tolerance=16),
    "8": OthelloLevel(Limits(nodes=30_000_000, seconds=1.95)),
}
DEFAULT_LEVEL: Final = "3"
BOOK_LEVEL: Final = "8"

_SCORE_NOISE: Final = 0.3
"""The most discs of noise in each move's score, so that one line cannot beat a level every time."""

_NOISE: Final = 6.0
"""The standard deviation of the noise in a move's `_appeal`, in discs flipped."""


def choose(
    view: Othello,
    name: str,
    rng: Random,
    *,
    effort: float = 1.0,
    book: BookEntry | None = None,
    limits: Limits | None = None,
) -> str:
    """The move that a level plays. An `effort` under 1 cuts its thinking time in proportion.

    `book` is the opening book's entry for this position, which only level 8 reads. `limits` replace
    the level's own.
    """
    level, choices = LEVELS[name], view.choices
    # The four first moves are mirror images.
    if len(choices) == 1 or view == Othello():
        return rng.choice(choices)
    if level.limits is None:
        counts = {move: _flip_count(view, move) for move in choices}
        most = max(counts.values())
        return rng.choice([move for move in choices if counts[move] == most])
    limits = (limits or level.limits).scaled(effort)
    if book is not None and name == BOOK_LEVEL:
        return consult(view, book, limits)
    return analyse(view, limits, bias=_root_bias(level, view, rng)).move


def _root_bias(level: OthelloLevel, view: Othello, rng: Random) -> dict[str, float]:
    if not level.impulses:
        return {}
    bias = {move: rng.uniform(-_SCORE_NOISE, _SCORE_NOISE) for move in view.choices}
    if rng.random() < level.impulses:
        bias[max(bias, key=lambda move: rng.gauss(_appeal(view, move), _NOISE))] = level.tolerance
    return bias


def _flip_count(view: Othello, move: str) -> int:
    return flips(*view.sides, SQUARES[move]).bit_count()


def _appeal(view: Othello, move: str) -> int:
    """How good a move looks to a newcomer."""
    row, column = divmod(SQUARES[move], 8)
    last_row, last_column = divmod(SQUARES[view.last_move or move], 8)
    distance = max(abs(row - last_row), abs(column - last_column))
    return _flip_count(view, move) - distance
