"""Each test reads a picture back: it finds the cards and markers, and asks which go together."""

import cmath
import io
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.screens.drawing import BAIZE
from cogs.hearts import sheets, sprites
from cogs.hearts.charts import argand, draw_argand
from cogs.hearts.pictures import Table, table
from engines.hearts.advice import counted_odds
from engines.hearts.options import Rules
from engines.hearts.tricks import Trick
from tests.engines.hearts.tables import first_hand, random_states

every_size = pytest.mark.parametrize("players", [3, 4, 5])


@cache
def games(players):
    return list(random_states(Rules(players=players), 0, hands=2))


def pixels(picture):
    with Image.open(io.BytesIO(picture), formats=["PNG"]) as image:
        return np.asarray(image)


def find(image, sprite):
    """The middle of each copy of a sprite, as x + yi."""
    wanted = np.asarray(sprite)[4:-4, 4:-4]  # A neighbour's corner may cover the very edge.
    height, width = wanted.shape
    row = max(range(height), key=lambda row: len(set(wanted[row])))
    data, needle, found, at = image.tobytes(), wanted[row].tobytes(), [], -1
    while (at := data.find(needle, at + 1)) >= 0:
        y, x = divmod(at - row * image.shape[1], image.shape[1])
        if np.array_equal(image[y : y + height, x : x + width], wanted):
            found.append(complex(x + width / 2, y + height / 2))
    return found


def markers_on_the_baize(image, players, waiting=()):
    sought = (sprites.marker(seat, BAIZE, ringed=seat in waiting) for seat in range(players))
    return [spot for marker in sought for spot in find(image, marker)]


def row_of(image, spot, players):
    """The seat whose marker is the last at or above this height."""
    rows = [(at.imag, seat) for seat in range(players) for at in find(image, sprites.marker(seat))]
    return max(row for row in rows if row[0] <= spot.imag + 2)[1]


@every_size
def test_one_table_serves_every_seat_and_spectators(players):
    for game in games(players):
        assert len({Table.of(game.view(seat)) for seat in (*range(players), None)}) == 1


def test_every_move_changes_the_table():
    pictures = [table(Table.of(game.view(None))) for game in games(4)]
    assert all(before != after for before, after in pairwise(pictures))


@every_size
def test_each_card_lies_by_the_seat_that_played_it_and_the_best_is_ringed(players):
    cards = ("5D", "KD", "AS", "2H", "9D")[:players]
    for leader in range(players):
        image = pixels(table(Table(players, Trick(leader, cards, players))))
        markers = markers_on_the_baize(image, players)
        for turn, card in enumerate(cards):
            [spot] = find(image, sprites.card(card, ringed=card == "KD"))
            distances = [abs(marker - spot) for marker in markers]
            assert distances.index(min(distances)) == (leader + turn) % players


@every_size
@pytest.mark.parametrize("cards_out", [False, True])
def test_seats_run_clockwise_and_the_awaited_one_is_ringed(players, cards_out):
    scene = Table(players, Trick(1, (), players) if cards_out else None, waiting=frozenset({1}))
    markers = markers_on_the_baize(pixels(table(scene)), players, waiting={1})
    middle = sum(markers) / players
    turned = [cmath.phase((spot - middle) / (markers[0] - middle)) % cmath.tau for spot in markers]
    assert len(turned) == players and turned[1:] == sorted(turned[1:])


@every_size
@pytest.mark.parametrize("offset", [1, -1])
def test_the_arrows_of_a_pass_point_at_the_receivers(players, offset):
    plain, passing = (pixels(table(Table(players, None, pass_offset=by))) for by in (0, offset))
    rows, columns = np.nonzero(plain != passing)
    markers = markers_on_the_baize(plain, players)
    giver, receiver = markers[0], markers[offset]
    # With the giver at 0 and the receiver at 1, the arrow's head is its heavier end.
    along = (columns + 1j * rows - giver) / (receiver - giver)
    assert along.real[abs(along.imag) < 0.07].mean() > 0.51


@every_size
def test_the_last_trick_is_listed_by_seat(players):
    cards = ("5D", "KD", "AS", "2H", "9D")[:players]
    image = pixels(table(Table(players, None, Trick(2, cards, players))))
    for turn, card in enumerate(cards):
        [spot] = find(image, sprites.small_card(card, won=card == "KD", led=card == "5D"))
        assert row_of(image, spot, players) == (2 + turn) % players


def test_a_new_hand_does_not_show_the_last_deals_cards():
    starts = [game.view(None) for game in games(4) if game.history and not game.tricks]
    assert {Table.of(view).last_trick for view in starts} == {None}


@every_size
def test_a_finished_hand_shows_who_held_each_card_after_the_pass(players):
    start = next(game for game in games(players) if game.trick)
    image = pixels(sheets.hands(first_hand(Rules(players=players))))
    for seat, hand in enumerate(start.hands):
        for card in hand:
            received = card not in start.dealt[seat]
            [spot] = find(image, sprites.upright_card(card, sheets.HELD_CARD, marked=received))
            assert row_of(image, spot, players) == seat


@every_size
def test_tricks_are_shown_in_order_under_their_numbers(players):
    played = first_hand(Rules(players=players)).tricks
    image = pixels(sheets.tricks(played))
    for number, trick in enumerate(played, 1):
        headings = find(image, sprites.lettering(str(number), 24, sheets.MUTED))
        for seat, card in trick.plays():
            face = sprites.small_card(card, won=card == trick.best, led=card == trick.cards[0])
            [spot] = find(image, face)
            assert row_of(image, spot, players) == seat
            assert any(abs(spot.real - at.real) < 2 and at.imag < spot.imag for at in headings)


@every_size
def test_each_chance_stands_under_its_card_and_beside_its_seat(players):
    queen = (0.21, 0, 0.47, 0.13, 0.19)[:players]
    king = (0, 0, 1, 0, 0)[:players]
    image = pixels(sheets.holdings((("QS", queen), ("KS", king)), 1))
    for card, chances in (("QS", queen), ("KS", king)):
        [column] = find(image, sheets.rank_tile(card))
        for seat in set(range(players)) - {1}:
            [row] = find(image, sheets.seat_tile(seat))
            tile = sheets.chance_tile(chances[seat], players)
            assert complex(column.real, row.imag) in find(image, tile)


@every_size
def test_the_odds_are_drawn_from_the_pass_to_the_last_cards(players):
    views = [game.view(min(game.to_act())) for game in games(players)[::11]]
    assert len({sheets.holdings(counted_odds(view), view.seat) for view in views}) == len(views)


def diagrams():
    rng = Random(0)
    yield ((2 + 13j, 0, 2j, 0),)
    yield ((0, 0, 0, 0, 0),)
    for players in (3, 4, 5, 5):
        yield tuple(
            tuple(complex(rng.randint(-size, size), rng.randint(-3, 3)) for _ in range(players))
            for size in (40, 4)
        )


@pytest.mark.parametrize("totals", list(diagrams()))
def test_each_dot_is_on_its_total_and_only_the_labels_move(totals):
    axes = draw_argand(totals, 100)
    dots = {line.get_color(): line for line in axes.lines if line.get_marker() == "o"}
    paths = {line.get_label()[0]: line for line in axes.lines}
    labels = {label.get_text(): label for label in axes.texts}
    for seat, total in enumerate(totals[-1]):
        label, path = labels["NESWP"[seat]], paths["NESWP"[seat]]
        assert label.get_color() == path.get_color() == sprites.SEAT_COLOURS[seat]
        assert complex(*label.xy) == complex(*dots[label.get_color()].get_xydata()[0]) == total
        assert [complex(*xy) for xy in path.get_xydata()] == [0, *(hand[seat] for hand in totals)]
    edge = axes.get_xlim()[1]
    assert edge < 1.5 * max(5, *(abs(total) for hand in totals for total in hand))
    places = [complex(*label.get_position()) for label in labels.values()]
    assert all(abs(one - other) > edge / 10 for one, other in combinations(places, 2))
    assert all(max(abs(place.real), abs(place.imag)) < edge for place in places)


def test_the_diagram_has_a_circle_unless_the_length_is_fixed():
    totals = ((5, 13j, -10, 0), (-26 + 10j, 90j, 3, 3))
    assert [circle.radius for circle in draw_argand(totals, 100).patches] == [3, 100]
    assert [circle.radius for circle in draw_argand(totals, None).patches] == [3]
    assert pixels(argand(totals, 100)).shape[1] == 720
