"""How a learner rates each cell of a board: the picture, its key and its alt text."""

from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, font, png
from bot.screens.screen import Picture
from bot.words.text import Text, joined, number, plural, say, signed, small
from cogs.noughts.marks import lay, tile
from engines.noughts.board import MARKS, seat_to_move
from engines.noughts.learners.memory import CellRating, Measure
from engines.noughts.notation import cell_name

_CELL: Final = 176
_GAP: Final = 10
_MARGIN: Final = 20
_WIDTH: Final = 2 * _MARGIN + 3 * _CELL + 2 * _GAP

_PROOF_COLOURS: Final = {Measure.WINS: "#1d5c3d", Measure.DRAWS: PANEL, Measure.LOSES: "#6b2a28"}
_KEYS: Final = {
    **dict.fromkeys(_PROOF_COLOURS, say("▲ is proved to win, = to draw and ▼ to lose.")),
    Measure.HUNCH: say("A number is a hunch, from −0.8 (bad) to +0.8 (good)."),
    Measure.GUESS: say("“?” marks a guess at a move that it has never seen."),
    Measure.WEIGHT: say("A number is the move's weight."),
    Measure.BEADS: say("A number is the move's beads."),
    Measure.TOTAL: say("A number is the games won after that move, less the games lost."),
}


def rated_board(board: str, ratings: tuple[CellRating, ...]) -> Picture:
    """The key explains only the signs that appear."""
    title = say("How it rates each move for {mark}.", mark=MARKS[seat_to_move(board)])
    measures = {rating.measure for rating in ratings}
    if any(rating.measure is Measure.GUESS and rating.figure for rating in ratings):
        measures.add(Measure.HUNCH)  # A guess is on the same scale, which needs explaining.
    keys = [title, *dict.fromkeys(key for measure, key in _KEYS.items() if measure in measures)]
    if any(rating.shared_by > 1 for rating in ratings):
        keys.append(
            say("Cells that mirror each other share their beads: “÷4” is between four cells.")
        )
    keys.append(say("A percentage is how often it would play there."))
    alt = joined(" ", [title, *map(_described, ratings)])
    return Picture(ratings_picture, (board, ratings), alt, alt, caption=small(joined(" ", keys)))


def _described(rating: CellRating) -> Text:
    return say(
        "{cell}: {opinion}, played {chance}.",
        cell=cell_name(rating.cell),
        opinion=_opinion(rating)[1],
        chance=percent(rating.chance),
    )


def ratings_picture(board: str, ratings: tuple[CellRating, ...]) -> bytes:
    image = Image.new("RGB", (_WIDTH, _WIDTH), GROUND)
    draw, chances = ImageDraw.Draw(image), [rating.chance for rating in ratings]
    for cell, mark in enumerate(board):
        if mark in MARKS:
            lay(image, tile(_CELL, INK, mark), _corner(cell))
    for rating in ratings:
        left, top = _corner(rating.cell)
        middle, fill = left + _CELL // 2, _PROOF_COLOURS.get(rating.measure)
        favourite = rating.chance == max(chances) > min(chances)
        lay(image, tile(_CELL, fill or PANEL, outline=GOLD if favourite else None), (left, top))
        draw.text((left + 14, top + 32), cell_name(rating.cell), MUTED, font(22), "ls")
        colour = MUTED if rating.measure is Measure.GUESS else PAPER
        lettering = font(64 if fill else 36, bold=True)
        draw.text((middle, top + 82), _opinion(rating)[0], colour, lettering, "mm")
        if rating.chance:
            colour, lettering = GOLD if favourite else PAPER, font(28, bold=favourite)
            draw.text((middle, top + 154), percent(rating.chance), colour, lettering, "ms")
    return png(image)


def _corner(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, 3)
    return _MARGIN + column * (_CELL + _GAP), _MARGIN + row * (_CELL + _GAP)


def _opinion(rating: CellRating) -> tuple[str, Text]:
    """A rating as its cell shows it, and in words."""
    value = f"{rating.figure:+z.2f}".replace("+0.00", "0").replace("-", "−")
    whole, short = int(rating.figure), shortened(int(rating.figure))
    beads = short, plural("{count} bead", "{count} beads", whole)
    if rating.shared_by > 1:
        share = plural("a share of {count} bead", "a share of {count} beads", whole)
        beads = f"{short}÷{rating.shared_by}", share
    return {
        Measure.WINS: ("▲", say("proved to win")),
        Measure.DRAWS: ("=", say("proved to draw")),
        Measure.LOSES: ("▼", say("proved to lose")),
        Measure.HUNCH: (value, say("a hunch of {value}", value=value)),
        Measure.GUESS: (f"{value}?", say("a guess of {value}", value=value)),
        Measure.WEIGHT: (short, say("a weight of {weight}", weight=number(whole))),
        Measure.BEADS: beads,
        Measure.TOTAL: (shortened(whole, "+"), say("a total of {total}", total=signed(whole))),
    }[rating.measure]


def percent(chance: float) -> str:
    """A chance is never rounded to 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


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
