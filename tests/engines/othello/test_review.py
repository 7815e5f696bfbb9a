import json

import pytest

from engines.othello.review import Assessment, assess, summarise
from engines.othello.rules import BLACK, WHITE, Othello


def test_the_last_moves_are_judged_as_minimax_judges_them(random_game, minimax):
    losses = []
    for seed in range(6):
        game = random_game(seed)
        for number in range(55, len(game.moves) + 1):
            before, move = Othello.after(game.moves[: number - 1]), assess(game, number)
            assert (move.seat, move.played, move.exact) == (
                before.turn,
                game.moves[number - 1],
                True,
            )
            assert move.score == minimax(before.then(move.played), move.seat)
            assert move.score + move.loss == minimax(before, move.seat)
            assert move.score + move.loss == minimax(before.then(move.best), move.seat)
            losses.append(move.loss)
    assert 0 in losses and max(losses) > 0


def test_the_move_that_allows_a_wipeout_is_the_worst():
    game = Othello.after(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    moves = [assess(game, number, effort=0.01) for number in range(1, 10)]
    review = summarise([Assessment(*row) for row in json.loads(json.dumps(moves))])
    assert (review.worst[0].number, review.worst[0].seat) == (8, WHITE)
    assert review.worst[0].best != "f5"
    assert (len(review.leads), review.leads[-1]) == (10, 64)
    assert review.lost[WHITE] > 50 > review.lost[BLACK]


def test_the_summary_adds_up_each_side_and_ranks_three_mistakes():
    losses = [0, 4, 0.5, 9, 2, 1.5]
    review = summarise(
        [Assessment(at + 1, at % 2, "a1", "b1", 3, loss, False) for at, loss in enumerate(losses)]
    )
    assert review.leads == (0, 3, -3, 3, -3, 3, -3)
    assert review.lost == (2.5, 14.5)
    assert [move.number for move in review.worst] == [4, 2, 5]
    assert summarise([Assessment(1, BLACK, "a1", "b1", 0, 0.5, False)]).worst == ()


@pytest.mark.parametrize("number", [0, 2])
def test_only_moves_of_the_game_can_be_judged(number):
    with pytest.raises(IndexError, match=f"no move {number}"):
        assess(Othello().then("f5"), number)
