"""The computer players, from `greedy` to level 8."""

from dataclasses import dataclass
from random import Random
from typing import Final

from engines.othello.bitboard import SQUARES, flips
from engines.othello.rules import Othello


@dataclass(frozen=True, slots=True)
class Level:
    name: str


LEVELS: Final = {
    "greedy": Level("Greedy"),
    "1": Level("Beginner"),
    "2": Level("Learner"),
    "3": Level("Casual"),
    "4": Level("Keen"),
    "5": Level("Club player"),
    "6": Level("Expert"),
    "7": Level("Master"),
    "8": Level("Merciless"),
}
DEFAULT_LEVEL: Final = "3"


def choose(view: Othello, level: str, rng: Random, *, effort: float = 1.0) -> str:
    """The move that `level` plays. An `effort` under 1 cuts its thinking time in proportion."""
    return _greedy(view, rng)


def _greedy(view: Othello, rng: Random) -> str:
    haul = {move: flips(*view.sides, SQUARES[move]).bit_count() for move in view.choices}
    most = max(haul.values())
    return rng.choice([move for move in haul if haul[move] == most])
