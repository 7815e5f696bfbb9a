"""The pieces that Hearts' pictures are pasted together from. Each is drawn once and kept."""

from functools import cache, lru_cache
from typing import Final, TypeAlias

from PIL import Image, ImageColor, ImageDraw

from bot.screens.drawing import (
    BAIZE,
    GOLD,
    GROUND,
    INK,
    MUTED,
    PANEL,
    PAPER,
    RED,
    SERIES,
    drawable,
    font,
)
from bot.words.languages import Language
from bot.words.text import Text
from engines.hearts.cards import Card, format_card, suit_of

Point: TypeAlias = tuple[int, int]

FELT_SHADE: Final = "#17603c"
NIGHT: Final = "#1a2260"
SEAT_COLOURS: Final = (*SERIES[:4], "#d9d9d9")
OVERSAMPLING: Final = 3

CARD_SIZE: Final = (72, 98)
MARKER_SIZE: Final = 46

_DIM_PAPER, _DIM_RED = "#7f8683", "#7c1f1c"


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

    def disc(self, centre: Point, radius: int, colour: str) -> None:
        x, y = centre
        self.box((x - radius, y - radius, x + radius, y + radius), radius, colour)

    def polygon(self, corners: list[complex], colour: str) -> None:
        self._pen.polygon([(z.real * OVERSAMPLING, z.imag * OVERSAMPLING) for z in corners], colour)

    def write(
        self, text: str, size: int, colour: str, centre: Point | None = None, widest: int = 999
    ) -> None:
        x, y = centre or (self.size[0] // 2, self.size[1] // 2)
        shape = _shape_of(text, size * OVERSAMPLING, widest * OVERSAMPLING)
        corner = x * OVERSAMPLING - shape.width // 2, y * OVERSAMPLING - shape.height // 2
        self._image.paste(colour, corner, shape)

    def finish(self) -> Image.Image:
        return _in_palette(self._image.reduce(OVERSAMPLING))


def blank(size: Point, ground: str = GROUND) -> Image.Image:
    picture = Image.new("P", size, _blend(ground, ground)[0])
    picture.putpalette(_palette().palette or [])
    return picture


def place(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    picture.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))


def in_font(words: Text, language: Language) -> str:
    """The words in the reader's language, or nothing if the font lacks its letters."""
    return drawable(words.resolve(language, markdown=False))


def ink(card: Card) -> str:
    return RED if suit_of(card) in "DH" else INK


def _face(size: Point, ground: str, *, ringed: bool) -> Sketch:
    """A blank card. Away from the baize, one that is ringed is gold too."""
    sketch, ring = Sketch(size, ground), max(3, size[1] // 24)
    if ringed:
        sketch.fill(0, ring + 7, GOLD)
        sketch.fill(ring, 7, INK)
    sketch.fill(ring + 1 if ringed else 2, 6, GOLD if ringed and ground == GROUND else PAPER)
    return sketch


@cache
def card(card: Card, size: Point, ground: str = GROUND, *, ringed: bool) -> Image.Image:
    sketch, name, (width, height) = _face(size, ground, ringed=ringed), format_card(card), size
    sketch.write(name[:-1], height * 2 // 5, ink(card), (width // 2, height * 3 // 10))
    sketch.write(name[-1], height // 2, ink(card), (width // 2, height * 7 // 10))
    return sketch.finish()


@cache
def held_card(card: Card, size: Point, showing: int, *, dim: bool = False) -> Image.Image:
    """A card in a fan. Its rank and suit fit the `showing` pixels that the next one leaves."""
    colour = _DIM_RED if dim and ink(card) == RED else ink(card)
    sketch, name = Sketch(size, GROUND), format_card(card)
    sketch.fill(2, size[1] // 14, _DIM_PAPER if dim else PAPER)
    letters, middle = min(showing, size[1] * 2 // 5), showing // 2 + 1
    sketch.write(name[:-1], letters - 2, colour, (middle, letters * 2 // 3), showing - 5)
    sketch.write(name[-1], letters, colour, (middle, letters * 5 // 3))
    return sketch.finish()


@cache
def gap(*, awaited: bool) -> Image.Image:
    sketch = Sketch(CARD_SIZE, BAIZE)
    sketch.fill(2, 8, FELT_SHADE)
    if awaited:
        sketch.write("?", 44, GOLD)
    return sketch.finish()


@cache
def chip(
    text: str, size: Point, ground: str = GROUND, *, ringed: bool = False, notched: bool = False
) -> Image.Image:
    """A card on one line, or a count of hearts."""
    sketch, (width, height) = _face(size, ground, ringed=ringed), size
    if notched:
        sketch.polygon([width / 2 + corner for corner in (-13 + 2j, 13 + 2j, 12j)], INK)
    colour = RED if "♥" in text or "♦" in text else INK
    sketch.write(text, height * 2 // 3, colour, (width // 2, height // 2 + 2 * notched), width - 10)
    return sketch.finish()


@lru_cache(256)
def marker(seat: int, mark: str, *, ringed: bool = False) -> Image.Image:
    sketch = Sketch((MARKER_SIZE, MARKER_SIZE), GROUND)
    if ringed:
        sketch.fill(0, MARKER_SIZE // 2, GOLD)
        sketch.fill(4, MARKER_SIZE // 2 - 4, INK)
    sketch.fill(6, MARKER_SIZE // 2 - 6, SEAT_COLOURS[seat])
    sketch.write(mark, 22, INK)
    return sketch.finish()


@lru_cache(2048)
def lettering(
    text: str, size: int, colour: str, ground: str = GROUND, widest: int = 999
) -> Image.Image:
    """Names and totals often miss the cache, so this is drawn at its own size, which is quick."""
    return _shape_of(text, size, widest).point(_blend(colour, ground)).convert("P")


@lru_cache(1024)
def tile(text: str, box: Point, size: int, colour: str, ground: str) -> Image.Image:
    sketch = Sketch(box, GROUND)
    sketch.fill(1, 5, ground)
    sketch.write(text, size, colour)
    return sketch.finish()


def _shape_of(text: str, size: int, widest: int) -> Image.Image:
    """The text as a mask, squeezed if it is too wide."""
    letters = font(size, bold=True)
    shape = Image.new("L", (round(letters.getlength(text)) + 2, size * 7 // 6))
    ImageDraw.Draw(shape).text((shape.width / 2, shape.height / 2), text, 255, letters, "mm")
    return shape.resize((widest, shape.height)) if shape.width > widest else shape


@cache
def _blend(colour: str, ground: str) -> list[int]:
    """The palette's nearest colour for each of the 256 steps from `ground` to `colour`."""
    steps = Image.new("RGB", (1, 256), ground)
    steps.paste(colour, mask=Image.linear_gradient("L").resize((1, 256)))
    return list(_in_palette(steps).tobytes())


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Blends of each pair of colours that meet. One byte a pixel makes a PNG quick to write."""
    pairs = [(PAPER, other) for other in (INK, RED, BAIZE, GROUND, GOLD, PANEL, NIGHT, FELT_SHADE)]
    pairs += [(GOLD, other) for other in (BAIZE, GROUND, FELT_SHADE, INK, RED, NIGHT)]
    pairs += [(FELT_SHADE, BAIZE), (MUTED, GROUND), (BAIZE, GROUND), (PANEL, MUTED), (RED, BAIZE)]
    pairs += [(_DIM_PAPER, INK), (_DIM_PAPER, _DIM_RED), *((seat, INK) for seat in SEAT_COLOURS)]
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
