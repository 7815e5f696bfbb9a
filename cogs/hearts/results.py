"""The picture of a hand's result: who took what, the totals, and any moon."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Final, NamedTuple

from PIL import Image

from bot.screens.drawing import GOLD, GROUND, MUTED, PANEL, PAPER, drawable
from bot.words.languages import Language
from bot.words.text import Text, say
from cogs.hearts import sprites
from cogs.hearts.felt import WIDTH
from cogs.hearts.sprites import NIGHT, Sketch, place
from engines.hearts.cards import Cards

ROW_HEIGHT: Final = 68
TAKEN_CARD: Final = (44, 62)

_SKY_HEIGHT, _HEADING_HEIGHT = 112, 34
_NAME_WIDTH = 140


class ResultRow(NamedTuple):
    name: str
    taken: Cards
    points: str
    total: str
    leads: bool


@dataclass(frozen=True, slots=True)
class HandResult:
    number: int
    rows: tuple[ResultRow, ...]
    """The best total first."""
    shooter: str | None = None


def draw(result: HandResult, language: Language) -> Image.Image:
    def said(words: Text, otherwise: str) -> str:
        return drawable(words.resolve(language, markdown=False)) or otherwise

    top = _SKY_HEIGHT if result.shooter else 0
    picture = sprites.blank((WIDTH, top + _HEADING_HEIGHT + ROW_HEIGHT * len(result.rows) + 4))
    if result.shooter:
        picture.paste(night_sky(), (0, 0))
        # Translators: This is drawn in a picture, under the name of whoever did it.
        feat = said(say("shot the moon!"), "★ ★ ★")
        place(picture, sprites.lettering(result.shooter, 38, GOLD, NIGHT, 330), (320, 36))
        place(picture, sprites.lettering(feat, 28, PAPER, NIGHT, 330), (320, 78))

    figures = max(len(figure) for row in result.rows for figure in (row.points, row.total))
    column = 72 if figures <= 4 else 104
    totals, points = WIDTH - 8 - column // 2, WIDTH - 12 - 3 * column // 2
    y = top + _HEADING_HEIGHT // 2
    hand = said(say("Hand {number}", number=result.number), f"#{result.number}")
    place(picture, sprites.lettering(hand, 21, MUTED, GROUND, column + 12), (points - 8, y))
    place(
        picture, sprites.lettering(said(say("Total"), "Σ"), 21, MUTED, GROUND, column), (totals, y)
    )
    for index, row in enumerate(result.rows):
        y = top + _HEADING_HEIGHT + index * ROW_HEIGHT + ROW_HEIGHT // 2
        colour = GOLD if row.leads else PAPER
        picture.paste(sprites.blank((WIDTH - 16, 2), PANEL), (8, y - ROW_HEIGHT // 2 - 1))
        name = sprites.lettering(row.name, 24, colour, GROUND, _NAME_WIDTH - 14)
        picture.paste(name, (10, y - name.height // 2))
        _draw_taken(picture, row.taken, points - column // 2 - _NAME_WIDTH - 4, y)
        place(picture, sprites.lettering(row.points, 26, MUTED, GROUND, column - 10), (points, y))
        place(picture, sprites.lettering(row.total, 32, colour, GROUND, column - 4), (totals, y))
    return picture


def _draw_taken(picture: Image.Image, taken: Cards, room: int, y: int) -> None:
    """Hearts are squeezed together if need be, and every other card stays legible."""
    legible, hearts = 28, [card for card in taken if card.endswith("H")]
    others = [card for card in taken if card not in hearts]
    spare = room - TAKEN_CARD[0] - legible * (len(others) - 1)
    left, squeezed = _NAME_WIDTH, min(legible, spare // max(len(hearts), 1))
    for card in (*hearts, *others):
        step = squeezed if card in hearts else legible
        face = sprites.held_card(card, TAKEN_CARD, max(step, 14))
        picture.paste(face, (left, y - TAKEN_CARD[1] // 2))
        left += step


@cache
def night_sky() -> Image.Image:
    sketch, rng = Sketch((WIDTH, _SKY_HEIGHT), GROUND), Random(3)
    sketch.fill(2, 24, NIGHT)
    for x in (*range(18, 150, 16), *range(492, WIDTH - 14, 11)):
        sketch.disc((x, rng.randrange(14, _SKY_HEIGHT - 14)), rng.choice((1, 2, 2)), PAPER)
    sketch.disc((78, 56), 42, GOLD)
    sketch.disc((97, 46), 35, NIGHT)
    return sketch.finish()
