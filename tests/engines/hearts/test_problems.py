import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engines.hearts import endings
from engines.hearts.problems import Problem, from_mistake, set_problem
from engines.hearts.reasons import Merit, Reason
from engines.hearts.review import searched
from engines.puzzle_trees import good_moves
from tests.engines.hearts.tables import BALANCED, HOUSES, dealt, random_states, reshuffled


@pytest.mark.parametrize("rules", HOUSES)
def test_a_stored_problem_is_the_seats_view_without_earlier_hands(rules):
    for game in islice(random_states(rules, 0, hands=2), 0, None, 7):
        view = game.view(min(game.to_act()))
        if view.plays():
            problem = Problem(view, ("2C",), {"3C": Reason(Merit.PRIZE, card="JD"), "4C": None})
            stored = json.loads(json.dumps(problem.to_json()))
            assert Problem.from_json(stored) == replace(problem, view=replace(view, history=()))


@pytest.mark.parametrize("grade", [600, 1400])
def test_a_new_problem_holds_up_in_other_deals(grade):
    problem, estimate = set_problem(grade, Random(0))
    assert abs(estimate - grade) < 200 and all(problem.wrong.values())
    assert sorted([*problem.right, *problem.wrong]) == sorted(problem.view.legal)
    outs = searched(problem.view, 200, Random(1)).play_outs(problem.view.legal, 1000)
    costs = {card: one.costs.mean() for card, one in outs.items()}
    assert max(map(costs.get, problem.right)) + 0.5 < min(map(costs.get, problem.wrong))


def test_a_solutions_play_outs_are_worked_out_once():
    stored = from_mistake(
        dealt(BALANCED, "2C 6C 9C AC 4S 6S QS").view(2), "AS", Random(0)
    ).to_json()
    first, again = (Problem.from_json(stored).comparison("AS") for _ in range(2))
    assert first is again and first.cards == ("2S", "AS")


def test_only_a_clear_mistake_comes_back():
    game = dealt(BALANCED, "2C 6C 9C AC 4S 6S QS")
    problem = from_mistake(game.view(2), "AS", Random(0))
    assert (problem.right, problem.wrong) == (("2S",), {"AS": Reason(Merit.DUCK)})
    assert from_mistake(game.view(2), "2S", Random(0)) is None
    assert from_mistake(dealt(BALANCED, "2C 6C").view(2), "9C", Random(0)) is None
    assert from_mistake(reshuffled(game, 2, Random(0)).view(2), "AS", Random(0)) == problem


def test_a_card_that_is_as_good_as_the_best_is_accepted():
    view = dealt(BALANCED, "2C 6C 9C AC 4S 6S").view(1)
    problem = from_mistake(view, "QS", Random(0))
    assert set(problem.right) == {"9S", "TS", "JS"} and [*problem.wrong] == ["QS"]


@pytest.mark.parametrize("seed", range(4))
def test_an_endings_two_lines_are_legal_and_only_the_right_one_meets_the_goal(seed):
    start, tree = endings.set_puzzle(4, Random(seed))
    comparison = endings.compare_leads(start, *good_moves(tree))
    spares = []
    for lead, line in zip(comparison.cards, comparison.lines, strict=True):
        now = start
        assert line[0].cards[0] == lead
        for card in (card for trick in line for card in trick.cards):
            assert card in now.choices
            now = now.then(card)
        spares.append(now.spare)
    assert spares[0] == 0 > spares[1] == start.spare - comparison.points[1]
