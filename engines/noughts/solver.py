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


def adversary(policy: Policy, seat: int) -> Callable[[str], float]:
    """For any board, the chance that the best response beats a known `policy` in `seat`.

    It is exactly 0 if the policy cannot be beaten from there.
    """

    @cache
    def chance(board: str) -> float:
        if not legal_cells(board):
            return float(winner(board) == 1 - seat)
        if seat_to_move(board) != seat:
            return max(chance(after(board, cell)) for cell in legal_cells(board))
        return min(
            1.0, sum(p * chance(after(board, cell)) for cell, p in policy(board).items() if p)
        )

    return chance


def losing_chances(policy: Policy) -> tuple[float, float]:
    """The chances that its `adversary` beats `policy` when `policy` is X, and when it is O."""
    return adversary(policy, 0)(EMPTY_BOARD), adversary(policy, 1)(EMPTY_BOARD)
