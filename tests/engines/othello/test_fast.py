"""The compiled pieces, each against a plain way of getting the same answer."""

from random import Random

import pytest

from engines.othello import bitboard
from engines.othello.bitboard import EVERY_SQUARE, NAMES, SQUARES, bits, squares
from engines.othello.fast import board
from engines.othello.fast.board import DISC, WIPEOUT, signed
from engines.othello.fast.endgame import solve_exact
from engines.othello.fast.evaluation import PATTERNS, evaluate
from engines.othello.fast.knowledge import shipped
from engines.othello.fast.searcher import Searcher
from engines.othello.files import WEIGHTS_FILE
from engines.othello.symmetry import SYMMETRIES, turned


@pytest.fixture
def context():
    searcher = Searcher(shipped(), table_bits=8)
    yield searcher.fresh_context()


def test_moves_and_flips_match_the_plain_rules_on_any_board():
    rng = Random(0)
    for _ in range(1000):
        filled = rng.getrandbits(64) | rng.getrandbits(64)
        mine = filled & rng.getrandbits(64) & rng.getrandbits(64)
        theirs = filled ^ mine
        assert board.legal(signed(mine), signed(theirs)) == signed(bitboard.legal(mine, theirs))
        for square in squares(EVERY_SQUARE ^ filled):
            expected = signed(bitboard.flips(mine, theirs, square))
            assert board.flips(signed(mine), signed(theirs), square) == expected


def test_stable_discs_spread_from_a_corner():
    theirs = bits("a1 b1 c1 a2 e1 d4")
    assert board.score_ceiling(bits("e5"), theirs) == (64 - 2 * 4) * DISC


def test_no_ending_beats_the_ceiling_from_stable_discs(random_game):
    tight = 0
    for seed in range(150):
        game = random_game(seed, 10)
        seat = game.turn or 0
        ceiling = board.score_ceiling(*map(signed, game.sides))
        end = random_game(seed)
        assert DISC * (2 * end.counts[seat] - 64) <= ceiling
        tight += ceiling < WIPEOUT
    assert tight > 100


def test_the_evaluation_is_the_same_under_every_symmetry(context, random_game):
    for seed in range(10):
        sides = random_game(seed, 55 - 5 * seed).sides
        scores = set()
        for symmetry in SYMMETRIES:
            mine, theirs = (
                sum(1 << SQUARES[turned(NAMES[at], symmetry)] for at in squares(discs))
                for discs in sides
            )
            scores.add(evaluate(context, signed(mine), signed(theirs)))
        assert len(scores) == 1


def test_a_window_gets_the_exact_score_or_a_true_bound(context, random_game, minimax):
    for seed in range(12):
        game = random_game(seed, 7)
        truth = DISC * minimax(game, game.turn)
        for alpha in range(truth - 40, truth + 20, 7):
            found = solve_exact(context, *map(signed, game.sides), alpha, alpha + 20)
            if truth <= alpha:
                assert truth <= found <= alpha
            else:
                assert min(truth, alpha + 20) <= found <= truth


def test_the_shipped_weights_are_small_and_cover_46_patterns():
    assert WEIGHTS_FILE.stat().st_size <= 1_500_000
    assert PATTERNS == 46
