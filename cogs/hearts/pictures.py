"""The picture of the table: the open trick on the baize, and the last one beside it."""

from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple, Self

from PIL import Image

from bot.screens.drawing import BAIZE, GOLD, GROUND, MUTED, PANEL, PAPER, png
from cogs.hearts import sprites
from cogs.hearts.sprites import Point, Sketch, place
from engines.hearts.options import PASS_OFFSETS
from engines.hearts.tricks import Trick
from engines.hearts.view import Phase, View

WIDTH: Final = 560
FELT_WIDTH: Final = 408
LAST_TRICK_MARKERS: Final = 444
LAST_TRICK_CARDS: Final = 510
LAST_TRICK_ROWS: Final = range(68, 304, 51)


class Layout(NamedTuple):
    """Where each seat's things go, clockwise from the top."""

    height: int
    cards: tuple[Point, ...]
    markers: tuple[Point, ...]
    empty_table: tuple[Point, ...]
    """The markers' places when no card is on the table."""


LAYOUTS: Final = {
    3: Layout(
        250,
        cards=((204, 67), (250, 183), (158, 183)),
        markers=((138, 44), (318, 183), (90, 183)),
        empty_table=((204, 44), (314, 200), (94, 200)),
    ),
    4: Layout(
        250,
        cards=((204, 67), (290, 125), (204, 183), (118, 125)),
        markers=((138, 38), (362, 125), (270, 212), (46, 125)),
        empty_table=((204, 38), (350, 125), (204, 212), (58, 125)),
    ),
    5: Layout(
        304,
        cards=((204, 112), (290, 118), (248, 236), (160, 236), (118, 118)),
        markers=((204, 31), (360, 118), (318, 236), (90, 236), (48, 118)),
        empty_table=((204, 38), (346, 126), (292, 262), (116, 262), (62, 126)),
    ),
}


@dataclass(frozen=True, slots=True)
class Table:
    """All that the table's picture shows. It is the same for every seat and for spectators."""

    players: int
    trick: Trick | None
    last_trick: Trick | None = None
    waiting: frozenset[int] = frozenset()
    pass_offset: int = 0
    """While cards are being passed, how many seats further on they land."""
    moon: bool = False

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(
            view.rules.players,
            view.trick,
            view.last_trick,
            view.to_act.intersection(view.rules.seats),
            PASS_OFFSETS[view.direction] if view.phase is Phase.PASSING else 0,
            view.phase is Phase.CHOOSING,
        )


def table(scene: Table) -> bytes:
    layout = LAYOUTS[scene.players]
    picture = _felt(scene.players, scene.pass_offset).copy()
    for seat, spot in enumerate(layout.markers if scene.trick else layout.empty_table):
        place(picture, sprites.marker(seat, BAIZE, ringed=seat in scene.waiting), spot)
    if scene.trick:
        played = dict(scene.trick.plays())
        for seat, spot in enumerate(layout.cards):
            if seat in played:
                place(picture, sprites.card(played[seat], ringed=seat == scene.trick.winner), spot)
            else:
                place(picture, sprites.gap(awaited=seat in scene.waiting), spot)
    if scene.moon:
        middle = (FELT_WIDTH // 2, layout.height // 2 + 10)
        place(picture, sprites.lettering("☾", 90, GOLD, BAIZE), middle)
    if last := scene.last_trick:
        for y, (seat, card) in zip(LAST_TRICK_ROWS, last.plays(), strict=False):
            face = sprites.small_card(card, won=seat == last.winner, led=seat == last.leader)
            place(picture, sprites.marker(seat), (LAST_TRICK_MARKERS, y))
            place(picture, face, (LAST_TRICK_CARDS, y))
    return png(picture)


@cache
def _felt(players: int, pass_offset: int) -> Image.Image:
    layout = LAYOUTS[players]
    sketch = Sketch((WIDTH, layout.height), GROUND)
    sketch.box((4, 4, FELT_WIDTH - 4, layout.height - 4), 28, BAIZE)
    sketch.write("↺", 36, MUTED, (LAST_TRICK_CARDS, 22))
    for y in LAST_TRICK_ROWS[:players]:
        sketch.box((LAST_TRICK_CARDS - 36, y - 22, LAST_TRICK_CARDS + 36, y + 22), 6, PANEL)
    if pass_offset:
        spots = [complex(*spot) for spot in layout.empty_table]
        for seat, spot in enumerate(spots):
            sketch.polygon(_arrow(spot, spots[(seat + pass_offset) % players]), PAPER)
    return sketch.finish()


def _arrow(start: complex, end: complex) -> list[complex]:
    """Its outline, stopping short of the markers at both ends."""
    along = (end - start) / abs(end - start)
    tail, tip, side = start + 36 * along, end - 36 * along, 1j * along
    neck = tip - 20 * along
    edge = [(tail, 2.5), (neck, 2.5), (neck, 10)]
    return [
        *(spot + side * width for spot, width in edge),
        tip,
        *(spot - side * width for spot, width in reversed(edge)),
    ]
