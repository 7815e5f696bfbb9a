from random import Random

import pytest

from benchmarks.noughts_arena import most_damaging, picking_from, play_out
from engines.noughts import Learner
from engines.noughts.board import after, legal_cells
from engines.noughts.rules import Noughts
from engines.noughts.solver import LEVELS, adversary, best_cells, choose, losing_chances, move_value


def choices(board, level):
    rng = Random(0)
    return {int(choose(Noughts(board), level, rng)) for _ in range(100)}


def policy_of(level):
    def policy(board):
        cells = best_cells(board, LEVELS[level])
        return dict.fromkeys(cells, 1 / len(cells))

    return policy


def test_every_move_has_the_value_that_open_spiels_rules_give(true_values):
    for board in true_values:
        for cell in legal_cells(board):
            assert move_value(board, cell) == true_values[after(board, cell)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_three_in_a_row(level):
    assert choices("XX--O--O-", level) == {2}


def test_only_easy_fails_to_block():
    assert choices("XX--O----", "easy") == {2, 3, 5, 6, 7, 8}
    assert choices("XX--O----", "medium") == {2}


def test_only_perfect_sees_a_fork_coming():
    assert choices("X---O---X", "medium") == {1, 2, 3, 5, 6, 7}
    assert choices("X---O---X", "perfect") == {1, 3, 5, 7}


def test_each_level_is_harder_to_beat_than_the_last():
    easy, medium, perfect = (sum(losing_chances(policy_of(level))) for level in LEVELS)
    assert easy > medium > perfect == 0


def test_the_adversary_beats_a_random_player_as_often_as_open_spiels_best_response():
    # The value of its BestResponsePolicy for X, which takes too long to work out in every run.
    assert losing_chances(Learner().policy)[1] == pytest.approx(191 / 192)


def test_the_adversary_wins_as_often_as_it_says():
    rng, chance = Random(1), adversary(policy_of("medium"), seat=0)
    medium = picking_from(lambda board: best_cells(board, LEVELS["medium"]), rng)
    worst = picking_from(most_damaging(chance), rng)
    wins = sum(play_out(medium, 0, worst)[1] == 1 for _ in range(2000))
    assert 0.1 < chance("-" * 9) == pytest.approx(wins / 2000, abs=0.04)
