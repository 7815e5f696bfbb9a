"""A group table, coloured by element. Given cells are solid, and filled cells are outlined."""

from colorsys import hls_to_rgb
from functools import cache
from typing import Final

from PIL import Image, ImageColor, ImageDraw, ImageFont

from cogs.common.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, font, png
from cogs.groups.pages import Figure, Kind

Colour = tuple[int, ...]

_WIDTH: Final = 720
_LARGEST_CELL: Final = 144
_SMALLEST_LETTERED_CELL: Final = 36
_MOST_LETTERED: Final = 32
"""A larger table is a pattern of colours, and goes with a file."""
_SMALLEST_LETTERS: Final = 10
_MARGIN: Final = 14
_SMOOTHING: Final = 3
_GOLDEN_TURN: Final = 0.381966
"""Stepping round the colour wheel by this keeps any few neighbours far apart."""
_MISSING_GLYPH: Final = "\U0010ffff"


def table_picture(figure: Figure) -> bytes:
    order = len(figure.labels)
    cell = min(_LARGEST_CELL, _WIDTH // (order + 1))
    cell = max(cell, _SMALLEST_LETTERED_CELL if order <= _MOST_LETTERED else 9)
    names, letters = _lettering(figure.labels, cell)
    gap = cell // 10 + 2
    side = (order + 1) * cell + gap + 2 * _MARGIN
    key_height = side // 13
    image = Image.new("RGB", (side, side + key_height), GROUND)

    @cache
    def tile(value: int, kind: Kind | None) -> Image.Image:
        return _tile(
            cell, _colour(value), kind, names[value] if kind != Kind.BLANK else "", letters
        )

    def edge(place: int) -> int:
        return _MARGIN + cell + gap + place * cell

    for place in range(order):
        image.paste(tile(place, None), (edge(place), _MARGIN))
        image.paste(tile(place, None), (_MARGIN, edge(place)))
    for place, (value, kind) in enumerate(zip(figure.values, figure.kinds, strict=True)):
        image.paste(tile(value, Kind(kind)), (edge(place % order), edge(place // order)))
    draw = ImageDraw.Draw(image)
    rule = _MARGIN + cell + gap // 2 - 1
    draw.line((_MARGIN, rule, side - _MARGIN, rule), MUTED, 2)
    draw.line((rule, _MARGIN, rule, side - _MARGIN), MUTED, 2)
    if names != figure.labels and letters:
        draw.text((_MARGIN + cell // 2,) * 2, "№", MUTED, letters, "mm")
    for row, column in figure.marked:
        _mark(draw, edge(column), edge(row), cell)
    _key(image, figure, side - _MARGIN // 3, key_height)
    return png(image)


def _lettering(
    labels: tuple[str, ...], cell: int
) -> tuple[tuple[str, ...], ImageFont.FreeTypeFont | None]:
    """The labels in the largest size that fits, or their numbers if they cannot be drawn."""
    numbers = tuple(str(number + 1) for number in range(len(labels)))
    if len(labels) <= _MOST_LETTERED:
        for names in [labels, numbers] if all(map(_has_glyph, set("".join(labels)))) else [numbers]:
            widest = max(map(font(100, bold=True).getlength, names))
            size = int(min(cell * 0.5, cell * 72 / max(widest, 1)))
            if size >= _SMALLEST_LETTERS:
                return names, font(size, bold=True)
    return numbers, None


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
    size: int, colour: Colour, kind: Kind | None, name: str, letters: ImageFont.FreeTypeFont | None
) -> Image.Image:
    """A header has no kind."""
    large = size * _SMOOTHING
    tile = Image.new("RGB", (large, large), GROUND)
    draw, inset = ImageDraw.Draw(tile), large // 18
    box, radius = (inset, inset, large - inset - 1, large - inset - 1), large // 7
    if kind is Kind.GIVEN or (kind is None and letters is None):
        draw.rounded_rectangle(box, radius, colour)
    elif kind is Kind.FILLED:
        draw.rounded_rectangle(box, radius, _dimmed(colour, 0.3), colour, max(large // 22, 5))
    elif kind is Kind.CHOSEN:
        draw.ellipse(box, _dimmed(colour, 0.3))
    elif kind is Kind.BLANK:
        draw.rounded_rectangle(box, radius, PANEL)
    tile = tile.reduce(_SMOOTHING)
    if letters:
        ink = {Kind.GIVEN: INK, Kind.FILLED: PAPER}.get(kind) if kind else None
        ImageDraw.Draw(tile).text((size / 2, size / 2), name, ink or colour, letters, "mm")
    return tile


def _mark(draw: ImageDraw.ImageDraw, left: int, top: int, size: int) -> None:
    """A gold frame and corner, with a dark line inside so that they show on a pale cell too."""
    width, right = max(2, size // 13), left + size - 1
    box = (left, top, right, top + size - 1)
    draw.rectangle(box, None, GROUND, width + width // 2)
    draw.rectangle(box, None, GOLD, width)
    draw.polygon([(right - size // 3, top), (right, top), (right, top + size // 3)], GOLD)


def _key(image: Image.Image, figure: Figure, top: int, height: int) -> None:
    filled = "forced" if Kind.CHOSEN in figure.kinds else "filled in"
    words = {Kind.GIVEN: "given", Kind.FILLED: filled, Kind.CHOSEN: "this example"}
    entries = [(kind, word) for kind, word in words.items() if kind in figure.kinds]
    if figure.marked:
        entries.append((Kind.BLANK, figure.marked_as))
    size, letters, draw = height * 2 // 3, font(height // 2), ImageDraw.Draw(image)
    widths = [size * 2 + round(letters.getlength(word)) for _, word in entries]
    left = (image.width - sum(widths) + size * 2 // 3) // 2
    for (kind, word), width in zip(entries, widths, strict=True):
        image.paste(_tile(size, ImageColor.getrgb(MUTED), kind, "", None), (left, top))
        if kind is Kind.BLANK:
            _mark(draw, left, top, size)
        draw.text((left + size * 4 // 3, top + size // 2), word, MUTED, letters, "lm")
        left += width
