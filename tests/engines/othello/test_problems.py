import pytest

from engines.othello.bitboard import bits
from engines.othello.engine import analyse
from engines.othello.fast import searcher
from engines.othello.fast.searcher import Team
from engines.othello.limits import Limits
from engines.othello.rules import WHITE, Othello


def test_passes_and_finished_games_are_answered(game_with_a_pass, minimax):
    solver, game = Team(), game_with_a_pass
    answer = solver.solve(Othello.set_up(game.discs, game.passed))
    assert (answer.move, answer.score) == ("pass", minimax(game, game.passed))
    answer = solver.solve(Othello.set_up(game.discs, game.turn))
    assert answer.score == minimax(game.then(answer.move), game.turn) == minimax(game, game.turn)
    answer = solver.solve(Othello.set_up((bits("a1 a2"), bits("h8")), WHITE))
    assert (answer.move, answer.score) == ("pass", -62)


@pytest.mark.parametrize("threads", [2, 5])
def test_several_threads_find_the_same_score_as_one(random_game, threads):
    solver = Team(threads)
    for seed in range(8):
        game = random_game(seed, 17)
        answer = solver.solve(Othello.set_up(game.discs, game.turn))
        assert answer.score == analyse(game, Limits()).score
        assert answer.score == analyse(game, Limits(), among=[answer.move]).score


def test_threads_share_the_work_and_report_it(random_game, monkeypatch):
    monkeypatch.setattr(searcher, "_REPORT_SECONDS", 0.001)
    game, reports = random_game(3, 20), []
    problem = Othello.set_up(game.discs, game.turn)
    together = Team(4).solve(problem, reports.append)
    assert together.nodes < 2 * Team().solve(problem).nodes
    assert 0 < reports[-1].nodes <= together.nodes
