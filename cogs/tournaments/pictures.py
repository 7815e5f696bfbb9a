"""The final standings as a picture: a row for each of the leaders, and a disc for each round."""

import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, SERIES, font, png
from cogs.tournaments.scoring import Tally
from cogs.tournaments.words import rounded

MOST_ROWS: Final = 12

# Drawn at twice the size and then halved, which smooths the discs.
_WIDTH, _ROW, _MARGIN = 1440, 128, 28
_FONT_SIZE = 60
_NAMES_LEFT, _ROUNDS_RIGHT = 176, 1172
_WIDEST_ROUND, _ROOM_FOR_ROUNDS = 92, 600
_NO_SUCH_LETTER = "\uffff"


@dataclass(frozen=True, slots=True)
class StandingsRow:
    place: int
    name: str
    rounds: tuple[Fraction | None, ...]
    """The points won in each round, or None for a round that the player was not in."""
    points: Fraction
    champion: bool
    withdrawn: bool


def rows_of(tally: Tally) -> tuple[StandingsRow, ...]:
    return tuple(
        StandingsRow(
            one.place,
            entrant.name if (entrant := tally.tournament.entrants.get(one.player)) else "",
            tuple(tally.points(one.player, past + 1) for past in range(tally.tournament.round)),
            one.points,
            one.player in tally.champions,
            one.player in tally.out,
        )
        for one in tally.standings[:MOST_ROWS]
    )


def standings(rows: tuple[StandingsRow, ...], points_per_round: int) -> bytes:
    """A disc is filled by the share of a round's points that was won. `rows` is never empty."""
    image = Image.new("RGB", (_WIDTH, _ROW * (len(rows) + 1)), GROUND)
    draw, count = ImageDraw.Draw(image), len(rows[0].rounds)
    step = min(_WIDEST_ROUND, _ROOM_FOR_ROUNDS // max(1, count))
    columns = [_ROUNDS_RIGHT - step * (count - index) + step // 2 for index in range(count)]
    right, name_room = _WIDTH - 2 * _MARGIN, _ROUNDS_RIGHT - step * count - _NAMES_LEFT - 12
    for number, x in enumerate(columns, 1):
        if step >= _FONT_SIZE or number % 2:  # Narrow columns have room for every other number.
            draw.text((x, _ROW // 2), str(number), MUTED, font(52), "mm")
    draw.text((right, _ROW // 2), "Σ", MUTED, font(52), "rm")
    for index, row in enumerate(rows, 1):
        y = _ROW * index + _ROW // 2 - _MARGIN
        ink = INK if row.champion else MUTED if row.withdrawn else PAPER
        box = (_MARGIN, y - _ROW // 2 + 6, _WIDTH - _MARGIN, y + _ROW // 2 - 6)
        draw.rounded_rectangle(box, 24, GOLD if row.champion else PANEL)
        if row.champion:
            _cup(draw, 100, y)
        else:
            draw.text((100, y), str(row.place), MUTED, font(_FONT_SIZE), "mm")
        name = _fitted(row.name, name_room, bold=row.champion)
        draw.text((_NAMES_LEFT, y), name, ink, font(_FONT_SIZE, bold=row.champion), "lm")
        for x, points in zip(columns, row.rounds, strict=True):
            share = None if points is None else points / points_per_round
            _disc(draw, x, y, step * 0.34, share, INK if row.champion else SERIES[2])
        total = f"{float(rounded(row.points)):g}"
        draw.text((right, y), total, ink, font(_FONT_SIZE, bold=True), "rm")
    return png(image.reduce(2))


def _disc(
    draw: ImageDraw.ImageDraw, x: int, y: int, radius: float, share: Fraction | None, colour: str
) -> None:
    if share is None:
        draw.line((x - radius / 2, y, x + radius / 2, y), MUTED, 5)
        return
    box = (x - radius, y - radius, x + radius, y + radius)
    draw.ellipse(box, outline=colour, width=5)
    if share:
        draw.pieslice(box, -90, -90 + 360 * float(share), colour)


def _cup(draw: ImageDraw.ImageDraw, x: int, y: int) -> None:
    draw.ellipse((x - 42, y - 30, x + 42, y + 2), outline=INK, width=6)
    draw.pieslice((x - 28, y - 88, x + 28, y + 16), 0, 180, INK)
    draw.rectangle((x - 5, y + 10, x + 5, y + 30), INK)
    draw.rounded_rectangle((x - 22, y + 27, x + 22, y + 38), 4, INK)


def _in_font(letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""
    face = font(_FONT_SIZE)
    return letter.isascii() or bytes(face.getmask(letter)) != bytes(face.getmask(_NO_SUCH_LETTER))


def can_spell(name: str) -> bool:
    """Whether the font has every letter of a name. It lacks Chinese, for one. Emoji are ignored."""
    return all(map(_in_font, filter(str.isalpha, unicodedata.normalize("NFKC", name))))


def _fitted(name: str, room: int, *, bold: bool) -> str:
    """Cut a name to fit, and drop the letters that the font would draw as boxes."""
    face = font(_FONT_SIZE, bold=bold)
    kept = "".join(filter(_in_font, unicodedata.normalize("NFKC", name)))
    shown = " ".join(kept.split()) or "…"
    while face.getlength(shown) > room:
        shown = shown.removesuffix("…")[:-1].rstrip() + "…"
    return shown
