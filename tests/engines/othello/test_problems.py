import pytest

from engines.othello.bitboard import bits
from engines.othello.engine import analyse
from engines.othello.fast import team
from engines.othello.faults import BadRecord
from engines.othello.limits import Limits
from engines.othello.problems import EndgameProblem, Solver, problem_in
from engines.othello.records import Record
from engines.othello.rules import WHITE, Othello


def set_up(discs, seat):
    return problem_in(Record(Othello.set_up(discs, seat)))


def test_passes_and_finished_games_are_answered(game_with_a_pass, minimax):
    solver, game = Solver(), game_with_a_pass
    answer = solver.solve(set_up(game.discs, game.passed))
    assert (answer.move, answer.score) == ("pass", minimax(game, game.passed))
    answer = solver.solve(problem_in(Record(moves=game.moves)))
    assert answer.score == minimax(game.then(answer.move), game.turn) == minimax(game, game.turn)
    answer = solver.solve(set_up((bits("a1 a2"), bits("h8")), WHITE))
    assert (answer.move, answer.score) == ("pass", -62)


def test_a_position_far_from_the_end_is_refused():
    with pytest.raises(BadRecord, match="TOO_EARLY"):
        problem_in(Record())


@pytest.mark.parametrize("threads", [2, 5])
def test_several_threads_find_the_same_score_as_one(random_game, threads):
    solver = Solver(threads)
    for seed in range(8):
        game = random_game(seed, 17)
        answer = solver.solve(EndgameProblem(game, game.turn))
        assert answer.score == analyse(game, Limits()).score
        assert answer.score == analyse(game, Limits(), among=[answer.move]).score


def test_threads_share_the_work_and_report_it(random_game, monkeypatch):
    monkeypatch.setattr(team, "_REPORT_SECONDS", 0.001)
    game, reports = random_game(3, 20), []
    problem = EndgameProblem(game, game.turn)
    together = Solver(4).solve(problem, reports.append)
    assert together.nodes < 2 * Solver().solve(problem).nodes
    assert 0 < reports[-1].nodes <= together.nodes
