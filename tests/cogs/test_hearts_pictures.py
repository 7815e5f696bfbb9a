import io
from dataclasses import replace

import pytest
from PIL import Image

from cogs.hearts.charts import argand
from cogs.hearts.pictures import Table, finished_hand, holdings, table
from engines.hearts.advice import counted_odds
from engines.hearts.cards import SEATS
from engines.hearts.options import Rules
from tests.engines.hearts.tables import random_states

GAMES = list(random_states(Rules(), 0, hands=2))


def size(picture):
    with Image.open(io.BytesIO(picture), formats=["PNG"]) as image:
        return image.size


def test_one_table_serves_every_seat_and_spectators():
    for game in GAMES:
        assert len({Table.of(game.view(seat)) for seat in (*SEATS, None)}) == 1


def test_every_move_changes_the_table():
    pictures = [table(Table.of(game.view(None))) for game in GAMES]
    assert len(set(pictures)) == len(GAMES)
    assert {size(picture) for picture in pictures} == {(600, 250)}


def test_the_last_trick_stays_in_sight_after_the_hand():
    passing = next(game for game in GAMES if game.history)
    assert Table.of(passing.view(None)).last_trick == passing.history[0].tricks[-1]


def test_the_odds_are_drawn_from_the_pass_to_the_last_cards():
    views = [game.view(min(game.to_act())) for game in GAMES[::7]]
    assert len({holdings(counted_odds(view), view.seat) for view in views}) == len(views)


def test_a_finished_hand_shows_the_pass_and_every_trick():
    hand = GAMES[-1].history[0]
    variants = hand, replace(hand, tricks=hand.tricks[:-1]), replace(hand, direction="across")
    assert len(set(map(finished_hand, variants))) == 3


@pytest.mark.parametrize(
    "totals", [(), ((0, 0, 0, 0),), ((5, 13j, -10, 0), (-26 + 10j, 300j, 3, 3))]
)
def test_the_argand_diagram_has_a_circle_unless_the_length_is_fixed(totals):
    assert size(argand(totals, 100)) == (720, 816)
    assert argand(totals, 100) != argand(totals, None)
