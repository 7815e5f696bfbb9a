from itertools import islice
from random import Random

import pytest

from bot.words.text import english
from cogs.hearts.words import because
from engines.hearts import review, search
from engines.hearts.advice import advise
from engines.hearts.options import Rules
from engines.hearts.prospects import Prospect
from engines.hearts.reasons import Reason, reason_for
from engines.hearts.rules import Hearts
from tests.engines.hearts.tables import (
    BALANCED,
    QUEEN_TO_DUMP,
    SLAM,
    dealt,
    random_states,
    reshuffled,
)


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


@pytest.mark.parametrize(
    ("deal", "plays", "card", "reason"),
    [
        (BALANCED, "", "2C", Reason.ONLY_CARD),
        (BALANCED, "2C 6C 9C", "AC", Reason.TAKE_CLEAN),
        (BALANCED, "2C", "7C", Reason.CANNOT_DUCK),
        (BALANCED, "2C 6C 9C AC", "3S", Reason.DRAW_QUEEN),
        (BALANCED, "2C 6C 9C AC", "KS", Reason.BEST_ON_AVERAGE),
        (BALANCED, "2C 6C 9C AC", "3D", Reason.LEAD_LOW),
        (BALANCED, "2C 6C KC QC", "2D", Reason.SURE_EXIT),
        (BALANCED, "2C 6C 9C AC KS 6S", "QS", Reason.DROP_QUEEN),
        (BALANCED, "2C 6C 9C AC KD", "8D", Reason.DUCK),
        (BALANCED, "2C 6C 9C AC 4D 6D JD", "AD", Reason.TAKE_JACK),
        (QUEEN_TO_DUMP, "2C 6C 9C AC AD 3D 6D", "JH", Reason.DROP_HEART),
        (QUEEN_TO_DUMP, "2C 6C 9C AC AD 3D 6D", "JC", Reason.SHED_HIGH),
    ],
)
def test_the_reason_is_true_of_the_table(deal, plays, card, reason):
    assert reason_for(turn(dealt(deal, plays, variant="omnibus")), card, {}) == reason


@pytest.mark.parametrize(
    ("cards", "reason"),
    [("AS 2D AH", Reason.SHED_TOP_SPADE), ("2D AD AH", Reason.EMPTY_SUIT)],
)
def test_the_reason_for_a_pass(cards, reason):
    assert reason_for(Hearts(Rules()).play(-1, BALANCED).view(2), cards, {}) == reason


def test_a_moon_is_the_reason_only_if_the_search_saw_one():
    view = turn(dealt(SLAM, "2C 5C 8C AC"))
    assert advise(view, Random(0), seconds=0.015).reason == Reason.SHOOT_MOON
    blocking = {"KC": Prospect(0, 3, 0, 0.1), "QC": Prospect(4, 9, 0, 0.4)}
    assert reason_for(view, "KC", blocking) == Reason.STOP_MOON
    assert reason_for(view, "QC", blocking) != Reason.STOP_MOON


def test_every_reason_has_its_own_words():
    assert len({english(because(reason)) for reason in Reason}) == len(Reason)


def test_a_review_finds_the_needless_queen_and_passes_over_good_and_forced_plays():
    under_the_queen = turn(dealt(BALANCED, "2C 6C 9C AC 4S 6S QS"))
    plays = [(turn(dealt(BALANCED)), "2C"), (under_the_queen, "2S"), (under_the_queen, "AS")]
    [mistake] = review.costliest_plays(plays, Random(0))
    assert (mistake.played, mistake.better, mistake.reason) == ("AS", "2S", Reason.DUCK)
    assert mistake.cost > 5


def test_a_review_shows_three_at_most_and_knows_no_hidden_card():
    games = [game for game in random_states(Rules(), 2, hands=2) if game.to_act() == {0}]

    def reviewed(games):
        plays = [(game.view(0), game.legal_moves(0)[0]) for game in games]
        return review.costliest_plays(plays, Random(0))

    costs = [mistake.cost for mistake in reviewed(games)]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True)
    assert costs == [one.cost for one in reviewed(reshuffled(g, 0, Random(0)) for g in games)]
