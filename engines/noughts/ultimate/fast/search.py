"""Fixed-depth alpha-beta search, with the value network at the leaves."""

from typing import Final, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from engines.jit import jit
from engines.noughts.ultimate.fast.board import (
    COUNT,
    MEMBER,
    MOST_MOVES,
    PLAYABLE,
    SIDE,
    SLOTS,
    Moves,
    Position,
    Rng,
    copy,
    free_cells,
    inner,
    just_won,
    play,
    random_below,
    shuffled_moves,
)
from engines.noughts.ultimate.fast.network import (
    UNITS,
    Floats,
    Network,
    add_board,
    add_up,
    code_of,
    raw_value,
)

WIN: Final = 1000.0
"""Larger than any raw value. The remaining depth is added, so that the quickest win is chosen."""

DEEPEST: Final = 8

_NOISE_STEPS: Final = 1024


class Stack(NamedTuple):
    """A search's preallocated memory, with a row for each remaining depth."""

    positions: NDArray[np.int32]
    sums: Floats
    other_sums: Floats
    """The sums of the eight boards that the next move leaves unchanged."""
    killers: Moves
    """The killer heuristic: for each board, the cell that last raised alpha, to be tried first."""


@jit()
def new_stack() -> Stack:
    return Stack(
        np.zeros((DEEPEST + 1, SLOTS), np.int32),
        np.zeros((DEEPEST + 1, UNITS), np.float32),
        np.zeros((DEEPEST + 1, UNITS), np.float32),
        np.zeros((DEEPEST + 1, 9), np.int32),
    )


@inner
def _judging_side(position: Position, depth: int) -> int:
    """The side that will be to move at the leaves, and whose sums are therefore kept."""
    return int(position[SIDE] ^ depth & 1)


@inner
def _subtract_board(network: Network, stack: Stack, depth: int, board: int) -> None:
    position = stack.positions[depth]
    code = code_of(position, board, _judging_side(position, depth))
    add_board(network, board, code, -1, stack.sums[depth], stack.other_sums[depth])


@inner
def _descend(network: Network, stack: Stack, depth: int, board: int, cell: int) -> None:
    """Play a move into the stack's next row. `_subtract_board` must have run for its board."""
    child = stack.positions[depth - 1]
    copy(stack.positions[depth], child)
    play(child, board, cell)
    code = code_of(child, board, _judging_side(child, depth - 1))
    add_board(network, board, code, 1, stack.other_sums[depth], stack.sums[depth - 1])


@inner
def _leaf_value(network: Network, stack: Stack, depth: int) -> float:
    position = stack.positions[depth]
    if not position[PLAYABLE]:
        return -(WIN + depth) if just_won(position) else 0.0
    return raw_value(network, position, stack.sums[depth])


_FLOATS, _TABLE, _NUMBERS = numba.float32[::1], numba.float32[:, ::1], numba.int32[:, ::1]
_NETWORK = numba.types.NamedTuple((_TABLE, _FLOATS, _FLOATS), Network)
_STACK = numba.types.NamedTuple((_NUMBERS, _TABLE, _TABLE, _NUMBERS), Stack)


# Numba can cache a function that calls itself only if its types are given.
@jit(
    numba.float64(_NETWORK, _STACK, numba.int64, numba.float64, numba.float64),
    _nrt=False,
    fastmath=True,
)
def _negamax(network: Network, stack: Stack, depth: int, alpha: float, beta: float) -> float:
    playable = stack.positions[depth, PLAYABLE]
    if depth == 0 or not playable:
        return _leaf_value(network, stack, depth)
    for board in MEMBER[playable, : COUNT[playable]]:
        _subtract_board(network, stack, depth, board)
        free, cell = free_cells(stack.positions[depth], board), stack.killers[depth, board]
        while free:
            if not free >> cell & 1:
                cell = MEMBER[free, 0]
            free ^= 1 << cell
            _descend(network, stack, depth, board, cell)
            if depth == 1:
                value = -_leaf_value(network, stack, 0)
            else:
                value = -_negamax(network, stack, depth - 1, -beta, -alpha)
            if value > alpha:
                alpha, stack.killers[depth, board] = value, cell
                if alpha >= beta:
                    return alpha
    return alpha


@jit(_nrt=False, fastmath=True)
def best_of(
    network: Network,
    stack: Stack,
    position: Position,
    depth: int,
    moves: Moves,
    noise: float,
    rng: Rng,
) -> tuple[int, float]:
    """The first of `moves` with the highest raw value, after up to `noise` is added to each."""
    copy(position, stack.positions[depth])
    add_up(network, position, _judging_side(position, depth), stack.sums[depth])
    best, highest, subtracted = moves[0], -2 * WIN, -1
    for move in moves:
        board, cell = divmod(move, 9)
        if board != subtracted:
            _subtract_board(network, stack, depth, board)
            subtracted = board
        _descend(network, stack, depth, board, cell)
        bonus = noise * random_below(rng, _NOISE_STEPS) / _NOISE_STEPS
        to_beat = highest - bonus
        value = -_negamax(network, stack, depth - 1, -2 * WIN, -to_beat)
        if value > to_beat:
            best, highest = move, value + bonus
    return best, highest


@jit()
def best_move(network: Network, position: Position, depth: int, noise: float, rng: Rng) -> int:
    """The best move at `depth`. Ties are broken at random."""
    moves = np.empty(MOST_MOVES, np.int32)
    count = shuffled_moves(position, moves, rng)
    return best_of(network, new_stack(), position, depth, moves[:count], noise, rng)[0]


@jit()
def value_of_move(network: Network, position: Position, depth: int, move: int) -> float:
    only, unused_rng = np.full(1, move, np.int32), np.zeros(1, np.uint64)
    return best_of(network, new_stack(), position, depth, only, 0.0, unused_rng)[1]
