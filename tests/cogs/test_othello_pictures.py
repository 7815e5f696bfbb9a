import io

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence

from bot.screens.drawing import BAIZE, GOLD, INK, PAPER, RED
from cogs.othello import pictures
from cogs.othello.charts import lead_chart
from cogs.othello.pictures import (
    BAR_TOP,
    CELL,
    HEIGHT,
    LEFT,
    TOP,
    WIDTH,
    animation,
    board,
    scored_board,
)
from engines.othello.limits import SearchResult
from engines.othello.records import Record
from engines.othello.review import Assessment, summarise
from engines.othello.rules import BLACK, WHITE, Othello

GAME = Othello.after(["f5", "d6", "c3"])
"""No mirror image of this position is the same as it."""

SQUARES = [column + row for column in "abcdefgh" for row in "12345678"]


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def cell(image, name):
    left, top = LEFT + "abcdefgh".index(name[0]) * CELL, TOP + (int(name[1]) - 1) * CELL
    return image.crop((left, top, left + CELL, top + CELL))


def is_like(pixel, colour):
    return pixel == pytest.approx(ImageColor.getrgb(colour), abs=8)


def squares_with(image, colour, at=(CELL // 2, 12)):
    return {name for name in SQUARES if is_like(cell(image, name).getpixel(at), colour)}


def same(one, other):
    return not ImageChops.difference(one, other.convert("RGB")).getbbox()


def test_discs_are_where_they_belong():
    image = opened(board(GAME))
    assert squares_with(image, INK) == {"c3", "d4", "e4", "e5", "f5"}
    assert squares_with(image, PAPER) == {"d5", "d6"}


def test_each_legal_move_has_its_own_name():
    image = opened(board(GAME))
    named = {name for name in SQUARES if same(cell(image, name), pictures.open_square(name))}
    assert named == {"d3", "f3", "f4", "g5"}
    assert not same(cell(image, "d3"), cell(image, "f3"))
    assert len(squares_with(image, BAIZE)) == 64 - 7 - 4


def test_the_last_move_and_its_flips_are_marked():
    image, middle = opened(board(GAME)), (CELL // 2, CELL // 2)
    assert squares_with(image, RED, middle) == {"c3"}
    assert squares_with(image, GOLD, middle) == {"d4"}


def test_a_mistake_and_the_better_move_are_marked_instead_of_the_move_before():
    image, edge = opened(board(GAME, "d3", "g5")), (6, 12)
    assert (squares_with(image, GOLD, edge), squares_with(image, RED, edge)) == ({"d3"}, {"g5"})
    assert same(cell(image, "c3"), cell(image, "f5")) and same(cell(image, "d4"), cell(image, "f5"))


def test_the_reply_is_in_the_other_side_s_colour_and_squares_can_be_framed():
    assert "b3" in squares_with(opened(board(GAME, "d3", "g5", "b3")), INK, (6, 12))
    assert squares_with(opened(board(GAME, framed=1 | 1 << 15)), GOLD, (1, 12)) == {"a1", "h2"}


def test_each_score_is_on_its_move_and_says_whether_it_is_exact():
    moves = [
        SearchResult("f4", 3.6, False),
        SearchResult("d3", -2, True),
        SearchResult("g5", -2, False),
    ]
    image = opened(scored_board(GAME, moves))
    assert squares_with(image, GOLD, (4, 12)) == {"f4"}
    assert same(cell(image, "f4"), pictures.scored("f4", 4, False, True))
    assert same(cell(image, "d3"), pictures.scored("d3", -2, True, False))
    for other in [("g5", -2, True), ("g5", 2, False), ("g5", -3, False)]:
        assert not same(cell(image, "g5"), pictures.scored(*other, False))


@pytest.mark.parametrize(
    ("moves", "black", "white"),
    [
        ("f5 d6 c3", (5, 0, False), (2, 0, True)),
        ("e6 f4 e3 f6 g5 d6 e7 f5 c5", (13, 51, False), (0, 0, False)),
    ],
)
def test_the_badges_give_the_counts_and_the_turn(moves, black, white):
    bar = opened(board(Othello.after(moves.split()))).crop((0, BAR_TOP, WIDTH, HEIGHT))
    width, height = pictures.BADGE
    left, right = (bar.crop((x, 0, x + width, height)) for x in (LEFT, LEFT + 8 * CELL - width))
    assert same(left, pictures.badge(BLACK, *black)) and same(right, pictures.badge(WHITE, *white))
    assert is_like(left.getpixel((height // 2, height // 2)), INK)


def test_the_animation_plays_the_game_through():
    gif = Image.open(io.BytesIO(animation(Record(moves=GAME.moves))))
    whites = [squares_with(frame.convert("RGB"), PAPER) for frame in ImageSequence.Iterator(gif)]
    assert whites == [{"d4", "e5"}, {"d4"}, {"d4", "d5", "d6"}, {"d5", "d6"}]
    assert Image.open(io.BytesIO(animation(Record()))).n_frames == 1


def middle_of(image, colour):
    """The mean place of a colour's pixels, right of the key, as shares of the picture."""
    wanted, pixels = ImageColor.getrgb(colour), image.load()
    grid = (
        (x, y) for x in range(image.width // 4, image.width, 3) for y in range(0, image.height, 3)
    )
    xs, ys = zip(*(at for at in grid if pixels[at] == wanted), strict=True)
    return sum(xs) / len(xs) / image.width, sum(ys) / len(ys) / image.height


def test_the_chart_shows_who_led_when_and_where_the_mistake_was():
    leads = [20] * 7 + [-20] * 3
    moves = [
        Assessment(n, BLACK, "a1", "b1", lead, 40 * (n == 18), False)
        for n, lead in enumerate(leads, 11)
    ]
    image = opened(lead_chart(summarise(moves)))
    black, white, mistake = (middle_of(image, colour) for colour in ("#000000", PAPER, GOLD))
    assert 0.5 < black[0] < mistake[0] < white[0]
    assert black[1] < 0.45 < white[1] < mistake[1]
