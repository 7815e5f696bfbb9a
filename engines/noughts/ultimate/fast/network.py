"""The value network, which scores a position for the side to move, and its gradient step.

Each pattern in a position picks a row of weights, and the rows are added up into `sums`. Sum 0 goes
straight to the output, and the others are ReLU hidden units. Each line of three small boards adds
one more weight, and tanh of the total is the value. A move changes only one board, so the search
updates `sums` incrementally, as in NNUE.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import LINES
from engines.noughts.ultimate.fast.board import (
    BOARDS,
    COUNT,
    MEMBER,
    PLAYABLE,
    SIDE,
    STRIDE,
    Position,
    inner,
)
from engines.noughts.ultimate.fast.patterns import (
    BASE_3,
    BLOCKED_ROWS,
    OWN_THREAT,
    ROWS,
    ROWS_A_BOARD,
    ROWS_SHOWN,
    STATUS,
    STATUSES,
    WON_BOARD,
)

Floats = NDArray[np.float32]

UNITS: Final = 64

_SENT_TO: Final = BOARDS * ROWS_A_BOARD
"""After the boards' own rows comes one for each board that a player can be sent to, by status."""
_FREE_CHOICE: Final = _SENT_TO + BOARDS * STATUSES
_ROWS_IN_ALL: Final = _FREE_CHOICE + 1

_STANDINGS: Final = STATUSES + 3
"""A board's standing is its status, or one of three more if it can be won on this very move."""
_LINE_KINDS: Final = (0, 1, 0, 0, 1, 0, 2, 2)
"""Lines along an edge, through the middle and on a diagonal each share their weights."""
_BIG_LINES: Final = np.column_stack([_LINE_KINDS, LINES])

WEIGHTS: Final = (_ROWS_IN_ALL + 1) * UNITS + 3 * _STANDINGS**3
"""Memories are stored in this layout, so a change to it or to the patterns needs a migration."""

_DIRECT_RATE: Final = 0.0005
_HIDDEN_RATE: Final = 0.1
_OUTPUT_RATE: Final = 0.004
_BIG_LINE_RATE: Final = 0.002
_INITIAL_STDEV: Final = 0.05


class Network(NamedTuple):
    rows: Floats
    outputs: Floats
    """The output weight of each hidden unit."""
    big_lines: Floats


def network_in(weights: Floats) -> Network:
    """A network whose arrays are views into one flat array of `WEIGHTS` floats."""
    outputs_at = _ROWS_IN_ALL * UNITS
    rows = weights[:outputs_at].reshape(_ROWS_IN_ALL, UNITS)
    return Network(rows, weights[outputs_at : outputs_at + UNITS], weights[outputs_at + UNITS :])


def blank_weights(seed: int) -> Floats:
    """Weights that value every position at 0. Hidden rows are random, to break their symmetry."""
    weights = np.zeros(WEIGHTS, np.float32)
    rows = network_in(weights).rows
    rows[:, 1:] = np.random.default_rng(seed).normal(0, _INITIAL_STDEV, (_ROWS_IN_ALL, UNITS - 1))
    for board in range(BOARDS):
        rows[board * ROWS_A_BOARD :][:BLOCKED_ROWS] = 0
    return weights


@inner
def code_of(position: Position, board: int, side: int) -> int:
    own, other = position[side * STRIDE + board], position[(1 - side) * STRIDE + board]
    return int(BASE_3[own] + 2 * BASE_3[other])


@inner
def add_board(
    network: Network, board: int, code: int, sign: int, before: Floats, after: Floats
) -> None:
    """Set `after` to `before` with a board's rows added, or taken away if `sign` is -1."""
    rows, first = network.rows, board * ROWS_A_BOARD
    for unit in range(len(after)):
        total = np.float32(0)
        for shown in range(ROWS_SHOWN):
            total += rows[np.uint32(first + ROWS[code, shown]), unit]
        after[unit] = before[unit] + np.float32(sign) * total


@inner
def add_up(network: Network, position: Position, side: int, sums: Floats) -> None:
    """The sums of all nine boards, as `side` sees them."""
    for unit in range(len(sums)):
        sums[unit] = 0
    for board in range(BOARDS):
        add_board(network, board, code_of(position, board, side), 1, sums, sums)


@inner
def _row_in_play(position: Position) -> int:
    playable = position[PLAYABLE]
    if COUNT[playable] > 1:
        return _FREE_CHOICE
    board = MEMBER[playable, 0]
    return int(_SENT_TO + board * STATUSES + STATUS[code_of(position, board, position[SIDE])])


@inner
def _standings(position: Position) -> int:
    """Each board's standing, in four bits."""
    packed = 0
    for board in range(BOARDS):
        status = int(STATUS[code_of(position, board, position[SIDE])])
        there_to_win = (OWN_THREAT <= status < WON_BOARD) & position[PLAYABLE] >> board
        packed |= status + there_to_win * (STATUSES - OWN_THREAT) << 4 * board
    return packed


@inner
def _big_line(standings: int, line: int) -> int:
    index = int(_BIG_LINES[line, 0])
    for place in range(1, 4):
        index = index * _STANDINGS + (standings >> 4 * _BIG_LINES[line, place] & 15)
    return index


@inner
def raw_value(network: Network, position: Position, sums: Floats) -> float:
    """The position's value before tanh. `sums` must be those of the side to move."""
    row, standings = _row_in_play(position), _standings(position)
    total = sums[0] + network.rows[row, 0]
    for unit in range(len(sums)):
        total += network.outputs[unit] * max(sums[unit] + network.rows[row, unit], np.float32(0))
    for line in range(len(_BIG_LINES)):
        total += network.big_lines[np.uint32(_big_line(standings, line))]
    return float(total)


@inner
def update(network: Network, position: Position, target: float, rate: float, sums: Floats) -> None:
    """One step of gradient descent on the cross-entropy. `sums` is scratch space."""
    side, in_play = position[SIDE], _row_in_play(position)
    add_up(network, position, side, sums)
    error = rate * (target - np.tanh(raw_value(network, position, sums)))

    steps = sums
    for unit in range(1, len(sums)):
        activity = max(sums[unit] + network.rows[in_play, unit], 0)
        steps[unit] = _HIDDEN_RATE * error * network.outputs[unit] * (activity > 0)
        network.outputs[unit] += _OUTPUT_RATE * error * activity
    steps[0] = _DIRECT_RATE * error

    _shift(network.rows, in_play, steps)
    for board in range(BOARDS):
        for row in ROWS[code_of(position, board, side)]:
            if row >= BLOCKED_ROWS:
                _shift(network.rows, board * ROWS_A_BOARD + row, steps)
    standings = _standings(position)
    for line in range(len(_BIG_LINES)):
        network.big_lines[_big_line(standings, line)] += _BIG_LINE_RATE * error


@inner
def _shift(rows: Floats, row: int, steps: Floats) -> None:
    for unit in range(len(steps)):
        rows[row, unit] += steps[unit]
