"""Draws a group table, coloured by element. Given cells are solid, and filled ones outlined."""

from colorsys import hls_to_rgb
from functools import cache, lru_cache
from typing import Final

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.screens.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, RED, font, png
from cogs.groups.pages import CellKind, Figure

Colour = tuple[int, ...]

_WIDTH: Final = 720
_LARGEST_CELL: Final = 144
_SMALLEST_LETTERED_CELL: Final = 36
_MOST_LETTERED: Final = 32
"""A table of larger order is drawn in colours only, and its text is attached as a file."""
_SMALLEST_LETTERS: Final = 10
_MARGIN: Final = 14
_SMOOTHING: Final = 3
_GOLDEN_TURN: Final = 0.381966
"""The golden angle, in turns. Hues this far apart make neighbouring elements look different."""
_MISSING_GLYPH: Final = "\U0010ffff"


def table_picture(figure: Figure) -> bytes:
    order, cell, block = len(figure.labels), _cell_size(figure.labels), figure.coset_size
    names, letters = _lettering(figure.labels)
    gap = cell // 10 + 2
    between_cosets = 2 * gap if block > 1 else 0

    def edge(place: int) -> int:
        return _MARGIN + cell + gap + place * cell + place // (block or order) * between_cosets

    @cache
    def tile(value: int, kind: CellKind | None) -> Image.Image:
        name = names[value] if kind != CellKind.BLANK else ""
        return _tile(cell, _colour(value // (block or 1)), kind, name, letters)

    side = edge(order - 1) + cell + _MARGIN
    image, outside = Image.new("RGB", (side, side), GROUND), iter(figure.outside)
    for place in range(order):
        image.paste(tile(place, None), (edge(place), _MARGIN))
        image.paste(tile(place, None), (_MARGIN, edge(place)))
    for place, (value, kind) in enumerate(zip(figure.values, figure.kinds, strict=True)):
        if kind == CellKind.OUTSIDE:
            drawn = _outside_tile(cell, next(outside), letters if names == figure.labels else None)
        else:
            drawn = tile(value, CellKind(kind))
        image.paste(drawn, (edge(place % order), edge(place // order)))
    draw = ImageDraw.Draw(image)
    rule = _MARGIN + cell + gap // 2 - 1
    draw.line((_MARGIN, rule, side - _MARGIN, rule), MUTED, 2)
    draw.line((rule, _MARGIN, rule, side - _MARGIN), MUTED, 2)
    if is_numbered(figure):
        draw.text((_MARGIN + cell // 2,) * 2, "№", MUTED, letters, "mm")
    if figure.hand:
        _frame_hand(draw, edge(figure.hand[1]), edge(figure.hand[0]), cell)
    for row, column in figure.marked:
        _mark(draw, edge(column), edge(row), cell)
    return png(image)


def is_numbered(figure: Figure) -> bool:
    """Whether numbers stand in for labels that are too long, or that the font lacks."""
    names, letters = _lettering(figure.labels)
    return names != figure.labels and letters is not None


def can_letter(text: str) -> bool:
    return all(map(_has_glyph, set(text)))


def _cell_size(labels: tuple[str, ...]) -> int:
    cell = min(_LARGEST_CELL, _WIDTH // (len(labels) + 1))
    return max(cell, _SMALLEST_LETTERED_CELL if len(labels) <= _MOST_LETTERED else 9)


@lru_cache(maxsize=64)
def _lettering(labels: tuple[str, ...]) -> tuple[tuple[str, ...], ImageFont.FreeTypeFont | None]:
    """Return the labels and the largest font that fits, or numbers if no font does."""
    cell = _cell_size(labels)
    numbers = tuple(str(number + 1) for number in range(len(labels)))
    if len(labels) <= _MOST_LETTERED:
        for names in [labels, numbers] if can_letter("".join(labels)) else [numbers]:
            widest = max(map(font(100, bold=True).getlength, names))
            size = int(min(cell * 0.5, cell * 72 / max(widest, 1)))
            if size >= _SMALLEST_LETTERS:
                return names, font(size, bold=True)
    return numbers, None


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    letters = font(20, bold=True)
    return bytes(letters.getmask(character)) != bytes(letters.getmask(_MISSING_GLYPH))


def _colour(value: int) -> Colour:
    if value == 0:
        return ImageColor.getrgb("#d9dee3")
    hue = (0.57 + (value - 1) * _GOLDEN_TURN) % 1
    return tuple(round(255 * part) for part in hls_to_rgb(hue, 0.66 + 0.05 * (value % 3), 0.72))


def _dimmed(colour: Colour, share: float) -> Colour:
    pairs = zip(colour, ImageColor.getrgb(GROUND), strict=True)
    return tuple(round(share * part + (1 - share) * ground) for part, ground in pairs)


def _tile(
    size: int,
    colour: Colour,
    kind: CellKind | None,
    name: str,
    letters: ImageFont.FreeTypeFont | None,
) -> Image.Image:
    """Draw one cell. `kind` is None for a header cell."""
    large = size * _SMOOTHING
    tile = Image.new("RGB", (large, large), GROUND)
    draw, inset = ImageDraw.Draw(tile), large // 18
    box, radius = (inset, inset, large - inset - 1, large - inset - 1), large // 7
    if kind is CellKind.GIVEN or (kind is None and letters is None):
        draw.rounded_rectangle(box, radius, colour)
    elif kind is CellKind.FILLED:
        draw.rounded_rectangle(box, radius, _dimmed(colour, 0.3), colour, max(large // 22, 5))
    elif kind is CellKind.CHOSEN:
        draw.ellipse(box, _dimmed(colour, 0.3))
    elif kind is CellKind.BLANK:
        draw.rounded_rectangle(box, radius, PANEL)
    tile = tile.reduce(_SMOOTHING)
    if letters:
        ink = {CellKind.GIVEN: INK, CellKind.FILLED: PAPER}.get(kind) if kind else None
        ImageDraw.Draw(tile).text((size / 2, size / 2), name, ink or colour, letters, "mm")
    return tile


def _outside_tile(size: int, name: str, letters: ImageFont.FreeTypeFont | None) -> Image.Image:
    """Draw a product that is not in the set. It is square, to differ by more than colour."""
    tile = Image.new("RGB", (size, size), RED)
    if letters:
        fits = can_letter(name) and letters.getlength(name) < size * 0.85
        ImageDraw.Draw(tile).text((size / 2, size / 2), name if fits else "∉", PAPER, letters, "mm")
    return tile


def _frame_hand(draw: ImageDraw.ImageDraw, left: int, top: int, size: int) -> None:
    """Draw a white frame round the cell, and thinner ones round its row's and column's names."""
    width = max(3, size // 16)
    for x, y, out in ((_MARGIN, top, 0), (left, _MARGIN, 0), (left, top, width)):
        box = (x - out, y - out, x + size - 1 + out, y + size - 1 + out)
        draw.rounded_rectangle(box, size // 6 + out, None, PAPER, width + out)


def _mark(draw: ImageDraw.ImageDraw, left: int, top: int, size: int) -> None:
    """Draw a gold frame and corner, with a dark line inside so that they show on a pale cell."""
    width, right = max(2, size // 13), left + size - 1
    box = (left, top, right, top + size - 1)
    draw.rectangle(box, None, GROUND, width + width // 2)
    draw.rectangle(box, None, GOLD, width)
    draw.polygon([(right - size // 3, top), (right, top), (right, top + size // 3)], GOLD)
