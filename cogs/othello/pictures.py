"""The Othello board as a picture.

One is drawn for every move, so it is pasted together from cached tiles that share a palette.
"""

from functools import cache
from typing import Final

from PIL import Image, ImageColor, ImageDraw

from cogs.common.drawing import BAIZE, GOLD, GROUND, INK, MUTED, PANEL, PAPER, RED, font, png
from engines.othello.bitboard import NAMES, squares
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


def board(view: Othello, better: str | None = None) -> bytes:
    """The position, with the legal moves named, the last move and its flips, and the counts.

    The empty square `better` is picked out in gold, for a hint or a review.
    """
    image = _empty_board().copy()

    def put(tile: Image.Image, square: int) -> None:
        row, column = divmod(square, 8)
        image.paste(tile, (LEFT + column * CELL, TOP + row * CELL))

    for seat in (BLACK, WHITE):
        for square in squares(view.discs[seat]):
            flipped = bool(view.flipped >> square & 1)
            put(_disc(seat, NAMES[square] == view.last_move, flipped), square)
        badge = _badge(seat, view.counts[seat], seat == view.turn)
        image.paste(badge, (LEFT + seat * (8 * CELL - badge.width), BAR_TOP))
    for move in view.choices:
        put(_open_square(move, False), NAMES.index(move))
    if better is not None:
        put(_open_square(better, True), NAMES.index(better))
    return png(image)


@cache
def _empty_board() -> Image.Image:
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
def _disc(seat: int, last: bool, flipped: bool) -> Image.Image:
    image, pen = _cell()
    middle = CELL * ZOOM / 2
    pen.circle((middle + ZOOM, middle + 1.5 * ZOOM), 23 * ZOOM, GRID)
    pen.circle((middle, middle), 23 * ZOOM, DISCS[seat])
    if last:
        pen.circle((middle, middle), 25 * ZOOM, outline=GOLD, width=3 * ZOOM)
        pen.circle((middle, middle), 8 * ZOOM, RED)
    elif flipped:
        pen.regular_polygon((middle, middle, 7 * ZOOM), 4, rotation=45, fill=FLIP_MARKS[seat])
    return _shrink(image)


@cache
def _open_square(name: str, better: bool) -> Image.Image:
    image, pen = _cell()
    middle = CELL * ZOOM / 2
    if better:
        edge = 3 * ZOOM
        pen.rounded_rectangle((edge, edge, 2 * middle - edge, 2 * middle - edge), 8 * ZOOM, GOLD)
        pen.text((middle, 15 * ZOOM), "★", INK, font(20 * ZOOM), "mm")
        pen.text((middle, 37 * ZOOM), name, INK, font(22 * ZOOM, bold=True), "mm")
    else:
        pen.circle((middle, middle), 21 * ZOOM, OPEN_SQUARE)
        pen.text((middle, middle), name, PAPER, font(20 * ZOOM, bold=True), "mm")
    return _shrink(image)


@cache
def _badge(seat: int, count: int, to_move: bool) -> Image.Image:
    width, height = (side * ZOOM for side in BADGE)
    image = Image.new("RGB", (width, height), GROUND)
    pen = ImageDraw.Draw(image)
    outline = GOLD if to_move else None
    pen.rounded_rectangle((0, 0, width - 1, height - 1), height / 2, PANEL, outline, 2 * ZOOM)
    pen.circle((height / 2, height / 2), 15 * ZOOM, DISCS[seat], MUTED, ZOOM)
    pen.text((height + 3 * ZOOM, height / 2), str(count), PAPER, font(26 * ZOOM, bold=True), "lm")
    if to_move:
        pen.text((width - 18 * ZOOM, height / 2), "to move", GOLD, font(20 * ZOOM, bold=True), "rm")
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
        BAIZE: (INK, PAPER, GOLD, GRID),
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
