"""The network's features for one small board: a pattern for each line, and the board's status.

A small board is looked up by its code: its cells as a number in base 3, where 1 is a mark of the
side that is judging and 2 is a mark of the other.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import LINES

_BLOCKED: Final = 0
"""The pattern of a line that holds both sides' marks, or whose board is closed."""

_LINE_PATTERNS: Final = 10
"""Blocked; empty; and for each side one mark, or two with the gap in any of three places."""

# A side's prospects in an open board.
_NO_LINE_LEFT: Final = 0
_LINE_POSSIBLE: Final = 1
_ONE_MOVE_AWAY: Final = 2

# An open board's status is 3 × own prospects + the other side's. A full one counts as 0.
OWN_THREAT: Final = 3 * _ONE_MOVE_AWAY
"""This status and the next two are those of a board that the judging side could win at once."""
WON_BOARD: Final = 9
LOST_BOARD: Final = 10
STATUSES: Final = 11

ROWS_SHOWN: Final = len(LINES) + 1
"""A board picks one row of weights for each line, and last one for its status."""
ROWS_A_BOARD: Final = len(LINES) * _LINE_PATTERNS + STATUSES
BLOCKED_ROWS: Final = len(LINES)
"""A board's first rows are those of blocked lines, and stay at 0."""
_FIRST_STATUS_ROW: Final = ROWS_A_BOARD - STATUSES

BASE_3: Final = np.array([int(f"{mask:b}", 3) for mask in range(512)], np.uint16)


def _rows_by_code() -> NDArray[np.uint8]:
    cells = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    lines = cells[:, np.array(LINES)]
    own, other = (lines == 1).sum(axis=2), (lines == 2).sum(axis=2)
    gap = (lines == 0).argmax(axis=2)
    won, lost = (own == 3).any(axis=1), (other == 3).any(axis=1)

    patterns = np.select(
        [(own * other > 0) | (won | lost)[:, None], own == 1, other == 1, own == 2, other == 2],
        [_BLOCKED, 2, 3, 4 + gap, 7 + gap],
        default=1,
    )
    prospects = 3 * _prospects(own, other) + _prospects(other, own)
    status = np.select([won, lost], [WON_BOARD, LOST_BOARD], default=prospects)
    line_rows = patterns * len(LINES) + np.arange(len(LINES))
    return np.column_stack([line_rows, _FIRST_STATUS_ROW + status]).astype(np.uint8)


def _prospects(own: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.select(
        [((own == 2) & (other == 0)).any(axis=1), (other == 0).any(axis=1)],
        [_ONE_MOVE_AWAY, _LINE_POSSIBLE],
        default=_NO_LINE_LEFT,
    )


ROWS: Final = _rows_by_code()
"""For each code, the rows that it picks among its board's."""

STATUS: Final = (ROWS[:, -1] - _FIRST_STATUS_ROW).astype(np.uint8)
