"""Exact play, for the fixed levels and for judging a learner. No learner may import this."""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Final

from engines.noughts.board import CELLS, EMPTY_BOARD, after, legal_cells, seat_to_move, winner
from engines.noughts.rules import Noughts

Policy = Callable[[str], Mapping[int, float]]

LEVELS: Final = {"easy": 1, "medium": 2, "perfect": CELLS}
"""How many moves ahead each level sees: `easy` takes a win, and `medium` also blocks one."""


@cache
def move_value(board: str, cell: int, depth: int = CELLS) -> int:
    """1 if the move wins by force within `depth` moves, -1 if it loses so, and otherwise 0."""
    board = after(board, cell)
    if winner(board) is not None:
        return 1
    replies = legal_cells(board)
    if depth == 1 or not replies:
        return 0
    # A depth beyond the end of the game would only add duplicate entries to the cache.
    depth = min(depth - 1, len(replies))
    return -max(move_value(board, reply, depth) for reply in replies)


def best_cells(board: str, depth: int = CELLS) -> list[int]:
    """The moves of the best value. A slow win is as good as a quick one."""
    cells = legal_cells(board)
    values = {cell: move_value(board, cell, min(depth, len(cells))) for cell in cells}
    best = max(values.values())
    return [cell for cell, value in values.items() if value == best]


def choose(view: Noughts, level: str, rng: Random) -> str:
    """A level's move, at random among its best."""
    cells = best_cells(view.board, LEVELS[level])
    # To a person, passing over three in a row looks like a bug even if the win is still certain.
    finishing = [cell for cell in cells if winner(after(view.board, cell)) is not None]
    return str(rng.choice(finishing or cells))


class Adversary:
    """The best response to a known `policy` in `seat`: it takes the line likeliest to beat it."""

    def __init__(self, policy: Policy, seat: int) -> None:
        self._policy = policy
        self._seat = seat
        self._chances: dict[str, float] = {}

    def chance(self, board: str = EMPTY_BOARD) -> float:
        """The probability that the adversary wins from `board`. It is exactly 0 if it cannot."""
        if board not in self._chances:
            self._chances[board] = self._work_out(board)
        return self._chances[board]

    def most_damaging(self, board: str) -> list[int]:
        best = self.chance(board)
        return [cell for cell in legal_cells(board) if self.chance(after(board, cell)) == best]

    def _work_out(self, board: str) -> float:
        if not legal_cells(board):
            return float(winner(board) == 1 - self._seat)
        if seat_to_move(board) != self._seat:
            return max(self.chance(after(board, cell)) for cell in legal_cells(board))
        shares = self._policy(board).items()
        return min(1.0, sum(p * self.chance(after(board, cell)) for cell, p in shares if p))


def losing_chances(policy: Policy) -> tuple[float, float]:
    """The chances that an `Adversary` beats `policy` when `policy` is X, and when it is O."""
    return Adversary(policy, 0).chance(), Adversary(policy, 1).chance()
