from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest

from engines.game import IllegalMove
from engines.noughts.notation import MoveError
from engines.noughts.ultimate.fast import board as fast
from engines.noughts.ultimate.memory import as_array, compiled_rng
from engines.noughts.ultimate.notation import move_name, read_move
from engines.noughts.ultimate.rules import MOVE_NAMES, Ultimate
from engines.noughts.ultimate.yardstick import Uct

FREE_CHOICE = [1, 9, 4, 36, 7, 63]
"""X takes the middle column of the top left board, and O then sends X back to it."""


class Referee:
    """OpenSpiel's game, in which choosing a board is an action of its own."""

    def __init__(self):
        self.state = pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state()
        self.board = None

    def choices(self):
        actions = self.state.legal_actions()
        if self.board is not None:
            return [9 * self.board + cell for cell in actions]
        return [9 * at + cell for at in actions for cell in self.state.child(at).legal_actions()]

    def play(self, move):
        if self.board is None:
            self.state.apply_action(move // 9)
        self.state.apply_action(move % 9)
        choosing = self.state.is_terminal() or "Choose" in self._any_action()
        self.board = None if choosing else move % 9

    def _any_action(self):
        return self.state.action_to_string(self.state.legal_actions()[0])


def test_random_games_agree_with_open_spiel_in_both_forms_of_the_rules():
    rng, endings, room = Random(1), Counter(), np.zeros(81, np.int32)
    places = {(1, -1): (1, 2), (-1, 1): (2, 1), (0, 0): (1, 1)}
    for _ in range(150):
        ours, theirs = Ultimate(), Referee()
        while True:
            position, choices = fast.position_after(as_array(ours.moves)), theirs.choices()
            count = fast.shuffled_moves(position, room, compiled_rng(rng))
            assert list(ours.choices()) == sorted(room[:count]) == choices
            if not choices:
                break
            move = rng.choice(choices)
            ours = ours.play(theirs.state.current_player(), MOVE_NAMES[move])
            theirs.play(move)
        assert ours.outcome().places == places[tuple(theirs.state.returns())]
        assert fast.just_won(position) == any(theirs.state.returns())
        endings[ours.winner] += 1
    assert min(endings[0], endings[1], endings[None]) > 20


def test_a_random_move_is_fair_across_boards_of_different_sizes():
    state, dice = Ultimate.replay(FREE_CHOICE), compiled_rng(Random(1))
    position = fast.position_after(as_array(state.moves))
    drawn = Counter(fast.random_move(position, dice) for _ in range(1000 * len(state.choices())))
    assert {9 * board + cell for board, cell in drawn} == set(state.choices())
    crowded = [count for (board, _), count in drawn.items() if board in (1, 4, 7)]
    assert np.mean(crowded) == pytest.approx(1000, rel=0.025)


def test_uct_takes_a_win_that_is_there():
    rng, found = Random(2), 0
    while found < 10:
        state = Ultimate()
        while state.playable:
            before, state = state, state.after(rng.choice(state.choices()))
        if state.winner is not None:
            found += 1
            proved = before.after(Uct(500).choose(before, rng))
            while proved.playable:
                proved = proved.after(Uct(500).choose(proved, rng))
            assert proved.winner == state.winner


@pytest.mark.parametrize(
    ("moves", "seat", "move", "problem", "values"),
    [
        ([40], 1, "b2b2", MoveError.CELL_TAKEN, {"cell": "b2"}),
        ([38], 1, "a1a1", MoveError.WRONG_BOARD, {"board": "c1"}),
        (FREE_CHOICE, 0, "a1a1", MoveError.BOARD_CLOSED, {"board": "a1"}),
        ([], 1, "a1a1", MoveError.OUT_OF_TURN, {"mark": "X"}),
        ([], 0, "40", MoveError.NO_SUCH_MOVE, {"text": "40"}),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(moves, seat, move, problem, values):
    with pytest.raises(IllegalMove) as refusal:
        Ultimate.replay(moves).play(seat, move)
    assert (refusal.value.kind, refusal.value.values) == (problem, values)


@pytest.mark.parametrize(
    "text",
    ["b2/a1", "B2 A1", "b2a1", "2b-1a", "board b2, cell a1", "centre / top left", "a1", "top left"],
)
def test_a_move_is_read_as_people_type_it(text):
    assert read_move(text, Ultimate.replay([4]).playable) == "b2a1"


@pytest.mark.parametrize(
    "text",
    [
        "top board, left cell",
        "top board left cell",
        "board top square left",
        "left cell, top board",
        "cell a2 board b1",
    ],
)
def test_the_words_board_and_cell_say_which_is_which(text):
    assert read_move(text, range(9)) == "b1a2"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("b2 top left", "b2a1"),
        ("a1 centre", "a1b2"),
        ("centre a1", "b2a1"),
        ("top left bottom right", "a1c3"),
    ],
)
def test_no_separator_is_needed_where_the_words_divide_in_only_one_way(text, move):
    assert read_move(text, range(9)) == move


def test_every_moves_name_reads_back():
    assert tuple(read_move(move_name(move), range(9)) for move in range(81)) == MOVE_NAMES


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a1", MoveError.WHICH_BOARD),
        ("top left centre", MoveError.NO_SUCH_MOVE),
        ("left right", MoveError.NO_SUCH_MOVE),
        ("e5", MoveError.NO_SUCH_MOVE),
        ("5 1", MoveError.NO_SUCH_MOVE),
        ("b2 a1 c3", MoveError.NO_SUCH_MOVE),
        ("", MoveError.NO_SUCH_MOVE),
    ],
)
def test_what_names_no_one_move_is_refused(text, problem):
    with pytest.raises(IllegalMove) as refusal:
        read_move(text, range(9))
    assert refusal.value.kind is problem
