import json
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from bot.words.text import english
from cli.hearts import notebook
from cogs.hearts.lessons import LESSON_FOR, LESSONS
from cogs.hearts.puzzle import HeartsPuzzle
from cogs.hearts.reviews import _own_moves
from cogs.puzzles import screens
from engines.hearts.cards import format_card, in_order
from engines.hearts.problems import AS_GOOD, Problem
from engines.hearts.reasons import Merit, compare
from engines.hearts.review import searched
from engines.hearts.view import View
from storage.tables import puzzles
from storage.tables.puzzles import Attempt, PuzzleSource, Status
from tests.cogs.playing import play_out_hearts, sit_down_to_hearts
from tests.cogs.test_progress import reviewing  # noqa: F401
from tests.journeys import ids, text

POSITIONS = {
    f"{lesson.theme} {index}": json.loads(json.dumps(content))
    for lesson in LESSONS
    for index, content in enumerate(lesson.positions)
}
ON_POINTS = [name for name, content in POSITIONS.items() if not content.get("goal")]


def test_every_kind_of_mistake_has_a_lesson_of_two_sentences_and_three_positions():
    assert set(LESSON_FOR) == set(Merit)
    for lesson in LESSONS:
        assert len(lesson.positions) == 3 and english(lesson.idea).count(".") == 2


@pytest.mark.parametrize("name", [name for name in POSITIONS if POSITIONS[name]["plays"]])
def test_a_position_can_come_about_by_the_rules(name):
    view = Problem.from_json(POSITIONS[name]).view
    dealt = [*view.hand, *(card for seat, card in view.plays() if seat == view.seat)]
    told = notebook.pick_up(View.before_deal(view.rules, view.seat, 1, view.totals), dealt)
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
        comparison = compare(best, other, [reason.merit] if reason else [])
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


@pytest.mark.parametrize(
    ("name", "misses", "said"),
    [("duck 0", (), "3 tries"), ("shoot 1", (), "2 tries"), ("shoot 1", ("7H",), "1 try")],
)
def test_there_are_no_more_tries_than_cards(name, misses, said):
    stored, frame = Mock(id=1, source=PuzzleSource.STOCK), Mock(title="", intro="", back=None)
    solving = screens.Solving(stored, HeartsPuzzle.load(POSITIONS[name]), Attempt(misses=misses))
    assert english(screens.playing(solving, frame).blocks[-2]) == f"-# {said} left."


async def tap(world, what):
    await world.tap(world.ann, world.private(world.ann), what)
    return text(world.private(world.ann))


async def open_hearts(world):
    await world.ann.slash(world.channel, "learn")
    await tap(world, ":game:hearts")


async def test_a_lesson_answers_a_wrong_card_and_plays_both_cards_out(world):
    await world.ann.slash(world.channel, "me", view="text")
    await open_hearts(world)
    await world.ann.select(world.private(world.ann), ["stop"], custom_id="learn:lesson:hearts:")
    assert "Your hand: 6♦ 5♥ 10♥" in text(world.private(world.ann))
    assert "After 5♥, Saffron is likelier to shoot the moon" in await tap(world, ":5H")
    assert "10♥ is sure to end Saffron's run" in await tap(world, ":TH")
    assert "Saffron shoots the moon: 0% after 10♥" in await tap(world, "Solution")
    assert "You 10♥. You took it.\n-# Your points so far: 2" in await tap(world, "Next")
    last = await tap(world, "Last")
    assert "After 5♥" in last and "Your points so far: 26" in last


async def test_a_graded_puzzle_has_a_theme_that_is_a_lesson(world):
    await open_hearts(world)
    assert "Find the best card" in await tap(world, "Puzzles")
    await tap(world, "Give up")
    shown = await tap(world, "Give up")
    assert "is right" in shown and any(english(one.title) in shown for one in LESSONS)


async def test_a_games_mistakes_come_back_as_their_seat_saw_them(world, reviewing):  # noqa: F811
    await sit_down_to_hearts(world, world.ann, hands=2, players=3, rules="omnibus")
    await play_out_hearts(world, world.ann)
    board = world.board()
    await world.wait(20)
    session = await world.bot.sessions.get(1)
    seen = [replace(view, history=()) for view, _ in _own_moves(session, session.player(0))]
    await open_hearts(world)
    assert "In your game you played" in await tap(world, "Mistakes")
    puzzle_id = int(ids(world.private(world.ann), "puzzle:tap")[0].split(":")[2])
    stored = await world.bot.store.read(puzzles.find, puzzle_id)
    problem = Problem.from_json(stored.content)
    assert problem.view in seen and HeartsPuzzle.lesson_on(stored.theme)
    assert "Solved first time" in await tap(world, f":{problem.right[-1]}")
    await world.ann.slash(world.channel, "stats")
    assert "Needless points per hand" in text(world.board())

    await world.tap(world.ann, board, "Review")
    assert ids(world.private(world.ann), "learn:")
    assert "In your game you played" in await tap(world, "Retry my mistakes")
