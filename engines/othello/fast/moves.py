"""Lists of moves to be tried best first. Each item is a priority with a square in its low bits."""

from typing import Any, Final

from numba import types

from engines.othello.fast.intrinsics import INT, compiled, stack_array

MoveList = Any
MOVE_LIST: Final = types.CPointer(INT)
NO_MOVE: Final = 64
FIRST: Final = 1 << 40
"""A priority above any that a move can earn."""

new_move_list: Final = stack_array(64)


@compiled(INT(INT, INT), inline=True)
def pack_move(square: int, priority: int) -> int:
    return priority * 64 + square


@compiled(INT(MOVE_LIST, INT, INT), inline=True)
def next_best(moves: MoveList, tried: int, count: int) -> int:
    """One step of a selection sort. A cutoff usually comes early, so a full sort is wasted."""
    best: int = moves[tried]
    for index in range(tried + 1, count):
        best, moves[index] = max(best, moves[index]), min(best, moves[index])
    moves[tried] = best
    return best & 63
