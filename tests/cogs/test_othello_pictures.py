import io

import pytest
from PIL import Image, ImageChops, ImageColor

from cogs.common.drawing import BAIZE, INK, PAPER
from cogs.othello.charts import lead_chart
from cogs.othello.pictures import CELL, LEFT, TOP, board
from engines.othello.bitboard import NAMES
from engines.othello.review import Assessment, summarise
from engines.othello.rules import Othello

GAME = Othello.after(["f5", "d6"])


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def cell(image, name):
    row, column = divmod(NAMES.index(name), 8)
    left, top = LEFT + column * CELL, TOP + row * CELL
    return image.crop((left, top, left + CELL, top + CELL))


def changed_squares(one, other):
    difference = ImageChops.difference(opened(one), opened(other))
    return {name for name in NAMES if cell(difference, name).getbbox()}


@pytest.mark.parametrize(("name", "colour"), [("f5", INK), ("d4", PAPER), ("a1", BAIZE)])
def test_discs_are_where_they_belong(name, colour):
    pixel = cell(opened(board(GAME)), name).getpixel((CELL // 2, CELL // 2))
    assert pixel == pytest.approx(ImageColor.getrgb(colour), abs=8)


def test_the_legal_moves_are_marked():
    image = opened(board(GAME))
    marked = {name for name in NAMES if cell(image, name) != cell(image, "a1")}
    assert marked - {"d4", "d5", "d6", "e4", "e5", "f5"} == {"c3", "c4", "c5", "c6", "c7"}


def test_the_last_move_and_its_flips_are_marked():
    assert changed_squares(board(GAME), board(Othello(GAME.discs))) == {"d6", "d5"}


def test_a_better_move_is_picked_out():
    assert changed_squares(board(GAME), board(GAME, "c3")) == {"c3"}


def test_the_chart_shows_who_led_and_where_the_reader_is():
    def review(score):
        return summarise([Assessment(1, 0, "f5", "d3", score, 2, False)])

    def white_pixels(png):
        image = opened(png)
        return {colour: count for count, colour in image.getcolors(1 << 20)}[
            ImageColor.getrgb(PAPER)
        ]

    black_leads = lead_chart(review(20))
    assert white_pixels(lead_chart(review(-20))) > 2 * white_pixels(black_leads)
    assert lead_chart(review(20), current=1) != black_leads
