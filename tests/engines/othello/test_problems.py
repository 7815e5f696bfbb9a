from random import Random

import pytest

from engines.othello.bitboard import bits
from engines.othello.problems import BadProblem, Problem, Solver, read_problem
from engines.othello.rules import BLACK, WHITE

BOARD = "-O" + "X" * 61 + "-"
DISCS = (2**64 - 1 - bits("a1 b1 h8"), bits("b1"))


@pytest.mark.parametrize(
    "line",
    [
        f"{BOARD} O",
        f"  {BOARD.lower()}\to ; a1:+64; anything at all",
        f"{BOARD}O;",
        f"\ufeff{BOARD}\u00a0white",
        " ".join(BOARD[row : row + 8] for row in range(0, 64, 8)) + " O",
        BOARD.replace("X", "*").replace("-", ".") + " O",
    ],
)
def test_a_position_is_read_however_it_is_written(line):
    assert read_problem(line) == Problem(DISCS, WHITE)


@pytest.mark.parametrize("line", ["", "  ", "; note", "% note", "# note"])
def test_comments_hold_no_position(line):
    assert read_problem(line) is None


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"{BOARD[1:]} X", "63 squares"),
        (f"{BOARD}- X", "65 squares"),
        (f"Z{BOARD[1:]} X", "'Z' is on the board"),
        (BOARD, "side to move"),
        (f"{BOARD} Y", "side to move"),
        (f"{'-' * 27}OX------XO{'-' * 27} X", "60 squares are empty, and the limit is 32"),
    ],
)
def test_what_is_wrong_is_named(line, complaint):
    with pytest.raises(BadProblem, match=complaint):
        read_problem(line)


def test_passes_and_finished_games_are_answered(game_with_a_pass, minimax):
    solver, game = Solver(), game_with_a_pass
    answer = solver.solve(Problem(game.discs, game.passed))
    assert (answer.move, answer.score) == ("pass", minimax(game, game.passed))
    answer = solver.solve(Problem((bits("a1 a2"), bits("h8")), WHITE))
    assert (answer.move, answer.score) == ("pass", -62)
    answer = solver.solve(Problem(DISCS, BLACK))
    assert (answer.move, answer.score) == ("a1", 64)


def test_garbled_lines_are_solved_or_refused():
    rng, solver, solved = Random(0), Solver(), 0
    for _ in range(300):
        letters = [*rng.choices("XO-", (5, 5, 1), k=64), " ", rng.choice("XO")]
        for _ in range(rng.randrange(3)):
            letters[rng.randrange(66)] = rng.choice(" ;XO-ß\0é😀")
        try:
            problem = read_problem("".join(letters))
        except BadProblem:
            continue
        if problem:
            assert solver.solve(problem).score in range(-64, 65, 2)
            solved += 1
    assert solved > 50
