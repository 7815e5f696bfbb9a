"""Pictures of Hearts: the table, who probably holds what, and a finished hand."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Final, Self

from PIL import Image, ImageColor, ImageDraw

from cogs.common.drawing import (
    BAIZE,
    GOLD,
    GROUND,
    INK,
    MUTED,
    PANEL,
    PAPER,
    RED,
    SERIES,
    font,
    png,
)
from engines.hearts.advice import Odds
from engines.hearts.cards import SEAT_MARKS, SEATS, SUIT_SIGNS, Card, format_card, in_order, suit_of
from engines.hearts.options import PASS_OFFSETS
from engines.hearts.tricks import Trick
from engines.hearts.view import FinishedHand, Phase, View

Point = tuple[int, int]

FELT_SHADE: Final = "#17603c"
OVERSAMPLING: Final = 3

TABLE_SIZE: Final = (600, 250)
FELT_BOX: Final = (4, 4, 404, 246)
CARD_SIZE: Final = (74, 106)
SMALL_CARD_SIZE: Final = (72, 38)
MARKER_SIZE: Final = 46
CARD_PLACES: Final = ((204, 67), (290, 125), (204, 183), (118, 125))
MARKER_PLACES: Final = ((138, 38), (362, 125), (270, 212), (46, 125))
EMPTY_TABLE_MARKER_PLACES: Final = ((204, 38), (362, 125), (204, 212), (46, 125))
LAST_TRICK_LEFT: Final = 420

# The odds and the finished hand are grids: a seat's marker, then up to 13 cards.
SHEET_WIDTH: Final = 640
FIRST_COLUMN: Final = 72
COLUMN_WIDTH: Final = 45
CHANCE_HEIGHT: Final = 34
THIN_CARD_SIZE: Final = (44, 60)
HEADING_HEIGHT: Final = 46


@dataclass(frozen=True, slots=True)
class Table:
    """All that the table's picture shows. It is the same for every seat and for spectators."""

    trick: Trick | None
    last_trick: Trick | None
    waiting: frozenset[int]
    caption: str
    """Shown between tricks, in place of cards."""

    @classmethod
    def of(cls, view: View) -> Self:
        last_trick = view.last_trick or (view.history[-1].tricks[-1] if view.history else None)
        captions = {
            Phase.DEALING: "Dealing",
            Phase.PASSING: f"Pass {view.direction}",
            Phase.CHOOSING: "Moon shot!",
            Phase.OVER: "Game over",
        }
        waiting = view.to_act.intersection(SEATS)
        return cls(view.trick, last_trick, waiting, captions.get(view.phase, ""))


def table(scene: Table) -> bytes:
    """The open trick on the baize, and the last one beside it."""
    picture = _empty_table().copy()
    for seat, place in enumerate(MARKER_PLACES if scene.trick else EMPTY_TABLE_MARKER_PLACES):
        _place(picture, _marker(seat, BAIZE, ringed=seat in scene.waiting), place)
    if scene.trick:
        played = dict(scene.trick.plays())
        for seat in SEATS:
            if seat in played:
                sprite = _card(played[seat], ringed=seat == scene.trick.winner)
            else:
                sprite = _gap(awaited=seat in scene.waiting)
            _place(picture, sprite, CARD_PLACES[seat])
    else:
        _place(picture, _words(scene.caption, 32, PAPER, BAIZE), (204, 125))
    if scene.last_trick:
        for row, (seat, card) in enumerate(scene.last_trick.plays()):
            won, y = seat == scene.last_trick.winner, 70 + 49 * row
            _place(picture, _marker(seat, GROUND, ringed=False), (LAST_TRICK_LEFT + 18, y))
            _place(picture, _small_card(card, ringed=won), (LAST_TRICK_LEFT + 82, y))
            if won:
                _place(picture, _words("won", 22, GOLD, GROUND), (LAST_TRICK_LEFT + 149, y))
    return png(picture)


def holdings(odds: Odds, seat: int) -> bytes:
    """Who probably holds each card that `seat` has not seen, from `Advice.odds`."""
    others = [(seat + step) % len(SEATS) for step in (1, 2, 3)]
    suits = [list(cards) for _, cards in groupby(odds, lambda entry: suit_of(entry[0]))]
    block = CHANCE_HEIGHT * len(SEATS) + 12
    picture = _sheet(HEADING_HEIGHT + block * len(suits))
    _heading(picture, "Who holds what, in per cent", 0)
    for index, suit in enumerate(suits):
        top = HEADING_HEIGHT + block * index + CHANCE_HEIGHT // 2
        rows = [top + CHANCE_HEIGHT * row for row in (1, 2, 3)]
        sign = SUIT_SIGNS[suit_of(suit[0][0])]
        _place(picture, _tile(sign, 30, _ink(suit[0][0]), PAPER), (_column(-1), top))
        for other, y in zip(others, rows, strict=True):
            _place(picture, _tile(SEAT_MARKS[other], 23, INK, SERIES[other]), (_column(-1), y))
        for column, (card, chances) in enumerate(reversed(suit)):
            x = _column(column)
            _place(picture, _tile(format_card(card)[:-1], 24, _ink(card), PAPER), (x, top))
            for other, y in zip(others, rows, strict=True):
                _place(picture, _chance(chances[other]), (x, y))
    return png(picture)


def finished_hand(hand: FinishedHand) -> bytes:
    """All four hands as they were after the pass, and under them the tricks, one to a column."""
    row = THIN_CARD_SIZE[1] + 12
    half = HEADING_HEIGHT + row * len(SEATS)
    picture = _sheet(2 * half + 8)
    _heading(
        picture, "Hands" if hand.direction == "hold" else "Hands · ringed cards were received", 0
    )
    _heading(picture, "Tricks · ▲ led, ringed won", half)
    for seat in SEATS:
        y = HEADING_HEIGHT + row * seat + THIN_CARD_SIZE[1] // 2
        for top in (0, half):
            _place(picture, _marker(seat, GROUND, ringed=False), (_column(-1), top + y))
        got = hand.passes[seat - PASS_OFFSETS[hand.direction]]
        held = in_order(set(hand.dealt[seat]).difference(hand.passes[seat]).union(got))
        for column, card in enumerate(held):
            _place(picture, _thin_card(card, ringed=card in got), (_column(column), y))
        for column, trick in enumerate(hand.tricks):
            card, x = dict(trick.plays())[seat], _column(column)
            _place(picture, _thin_card(card, ringed=seat == trick.winner), (x, half + y))
            if seat == trick.leader:
                _place(picture, _lead_mark(), (x, half + y + row // 2 - 1))
    return png(picture)


def _column(index: int) -> int:
    """The middle of a column of cards. Column −1 holds the markers."""
    return FIRST_COLUMN + COLUMN_WIDTH * index


def _sheet(height: int) -> Image.Image:
    return _Sprite((1, 1), GROUND).finish().resize((SHEET_WIDTH, height))


def _heading(picture: Image.Image, text: str, top: int) -> None:
    picture.paste(_words(text, 24, PAPER, GROUND), (8, top + 6))


def _place(picture: Image.Image, sprite: Image.Image, centre: Point) -> None:
    picture.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))


class _Sprite:
    """A small drawing, made oversize for smooth edges and reduced to the table's palette."""

    def __init__(self, size: Point, ground: str) -> None:
        self.size = size
        self.image = Image.new("RGB", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), ground)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, edges: tuple[int, ...], radius: int, colour: str) -> None:
        left, top, right, bottom = (edge * OVERSAMPLING for edge in edges)
        self.pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * OVERSAMPLING, colour
        )

    def fill(self, inset: int, radius: int, colour: str) -> None:
        self.box((inset, inset, self.size[0] - inset, self.size[1] - inset), radius, colour)

    def write(self, text: str, size: int, colour: str, centre: Point | None = None) -> None:
        x, y = centre or (self.size[0] / 2, self.size[1] / 2)
        lettering = font(size * OVERSAMPLING, bold=True)
        self.pen.text((x * OVERSAMPLING, y * OVERSAMPLING), text, colour, lettering, "mm")

    def finish(self) -> Image.Image:
        smooth = self.image.reduce(OVERSAMPLING)
        return smooth.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Blends of each pair of colours that meet. One byte a pixel makes a PNG quick to write."""
    pairs = [(PAPER, other) for other in (INK, RED, BAIZE, GROUND, GOLD)]
    pairs += [(GOLD, BAIZE), (GOLD, GROUND), (GOLD, FELT_SHADE), (FELT_SHADE, BAIZE)]
    pairs += [(MUTED, GROUND), (BAIZE, GROUND), (PANEL, MUTED), (GOLD, INK), (GOLD, RED)]
    pairs += [(seat, other) for seat in SERIES for other in (INK, BAIZE)]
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


@cache
def _empty_table() -> Image.Image:
    sprite = _Sprite(TABLE_SIZE, GROUND)
    sprite.box(FELT_BOX, 28, BAIZE)
    sprite.write("Last trick", 22, MUTED, (LAST_TRICK_LEFT + 82, 24))
    return sprite.finish()


def _ink(card: Card) -> str:
    return RED if suit_of(card) in "DH" else INK


@cache
def _card(card: Card, *, ringed: bool) -> Image.Image:
    sprite = _Sprite((CARD_SIZE[0] + 8, CARD_SIZE[1] + 8), BAIZE)
    if ringed:
        sprite.fill(0, 12, GOLD)
    sprite.fill(4, 8, PAPER)
    name, middle = format_card(card), sprite.size[0] // 2
    sprite.write(name[:-1], 42, _ink(card), (middle, 34))
    sprite.write(name[-1], 54, _ink(card), (middle, 78))
    return sprite.finish()


@cache
def _gap(*, awaited: bool) -> Image.Image:
    sprite = _Sprite(CARD_SIZE, BAIZE)
    sprite.fill(0, 8, FELT_SHADE)
    if awaited:
        sprite.write("?", 44, GOLD)
    return sprite.finish()


@cache
def _small_card(card: Card, *, ringed: bool) -> Image.Image:
    sprite = _Sprite((SMALL_CARD_SIZE[0] + 6, SMALL_CARD_SIZE[1] + 6), GROUND)
    if ringed:
        sprite.fill(0, 9, GOLD)
    sprite.fill(3, 6, PAPER)
    sprite.write(format_card(card), 26, _ink(card))
    return sprite.finish()


@cache
def _marker(seat: int, ground: str, *, ringed: bool) -> Image.Image:
    sprite = _Sprite((MARKER_SIZE, MARKER_SIZE), ground)
    if ringed:
        sprite.fill(0, MARKER_SIZE // 2, GOLD)
        sprite.fill(4, MARKER_SIZE // 2 - 4, INK)
    sprite.fill(6, MARKER_SIZE // 2 - 6, SERIES[seat])
    sprite.write(SEAT_MARKS[seat], 22, INK)
    return sprite.finish()


@cache
def _words(text: str, size: int, colour: str, ground: str) -> Image.Image:
    sprite = _Sprite((round(font(size, bold=True).getlength(text)) + 4, size + 10), ground)
    sprite.write(text, size, colour)
    return sprite.finish()


@cache
def _thin_card(card: Card, *, ringed: bool) -> Image.Image:
    sprite = _Sprite(THIN_CARD_SIZE, GROUND)
    if ringed:
        sprite.fill(0, 8, GOLD)
        sprite.fill(2, 7, INK)
    sprite.fill(4 if ringed else 2, 5, GOLD if ringed else PAPER)
    name, middle = format_card(card), THIN_CARD_SIZE[0] // 2
    sprite.write(name[:-1], 23, _ink(card), (middle, 18))
    sprite.write(name[-1], 28, _ink(card), (middle, 41))
    return sprite.finish()


@cache
def _lead_mark() -> Image.Image:
    sprite = _Sprite((24, 10), GROUND)
    corners = ((0, 10), (12, 0), (24, 10))
    sprite.pen.polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in corners], PAPER)
    return sprite.finish()


@cache
def _tile(text: str, size: int, colour: str, ground: str) -> Image.Image:
    sprite = _Sprite((COLUMN_WIDTH, CHANCE_HEIGHT), GROUND)
    sprite.fill(1, 5, ground)
    sprite.write(text, size, colour)
    return sprite.finish()


def _chance(chance: float) -> Image.Image:
    """Brighter for likelier. Only a certainty gets the tick, and only an impossibility the dash."""
    if chance == 0:
        return _tile("–", 23, MUTED, GROUND)
    if chance == 1:
        return _tile("✓", 26, INK, GOLD)
    percent = min(max(round(100 * chance), 1), 99)
    colours = (INK, GOLD) if percent >= 60 else (PAPER, BAIZE) if percent >= 40 else (MUTED, PANEL)
    return _tile(str(percent), 23, *colours)
