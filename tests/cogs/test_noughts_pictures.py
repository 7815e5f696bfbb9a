import io
from random import Random

import pytest
from PIL import Image, ImageChops

from cogs.noughts.charts import learning_curve, learning_curve_text
from cogs.noughts.pictures import CELL, GAP, HEADING, MARGIN, ratings_picture, ratings_text
from engines.noughts.learners.catalogue import RULES
from engines.noughts.learners.memory import Rating
from engines.noughts.training import train_batch


def opened(data):
    return Image.open(io.BytesIO(data), formats=["PNG"]).convert("L")


@pytest.mark.parametrize("rule", RULES.values())
def test_what_a_rule_has_learned_shows_without_colour(rule):
    board = "XX--O--O-"
    trained = rule(train_batch(rule(), 5000, Random(1)))
    before, now = (opened(ratings_picture(board, m.ratings(board))) for m in (rule(), trained))
    assert ImageChops.difference(before, now).getextrema()[1] > 150


def test_a_rating_is_drawn_inside_its_own_cell():
    plain = opened(ratings_picture("X--------", ()))
    rated = opened(ratings_picture("X--------", (Rating(5, 1.0, "+9999", "untried"),)))
    left, top, right, bottom = ImageChops.difference(plain, rated).getbbox()
    cell_left, cell_top = MARGIN + 2 * (CELL + GAP), MARGIN + HEADING + CELL + GAP
    assert cell_left < left < right < cell_left + CELL
    assert cell_top < top < bottom < cell_top + CELL


def test_the_words_say_what_the_picture_does():
    ratings = (Rating(7, 0.999, "wins", "proved"), Rating(8, 0.001, "-0.20", "hunch"))
    assert ratings_text("XOXXOO---", ratings) == (
        "How I rate each move for X. Bottom: wins (proved), played >99%. "
        "Bottom right: -0.20 (hunch), played <1%."
    )


def test_a_finished_board_has_nothing_to_rate():
    assert ratings_text("XXXOO----", ()) == "This game is over."
    assert opened(ratings_picture("XXXOO----", ())).width > 500


def test_the_curve_is_drawn_from_no_games_to_millions():
    curves = [(), ((1, 1, 6),), ((0, 0, 765), (5_000_000, 12, 765))]
    charts = [learning_curve(points) for points in curves]
    assert len(set(charts)) == 3
    assert len({opened(chart).size for chart in charts}) == 1
    assert learning_curve_text(curves[2]) == (
        "Learning curve. Games: 5,000,000. Lost: 12. Positions known: 765."
    )
