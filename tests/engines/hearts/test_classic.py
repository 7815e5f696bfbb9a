from dataclasses import replace

import pytest

from engines.hearts import classic
from engines.hearts.options import Rules
from engines.hearts.tricks import Trick
from tests.engines.hearts.tables import dealt, random_states

DEAL = (
    "2C AC 2D 3D 4D 5D AS 2S 2H 3H 4H 5H 6H/"
    "3C 4C 5C 6D 7D 8D QS 3S 4S 7H 8H 9H TH/"
    "6C 7C 8C 9C 9D TD JD JS KS JH QH KH AH/"
    "TC JC QC KC QD KD AD 5S 6S 7S 8S 9S TS"
)


def test_under_the_ace_and_queen_both_spades_are_free_and_the_king_goes():
    view = dealt(DEAL, "2C 3C 6C TC QD 2D 6D 9D 5S AS QS").view(2)
    holdings = classic.chances(view)
    assert [classic.expected_points(card, view.trick, holdings) for card in view.legal] == [0, 0]
    assert classic.play_card(view) == "KS"


def test_a_later_player_adds_the_most_painful_card_that_does_not_win():
    # The last seat has no clubs: 0.5 × 13 + 0.5 × 0.4 × 1 + 0.5 × 0.6 × 0.2 × 1, on top of a heart.
    holdings = {3: {"QS": 0.5, "2H": 0.4, "3H": 0.2}}
    assert classic.expected_points("9C", Trick(0, ("5C", "AH")), holdings) == pytest.approx(7.76)


def test_points_count_only_if_the_trick_is_won():
    # The last seat has A♥, and a chance of 0.25 of a heart with which to duck.
    holdings = {3: {"AH": 1.0, "2H": 0.25}}
    points = classic.expected_points("9H", Trick(0, ("5H", "6H")), holdings)
    assert points == pytest.approx(0.25 * 3.25)


def test_the_table_knows_voids_and_the_cards_passed():
    voids = 0
    for game in random_states(Rules(), 4):
        if not game.trick:
            continue
        holdings = classic.chances(game.view(0))
        for card in holdings[1]:
            assert sum(held[card] for held in holdings.values()) == pytest.approx(1)
            assert holdings[1][card] == 1 or card not in game.passes[0]
        for trick in game.tricks:
            for seat, card in trick.plays():
                if seat and card[1] != trick.suit:
                    voids += 1
                    assert not any(p for c, p in holdings[seat].items() if c[1] == trick.suit)
    assert voids


def test_it_passes_its_most_dangerous_cards():
    game = next(random_states(Rules(), 0))
    view = game.view(0)
    hand = ("2C", "3C", "AC", "2D", "3D", "KD", "2S", "QS", "AS", "2H", "3H", "4H", "AH")
    assert set(classic.pass_cards(replace(view, hand=hand))) == {"QS", "AS", "AH"}
