"""The Othello board as a picture, and a whole game as an animation.

A board is drawn for every move, so it is pasted together from cached tiles that share a palette.
"""

import io
from collections.abc import Sequence
from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import GOLD, png
from cogs.othello import tiles
from cogs.othello.tiles import BAR_TOP, CELL, LEFT, TOP
from engines.othello.analysis import Scored
from engines.othello.bitboard import NAMES, SQUARES, squares
from engines.othello.records import Record
from engines.othello.rules import BLACK, WHITE, Othello

_FRAME_MILLISECONDS: Final = 900
_LAST_FRAME_MILLISECONDS: Final = 4000


def board(
    view: Othello,
    better: str = "",
    played: str = "",
    reply: str = "",
    framed: int = 0,
    named: Sequence[str] | None = None,
) -> bytes:
    """The position, with the legal moves named, the last move and its flips, and the counts.

    The empty square `better` gets a star, for a hint or a review. A mistake that was `played` from
    here gets a cross. The last move is then not marked, or it could be taken for the mistake.
    The other side's `reply` to it gets a `!`, and the squares of the bitboard `framed` a frame.
    If only some moves are on offer, only those are `named`.
    """
    image = _discs(view, mark_last=not played)
    for move in view.choices if named is None else named:
        _put(image, tiles.open_square(move), move)
    if played:
        _put(image, tiles.mistake(played), played)
    if better:
        _put(image, tiles.better(better), better)
    if reply:
        _put(image, tiles.reply(reply, view.turn == BLACK, reply == better), reply)
    for row, column in (divmod(square, 8) for square in squares(framed)):
        x, y = LEFT + column * CELL, TOP + row * CELL
        ImageDraw.Draw(image).rectangle((x, y, x + CELL - 1, y + CELL - 1), outline=GOLD, width=3)
    return png(image)


def scored_board(view: Othello, moves: Sequence[Scored]) -> bytes:
    """The position with a score on each legal move. `moves` come best first."""
    image = _discs(view)
    for move, score, exact in moves:
        _put(image, tiles.scored(move, round(score), exact, score == moves[0].score), move)
    return png(image)


def animation(record: Record) -> bytes:
    """A GIF with a frame for each position."""
    first, *others = (_discs(position) for position in record.positions)
    durations = [_FRAME_MILLISECONDS] * len(others) + [_LAST_FRAME_MILLISECONDS]
    file = io.BytesIO()
    duration = durations if others else _LAST_FRAME_MILLISECONDS
    first.save(
        file, "GIF", save_all=True, append_images=others, duration=duration, loop=0, optimize=False
    )
    return file.getvalue()


def _discs(view: Othello, *, mark_last: bool = True) -> Image.Image:
    image = tiles.empty_board().copy()
    last, flipped = (view.last_move, view.flipped) if mark_last else (None, 0)
    for seat in (BLACK, WHITE):
        for square in squares(view.discs[seat]):
            name = NAMES[square]
            _put(image, tiles.disc(seat, name == last, bool(flipped >> square & 1)), name)
        # When the game ends early, the badge adds the empty squares that go to the winner.
        bonus = view.score[seat] - view.counts[seat] if view.turn is None else 0
        badge = tiles.badge(seat, view.counts[seat], bonus, seat == view.turn)
        image.paste(badge, (LEFT + seat * (8 * CELL - badge.width), BAR_TOP))
    return image


def _put(image: Image.Image, tile: Image.Image, name: str) -> None:
    row, column = divmod(SQUARES[name], 8)
    image.paste(tile, (LEFT + column * CELL, TOP + row * CELL))
