"""The pieces that Hearts' pictures are pasted together from. Each is drawn once and kept."""

from functools import cache
from typing import Final, TypeAlias

from PIL import Image, ImageColor, ImageDraw

from bot.screens.drawing import BAIZE, GOLD, GROUND, INK, MUTED, PANEL, PAPER, RED, SERIES, font
from engines.hearts.cards import Card, format_card, suit_of
from engines.hearts.options import TABLE_SIZES, seat_marks

Point: TypeAlias = tuple[int, int]

FELT_SHADE: Final = "#17603c"
SEAT_COLOURS: Final = (*SERIES[:4], "#d9d9d9")
OVERSAMPLING: Final = 3

CARD_SIZE: Final = (74, 106)
SMALL_CARD_SIZE: Final = (76, 48)
MARKER_SIZE: Final = 46

_MARKS: Final = seat_marks(max(TABLE_SIZES))


class Sketch:
    """A small drawing, made oversize for smooth edges and reduced to the pictures' palette."""

    def __init__(self, size: Point, ground: str) -> None:
        self.size = size
        self._image = Image.new("RGB", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), ground)
        self._pen = ImageDraw.Draw(self._image)

    def box(self, edges: tuple[int, ...], radius: int, colour: str) -> None:
        left, top, right, bottom = (edge * OVERSAMPLING for edge in edges)
        self._pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * OVERSAMPLING, colour
        )

    def fill(self, inset: int, radius: int, colour: str) -> None:
        self.box((inset, inset, self.size[0] - inset, self.size[1] - inset), radius, colour)

    def polygon(self, corners: list[complex], colour: str) -> None:
        self._pen.polygon([(z.real * OVERSAMPLING, z.imag * OVERSAMPLING) for z in corners], colour)

    def write(self, text: str, size: int, colour: str, centre: Point | None = None) -> None:
        x, y = centre or (self.size[0] / 2, self.size[1] / 2)
        lettering = font(size * OVERSAMPLING, bold=True)
        self._pen.text((x * OVERSAMPLING, y * OVERSAMPLING), text, colour, lettering, "mm")

    def finish(self) -> Image.Image:
        smooth = self._image.reduce(OVERSAMPLING)
        return smooth.quantize(palette=_palette(), dither=Image.Dither.NONE)


def blank(size: Point, ground: str = GROUND) -> Image.Image:
    return Sketch((1, 1), ground).finish().resize(size)


def place(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    picture.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))


def ink(card: Card) -> str:
    return RED if suit_of(card) in "DH" else INK


@cache
def card(card: Card, *, ringed: bool) -> Image.Image:
    sketch = Sketch((CARD_SIZE[0] + 8, CARD_SIZE[1] + 8), BAIZE)
    if ringed:
        sketch.fill(0, 12, GOLD)
    sketch.fill(4, 8, PAPER)
    name, middle = format_card(card), sketch.size[0] // 2
    sketch.write(name[:-1], 42, ink(card), (middle, 34))
    sketch.write(name[-1], 54, ink(card), (middle, 78))
    return sketch.finish()


@cache
def gap(*, awaited: bool) -> Image.Image:
    sketch = Sketch(CARD_SIZE, BAIZE)
    sketch.fill(0, 8, FELT_SHADE)
    if awaited:
        sketch.write("?", 44, GOLD)
    return sketch.finish()


@cache
def small_card(card: Card, *, won: bool, led: bool) -> Image.Image:
    """The winner is gold and ringed, and the lead has a notch in its top."""
    width, _ = SMALL_CARD_SIZE
    sketch = Sketch(SMALL_CARD_SIZE, GROUND)
    if won:
        sketch.fill(0, 9, GOLD)
        sketch.fill(2, 7, INK)
    sketch.fill(4 if won else 2, 6, GOLD if won else PAPER)
    if led:
        middle = width / 2
        sketch.polygon([middle - 13 + 2j, middle + 13 + 2j, middle + 12j], INK)
    name = format_card(card)
    sketch.write(name, 28 if len(name) > 2 else 32, ink(card), (width // 2, 26))
    return sketch.finish()


@cache
def upright_card(card: Card, size: Point, *, marked: bool) -> Image.Image:
    sketch = Sketch(size, GROUND)
    if marked:
        sketch.fill(1, 9, GOLD)
        sketch.fill(3, 7, INK)
    sketch.fill(5 if marked else 2, 6, GOLD if marked else PAPER)
    name, middle = format_card(card), size[0] // 2
    sketch.write(name[:-1], 29, ink(card), (middle, 20))
    sketch.write(name[-1], 32, ink(card), (middle, 50))
    return sketch.finish()


@cache
def marker(seat: int, ground: str = GROUND, *, ringed: bool = False) -> Image.Image:
    sketch = Sketch((MARKER_SIZE, MARKER_SIZE), ground)
    if ringed:
        sketch.fill(0, MARKER_SIZE // 2, GOLD)
        sketch.fill(4, MARKER_SIZE // 2 - 4, INK)
    sketch.fill(6, MARKER_SIZE // 2 - 6, SEAT_COLOURS[seat])
    sketch.write(_MARKS[seat], 22, INK)
    return sketch.finish()


@cache
def lettering(text: str, size: int, colour: str, ground: str = GROUND) -> Image.Image:
    sketch = Sketch((round(font(size, bold=True).getlength(text)) + 4, size + 4), ground)
    sketch.write(text, size, colour)
    return sketch.finish()


@cache
def tile(text: str, box: Point, size: int, colour: str, ground: str) -> Image.Image:
    sketch = Sketch(box, GROUND)
    sketch.fill(1, 5, ground)
    sketch.write(text, size, colour)
    return sketch.finish()


@cache
def _palette() -> Image.Image:
    """Blends of each pair of colours that meet. One byte a pixel makes a PNG quick to write."""
    pairs = [(PAPER, other) for other in (INK, RED, BAIZE, GROUND, GOLD)]
    pairs += [(GOLD, BAIZE), (GOLD, GROUND), (GOLD, FELT_SHADE), (FELT_SHADE, BAIZE)]
    pairs += [(MUTED, GROUND), (BAIZE, GROUND), (PANEL, MUTED), (GOLD, INK), (GOLD, RED)]
    pairs += [(seat, other) for seat in SEAT_COLOURS for other in (INK, BAIZE)]
    steps = 256 // len(pairs)
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [
            round(start + (end - start) * step / (steps - 1))
            for pair in pairs
            for step in range(steps)
            for start, end in zip(*map(ImageColor.getrgb, pair), strict=True)
        ]
    )
    return palette
