import json

from engines.othello import review
from engines.othello.limits import Limits
from engines.othello.records import Record
from engines.othello.review import Assessment, chosen, judge, summarise
from engines.othello.rules import BLACK, WHITE, Othello


def test_the_last_moves_are_judged_as_minimax_judges_them(random_game, minimax):
    losses = []
    for seed in range(6):
        game = random_game(seed)
        for number in range(55, len(game.moves) + 1):
            before, move = (
                Othello.after(game.moves[: number - 1]),
                judge(Record(moves=game.moves), number),
            )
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


def test_the_move_that_allows_a_wipeout_is_the_worst(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(exact=0, nodes=40_000))
    game = Othello.after(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    moves = [judge(Record(moves=game.moves), number) for number in range(1, 10)]
    summary = summarise([Assessment(*row) for row in json.loads(json.dumps(moves))])
    assert (summary.worst[0].number, summary.worst[0].seat) == (8, WHITE)
    assert summary.worst[0].best != "f5"
    assert (len(summary.leads), summary.leads[-1]) == (10, 64)
    assert summary.lost[WHITE] > 50 > summary.lost[BLACK]


def test_the_summary_adds_up_each_side_and_ranks_three_mistakes():
    losses = [0, 4, 0.5, 9, 2, 1.5]
    summary = summarise(
        [Assessment(at + 1, at % 2, "a1", "b1", 3, loss, False) for at, loss in enumerate(losses)]
    )
    assert summary.leads == (3, 3, -3, 3, -3, 3, -3)
    assert summary.lost == (2.5, 14.5)
    assert [move.number for move in summary.worst] == [4, 2, 5]
    assert summarise([Assessment(1, BLACK, "a1", "b1", 0, 0.5, False)]).worst == ()


def test_the_worst_moves_can_be_one_players():
    moves = [Assessment(at + 9, at % 2, "a1", "b1", 0, 2 + at, False) for at in range(8)]
    summary = summarise(moves, BLACK)
    assert ([move.number for move in summary.worst], summary.unjudged) == ([15, 13, 11], 8)


def test_drawn_moves_are_not_judged(random_game):
    assert list(chosen(Record(moves=random_game(0, 50).moves, drawn=8))) == [9, 10]


def test_no_clock_can_change_a_review(random_game, monkeypatch):
    monkeypatch.delattr("engines.othello.fast.searcher.Timer")
    record = Record(moves=random_game(0).moves)
    first = [judge(record, number) for number in (20, 45)]
    assert [judge(record, number) for number in (45, 20)] == first[::-1]
    assert [move.exact for move in first] == [False, True]


def test_a_missed_wipeout_is_judged_within_the_budget(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(exact=0, nodes=40_000))
    missed = judge(Record(moves=("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "g4")), 9)
    assert (missed.best, missed.score + missed.loss) == ("c5", 64) and missed.is_mistake
