"""How a learner rates each cell of a board."""

from functools import cache
from typing import Final

from PIL import Image, ImageDraw

from cogs.common.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, SERIES, font, png
from engines.noughts.board import CELL_NAMES, FREE, MARKS, legal_cells, seat_to_move, winning_line
from engines.noughts.learners.memory import Rating, Verdict

CELL: Final = 176
GAP: Final = 10
MARGIN: Final = 20
HEADING: Final = 56
WIDTH: Final = 2 * MARGIN + 3 * CELL + 2 * GAP
HEIGHT: Final = WIDTH + HEADING

TILE_COLOURS: Final[dict[str, str]] = {Verdict.WINS: "#1d5c3d", Verdict.LOSES: "#6b2a28"}
MARK_COLOURS: Final = dict(zip(MARKS, SERIES, strict=False))

_SMOOTHING: Final = 4
"""Pillow's shapes have jagged edges, so tiles are drawn this much larger and shrunk."""


def ratings_picture(board: str, ratings: tuple[Rating, ...]) -> bytes:
    """The board, with the learner's opinion of each free cell and its chance of playing there."""
    image = Image.new("RGB", (WIDTH, HEIGHT), GROUND)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN + 18), _heading(board), PAPER, font(28, bold=True), anchor="lm")
    for cell, mark in enumerate(board):
        outlined = cell in (winning_line(board) or ())
        image.paste(_tile(PANEL, mark, outlined=outlined), _corner(cell))
    for rating in ratings:
        favourite = _is_favourite(rating, ratings)
        colour = TILE_COLOURS.get(rating.figure, PANEL)
        image.paste(_tile(colour, FREE, outlined=favourite), _corner(rating.cell))
        _write_rating(draw, rating, favourite=favourite)
    return png(image)


def ratings_text(board: str, ratings: tuple[Rating, ...]) -> str:
    """The same in words, for alt text and for channels without pictures."""
    cells = [
        f"{CELL_NAMES[rating.cell].capitalize()}: {rating.figure} ({rating.caption}), "
        f"played {_percent(rating.chance)}."
        for rating in ratings
    ]
    return " ".join([f"{_heading(board)}.", *cells])


def _heading(board: str) -> str:
    if not legal_cells(board):
        return "This game is over"
    return f"How I rate each move for {MARKS[seat_to_move(board)]}"


def _is_favourite(rating: Rating, ratings: tuple[Rating, ...]) -> bool:
    """With nothing to choose between the cells, none stands out."""
    chances = [other.chance for other in ratings]
    return rating.chance == max(chances) > min(chances)


def _percent(chance: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _corner(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, 3)
    return MARGIN + column * (CELL + GAP), MARGIN + HEADING + row * (CELL + GAP)


def _write_rating(draw: ImageDraw.ImageDraw, rating: Rating, *, favourite: bool) -> None:
    left, top = _corner(rating.cell)
    middle = left + CELL // 2
    figure = rating.figure.replace("-", "−")
    draw.text((middle, top + 58), figure, PAPER, font(40, bold=True), anchor="ms")
    draw.text((middle, top + 92), rating.caption, MUTED, font(24), anchor="ms")
    if rating.chance:
        label = f"play {_percent(rating.chance)}"
        colour = GOLD if favourite else PAPER
        draw.text((middle, top + 146), label, colour, font(23, bold=favourite), anchor="ms")


@cache
def _tile(colour: str, mark: str, *, outlined: bool) -> Image.Image:
    size = CELL * _SMOOTHING
    tile = Image.new("RGB", (size, size), GROUND)
    draw = ImageDraw.Draw(tile)
    draw.rounded_rectangle(
        (0, 0, size - 1, size - 1),
        radius=size // 10,
        fill=colour if mark == FREE else INK,
        outline=GOLD if outlined else None,
        width=size // 36,
    )
    near, far, stroke = size * 0.28, size * 0.72, size // 10
    if mark == "X":
        for start, end in (((near, near), (far, far)), ((near, far), (far, near))):
            draw.line((start, end), MARK_COLOURS[mark], stroke)
            draw.circle(start, stroke / 2, MARK_COLOURS[mark])
            draw.circle(end, stroke / 2, MARK_COLOURS[mark])
    elif mark == "O":
        draw.circle((size / 2, size / 2), size * 0.29, outline=MARK_COLOURS[mark], width=stroke)
    return tile.reduce(_SMOOTHING)
