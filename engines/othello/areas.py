"""The parts of the board that players talk about, as bitboards."""

from collections.abc import Iterator
from typing import Final

from engines.othello.bitboard import EVERY_SQUARE, bits, flips, legal, squares
from engines.othello.rules import Othello

CORNERS: Final = bits("a1 h1 a8 h8")
_TOP, _BOTTOM, _LEFT, _RIGHT = 0xFF, 0xFF << 56, 0x0101010101010101, 0x8080808080808080
EDGES: Final = (_TOP, _BOTTOM, _LEFT, _RIGHT)
RIM: Final = _TOP | _BOTTOM | _LEFT | _RIGHT


def empty(position: Othello) -> int:
    return EVERY_SQUARE ^ sum(position.discs)


def around(area: int) -> int:
    """The area and every square that touches it, even diagonally."""
    wide = area | (area & ~_RIGHT) << 1 | (area & ~_LEFT) >> 1
    return (wide | wide << 8 | wide >> 8) & EVERY_SQUARE


def edges_through(square: int) -> int:
    return square | sum(edge ^ square for edge in EDGES if edge & square)


def regions(area: int) -> Iterator[int]:
    """The connected parts of an area."""
    while region := area & -area:
        while (grown := around(region) & area) != region:
            region = grown
        yield region
        area ^= region


def frontier(position: Othello, seat: int) -> int:
    """The discs of `seat` that touch an empty square."""
    return position.discs[seat] & around(empty(position))


def moves_of(position: Othello, seat: int) -> int:
    return legal(position.discs[seat], position.discs[1 - seat])


def safe_moves_of(position: Othello, seat: int) -> int:
    """The moves that open no corner to the other side, nor stand diagonally beside an empty one."""
    mine, theirs = position.discs[seat], position.discs[1 - seat]
    closed = CORNERS & ~legal(theirs, mine)
    found = legal(mine, theirs) & ~(around(CORNERS & empty(position)) & ~RIM)
    for square in squares(found):
        flipped = flips(mine, theirs, square)
        if legal(theirs ^ flipped, mine | flipped | 1 << square) & closed:
            found ^= 1 << square
    return found
