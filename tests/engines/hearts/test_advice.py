from itertools import islice
from random import Random

import pytest

from engines.hearts import review, search
from engines.hearts.advice import advise
from engines.hearts.knowledge import equals
from engines.hearts.options import Rules
from engines.hearts.reasons import Merit
from engines.hearts.rules import Hearts
from tests.engines.hearts.tables import (
    BALANCED,
    dealt,
    random_states,
    reshuffled,
)

# North takes Q♠ and four hearts, and then leads a heart that only West can beat.
RUN = (
    "2C AC KC QC JC AD KD AS KS KH QH JH TH/"
    "3C 2D 3D 4D 5D 6D 7D 2S 3S 4S 2H 4H 5H/"
    "4C 5C 6C 7C 8D 9D TD JD QD QS 6H 7H 8H/"
    "8C 9C TC 5S 6S 7S 8S 9S TS JS 3H 9H AH"
)
RUN_PLAYS = "2C 3C 4C 8C 5S AS 2S QS AC 2H 5C 9C KC 4H 6C TC QC 2D 7C 9H JC 3D 6H 6S KH 5H 7H"


@pytest.fixture(autouse=True)
def quick_and_repeatable(monkeypatch):
    monkeypatch.setattr(search, "perf_counter", lambda: 0.0)
    monkeypatch.setattr(review, "STUDY_DEALS", 200)


def turn(game):
    return game.view(min(game.to_act()))


@pytest.mark.parametrize("players", [3, 4, 5])
def test_advice_carries_the_figure_that_it_is_ranked_by(players):
    for game in islice(random_states(Rules(players=players), 1), 0, 30, 3):
        advice = advise(turn(game), Random(0), seconds=0.015)
        assert advice.choice == advice.expected[0][0]
        assert len(advice.behind) == len(advice.expected)
        assert advice.behind[0] == 0 and list(advice.behind) == sorted(advice.behind)
        assert {len(chances) for _, chances in advice.odds} == {players}


def test_a_hint_names_the_rival_whose_moon_it_stops():
    view = turn(dealt(RUN, RUN_PLAYS))
    advice = advise(view, Random(0), seconds=0.015)
    assert advice.comparison.cards == ("AH", "3H")
    assert (advice.comparison.reason.merit, advice.comparison.reason.seat) == (Merit.END_RUN, 0)


def test_a_pass_is_explained_by_the_card_that_matters_most():
    advice = advise(Hearts(Rules()).play(-1, RUN).view(2), Random(0), seconds=0.015)
    assert advice.comparison.cards[0] == "QS" and "QS" in advice.choice
    assert advice.comparison.reason.merit is Merit.DROP_QUEEN


def test_a_forced_card_is_compared_with_nothing():
    assert advise(turn(dealt(BALANCED)), Random(0), seconds=0.015).comparison is None


def test_a_review_finds_the_needless_queen_and_passes_over_good_and_forced_plays():
    under_the_queen = turn(dealt(BALANCED, "2C 6C 9C AC 4S 6S QS"))
    plays = [(turn(dealt(BALANCED)), "2C"), (under_the_queen, "2S"), (under_the_queen, "AS")]
    [mistake] = review.costliest_plays(plays, Random(0))
    assert (mistake.comparison.cards, mistake.comparison.reason.merit) == (("2S", "AS"), Merit.DUCK)
    assert mistake.comparison.gap > 5


def test_a_review_shows_three_at_most_and_knows_no_hidden_card():
    games = [game for game in random_states(Rules(), 2, hands=2) if game.to_act() == {0}]

    def reviewed(games):
        plays = [(game.view(0), game.legal_moves(0)[0]) for game in games]
        return review.costliest_plays(plays, Random(0))

    costs = [mistake.comparison.gap for mistake in reviewed(games)]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True)
    assert costs == [
        one.comparison.gap for one in reviewed(reshuffled(g, 0, Random(0)) for g in games)
    ]


@pytest.mark.parametrize(
    ("plays", "variant", "runs"),
    [
        ("2C 5C", "standard", "8C 9C TC JC/KC"),
        ("2C 5C", "complex", "8C 9C JC/KC"),
        ("2C 5C KC QC", "standard", "8C 9C TC JC/2D/AD/2S/AS"),
        ("2C 5C JC QC 3D 6D", "standard", "9D/JD QD"),
        ("2C 5C JC QC 3D 6D", "omnibus", "9D/JD/QD"),
        ("2C 5C JC QC 3S 6S", "standard", "9S TS JS/QS"),
        ("2C 5C JC QC TD 6D", "standard", "9D/JD QD"),
        ("2C 5C JC QC AC 3C 6C", "standard", "8C 9C TC KC"),
    ],
)
def test_cards_are_equals_if_no_live_card_lies_between_and_they_score_alike(plays, variant, runs):
    game = dealt(BALANCED, plays, variant=variant)
    view = game.view(game.trick.turn)
    assert "/".join(map(" ".join, equals(view.rules, view.hand, view.tricks, view.legal))) == runs


def test_equals_are_given_the_same_figures():
    view = dealt(BALANCED, "2C 5C JC QC 3S 6S").view(1)
    expected = dict(advise(view, Random(0), seconds=0.006).expected)
    assert expected["9S"] == expected["TS"] == expected["JS"] != expected["QS"]
