"""Each test reads a picture back: it finds the cards and markers, and asks which go together."""

import cmath
import io
from functools import cache, partial
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.screens.drawing import BAIZE, GOLD, PAPER, RED, drawable
from bot.words.languages import ENGLISH
from cogs.hearts import felt, pictures, results, sheets, sprites
from cogs.hearts.charts import argand, draw_argand
from cogs.hearts.felt import Felt, Seat
from cogs.hearts.pictures import HELD_CARD, Fan
from cogs.hearts.results import HandResult, ResultRow
from engines.hearts.advice import counted_odds
from engines.hearts.cards import format_card
from engines.hearts.options import Rules
from engines.hearts.tricks import Trick
from tests.engines.hearts.tables import first_hand, random_states

every_size = pytest.mark.parametrize("players", [3, 4, 5])
NAMES, MARKS = ("Ann", "Bob", "Cat", "Dee", "Eve"), "ABCDE"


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


def table(players, trick=None, last_trick=None, taken=(), **rest):
    seats = tuple(Seat(NAMES[seat], "0", taken if seat == 1 else ()) for seat in range(players))
    drawn = Felt(seats, trick=trick, last_trick=last_trick, **rest)
    return pixels(pictures.draw(None, drawn, None, ENGLISH))


def plates(image, players):
    return [spot for name in NAMES[:players] for spot in find(image, felt.name_on_plate(name))]


def nearest(spots, spot):
    return min(range(len(spots)), key=lambda index: abs(spots[index] - spot))


def row_of(image, spot, players):
    """The seat whose marker is the last at or above this height."""
    rows = [
        (at.imag, seat)
        for seat in range(players)
        for at in find(image, sprites.marker(seat, MARKS[seat]))
    ]
    return max(row for row in rows if row[0] <= spot.imag + 2)[1]


@every_size
def test_each_card_lies_by_the_seat_that_played_it_and_the_best_is_ringed(players):
    cards = ("5D", "KD", "AS", "2H", "9D")[:players]
    for leader, bottom in product(range(players), repeat=2):
        image = table(players, Trick(leader, cards, players), bottom=bottom)
        for turn, card in enumerate(cards):
            [spot] = find(image, sprites.card(card, sprites.CARD_SIZE, BAIZE, ringed=card == "KD"))
            assert nearest(plates(image, players), spot) == (leader + turn) % players


@every_size
def test_you_sit_at_the_bottom_and_play_goes_clockwise(players):
    for you in range(players):
        spots = plates(table(players, bottom=you), players)
        spots, middle = spots[you:] + spots[:you], sum(spots) / players
        assert all(spots[0].imag > other.imag for other in spots[1:])
        turned = [cmath.phase((spot - middle) / (spots[0] - middle)) % cmath.tau for spot in spots]
        assert len(turned) == players and turned[1:] == sorted(turned[1:])


@every_size
@pytest.mark.parametrize("offset", [1, -1])
def test_your_arrow_in_a_pass_points_at_the_receiver(players, offset):
    plain, passing = table(players), table(players, pass_offset=offset)
    gold = sprites.blank((1, 1), GOLD).getpixel((0, 0))
    rows, columns = np.nonzero((plain != passing) & (passing == gold))
    giver, receiver = (plates(plain, players)[seat] + 14j for seat in (0, offset))
    # With the giver at 0 and the receiver at 1, the arrow's head is its widest part.
    along = (columns + 1j * rows - giver) / (receiver - giver)
    assert abs(along.imag.mean()) < 0.02
    assert along.real[abs(along.imag).argmax()] > along.real.mean()


@every_size
def test_the_last_trick_lies_as_the_seats_do(players):
    cards = ("5D", "KD", "AS", "2H", "9D")[:players]
    image = table(players, None, Trick(2, cards, players), bottom=1)
    chip = partial(sprites.chip, size=felt.LAST_CARD, ground=sprites.FELT_SHADE)
    spots = [find(image, chip(format_card(card), ringed=card == "KD"))[0] for card in cards]
    seats = plates(image, players)
    bearings = [(at - sum(seats) / players) / abs(at - sum(seats) / players) for at in seats]
    for turn, spot in enumerate(spots):
        away = spot - sum(spots) / players
        assert nearest(bearings, away / abs(away)) == (2 + turn) % players


@every_size
def test_what_a_seat_has_taken_lies_by_it_and_the_heart_breaks(players):
    taken = ("QS", "2H", "9H", "KH")
    image = table(players, Trick(0, (), players), taken=taken, broken=True)
    for text in ("♥×3", "Q♠"):
        [spot] = find(image, sprites.chip(text, (76, 34), BAIZE))
        assert nearest(plates(image, players), spot) == 1
    assert find(image, felt.heart(broken=True)) and not find(image, felt.heart(broken=False))


@pytest.mark.parametrize(("text", "is_red"), [("♥×3", True), ("J♦", True), ("Q♠", False)])
def test_a_chip_has_its_suits_colour(text, is_red):
    colours = {colour for _, colour in sprites.chip(text, (76, 34)).getcolors()}
    assert (sprites.blank((1, 1), RED).getpixel((0, 0)) in colours) == is_red


def test_a_hand_is_fanned_in_order_and_no_card_moves_when_another_is_played():
    hand = ("2C", "KC", "5D", "QS", "AH")

    def spots(fan):
        image = pixels(pictures.draw(None, None, fan, ENGLISH))
        faces = {
            card: sprites.held_card(card, HELD_CARD, 46, dim=card in fan.dimmed) for card in hand
        }
        found = {card: find(image, face.crop((0, 0, 46, 90))) for card, face in faces.items()}
        marks = find(image, pictures.received_mark())
        return {card: at[0] for card, at in found.items() if at}, marks

    before, _ = spots(Fan(hand, hand))
    after, [mark] = spots(Fan(hand, hand[1:], ("5D",), raised=("QS",), received=("KC",), giver="A"))
    assert sorted(before, key=lambda card: before[card].real) == list(hand)
    assert {card: at - before[card] for card, at in after.items()} == {
        "KC": 0,
        "5D": 0,
        "QS": -pictures.RAISED_BY * 1j,
        "AH": 0,
    }
    assert abs(mark.real - after["KC"].real) < 3


def test_a_result_has_each_seats_cards_and_total_in_its_row_and_a_sky_only_for_a_moon():
    rows = (
        ResultRow("Ann", ("4H",), "+1", "17", True),
        ResultRow("Bob", ("QS",), "+13", "58", False),
    )
    image = pixels(pictures.draw(HandResult(2, rows), None, None, ENGLISH))
    for row, colour in zip(rows, (GOLD, PAPER), strict=True):
        [name] = find(image, sprites.lettering(row.name, 24, colour))
        [total] = find(image, sprites.lettering(row.total, 32, colour))
        [card] = find(image, sprites.held_card(row.taken[0], results.TAKEN_CARD, 28))
        assert abs(name.imag - total.imag) < 2 > abs(name.imag - card.imag)
    crescent = results.night_sky().crop((0, 0, 150, 112))
    moon = pixels(pictures.draw(HandResult(2, rows, "Bob"), None, None, ENGLISH))
    assert find(moon, crescent) and not find(image, crescent)


def test_on_a_hold_the_last_hands_points_are_a_strip_above_the_table():
    rows = tuple(ResultRow(name, (), f"+{at + 5}", "9", False) for at, name in enumerate(NAMES))
    seats = tuple(Seat(name, "9") for name in NAMES)
    fan = Fan(("2C",), ("2C",))
    image = pixels(pictures.draw(HandResult(3, rows), Felt(seats), fan, ENGLISH))
    for row in rows:
        [name] = find(image, sprites.lettering(row.name, 21, PAPER))
        [points] = find(image, sprites.lettering(row.points, 26, GOLD))
        assert abs(name.real - points.real) < 2 and points.imag < results.ROW_HEIGHT


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Иван", "Иван"),
        ("🌸 Ann 🌸", "Ann"),
        ("𝓐𝓷𝓷", "Ann"),
        ("山田 A", ""),
        ("علي", ""),
    ],
)
def test_a_name_is_drawn_whole_or_not_at_all(name, drawn):
    assert drawable(name) == drawn


@every_size
def test_a_finished_hand_shows_who_held_each_card_after_the_pass(players):
    start = next(game for game in games(players) if game.trick)
    image = pixels(sheets.hands(first_hand(Rules(players=players)), MARKS))
    for seat, hand in enumerate(start.hands):
        for card in hand:
            received = card not in start.dealt[seat]
            [spot] = find(image, sprites.card(card, sheets.HELD_CARD, ringed=received))
            assert row_of(image, spot, players) == seat


@every_size
def test_tricks_are_shown_in_order_under_their_numbers(players):
    played = first_hand(Rules(players=players)).tricks
    image = pixels(sheets.tricks(played, MARKS))
    for number, trick in enumerate(played, 1):
        headings = find(image, sprites.lettering(str(number), 24, sheets.MUTED))
        for seat, card in trick.plays():
            won, led = card == trick.best, card == trick.cards[0]
            face = sprites.chip(format_card(card), sheets.SMALL_CARD, ringed=won, notched=led)
            [spot] = find(image, face)
            assert row_of(image, spot, players) == seat
            assert any(abs(spot.real - at.real) < 2 and at.imag < spot.imag for at in headings)


@every_size
def test_each_chance_stands_under_its_card_and_beside_its_seat(players):
    queen = (0.21, 0, 0.47, 0.13, 0.19)[:players]
    king = (0, 0, 1, 0, 0)[:players]
    image = pixels(sheets.holdings((("QS", queen), ("KS", king)), 1, MARKS))
    for card, chances in (("QS", queen), ("KS", king)):
        [column] = find(image, sheets.rank_tile(card))
        for seat in set(range(players)) - {1}:
            [row] = find(image, sheets.seat_tile(seat, MARKS[seat]))
            tile = sheets.chance_tile(chances[seat], players)
            assert complex(column.real, row.imag) in find(image, tile)


@every_size
def test_the_odds_are_drawn_from_the_pass_to_the_last_cards(players):
    views = [game.view(min(game.to_act())) for game in games(players)[::11]]
    assert len({sheets.holdings(counted_odds(view), view.seat, MARKS) for view in views}) == len(
        views
    )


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
    axes = draw_argand(totals, None, MARKS)
    dots = {line.get_color(): line for line in axes.lines if line.get_marker() == "o"}
    paths = {line.get_color(): line for line in axes.lines if line.get_marker() != "o"}
    labels = {label.get_text(): label for label in axes.texts}
    for seat, total in enumerate(totals[-1]):
        label, path = labels[MARKS[seat]], paths[sprites.SEAT_COLOURS[seat]]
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
    assert [circle.radius for circle in draw_argand(totals, 100, MARKS).patches] == [3, 100]
    assert [circle.radius for circle in draw_argand(totals, None, MARKS).patches] == [3]
    assert pixels(argand(totals, 100, MARKS)).shape[1] == 720
