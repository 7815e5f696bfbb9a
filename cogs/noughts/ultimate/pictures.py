"""All nine boards of Ultimate."""

from functools import cache, lru_cache
from math import atan2, degrees
from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import GOLD, GROUND, INK, MUTED, PANEL, PAPER, font, png
from cogs.noughts.marks import lay, tile
from engines.noughts.board import FREE, legal_cells, winner
from engines.noughts.ultimate.rules import Ultimate

_CELL: Final = 54
_CELL_GAP: Final = 4
_PADDING: Final = 10
_BOARD: Final = 3 * _CELL + 2 * _CELL_GAP + 2 * _PADDING
_BOARD_GAP: Final = 8
_LABELS: Final = 38
_WIDTH: Final = _LABELS + 3 * _BOARD + 2 * _BOARD_GAP + 14

_LIT_CELL: Final = "#4a545e"
_WON_FILLS: Final = ("#173a52e0", "#522420e0")
"""By seat. Not quite opaque, so that the marks which won the board can still be made out."""

Point = tuple[int, int]


def board_picture(state: Ultimate, lit: tuple[int, ...]) -> bytes:
    """The boards in `lit` have a gold frame, and the last move has a white one."""
    return png(_drawn(state, lit))


def sending_picture(state: Ultimate) -> bytes:
    """The boards, with an arrow from the last move to the board where the opponent must play."""
    image = _drawn(state, state.playable).convert("RGB")
    start, end = _middle_of_cell(state.moves[-1]), _middle_of_board(state.playable[0])
    tail, head = _along(start, end, 0.16), _along(start, end, 0.85)
    heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    draw = ImageDraw.Draw(image)
    draw.line((tail, head), GOLD, 9)
    draw.regular_polygon((*head, 24), 3, rotation=-90 - heading, fill=GOLD)
    return png(image)


def prospects_picture(state: Ultimate, percents: tuple[tuple[int, int], ...], played: int) -> bytes:
    """A figure in the cell of each move: the best in gold, and the one played in a white frame."""
    image = _drawn(state, state.playable, show_last_move=False).convert("RGB")
    lay(image, tile(_CELL, None, outline=PAPER), _corner_of_cell(played))
    draw, best = ImageDraw.Draw(image), max(percent for _, percent in percents)
    for move, percent in percents:
        colour, size = GOLD if percent == best else PAPER, 28 if percent < 100 else 22
        draw.text(_middle_of_cell(move), str(percent), colour, font(size, bold=True), anchor="mm")
    return png(image)


def _drawn(state: Ultimate, lit: tuple[int, ...], *, show_last_move: bool = True) -> Image.Image:
    """With a palette, in which a board is put together and encoded several times as fast."""
    image = _labels().copy()
    last_board, last_cell = divmod(state.moves[-1] if state.moves and show_last_move else -1, 9)
    for at, board in enumerate(state.boards):
        framed = last_cell if at == last_board else None
        image.paste(_indexed_board(board, at in lit, framed), _corner_of_board(at))
    if line := state.winning_line:
        first, last = _middle_of_board(line[0]), _middle_of_board(line[-1])
        ends = _along(first, last, -0.1), _along(first, last, 1.1)
        draw = ImageDraw.Draw(image)
        draw.line(ends, GOLD, 14)
        for end in ends:
            draw.circle(end, 7, GOLD)
    return image


@cache
def _palette() -> Image.Image:
    """Every colour of a board, and the blends along its edges."""
    sample = _labels_in_full_colour()
    for at, board in enumerate(("XO-------", "XXXOO----", "OOOXX----", "XOXXOOOXX", "XO-------")):
        sample.paste(_small_board(board, at == 0, 0), _corner_of_board(at))
    return sample.quantize(200, Image.Quantize.MAXCOVERAGE)


def _labels_in_full_colour() -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _WIDTH), GROUND)
    draw = ImageDraw.Draw(image)
    for place in range(3):
        middle = _middle_of_board(4 * place)[0]
        draw.text((middle, _LABELS - 10), "abc"[place], MUTED, font(26), anchor="ms")
        draw.text((_LABELS // 2, middle), "123"[place], MUTED, font(26), anchor="mm")
    return image


@cache
def _labels() -> Image.Image:
    return _labels_in_full_colour().quantize(palette=_palette(), dither=Image.Dither.NONE)


@lru_cache(maxsize=256)
def _indexed_board(board: str, lit: bool, framed: int | None) -> Image.Image:
    return _small_board(board, lit, framed).quantize(palette=_palette(), dither=Image.Dither.NONE)


def _small_board(board: str, lit: bool, framed: int | None) -> Image.Image:
    image = Image.new("RGB", (_BOARD, _BOARD), GROUND)
    lay(image, tile(_BOARD, INK, outline=GOLD if lit else None), (0, 0))
    for cell, mark in enumerate(board):
        fill = _LIT_CELL if lit and mark == FREE else PANEL
        lay(image, tile(_CELL, fill, mark), _offset_of_cell(cell))
    if (seat := winner(board)) is not None:
        lay(image, tile(_BOARD, _WON_FILLS[seat], "XO"[seat]), (0, 0))
    elif not legal_cells(board):
        lay(image, tile(_BOARD, f"{PANEL}e0"), (0, 0))
        middle = (_BOARD // 2, _BOARD // 2)
        ImageDraw.Draw(image).text(middle, "=", MUTED, font(130, bold=True), anchor="mm")
    if framed is not None:
        lay(image, tile(_CELL, None, outline=PAPER), _offset_of_cell(framed))
    return image


def _corner_of_board(at: int) -> Point:
    row, column = divmod(at, 3)
    return _LABELS + column * (_BOARD + _BOARD_GAP), _LABELS + row * (_BOARD + _BOARD_GAP)


def _offset_of_cell(cell: int) -> Point:
    row, column = divmod(cell, 3)
    return _PADDING + column * (_CELL + _CELL_GAP), _PADDING + row * (_CELL + _CELL_GAP)


def _corner_of_cell(move: int) -> Point:
    (left, top), (right, down) = _corner_of_board(move // 9), _offset_of_cell(move % 9)
    return left + right, top + down


def _middle_of_cell(move: int) -> Point:
    left, top = _corner_of_cell(move)
    return left + _CELL // 2, top + _CELL // 2


def _middle_of_board(at: int) -> Point:
    return _middle_of_cell(9 * at + 4)


def _along(start: Point, end: Point, share: float) -> tuple[float, float]:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
