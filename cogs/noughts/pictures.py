"""How a learner rates each cell of a board."""

from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, font, png
from cogs.noughts.brain_words import hunch, percent
from cogs.noughts.marks import lay, tile
from engines.noughts.board import FREE, winning_line
from engines.noughts.learners.memory import CellRating, Measure, ProvedResult
from engines.noughts.notation import cell_name

CELL: Final = 176
GAP: Final = 10
MARGIN: Final = 20
WIDTH: Final = 2 * MARGIN + 3 * CELL + 2 * GAP

TILE_COLOURS: Final[dict[float, str]] = {
    ProvedResult.WINS: "#1d5c3d",
    ProvedResult.LOSES: "#6b2a28",
}

_PROOF_SIGNS: Final = {ProvedResult.WINS: "▲", ProvedResult.DRAWS: "=", ProvedResult.LOSES: "▼"}


def ratings_picture(board: str, ratings: tuple[CellRating, ...]) -> bytes:
    """The board, with the learner's opinion of each free cell and its chance of playing there."""
    image = Image.new("RGB", (WIDTH, WIDTH), GROUND)
    draw = ImageDraw.Draw(image)
    for cell, mark in enumerate(board):
        outlined = cell in (winning_line(board) or ())
        lay(
            image,
            tile(CELL, PANEL if mark == FREE else INK, mark, GOLD if outlined else None),
            _corner(cell),
        )
    for rating in ratings:
        favourite = _is_favourite(rating, ratings)
        colour = (
            TILE_COLOURS.get(rating.figure, PANEL) if rating.measure is Measure.PROOF else PANEL
        )
        lay(image, tile(CELL, colour, outline=GOLD if favourite else None), _corner(rating.cell))
        _write_rating(draw, rating, favourite=favourite)
    return png(image)


def _is_favourite(rating: CellRating, ratings: tuple[CellRating, ...]) -> bool:
    """Whether it is the likeliest move. If all are equally likely, there is no favourite."""
    chances = [other.chance for other in ratings]
    return rating.chance == max(chances) > min(chances)


def _corner(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, 3)
    return MARGIN + column * (CELL + GAP), MARGIN + row * (CELL + GAP)


def _write_rating(draw: ImageDraw.ImageDraw, rating: CellRating, *, favourite: bool) -> None:
    left, top = _corner(rating.cell)
    middle = left + CELL // 2
    draw.text((left + 14, top + 32), cell_name(rating.cell), MUTED, font(22), anchor="ls")
    colour = MUTED if rating.measure is Measure.GUESS else PAPER
    size = 64 if rating.measure is Measure.PROOF else 36
    draw.text((middle, top + 82), _figure(rating), colour, font(size, bold=True), anchor="mm")
    if rating.chance:
        colour = GOLD if favourite else PAPER
        label = percent(rating.chance)
        draw.text((middle, top + 154), label, colour, font(28, bold=favourite), anchor="ms")


def _figure(rating: CellRating) -> str:
    match rating.measure:
        case Measure.PROOF:
            return _PROOF_SIGNS[ProvedResult(int(rating.figure))]
        case Measure.HUNCH:
            return hunch(rating.figure)
        case Measure.GUESS:
            return f"{hunch(rating.figure)}?"
        case Measure.TOTAL:
            return shortened(int(rating.figure), "+")
        case Measure.WEIGHT | Measure.BEADS:
            shared = f"÷{rating.shared_by}" if rating.shared_by > 1 else ""
            return shortened(int(rating.figure)) + shared


def shortened(amount: int, sign: str = "") -> str:
    """Short enough to fit a cell: 9999, 12k, 3.4M. With `sign="+"`, a gain shows its plus."""
    if abs(amount) < 10_000:
        return f"{amount:{sign if amount else ''}}".replace("-", "−")
    scaled = float(amount)
    for suffix in "kMGTPE":
        scaled /= 1000
        if abs(scaled) < 999.5:
            return f"{scaled:{sign}.{1 if abs(scaled) < 9.95 else 0}f}{suffix}".replace("-", "−")
    raise OverflowError("An amount must fit in 64 bits.")
