from random import Random

import pyspiel
import pytest

from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.puzzles import graded_puzzle
from tests.engines.test_daily_puzzles import margin, refereed


@pytest.fixture(scope="module")
def easiest():
    rng = Random(1)
    return [graded_puzzle(650, rng) for _ in range(8)]


def test_only_the_answer_wins_an_ending(easiest):
    endings = [contrast.better for contrast, *_ in easiest if contrast.better.start.empties < 21]
    assert endings
    for line in endings:
        state = refereed(pyspiel.load_game("othello").new_initial_state(), line.start.moves)
        wins = [m for m in line.start.choices if margin(refereed(state, [m]), line.start.turn) == 1]
        assert wins == [line.moves[0]]


def test_a_middle_games_answer_stands_out_in_another_search(easiest):
    lines = [contrast.better for contrast, *_ in easiest if contrast.better.start.empties > 20]
    assert lines
    unpruned = Limits(depth=8, exact=0, probcut=False)
    for line in lines:
        best, *others = sorted(
            (analyse(line.start, unpruned, among=[move]) for move in line.start.choices),
            key=lambda found: -found.score,
        )
        assert best.move == line.moves[0] and best.score >= others[0].score + 4


def test_the_easiest_can_be_seen_one_move_ahead_and_have_a_reason(easiest):
    for contrast, _, grade in easiest:
        line = contrast.better
        assert abs(grade - 650) < 300 and contrast.cause and len(line.start.choices) > 2
        assert analyse(line.start, Limits(depth=1, exact=0)).move == line.moves[0]


@pytest.mark.parametrize("wanted", [400, 1500])
def test_any_grade_can_be_asked_for(wanted):
    *_, grade = graded_puzzle(wanted, Random(0))
    assert abs(grade - max(wanted, 600)) < 300
