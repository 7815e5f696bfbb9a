import doctest
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import engines.noughts.learner
from engines.noughts import Learner
from engines.noughts.board import legal_cells

X_WINS = [0, 3, 1, 4, 2]


def test_the_example_in_its_docstring_holds():
    assert doctest.testmod(engines.noughts.learner) == (0, 5)


def test_with_an_empty_memory_every_legal_move_is_equally_likely(true_values):
    learner = Learner()
    for board in true_values:
        cells = legal_cells(board)
        assert learner.policy(board) == {cell: 1 / len(cells) for cell in cells}


def test_learners_share_nothing():
    Learner().learn(X_WINS)
    assert Learner().policy("XX-OO----")[2] == 1 / 5


def test_it_never_loads_the_solver_or_numba():
    code = (
        "import sys, engines.noughts.learners;"
        "learner = engines.noughts.Learner(); learner.learn([0, 3, 1, 4, 2]);"
        "learner.policy('-' * 9); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engines.noughts.learners.quick" in loaded
    assert not {"engines.noughts.solver", "engines.noughts.training", "numba"} & set(loaded)


@pytest.mark.parametrize("text", ["xx-oo----", " XX- OO- --- ", "\ufeffXX-\r\nOO-\r\n---\r\n"])
def test_case_and_spacing_do_not_matter(text):
    learner = Learner()
    learner.learn(X_WINS)
    assert learner.policy(text)[2] == 1


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("", "nine of"),
        ("X" + "-" * 9, "nine of"),
        ("X0-------", "nine of"),
        ("O--------", "0 X and 1 O"),
        ("XX-------", "2 X and 0 O"),
        ("XXXOO-O--", "after X had won"),
        ("XXXOOOX--", "after O had won"),
        (None, "not NoneType"),
    ],
)
def test_an_impossible_board_is_refused(board, reason):
    with pytest.raises(ValueError, match=reason):
        Learner().policy(board)


def test_any_text_gives_a_policy_if_a_game_can_reach_it_and_a_refusal_if_not(true_values):
    rng, learner = Random(2), Learner()
    for _ in range(5000):
        text = "".join(rng.choices("XO-" * 20 + "ß0\0", k=rng.choice([8, 9, 9, 9, 10])))
        if text in true_values:
            assert tuple(learner.policy(text)) == legal_cells(text)
        else:
            with pytest.raises(ValueError, match=r"nine of|take turns|had won"):
                learner.policy(text)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([], "not finished"),
        (X_WINS[:-1], "not finished"),
        ([*X_WINS, 8], "Move 6 comes after the end"),
        ([0, 0], "Move 2 is in cell 0, which is already taken"),
        ([0, 9], "Move 2 is 9"),
        ([-1], "Move 1 is -1"),
        ([4.0], "integer"),
        ([True], "integer"),
        ("03142", "integer"),
    ],
)
def test_a_bad_game_is_refused_and_teaches_nothing(moves, reason):
    learner = Learner()
    with pytest.raises(ValueError, match=reason):
        learner.learn(moves)
    assert learner.policy("XX-OO----") == Learner().policy("XX-OO----")


def test_any_list_of_numbers_is_learned_or_refused():
    rng, learner, learned = Random(3), Learner(), 0
    for _ in range(1000):
        try:
            learner.learn(rng.sample(range(-1, 10), rng.randrange(11)))
            learned += 1
        except ValueError as refusal:
            assert str(refusal).startswith(("Move ", "The game is not finished"))
    assert 0 < learned < 1000


@pytest.mark.parametrize("container", [tuple, iter, np.array])
def test_moves_may_come_in_any_iterable(container):
    learner = Learner()
    learner.learn(container(X_WINS))
    assert learner.policy("XX-OO----")[2] == 1
