from functools import partial
from random import Random

import pytest

from benchmarks import noughts_arena as arena
from engines.noughts.board import EMPTY_BOARD, LINES, after, legal_cells, seat_to_move
from engines.noughts.learners.memory import CellRating, Measure
from engines.noughts.learners.quick import QuickRule
from engines.noughts.remarks import RemarkKind
from engines.noughts.rules import Noughts
from engines.noughts.solver import best_cells, losing_chances
from engines.noughts.symmetry import position_of
from engines.noughts.training import train_batch
from engines.remarks import Remark


def taught(games):
    memory = QuickRule()
    for moves in games:
        memory.absorb(memory.lesson(Noughts.replay(moves)))
    return memory


def gaps(board, mark):
    lines = (line for line in LINES if [board[cell] for cell in line].count(mark) == 2)
    return {cell for line in lines for cell in line if board[cell] == "-"}


def proofs(memory, boards):
    results = {Measure.WINS: 1, Measure.DRAWS: 0, Measure.LOSES: -1}
    return {
        after(board, rating.cell): results[rating.measure]
        for board in boards
        for rating in memory.ratings(board)
        if rating.measure in results
    }


@pytest.fixture(scope="module")
def positions(true_values):
    return sorted({position_of(board) for board in true_values})


def test_there_are_765_positions(positions):
    assert len(positions) == 765


def test_a_lesson_carries_over_to_rotations_and_reflections():
    memory = taught([[0, 3, 1, 4, 2]])
    assert memory.positions_known == 6
    assert memory.policy("XO-XO----")[6] == 1
    assert memory.policy("----OO-XX")[6] == 1


def test_it_learns_from_the_losers_moves_and_from_draws():
    assert taught([[0, 3, 1, 4, 2]]).policy("XX-O-----")[4] == 0
    assert taught([[4, 0, 8, 2, 1, 7, 3, 5, 6]]).positions_known == 10


def test_a_line_means_nothing_until_it_has_seen_one_win():
    drawn, won = taught([[4, 0, 8, 2, 1, 7, 3, 5, 6]]), taught([[0, 3, 1, 4, 2]])
    assert drawn.ratings("O-OXX----")[1].measure is Measure.GUESS
    assert won.ratings("O-OXX----")[1] == CellRating(5, 1.0, Measure.WINS, 1)
    assert (drawn.judgement.knows_lines, won.judgement.knows_lines) == (False, True)


def test_after_one_loss_it_takes_any_line_and_blocks_any_other(true_values):
    memory = taught([[0, 3, 1, 4, 2]])
    for board in filter(legal_cells, true_values):
        own, other = ("XO", "OX")[seat_to_move(board)]
        if urgent := gaps(board, own) or gaps(board, other):
            assert {cell for cell, chance in memory.policy(board).items() if chance} <= urgent


def test_the_cells_that_beat_it_never_do_so_straight_afterwards(random_games):
    for moves in random_games(150):
        if (seat := Noughts.replay(moves).winner) is not None:
            assert arena.chance_of_same_taps(taught([moves]), seat, moves[seat::2]) == 0
    assert arena.chance_of_same_taps(QuickRule(), 0, [0, 1, 2]) == pytest.approx(6 / 8 * 5 / 6)


def test_it_knows_where_it_went_wrong():
    forked = [0, 4, 8, 2, 6, 3, 7]
    memory = taught([forked])
    assert memory.turning_point(Noughts.replay(forked)) == ("X---O---X", 2)
    assert memory.mistakes_known > QuickRule().mistakes_known == 0


def test_what_it_proves_is_true_and_stays_proved(random_games, true_values, positions):
    earlier = {}
    for count in (5, 30, 150, 600):
        proved = proofs(taught(random_games(600)[:count]), positions)
        assert proved.items() <= true_values.items()
        assert proved.items() > earlier.items()
        earlier = proved
    assert set(earlier.values()) == {1, 0, -1}


def test_repeating_a_game_sways_nothing(random_games, positions):
    one, other = taught(random_games(5)), taught(random_games(5) + random_games(5)[-1:] * 50)
    assert all(one.policy(board) == other.policy(board) for board in positions)


def test_having_seen_everything_it_plays_perfectly_and_opens_anywhere(true_values, positions):
    memory = QuickRule(train_batch(QuickRule(), 100_000, Random(1)))
    assert memory.policy(EMPTY_BOARD) == dict.fromkeys(range(9), 1 / 9)
    for board in positions:
        played = [cell for cell, chance in memory.policy(board).items() if chance]
        assert all(true_values[after(board, cell)] == -true_values[board] for cell in played)


def test_it_grows_up_and_stays_hard_to_beat():
    rng, memory = Random(1), QuickRule()
    assert sum(arena.against_perfect(QuickRule(), 300, rng)) <= 25
    assert 0 < arena.losses_until_unbeatable(memory, rng) <= 40
    assert losing_chances(memory.policy) == (0, 0)
    for game in range(1000):
        arena.loses_to(arena.worst_cells, memory, game % 2, rng)
    assert arena.losses_until_unbeatable(memory, rng) <= 2


def test_remarks_go_from_news_to_silence():
    memory, unblocked, forked = QuickRule(), [0, 4, 1, 8, 2], [0, 4, 8, 2, 6, 3, 7]
    assert memory.remark(Noughts.replay(unblocked), 1) == Remark(RemarkKind.WILL_BLOCK)
    assert (
        memory.remark(Noughts.replay(unblocked), 0)
        == memory.remark(Noughts.replay(unblocked))
        == Remark(RemarkKind.MUST_BLOCK)
    )
    memory.absorb(memory.lesson(Noughts.replay(unblocked)))
    assert memory.remark(Noughts.replay(unblocked), 1) is None
    mistake = {"after": "a1, b2, c3", "cell": 2, "move": 4, "mark": "O"}
    assert memory.remark(Noughts.replay(forked), 1) == Remark(RemarkKind.OWN_MOVE_LOSES, mistake)
    assert memory.remark(Noughts.replay(forked)) == Remark(RemarkKind.MOVE_LOSES, mistake)


def test_every_loss_ends_in_a_never_again_that_it_keeps_to(true_values):
    losses = 0
    for seed in range(5):
        rng, memory, forsworn = Random(seed), QuickRule(), set()
        learner = partial(memory.choose, rng=rng)
        for game in range(60):
            seat = game % 2
            opponent = arena.picking_from(rng.choice([best_cells, legal_cells]), rng)
            moves, winner = arena.play_out(learner, seat, opponent)
            remark = memory.remark(Noughts.replay(moves), seat)
            memory.absorb(memory.lesson(Noughts.replay(moves), seat))
            if winner == 1 - seat:
                losses += 1
                assert arena.chance_of_same_taps(memory, winner, moves[winner::2]) == 0
                if remark.kind == RemarkKind.WILL_BLOCK:
                    continue
                assert remark.kind == RemarkKind.OWN_MOVE_LOSES
                board, cell = Noughts.replay(moves).turns()[remark.values["move"] - 1]
                assert remark.values["cell"] == cell
                assert true_values[after(board, cell)] == -1
                assert memory.policy(board)[cell] == 0
                assert (board, cell) not in forsworn
                forsworn.add((board, cell))
    assert losses > 10
