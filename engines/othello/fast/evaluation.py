"""The evaluation: a sum of learned weights for patterns, mobility and parity, by phase of game."""

from typing import Final

from numba import types

from engines.othello.fast.board import WIPEOUT, count_empties, legal
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.intrinsics import (
    CODES,
    INT,
    Vector,
    compiled,
    load_codes,
    pointer_cast,
    popcount,
    unpack_codes,
)
from engines.othello.fast.patterns import (
    CENTRES,
    MY_MOBILITY,
    PARITY,
    PATTERNS,
    PHASE_LENGTH,
    PHASES,
    ROW_CODES,
    SLOTS,
    THEIR_MOBILITY,
)

_weights_at: Final = pointer_cast(types.CPointer(types.int8))


@compiled(INT(INT), inline=True)
def phase_of(empties: int) -> int:
    return min(empties // PHASE_LENGTH, PHASES - 1)


@compiled(CODES(INT, INT), inline=True)
def pattern_codes(mine: int, theirs: int) -> Vector:
    codes = load_codes(ROW_CODES[0, mine & 0xFF]) - load_codes(ROW_CODES[0, theirs & 0xFF])
    for row in range(1, 8):
        codes += load_codes(ROW_CODES[row, mine >> 8 * row & 0xFF])
        codes -= load_codes(ROW_CODES[row, theirs >> 8 * row & 0xFF])
    return codes


@compiled(INT(CONTEXT, INT, INT))
def evaluate(context: Context, mine: int, theirs: int) -> int:
    context.nodes += 1
    if not mine:
        return -WIPEOUT
    empties = count_empties(mine, theirs)
    weights = _weights_at(context.weights + SLOTS * phase_of(empties))
    codes = unpack_codes(pattern_codes(mine, theirs))
    score: int = weights[PARITY + (empties & 1)]
    score += weights[MY_MOBILITY + popcount(legal(mine, theirs))]
    score += weights[THEIR_MOBILITY + popcount(legal(theirs, mine))]
    for pattern in range(PATTERNS):
        score += weights[CENTRES[pattern] + codes[pattern]]
    return max(1 - WIPEOUT, min(score, WIPEOUT - 1))
