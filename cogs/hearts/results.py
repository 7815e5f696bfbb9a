"""The picture of a hand's result: who took what, the totals, and any moon."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Final, NamedTuple

from PIL import Image

from bot.screens.drawing import GOLD, GROUND, MUTED, PANEL, PAPER
from bot.words.languages import Language
from bot.words.text import say
from cogs.hearts import sprites
from cogs.hearts.felt import WIDTH
from cogs.hearts.sprites import NIGHT, Sketch, in_font, place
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


def draw(result: HandResult, language: Language, *, brief: bool = False) -> Image.Image:
    """Draw a hand's result. `brief` gives a strip of points, without cards or totals."""
    hand = in_font(say("Hand {number}", number=result.number), language) or f"#{result.number}"
    total = in_font(say("Total"), language) or "Σ"
    scores = _strip(result.rows, hand) if brief else _sheet(result.rows, hand, total)
    if result.shooter is None:
        return scores
    picture = sprites.blank((WIDTH, _SKY_HEIGHT + scores.height))
    picture.paste(night_sky(), (0, 0))
    picture.paste(scores, (0, _SKY_HEIGHT))
    # Translators: This is drawn in a picture, under the name of whoever did it.
    feat = in_font(say("shot the moon!"), language) or "★ ★ ★"
    place(picture, sprites.lettering(result.shooter, 38, GOLD, NIGHT, 330), (320, 36))
    place(picture, sprites.lettering(feat, 28, PAPER, NIGHT, 330), (320, 78))
    return picture


def _strip(rows: tuple[ResultRow, ...], hand: str) -> Image.Image:
    picture, column = sprites.blank((WIDTH, ROW_HEIGHT)), WIDTH // (len(rows) + 1)
    place(picture, sprites.lettering(hand, 21, MUTED, GROUND, column - 8), (column // 2, 34))
    for index, row in enumerate(rows, 1):
        x = index * column + column // 2
        place(picture, sprites.lettering(row.name, 21, PAPER, GROUND, column - 8), (x, 18))
        place(picture, sprites.lettering(row.points, 26, GOLD, GROUND, column - 8), (x, 47))
    return picture


def _sheet(rows: tuple[ResultRow, ...], hand: str, total: str) -> Image.Image:
    picture = sprites.blank((WIDTH, _HEADING_HEIGHT + ROW_HEIGHT * len(rows) + 4))
    figures = max(len(figure) for row in rows for figure in (row.points, row.total))
    column = 72 if figures <= 4 else 104
    totals, points = WIDTH - 8 - column // 2, WIDTH - 12 - 3 * column // 2
    y = _HEADING_HEIGHT // 2
    place(picture, sprites.lettering(hand, 21, MUTED, GROUND, column + 12), (points - 8, y))
    place(picture, sprites.lettering(total, 21, MUTED, GROUND, column), (totals, y))
    for index, row in enumerate(rows):
        y = _HEADING_HEIGHT + index * ROW_HEIGHT + ROW_HEIGHT // 2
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
