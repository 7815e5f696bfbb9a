from engines.othello.analysis import Analysis, NodeBudget, score_moves
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.rules import Othello

SMALL = NodeBudget(nodes=20_000, solve_at_empties=14, solving_nodes=1_000_000)


def test_an_endgame_is_scored_as_minimax_scores_it(random_game, minimax, game_with_a_pass):
    for game in [*(random_game(seed, 7) for seed in range(4)), game_with_a_pass]:
        analysis = score_moves(game, SMALL)
        truth = {move: minimax(game.then(move), game.turn) for move in game.choices}
        assert analysis.exact and {one.move: one.score for one in analysis.moves} == truth
        end = Othello.after(game.moves + analysis.line)
        assert end.turn is None
        assert end.score[game.turn] - end.score[1 - game.turn] == max(truth.values())


def test_a_midgame_is_estimated_best_first_and_always_alike(random_game):
    game = random_game(0, 40)
    analysis = score_moves(game, SMALL)
    scores = [one.score for one in analysis.moves]
    assert sorted(one.move for one in analysis.moves) == list(game.choices)
    assert scores == sorted(scores, reverse=True) and not any(one.exact for one in analysis.moves)
    assert analysis.line[0] == analysis.moves[0].move and Othello.after(game.moves + analysis.line)
    assert score_moves(game, SMALL._replace(nodes=200_000)).depth > analysis.depth
    assert score_moves(game, SMALL) == analysis


def test_a_move_that_could_not_be_solved_is_not_called_exact(random_game):
    analysis = score_moves(random_game(0, 14), SMALL._replace(solving_nodes=100))
    assert not any(one.exact for one in analysis.moves)


def test_a_finished_game_has_no_moves(random_game):
    assert score_moves(random_game(0), SMALL) == Analysis(())


def test_a_wipeout_in_sight_does_not_send_the_other_moves_endlessly_deep():
    game = Othello.after(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"])
    analysis = score_moves(game, SMALL)
    best = analysis.moves[0]
    assert (best.move, best.score, best.exact, analysis.line) == ("c5", 64, True, ("c5",))
    assert len(analysis.moves) == len(game.choices) and analysis.depth < 20
    alike = Limits(depth=analysis.depth, exact=0)
    for one in analysis.moves:
        assert one.score == analyse(game, alike, among=[one.move]).score
