"""Moves, flips and stable discs, worked out along all four axes at once."""

from typing import Final

import numpy as np

from engines.othello.fast.intrinsics import (
    INT,
    compiled,
    leading_zeros,
    load_axes,
    on_any_axis,
    on_every_axis,
    popcount,
)

DISC: Final = 8
"""Scores count eighths of a disc."""

WIPEOUT: Final = 64 * DISC
INFINITY: Final = WIPEOUT + 1


def signed(bits: int) -> int:
    """A plain Python bitboard as compiled code takes it."""
    return bits - (bits >> 63 << 64)


CORNERS: Final = signed(0x8100000000000081)
X_SQUARES: Final = 0x0042000000004200
_H8: Final = signed(1 << 63)
_DIRECTIONS: Final = ((0, 1), (1, -1), (1, 0), (1, 1))


def _ray(square: int, down: int, right: int) -> int:
    row, column = divmod(square, 8)
    path = ((row + steps * down, column + steps * right) for steps in range(1, 8))
    return signed(sum(1 << 8 * y + x for y, x in path if 0 <= y < 8 and 0 <= x < 8))


_STEPS: Final = np.array([8 * down + right for down, right in _DIRECTIONS])
# Forwards is towards h8. A ray holds the squares beyond a square, for each square and axis.
_FORWARD_RAYS: Final = np.array([[_ray(at, y, x) for y, x in _DIRECTIONS] for at in range(64)])
_BACKWARD_RAYS: Final = np.array([[_ray(at, -y, -x) for y, x in _DIRECTIONS] for at in range(64)])
_HAS_SQUARE_BEHIND: Final = np.bitwise_or.reduce(_FORWARD_RAYS)
_HAS_SQUARE_AHEAD: Final = np.bitwise_or.reduce(_BACKWARD_RAYS)
_MID_LINE: Final = _HAS_SQUARE_BEHIND & _HAS_SQUARE_AHEAD

NEIGHBOURS: Final = np.array(
    [
        signed(
            sum(1 << to for to in range(64) if abs(to // 8 - at // 8) < 2 > abs(to % 8 - at % 8))
        )
        for at in range(64)
    ]
)


@compiled(INT(INT, INT), inline=True)
def legal(mine: int, theirs: int) -> int:
    """The squares where I may play."""
    step = load_axes(_STEPS)
    line = load_axes(_MID_LINE) & theirs
    forwards, backwards = line & mine << step, line & mine >> step
    forwards |= line & forwards << step
    backwards |= line & backwards >> step
    # A run is at most six long, so two double steps finish it.
    pairs = line & line << step
    for _ in range(2):
        forwards |= pairs & forwards << step + step
        backwards |= pairs >> step & backwards >> step + step
    return on_any_axis(forwards << step | backwards >> step) & ~(mine | theirs)


@compiled(INT(INT, INT, INT), inline=True)
def flips(mine: int, theirs: int, square: int) -> int:
    """The discs turned by a move on `square`: those before the first of mine on each ray."""
    ray = load_axes(_FORWARD_RAYS[square])
    stops = ray & ~theirs
    before = (stops & -stops & mine) - 1
    # Where the run does not end on a disc of mine this is -1, which its own top bit makes 0.
    flipped = before + (before >> 63) & ray

    ray = load_axes(_BACKWARD_RAYS[square])
    anchor = _H8 >> leading_zeros(ray & ~theirs | 1) & ray & mine
    return on_any_axis(flipped | -anchor << 1 & ray)


@compiled(INT(INT, INT), inline=True)
def count_empties(mine: int, theirs: int) -> int:
    return popcount(~(mine | theirs))


@compiled(INT(INT, INT), inline=True)
def final_score(mine: int, theirs: int) -> int:
    """The score of a finished game, with the empty squares going to the winner."""
    lead = popcount(mine) - popcount(theirs)
    if lead == 0:
        return 0
    empties = count_empties(mine, theirs)
    return DISC * (lead + empties if lead > 0 else lead - empties)


@compiled(INT(INT, INT))
def score_ceiling(mine: int, theirs: int) -> int:
    """The most that I can score, given those of their discs that can never be flipped.

    A disc is safe along an axis if the line is full, or it is next to the rim or a stable disc of
    its own colour. It is stable if it is safe along all four.
    """
    step = stride = load_axes(_STEPS)
    onwards, back = load_axes(_HAS_SQUARE_BEHIND), load_axes(_HAS_SQUARE_AHEAD)
    open_lines = (onwards | back) & ~(mine | theirs)
    for _ in range(3):
        open_lines |= onwards & open_lines << stride | back & open_lines >> stride
        onwards &= onwards << stride
        back &= back >> stride
        stride += stride
    safe = ~(open_lines & load_axes(_MID_LINE))

    stable, known = on_every_axis(safe) & theirs, 0
    while stable != known:
        known = stable
        stable = on_every_axis(safe | known << step | known >> step) & theirs
    return WIPEOUT - 2 * DISC * popcount(stable)
