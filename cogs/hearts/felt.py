"""The picture of the table: the seats, what each has taken, the open trick and the last one."""

from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

from PIL import Image

from bot.screens.drawing import BAIZE, GOLD, GROUND, MUTED, PAPER, RED
from bot.words.languages import Language
from bot.words.text import Text, say
from cogs.hearts import sprites
from cogs.hearts.sprites import CARD_SIZE, FELT_SHADE, Point, Sketch, place
from cogs.hearts.table_text import YOU
from engines.hearts.cards import HEARTS, Cards, format_card
from engines.hearts.tricks import Trick

WIDTH: Final = 560
HEIGHT: Final = 412
PLATE: Final = (156, 64)
LAST_CARD: Final = (58, 38)

_CHIP_HEIGHT = 34
_HEART = (100, 330)
_LAST_TRICK_BOX = (366, 266, 550, 404)

# Translators: These are drawn in a small picture. Keep each to about 14 letters.
_LAST_TRICK, _BROKEN, _UNBROKEN = say("Last trick"), say("Hearts broken"), say("Not broken")


class Layout(NamedTuple):
    """Where each seat's things go, clockwise from the bottom."""

    plates: tuple[Point, ...]
    cards: tuple[Point, ...]
    last_cards: tuple[Point, ...]


LAYOUTS: Final = {
    3: Layout(
        plates=((280, 340), (98, 110), (462, 110)),
        cards=((280, 252), (234, 140), (326, 140)),
        last_cards=((458, 372), (422, 326), (494, 326)),
    ),
    4: Layout(
        plates=((280, 340), (86, 186), (280, 40), (474, 186)),
        cards=((280, 256), (204, 206), (280, 156), (356, 206)),
        last_cards=((458, 381), (400, 347), (458, 313), (516, 347)),
    ),
    5: Layout(
        plates=((280, 340), (86, 186), (104, 44), (456, 44), (474, 186)),
        cards=((280, 256), (204, 212), (242, 108), (318, 108), (356, 212)),
        last_cards=((458, 382), (400, 353), (428, 314), (488, 314), (516, 353)),
    ),
}


class Seat(NamedTuple):
    name: str
    """The part of the player's name that the font can draw. With none, it says "You"."""
    total: str
    taken: Cards = ()
    """The scoring cards that it has won in this hand."""


@dataclass(frozen=True, slots=True)
class Felt:
    """All that the picture shows. Anyone may know it: only `bottom` depends on who is looking."""

    seats: tuple[Seat, ...]
    bottom: int = 0
    trick: Trick | None = None
    last_trick: Trick | None = None
    waiting: frozenset[int] = frozenset()
    broken: bool = False
    pass_offset: int = 0
    """While cards are being passed, how many seats further on they land."""

    def spot(self, spots: tuple[Point, ...], seat: int) -> Point:
        return spots[(seat - self.bottom) % len(spots)]


def draw(felt: Felt, language: Language) -> Image.Image:
    layout = LAYOUTS[len(felt.seats)]
    picture = _baize(len(felt.seats), felt.pass_offset, bool(felt.last_trick)).copy()
    for number, seat in enumerate(felt.seats):
        seat = seat._replace(name=seat.name or sprites.in_font(YOU, language) or "↓")
        _draw_seat(picture, seat, felt.spot(layout.plates, number), number in felt.waiting)
    if trick := felt.trick:
        played = dict(trick.plays())
        for number in range(trick.players):
            face = sprites.gap(awaited=number in felt.waiting)
            if number in played:
                face = sprites.card(played[number], CARD_SIZE, BAIZE, ringed=number == trick.winner)
            place(picture, face, felt.spot(layout.cards, number))
        x, y = _HEART
        place(picture, heart(broken=felt.broken), (x, y))
        place(picture, label(_BROKEN if felt.broken else _UNBROKEN, language), (x, y + 40))
    if last := felt.last_trick:
        place(picture, label(_LAST_TRICK, language, FELT_SHADE, otherwise="↺"), (458, 281))
        # The winner goes last, so that no neighbour covers its ring.
        for number, card in sorted(last.plays(), key=lambda play: play[0] == last.winner):
            face = sprites.chip(
                format_card(card), LAST_CARD, FELT_SHADE, ringed=number == last.winner
            )
            place(picture, face, felt.spot(layout.last_cards, number))
    return picture


def label(words: Text, language: Language, ground: str = BAIZE, otherwise: str = "") -> Image.Image:
    text = sprites.in_font(words, language) or otherwise
    return sprites.lettering(text, 21, PAPER, ground, widest=164)


def name_on_plate(name: str) -> Image.Image:
    return sprites.lettering(name, 23, PAPER, GROUND, widest=PLATE[0] - 18)


def _draw_seat(picture: Image.Image, seat: Seat, centre: Point, awaited: bool) -> None:
    x, y = centre
    place(picture, plate(ringed=awaited), centre)
    place(picture, name_on_plate(seat.name), (x, y - 14))
    place(picture, sprites.lettering(seat.total, 24, GOLD, GROUND, PLATE[0] - 24), (x, y + 13))
    hearts = len(HEARTS.intersection(seat.taken))
    chips = [f"♥×{hearts}"] if hearts else []
    chips += [format_card(card) for card in seat.taken if card not in HEARTS]
    for index, text in enumerate(chips):
        width = min(76, (PLATE[0] + 4) // len(chips))
        left = x + width * (2 * index - len(chips)) // 2
        picture.paste(sprites.chip(text, (width, _CHIP_HEIGHT), BAIZE), (left, y + PLATE[1] // 2))


@cache
def plate(*, ringed: bool) -> Image.Image:
    sketch = Sketch(PLATE, BAIZE)
    if ringed:
        sketch.fill(0, 16, GOLD)
    sketch.fill(4 if ringed else 1, 13, GROUND)
    return sketch.finish()


@cache
def heart(*, broken: bool) -> Image.Image:
    sketch = Sketch((48, 48), BAIZE)
    sketch.disc((24, 24), 23, PAPER if broken else FELT_SHADE)
    sketch.write("♥", 42, RED if broken else MUTED, (24, 24))
    if broken:
        crack = [25 + 10j, 20 + 20j, 27 + 26j, 23 + 40j]
        sketch.polygon([*(z - 1.5 for z in crack), *(z + 1.5 for z in reversed(crack))], PAPER)
    return sketch.finish()


@cache
def _baize(players: int, pass_offset: int, last_trick: bool) -> Image.Image:
    sketch = Sketch((WIDTH, HEIGHT), GROUND)
    sketch.fill(2, 26, BAIZE)
    if last_trick:
        sketch.box(_LAST_TRICK_BOX, 18, FELT_SHADE)
    if pass_offset:
        spots = [complex(*spot) for spot in LAYOUTS[players].plates]
        for seat, spot in enumerate(spots):
            arrow = _arrow(spot, spots[(seat + pass_offset) % players])
            sketch.polygon(arrow, PAPER if seat else GOLD)
    return sketch.finish()


def _arrow(start: complex, end: complex) -> list[complex]:
    """An arrow's outline, which stops short of the name plates at both ends."""
    along = (end - start) / abs(end - start)
    clear = 12 + 1 / max(abs(along.real) * 2 / PLATE[0], abs(along.imag) * 2 / PLATE[1])
    tail, tip, side = start + clear * along, end - clear * along, 1j * along
    neck = tip - 24 * along
    edge = [(tail, 3), (neck, 3), (neck, 12)]
    return [
        *(spot + side * width for spot, width in edge),
        tip,
        *(spot - side * width for spot, width in reversed(edge)),
    ]
