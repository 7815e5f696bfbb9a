import pickle
from random import Random

import pyspiel
import pytest

from bot.words.text import english
from cogs.othello.words import explain
from engines.game import IllegalMove
from engines.othello.bitboard import NAMES, SQUARES, bits
from engines.othello.rules import BLACK, WHITE, Othello

SPIEL_PASS = 64
WIPEOUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]


def count_lines(game, depth):
    if depth == 1:
        return len(game.choices)
    return sum(count_lines(game.then(move), depth - 1) for move in game.choices)


def test_move_counts_are_the_published_ones():
    counts = [count_lines(Othello(), depth) for depth in range(1, 8)]
    assert counts == [4, 12, 56, 244, 1396, 8200, 55092]


def test_random_games_agree_with_openspiel():
    rng, passes = Random(1), 0
    for _ in range(100):
        game, referee = Othello(), pyspiel.load_game("othello").new_initial_state()
        while not referee.is_terminal():
            seat = referee.current_player()
            assert game.to_act() == {seat}
            assert set(game.legal_moves(seat)) == {NAMES[at] for at in referee.legal_actions()}
            assert game.legal_moves(1 - seat) == ()
            move = rng.choice(game.choices)
            game = game.play(seat, move)
            referee.apply_action(SQUARES[move])
            must_pass = referee.legal_actions() == [SPIEL_PASS]
            assert game.passed == (1 - seat if must_pass else None)
            if must_pass:
                referee.apply_action(SPIEL_PASS)
                passes += 1
        assert game.to_act() == set()
        assert game.outcome().places == tuple(2 if won < 0 else 1 for won in referee.returns())
    assert passes > 10


def test_a_move_records_its_flips():
    game = Othello().play(BLACK, "f5").play(WHITE, "d6")
    assert (game.last_move, game.flipped, game.transcript) == ("d6", bits("d5"), "f5d6")
    assert game.counts == (3, 3)
    assert game.outcome() is None


def test_empty_squares_go_to_the_winner():
    game = Othello.after(WIPEOUT)
    assert (game.counts, game.score, game.outcome().places) == ((13, 0), (64, 0), (1, 2))
    assert Othello(discs=(bits("a1"), bits("h8")), turn=None).score == (32, 32)


@pytest.mark.parametrize(
    ("moves", "seat", "move", "reason"),
    [
        ([], WHITE, "f4", "Black's turn"),
        ([], BLACK, "d4", "already a disc on d4"),
        ([], BLACK, "a1", "would flip nothing"),
        ([], BLACK, "i9", "from a1 to h8"),
        (WIPEOUT, WHITE, "a1", "over"),
    ],
)
def test_illegal_moves_are_explained(moves, seat, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        Othello.after(moves).play(seat, move)
    assert reason in english(explain(refusal.value))


def test_a_view_can_be_cached_and_sent_to_a_worker():
    view = Othello.after(["f5", "d6"]).view(None)
    assert {view: 1}[pickle.loads(pickle.dumps(view))] == 1
