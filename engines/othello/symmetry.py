"""The board's eight rotations and reflections."""

from typing import Final

from engines.othello.bitboard import NAMES, SQUARES, squares


def _image(square: int, symmetry: int) -> int:
    row, column = divmod(square, 8)
    if symmetry & 1:
        row = 7 - row
    if symmetry & 2:
        column = 7 - column
    return 8 * column + row if symmetry & 4 else 8 * row + column


SYMMETRIES: Final = range(8)
_IMAGES: Final = [[_image(square, symmetry) for square in range(64)] for symmetry in SYMMETRIES]


def turned(move: str, symmetry: int) -> str:
    return NAMES[_IMAGES[symmetry][SQUARES[move]]]


def turned_discs(discs: int, symmetry: int) -> int:
    return sum(1 << _IMAGES[symmetry][at] for at in squares(discs))


def standard_form(sides: tuple[int, int]) -> tuple[bytes, list[int]]:
    """Sixteen bytes that a position shares with its images, and the symmetries that lead there."""
    members = [list(squares(discs)) for discs in sides]
    forms = [
        b"".join(sum(1 << image[at] for at in discs).to_bytes(8) for discs in members)
        for image in _IMAGES
    ]
    least = min(forms)
    return least, [symmetry for symmetry in SYMMETRIES if forms[symmetry] == least]
