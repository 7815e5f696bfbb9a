"""The Othello board as a picture, and a whole game as an animation.

A board is drawn for every move, so it is pasted together from cached tiles that share a palette.
"""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

from PIL import Image, ImageColor, ImageDraw

from bot.screens.drawing import BAIZE, GOLD, GROUND, INK, MUTED, PANEL, PAPER, RED, font, png
from bot.words.text import signed
from engines.othello.bitboard import NAMES, SQUARES, squares
from engines.othello.limits import SearchResult
from engines.othello.records import Record
from engines.othello.rules import BLACK, WHITE, Othello

CELL: Final = 56
LEFT: Final = 30
TOP: Final = 30
WIDTH: Final = LEFT + 8 * CELL + 12
BAR_TOP: Final = TOP + 8 * CELL + 10
BADGE: Final = (4 * CELL - 6, 44)
HEIGHT: Final = BAR_TOP + BADGE[1] + 10

GRID: Final = "#14573a"
OPEN_SQUARE: Final = "#17623e"
DISCS: Final = {BLACK: INK, WHITE: PAPER}
FLIP_MARKS: Final = {BLACK: GOLD, WHITE: "#a86a00"}
ZOOM: Final = 4
"""Tiles are drawn this much too large and then shrunk, which smooths their edges."""

_MIDDLE: Final = CELL * ZOOM / 2
_PLAQUE: Final = (2 * ZOOM, 2 * ZOOM, (CELL - 2) * ZOOM - 1, (CELL - 2) * ZOOM - 1)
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
        _put(image, open_square(move), move)
    if played:
        _put(image, plaque("✖", played, RED, PAPER), played)
    if better:
        _put(image, plaque("★", better, GOLD, INK), better)
    if reply:
        colours = (PAPER, INK) if view.turn == BLACK else (INK, PAPER)
        _put(image, plaque("★!" if reply == better else "!", reply, *colours), reply)
    for row, column in (divmod(square, 8) for square in squares(framed)):
        x, y = LEFT + column * CELL, TOP + row * CELL
        ImageDraw.Draw(image).rectangle((x, y, x + CELL - 1, y + CELL - 1), outline=GOLD, width=3)
    return png(image)


def scored_board(view: Othello, moves: Sequence[SearchResult]) -> bytes:
    """The position with a score on each legal move. `moves` come best first."""
    image = _discs(view)
    for one in moves:
        tile = scored(one.move, round(one.score), one.exact, one.score == moves[0].score)
        _put(image, tile, one.move)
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
    image = empty_board().copy()
    last, flipped = (view.last_move, view.flipped) if mark_last else (None, 0)
    for seat in (BLACK, WHITE):
        for square in squares(view.discs[seat]):
            name = NAMES[square]
            _put(image, disc(seat, name == last, bool(flipped >> square & 1)), name)
        # When the game ends early, the badge adds the empty squares that go to the winner.
        bonus = view.score[seat] - view.counts[seat] if view.turn is None else 0
        count = badge(seat, view.counts[seat], bonus, seat == view.turn)
        image.paste(count, (LEFT + seat * (8 * CELL - count.width), BAR_TOP))
    return image


def _put(image: Image.Image, tile: Image.Image, name: str) -> None:
    row, column = divmod(SQUARES[name], 8)
    image.paste(tile, (LEFT + column * CELL, TOP + row * CELL))


@cache
def empty_board() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), GROUND)
    pen = ImageDraw.Draw(image)
    pen.rectangle((LEFT - 1, TOP - 1, LEFT + 8 * CELL, TOP + 8 * CELL), GRID)
    for line in range(8):
        middle = line * CELL + CELL // 2
        pen.text((LEFT + middle, TOP - 9), "abcdefgh"[line], MUTED, font(20, bold=True), "ms")
        pen.text((LEFT // 2, TOP + middle), str(line + 1), MUTED, font(20, bold=True), "mm")
    image = _in_palette(image)
    baize = _shrink(_cell()[0])
    for row in range(8):
        for column in range(8):
            image.paste(baize, (LEFT + column * CELL, TOP + row * CELL))
    return image


@cache
def disc(seat: int, last: bool, flipped: bool) -> Image.Image:
    image, pen = _cell()
    middle = _MIDDLE
    pen.circle((middle + ZOOM, middle + 1.5 * ZOOM), 23 * ZOOM, GRID)
    pen.circle((middle, middle), 23 * ZOOM, DISCS[seat])
    if last:
        pen.circle((middle, middle), 25 * ZOOM, outline=GOLD, width=3 * ZOOM)
        pen.circle((middle, middle), 8 * ZOOM, RED)
    elif flipped:
        pen.regular_polygon((middle, middle, 7 * ZOOM), 4, rotation=45, fill=FLIP_MARKS[seat])
    return _shrink(image)


@cache
def open_square(name: str) -> Image.Image:
    image, pen = _cell()
    pen.circle((_MIDDLE, _MIDDLE), 21 * ZOOM, OPEN_SQUARE)
    pen.text((_MIDDLE, _MIDDLE), name, PAPER, font(20 * ZOOM, bold=True), "mm")
    return _shrink(image)


@cache
def plaque(sign: str, name: str, ground: str, ink: str) -> Image.Image:
    image, pen = _cell()
    pen.rounded_rectangle(_PLAQUE, 8 * ZOOM, ground)
    pen.text((_MIDDLE, 15 * ZOOM), sign, ink, font(20 * ZOOM, bold=True), "mm")
    pen.text((_MIDDLE, 37 * ZOOM), name, ink, font(22 * ZOOM, bold=True), "mm")
    return _shrink(image)


@lru_cache(maxsize=1024)
def scored(name: str, score: int, exact: bool, best: bool) -> Image.Image:
    """The best move is dark on light, and starred. An estimate has a tilde."""
    image, pen = _cell()
    ground, ink = (GOLD, INK) if best else (GRID, PAPER)
    pen.rounded_rectangle(_PLAQUE, 8 * ZOOM, ground)
    pen.text((_MIDDLE, 14 * ZOOM), "★" * best + name, ink, font(17 * ZOOM), "mm")
    figure = signed(score) if score else "0"
    lettering = font((22 if len(figure) < 3 else 19) * ZOOM, bold=True)
    pen.text((_MIDDLE, 35 * ZOOM), figure, ink, lettering, "mm")
    if not exact:
        pen.text((_MIDDLE, 48 * ZOOM), "~", ink, font(20 * ZOOM, bold=True), "mm")
    return _shrink(image)


@cache
def badge(seat: int, count: int, bonus: int, to_move: bool) -> Image.Image:
    width, height = (side * ZOOM for side in BADGE)
    image = Image.new("RGB", (width, height), GROUND)
    pen = ImageDraw.Draw(image)
    outline = GOLD if to_move else None
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height / 2, PANEL, outline, 2 * ZOOM)
    pen.circle((height / 2, height / 2), 15 * ZOOM, DISCS[seat], MUTED, ZOOM)
    figure = f"{count} + {bonus}" if bonus else str(count)
    pen.text((height + 3 * ZOOM, height / 2), figure, PAPER, font(26 * ZOOM, bold=True), "lm")
    if to_move:
        pen.text((width - 18 * ZOOM, height / 2), "◀", GOLD, font(24 * ZOOM, bold=True), "rm")
    return _shrink(image)


def _cell() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """An enlarged empty square, and a pen to draw on it."""
    side = CELL * ZOOM
    image = Image.new("RGB", (side, side), BAIZE)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, side - 1, side - 1), outline=GRID, width=ZOOM)
    return image, pen


def _shrink(image: Image.Image) -> Image.Image:
    return _in_palette(image.reduce(ZOOM))


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """A few blends of every two colours that meet along an edge."""
    meetings = {
        BAIZE: (INK, PAPER, GOLD, GRID, RED),
        GROUND: (MUTED, GOLD, PANEL),
        PANEL: (PAPER, GOLD, MUTED),
        INK: (GOLD, RED),
        PAPER: (GOLD, RED, GRID, OPEN_SQUARE, FLIP_MARKS[WHITE]),
    }
    steps = 7
    image = Image.new("P", (1, 1))
    image.putpalette(
        [
            round(start + (end - start) * step / steps)
            for colour, others in meetings.items()
            for other in others
            for step in range(steps + 1)
            for start, end in zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
        ]
    )
    return image
