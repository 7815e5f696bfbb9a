import io
from itertools import combinations
from math import dist

import pytest
from matplotlib.text import Text
from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.screens.drawing import GOLD, PAPER
from cogs.noughts import charts
from cogs.noughts.charts import learning_curve, strength_curve
from cogs.noughts.marks import MARK_COLOURS
from cogs.noughts.ratings import ratings_picture, shortened
from cogs.noughts.ultimate.pictures import board_picture
from engines.noughts.learners.memory import CellRating, Measure
from engines.noughts.ultimate.rules import Ultimate

BLUE, RED = MARK_COLOURS["X"], MARK_COLOURS["O"]


def opened(data):
    return Image.open(io.BytesIO(data), formats=["PNG"]).convert("RGB")


def ninths(image):
    """The picture cut into three rows of three, as an eye would cut it."""
    side = image.width // 3
    corners = [(column * side, row * side) for row in range(3) for column in range(3)]
    return [image.crop((left, top, left + side, top + side)) for left, top in corners]


def small_boards(data):
    """Ultimate's nine, without the letters and numbers beside them."""
    image = opened(data)
    corners = [(38 + 198 * column, 38 + 198 * row) for row in range(3) for column in range(3)]
    return [image.crop((left, top, left + 190, top + 190)) for left, top in corners]


def near(pixel, colour):
    return dist(pixel, ImageColor.getrgb(colour)) < 10


def shows(image, colour):
    return any(near(found, colour) for _, found in image.getcolors(image.width * image.height))


def mark_in(cell):
    """By shape as well as colour: a cross is filled in the middle, and a nought is hollow."""
    middle = cell.getpixel((cell.width // 2, cell.height // 2))
    if near(middle, BLUE):
        return "X"
    return "O" if shows(cell, RED) and not near(middle, RED) else "-"


@pytest.fixture
def lettering(monkeypatch):
    """What is written on pictures, by the ninth that it is in."""
    written, write = {}, ImageDraw.ImageDraw.text

    def text(draw, at, words, *args, **kwargs):
        column, row = (3 * coordinate // draw.im.size[0] for coordinate in at)
        written.setdefault(3 * row + column, []).append(words)
        write(draw, at, words, *args, **kwargs)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", text)
    return written


@pytest.mark.parametrize("board", ["XO---X-O-", "-XXO--O--"])
def test_each_mark_is_drawn_in_its_own_cell(board):
    assert "".join(map(mark_in, ninths(opened(ratings_picture(board, ()))))) == board


def test_each_rating_is_written_in_its_own_cell_without_words(lettering):
    ratings = (
        CellRating(1, 1.0, Measure.WINS),
        CellRating(2, 0.0, Measure.LOSES),
        CellRating(3, 0.0, Measure.DRAWS),
        CellRating(4, 0.001, Measure.HUNCH, -0.2),
        CellRating(5, 0.0, Measure.GUESS, 0.31),
        CellRating(6, 0.25, Measure.BEADS, 12, shared_by=4),
        CellRating(7, 0.0, Measure.TOTAL, 7),
        CellRating(8, 0.0, Measure.WEIGHT, 10),
    )
    ratings_picture("X--------", ratings)
    assert lettering == {
        1: ["b1", "▲", "100%"],
        2: ["c1", "▼"],
        3: ["a2", "="],
        4: ["b2", "−0.20", "<1%"],
        5: ["c2", "+0.31?"],
        6: ["a3", "12÷4", "25%"],
        7: ["b3", "+7"],
        8: ["c3", "10"],
    }


def test_the_favourite_is_outlined():
    def outlined(board, ratings):
        cells = ninths(opened(ratings_picture(board, ratings)))
        return [at for at, cell in enumerate(cells) if shows(cell, GOLD)]

    ratings = (CellRating(5, 0.75, Measure.WEIGHT, 30), CellRating(7, 0.25, Measure.WEIGHT, 10))
    assert outlined("X--------", ratings) == [5]


def test_proofs_are_told_apart_without_colour():
    pictures = [
        opened(ratings_picture("X--------", (CellRating(5, 0.0, proof),))).convert("L")
        for proof in (Measure.WINS, Measure.DRAWS, Measure.LOSES)
    ]
    for one, other in combinations(pictures, 2):
        assert ImageChops.difference(one, other).getextrema()[1] > 150


def test_large_amounts_are_written_short():
    amounts = [0, 9999, -12_345, 999_600, 9_960_000, 2**63 - 1]
    assert " ".join(shortened(n, "+") for n in amounts) == "0 +9999 −12k +1.0M +10M +9.2E"


@pytest.fixture
def figure_of(monkeypatch):
    monkeypatch.setattr(charts, "chart_png", lambda axes: axes.figure)
    return lambda chart, *arguments: chart(*arguments)


def test_the_curve_plots_losses_above_positions(figure_of):
    figure = figure_of(learning_curve, ((4, 3, 20), (1, 1, 6)))
    assert [axes.lines[0].get_xydata().tolist() for axes in figure.axes] == [
        [[0, 0], [1, 1], [4, 3]],
        [[0, 0], [1, 6], [4, 20]],
    ]
    assert [axes.get_title("left") for axes in figure.axes] == ["▼ 3", "▦ 20"]
    assert not any(letter.isalpha() for text in figure.findobj(Text) for letter in text.get_text())


def test_the_curve_is_drawn_from_no_games_to_millions():
    charts = [learning_curve(points) for points in [(), ((0, 0, 765), (5_000_000, 12, 765))]]
    assert charts[0] != charts[1]
    assert opened(charts[0]).size == opened(charts[1]).size


def test_ultimates_picture_has_each_mark_in_its_cell_and_frames_the_board_in_play():
    state = Ultimate.replay([38, 24, 55, 14])
    boards = small_boards(board_picture(state, state.playable))
    cells = ["".join(map(mark_in, ninths(board.crop((8, 8, 182, 182))))) for board in boards]
    assert [f"{at}: {marks}" for at, marks in enumerate(cells) if marks != "-" * 9] == [
        "1: -----O---",
        "2: ------O--",
        "4: --X------",
        "6: -X-------",
    ]
    assert [at for at, board in enumerate(boards) if shows(board, GOLD)] == [5]
    assert [at for at, board in enumerate(boards) if shows(board, PAPER)] == [1]


def test_a_small_board_that_is_won_shows_one_large_mark():
    won = small_boards(board_picture(Ultimate.replay([1, 9, 4, 36, 7, 63]), ()))[0]
    on_the_diagonals = [(60, 60), (130, 60), (95, 95), (60, 130), (130, 130)]
    assert all(near(won.getpixel(at), BLUE) for at in on_the_diagonals)


def test_the_strength_curve_plots_ratings_by_games_without_words(figure_of):
    figure = figure_of(strength_curve, ((0, 500), (10, 990), (100, 1400)), 1000)
    curve, newcomer = figure.axes[0].lines
    assert curve.get_xydata().tolist() == [[0, 500], [10, 990], [100, 1400]]
    assert set(newcomer.get_ydata()) == {1000}
    assert not any(letter.isalpha() for text in figure.findobj(Text) for letter in text.get_text())
