"""Rotations and reflections, which fold the 5,478 boards into 765 positions."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import Final

from engines.noughts.board import CELLS, after, legal_cells

_QUARTER_TURN: Final = (6, 3, 0, 7, 4, 1, 8, 5, 2)
_MIRROR: Final = (2, 1, 0, 5, 4, 3, 8, 7, 6)


def _symmetries() -> list[tuple[int, ...]]:
    """For each of the eight symmetries, the cell that every cell takes its mark from."""
    found = [tuple(range(CELLS)), _MIRROR]
    for _ in range(3):
        found += [tuple(last[cell] for cell in _QUARTER_TURN) for last in found[-2:]]
    return found


SYMMETRIES: Final = _symmetries()


@cache
def position_of(board: str) -> str:
    """The one board that stands for all its rotations and reflections.

    Stored memories are keyed by it, so the choice (first in text order) must never change.
    """
    return sys.intern(min("".join([board[cell] for cell in cells]) for cells in SYMMETRIES))


@cache
def position_after(board: str, cell: int) -> str:
    return position_of(after(board, cell))


@cache
def distinct_moves(position: str) -> dict[str, int]:
    """Each position one move away, with the lowest cell that leads to it."""
    return {position_after(position, cell): cell for cell in reversed(legal_cells(position))}


def cells_apart(first: Sequence[str], second: Sequence[str]) -> int:
    """The fewest cells that differ, however turned, between one board each or nine boards each."""

    def turned(cells: tuple[int, ...]) -> str:
        boards = first if len(first) == 1 else [first[at] for at in cells]
        return "".join(board[cell] for board in boards for cell in cells)

    return min(sum(map(str.__ne__, turned(cells), "".join(second))) for cells in SYMMETRIES)


def folded_move(board: str, cell: int) -> tuple[str, int]:
    """The position and cell that stand for this move and for all that mirror it."""
    position = position_of(board)
    return position, distinct_moves(position)[position_after(board, cell)]
