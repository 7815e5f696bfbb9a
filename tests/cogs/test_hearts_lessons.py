import json
from random import Random

import pytest

from bot.words.text import english
from cogs.hearts.lessons import LESSON_FOR, LESSONS
from cogs.hearts.puzzle import HeartsPuzzle
from engines.hearts import notebook
from engines.hearts.cards import format_card, in_order
from engines.hearts.problems import AS_GOOD, Problem
from engines.hearts.reasons import Claim, compare
from engines.hearts.review import searched
from storage.tables.puzzles import Attempt, Status

POSITIONS = {
    f"{lesson.theme} {index}": json.loads(json.dumps(content))
    for lesson in LESSONS
    for index, content in enumerate(lesson.positions)
}
ON_POINTS = [name for name, content in POSITIONS.items() if not content.get("goal")]


def test_every_kind_of_mistake_has_a_lesson_of_two_sentences_and_three_positions():
    assert set(LESSON_FOR) == set(Claim)
    for lesson in LESSONS:
        assert len(lesson.positions) == 3 and english(lesson.idea).count(".") == 2


@pytest.mark.parametrize("name", [name for name in POSITIONS if POSITIONS[name]["plays"]])
def test_a_position_can_come_about_by_the_rules(name):
    view = Problem.from_json(POSITIONS[name]).view
    dealt = [*view.hand, *(card for seat, card in view.plays() if seat == view.seat)]
    told = notebook.pick_up(notebook.new_hand(view.rules, view.seat, 1, view.totals), dealt)
    told = told if told.trick else notebook.open_play(told, 0)
    for _, card in view.plays():
        told = notebook.play(told, card)
    assert (told.hand, told.legal, told.trick) == (view.hand, view.legal, view.trick)


@pytest.mark.parametrize("name", ON_POINTS)
def test_the_engine_agrees_with_every_answer_and_its_reason(name):
    problem = Problem.from_json(POSITIONS[name])
    cards = [*problem.right, *problem.wrong]
    assert in_order([*cards, *problem.picked]) == problem.view.legal
    moves = [" ".join(in_order([*problem.picked, card])) for card in cards]
    best, *others = searched(problem.view, 200, Random(0)).play_outs(moves, 600).values()
    for card, other in zip(cards[1:], others, strict=True):
        reason = problem.wrong.get(card)
        comparison = compare(best, other, [reason.claim] if reason else [])
        assert comparison.reason == reason, card
        assert comparison.gap >= AS_GOOD if reason else abs(comparison.gap) < AS_GOOD, card


@pytest.mark.parametrize("name", sorted(POSITIONS.keys() - ON_POINTS))
def test_the_rules_agree_with_the_first_lesson(name):
    problem, goal = Problem.from_json(POSITIONS[name]), POSITIONS[name]["goal"]
    view = problem.view
    takes = {card: view.trick.with_card(card).winner == view.seat for card in view.legal}
    assert len(view.trick.cards) == 3
    assert set(problem.right) == {
        c for c in takes if goal in ("follow", ("lose", "take")[takes[c]])
    }


@pytest.mark.parametrize("name", POSITIONS)
def test_a_wrong_card_is_answered_without_giving_the_right_one_away(name):
    puzzle, problem = HeartsPuzzle.load(POSITIONS[name]), Problem.from_json(POSITIONS[name])
    for card in problem.wrong:
        attempt = puzzle.play(card, Attempt())
        answer = english(puzzle.position(attempt)[-1])
        assert attempt.status is Status.OPEN and answer.startswith("❌")
        assert problem.right[0] == "QS" or format_card(problem.right[0]) not in answer
    assert all(puzzle.play(card, Attempt()).status is Status.SOLVED for card in problem.right)
