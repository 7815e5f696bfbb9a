"""Detects when a player departs from a line that it once lost, under any rotation or reflection."""

from collections.abc import Sequence

from engines.othello.book import HORIZON
from engines.othello.records import Record
from engines.othello.rules import Othello
from engines.othello.symmetry import standard_form, turned


def choices_made(record: Record, seat: int) -> list[tuple[bytes, str]]:
    """The positions and moves, in standard form, that `seat` chose before the book's horizon."""
    made = []
    for position, move in list(zip(record.positions, record.moves, strict=False))[record.drawn :]:
        if position.turn == seat and position.empties > HORIZON:
            key, symmetries = standard_form(position.sides)
            made.append((key, turned(move, symmetries[0])))
    return made


def line_left(position: Othello, move: str, lost_with: Sequence[str]) -> str | None:
    """The move that lost here before, if `move` avoids all of `lost_with` (in standard form)."""
    _, symmetries = standard_form(position.sides)
    if not lost_with or any(turned(move, symmetry) in lost_with for symmetry in symmetries):
        return None
    return next(one for one in position.choices if turned(one, symmetries[0]) == lost_with[0])
