"""WTHOR's `.wtb` files: a header of 16 bytes, and then 68 bytes for each game.

The players are numbers, whose names are in another file, so the games come without names.
"""

import struct
from typing import Final

from engines.othello.faults import BadRecord, RecordError

_HEADER: Final = struct.Struct("<BxBBIxxHBB2x")
"""The century, month and day it was made, its games, their year, the board's size and its type."""
_GAME: Final = struct.Struct("8x60s")
_SQUARES: Final = {10 * row + ord(c) - 96: f"{c}{row}" for c in "abcdefgh" for row in range(1, 9)}


def as_pgn(data: bytes) -> str | None:
    """The games in PGN, one to a line, or None if this is not a WTHOR file."""
    century, month, day, games, year, size, kind = _HEADER.unpack_from(data.ljust(16, b"\xff"))
    if century not in (19, 20) or month > 12 or day > 31 or kind or not games:
        return None
    if size not in (0, 8):
        raise BadRecord(RecordError.OTHER_GAME, name=f"{size}×{size}")
    if len(data) != _HEADER.size + games * _GAME.size:
        raise BadRecord(RecordError.DAMAGED, name="WTHOR")
    # A byte that is no square is written as i9, so that the game is refused at that move.
    return "\n".join(
        f'[Date "{year}"] ' + "".join(_SQUARES.get(move, "i9") for move in moves.rstrip(b"\0"))
        for (moves,) in _GAME.iter_unpack(data[_HEADER.size :])
    )
