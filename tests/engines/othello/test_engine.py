import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from engines.game import IllegalMove
from engines.othello.bitboard import flips, legal, squares
from engines.othello.engine import analyse
from engines.othello.fast.board import DISC, signed
from engines.othello.fast.evaluation import evaluate
from engines.othello.fast.knowledge import shipped
from engines.othello.fast.searcher import Searcher
from engines.othello.fast.shallow import alpha_beta
from engines.othello.limits import Limits
from engines.othello.rules import Othello


def plain_alpha_beta(mine, theirs, alpha=-64, beta=64):
    """The textbook solver, for endings too long for bare minimax."""
    if not legal(mine, theirs):
        if legal(theirs, mine):
            return -plain_alpha_beta(theirs, mine, -beta, -alpha)
        black, white = Othello((mine, theirs), None).score
        return black - white
    flipped = {square: flips(mine, theirs, square) for square in squares(legal(mine, theirs))}
    replies = [(theirs ^ discs, mine | discs | 1 << square) for square, discs in flipped.items()]
    for reply in sorted(replies, key=lambda sides: legal(*sides).bit_count()):
        alpha = max(alpha, -plain_alpha_beta(*reply, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def test_short_endings_are_solved_as_minimax_solves_them(random_game, minimax):
    for seed in range(70):
        game = random_game(seed, 1 + seed % 7)
        if game.turn is not None:
            finding = analyse(game, Limits())
            assert finding.exact
            assert finding.score == minimax(game, game.turn)
            assert finding.score == minimax(game.then(finding.move), game.turn)


@pytest.mark.parametrize("seed", range(3))
def test_longer_endings_are_solved_as_the_textbook_solves_them(random_game, seed):
    game = random_game(seed, 13)
    assert analyse(game, Limits()).score == plain_alpha_beta(*game.sides)


def test_pruned_first_passes_and_a_crowded_table_leave_the_exact_score_alone(random_game):
    cramped = Searcher(shipped(), table_bits=6)
    for seed in range(8):
        game = random_game(seed, 17)
        plain = cramped.search(game, Limits(probcut=False), game.choices, {})
        assert analyse(game, Limits()).score == plain.score


def test_the_table_and_move_ordering_leave_a_midgame_score_alone(random_game):
    searcher = Searcher(shipped(), table_bits=4)
    context = searcher.fresh_context()

    def full_width(mine, theirs, depth):
        if depth == 0:
            return evaluate(context, signed(mine), signed(theirs))
        flipped = {at: flips(mine, theirs, at) for at in squares(legal(mine, theirs))}
        return max(
            -full_width(theirs ^ discs, mine | discs | 1 << at, depth - 1)
            for at, discs in flipped.items()
        )

    for seed in range(4):
        game = random_game(seed, 45)
        three, seven = (analyse(game, Limits(depth, exact=0, probcut=False)) for depth in (3, 7))
        assert DISC * three.score == full_width(*game.sides, 3)
        assert DISC * seven.score == alpha_beta(context, *map(signed, game.sides), 7, -999, 999)


def test_probcut_reaches_a_depth_in_far_fewer_nodes(random_game):
    game = random_game(0, 40)
    pruned, full = (analyse(game, Limits(9, exact=0, probcut=on)) for on in (True, False))
    assert pruned.depth == full.depth == 9
    assert pruned.nodes < full.nodes / 3


@pytest.mark.parametrize("limits", [Limits(seconds=0), Limits(seconds=0.01), Limits(nodes=0)])
def test_a_search_that_could_never_finish_stops_with_a_move(random_game, limits):
    game = random_game(0, 45)
    finding = analyse(game, limits)
    assert finding.move in game.choices
    assert finding.depth >= 1
    assert not finding.exact


def test_searches_repeat_exactly_in_any_thread_and_after_any_number_of_others(random_game):
    games = [random_game(seed, 40) for seed in range(4)]
    limits = Limits(nodes=5000)
    alone = [analyse(game, limits) for game in games]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda game: analyse(game, limits), games * 20)) == alone * 20
    assert [analyse(game, limits) for game in games * 70] == alone * 70


def test_bias_changes_the_choice_but_not_its_score(random_game):
    game, limits = random_game(1, 10), Limits()
    for move in game.choices:
        swayed = analyse(game, limits, bias={move: 129})
        assert (swayed.move, swayed.score) == (move, analyse(game, limits, among=[move]).score)


def test_a_short_search_finds_the_wipeout():
    game = Othello.after(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"])
    finding = analyse(game, Limits(nodes=200_000))
    assert (finding.move, finding.score) == ("c5", 64)


def test_there_must_be_something_to_search(random_game):
    with pytest.raises(IllegalMove, match="GAME_OVER"):
        analyse(random_game(0), Limits())
    with pytest.raises(ValueError, match="c4, d3, e6, f5"):
        analyse(Othello(), Limits(1), among=["a1"])


def test_a_second_start_loads_numba_only_to_search_and_finds_the_same(random_game):
    game = random_game(0, 17)
    expected = analyse(game, Limits())
    script = f"""
import random, sys
import cli.othello.commands, cogs.othello.charts, cogs.othello.pictures
from engines.othello import engine, limits, openings, players, rules
game = rules.Othello.after({game.moves})
players.choose(game, "greedy", random.Random(0))
openings.random_opening(random.Random(0))
assert "numba" not in sys.modules
print(engine.analyse(game, limits.Limits()))
from engines.othello.fast.deepening import deepen
assert deepen.stats.cache_hits
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, str(expected)), run.stderr
