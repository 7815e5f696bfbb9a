"""Sets of squares as 64-bit integers, in plain Python.

Bit 0 is a1, the top left corner; bit 7 is h1 and bit 63 is h8.
"""

from collections.abc import Iterator
from typing import Final

NAMES: Final = tuple(column + row for row in "12345678" for column in "abcdefgh")
SQUARES: Final = {name: square for square, name in enumerate(NAMES)}
EVERY_SQUARE: Final = (1 << 64) - 1

_INNER_COLUMNS: Final = 0x7E7E7E7E7E7E7E7E
# A step along each axis, and the squares a line may cross without wrapping round the board.
_AXES: Final = ((1, _INNER_COLUMNS), (7, _INNER_COLUMNS), (8, EVERY_SQUARE), (9, _INNER_COLUMNS))


def bits(names: str) -> int:
    """The set of the squares named, as in `bits("d5 e4")`."""
    return sum(1 << SQUARES[name] for name in names.split())


def squares(discs: int) -> Iterator[int]:
    """The members of a set, from a1 to h8."""
    while discs:
        lowest = discs & -discs
        yield lowest.bit_length() - 1
        discs ^= lowest


def square_names(discs: int) -> list[str]:
    return [NAMES[square] for square in squares(discs)]


def legal(mine: int, theirs: int) -> int:
    """The squares where the owner of `mine` may play."""
    found = 0
    for step, crossable in _AXES:
        line = theirs & crossable
        up, down = line & mine << step, line & mine >> step
        while up or down:
            up, down = up << step, down >> step
            found |= up | down
            up, down = up & line, down & line
    return found & ~(mine | theirs) & EVERY_SQUARE


def flips(mine: int, theirs: int, square: int) -> int:
    """The discs that a move on the empty `square` turns over; none if it is illegal."""
    flipped = 0
    for step, crossable in _AXES:
        line = theirs & crossable
        run, ahead = 0, 1 << square << step
        while ahead & line:
            run, ahead = run | ahead, ahead << step
        if ahead & mine:
            flipped |= run
        run, ahead = 0, 1 << square >> step
        while ahead & line:
            run, ahead = run | ahead, ahead >> step
        if ahead & mine:
            flipped |= run
    return flipped
