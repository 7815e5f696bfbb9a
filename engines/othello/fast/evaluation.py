"""The evaluation: a sum of learned weights for patterns, mobility and parity, by phase of game.

A pattern's contents are a number in balanced ternary: 1 for a disc of mine, -1 for one of theirs,
0 for an empty square. That number is a sum over the board's rows, so one look-up for each row and
colour gives the codes of all 46 patterns at once.
"""

from typing import Final

import numpy as np
from numba import types
from numpy.typing import NDArray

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

_SHAPES: Final = (
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)
PHASES: Final = 12
PHASE_LENGTH: Final = 5
"""Each five moves of the game have weights of their own."""


def _images(shape: str) -> list[list[int]]:
    """The squares of a shape under each of the board's eight symmetries."""
    grid = np.arange(64).reshape(8, 8)
    boards = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    cells = [(int(row) - 1, "abcdefgh".index(column)) for column, row in map(tuple, shape.split())]
    return [[int(board[cell]) for cell in cells] for board in boards]


def _mirror_classes(images: list[list[int]]) -> NDArray[np.int64]:
    """For each code of a shape, the lowest code among its mirror images."""
    home = images[0]
    powers = 3 ** np.arange(len(home))
    digits = np.arange(3 ** len(home))[:, None] // powers % 3
    orders = [[home.index(at) for at in image] for image in images if set(image) == set(home)]
    return np.asarray(np.min([digits[:, order] @ powers for order in orders], axis=0))


def _lay_out() -> tuple[NDArray[np.int16], NDArray[np.int64], NDArray[np.int64]]:
    place_values = np.zeros((64, CODES.count), np.int16)
    centres: list[int] = []
    classes = np.zeros(0, np.int64)
    for shape in _SHAPES:
        images = _images(shape)
        for squares in {frozenset(image): image for image in reversed(images)}.values():
            place_values[squares, len(centres)] = 3 ** np.arange(len(squares))
            centres.append(len(classes) + 3 ** len(squares) // 2)
        classes = np.append(classes, len(classes) + _mirror_classes(images))
    row_fillings = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int16)
    return row_fillings @ place_values.reshape(8, 8, -1), np.array(centres), classes


# ROW_CODES[row, byte] is what those discs add to each code; CENTRES is where code 0 has its weight.
ROW_CODES, CENTRES, _classes = _lay_out()
PATTERNS: Final = len(CENTRES)

# After the patterns come a weight for each number of moves, and two for who will move last.
MY_MOBILITY: Final = len(_classes)
THEIR_MOBILITY: Final = MY_MOBILITY + 64
PARITY: Final = THEIR_MOBILITY + 64
SLOTS: Final = PARITY + 2

WEIGHT_OF_SLOT: Final = np.unique(
    np.append(_classes, np.arange(MY_MOBILITY, SLOTS)), return_inverse=True
)[1].astype(np.int32)
"""Each slot's weight. Mirror images share a weight, but have a slot each for quick look-up."""

WEIGHTS: Final = int(WEIGHT_OF_SLOT.max()) + 1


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
