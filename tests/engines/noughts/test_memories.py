import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.words.text import english
from cogs.noughts.words import remark
from engines.noughts.board import EMPTY_BOARD, legal_cells
from engines.noughts.learners import RULES
from engines.noughts.learners.counting import BoostRule, TallyRule
from engines.noughts.learners.menace import MenaceRule
from engines.noughts.rules import Noughts
from engines.noughts.symmetry import folded_move

X_WINS = [0, 3, 1, 4, 2]
DRAW = [4, 0, 8, 2, 1, 7, 3, 5, 6]

every_rule = pytest.mark.parametrize("rule", RULES.values())


def figures(memory, board):
    return {rating.cell: rating.figure for rating in memory.ratings(board)}


def taught(rule, *games):
    memory = rule()
    for moves, seat in games:
        memory.absorb(memory.lesson(Noughts.replay(moves), seat))
    return memory


@every_rule
def test_stored_rows_rebuild_the_same_memory(rule, random_games):
    memory, stored = rule(), Counter()
    for number, moves in enumerate(random_games(90)):
        rows = memory.lesson(Noughts.replay(moves), (0, 1, None)[number % 3])
        assert all(type(amount) is int and abs(amount) <= 9 for amount in rows.values())
        stored.update(rows)
        memory.absorb(rows)
    rebuilt = rule(stored)
    assert rebuilt.positions_known == memory.positions_known > 100
    for moves in random_games(90):
        for board, _ in Noughts.replay(moves).turns():
            assert rebuilt.ratings(board) == memory.ratings(board)
            assert tuple(memory.policy(board)) == legal_cells(board)
            assert sum(memory.policy(board).values()) == pytest.approx(1)


@every_rule
def test_only_absorbing_changes_a_memory(rule):
    memory = rule()
    assert memory.lesson(Noughts.replay(X_WINS), 0)
    assert memory.remark(Noughts.replay(X_WINS), 0)
    assert memory.positions_known == 0
    assert memory.ratings("XX-OO----") == rule().ratings("XX-OO----")


@every_rule
def test_threads_may_read_and_absorb_at_once(rule, random_games):
    lessons = [rule().lesson(Noughts.replay(moves)) for moves in random_games(100)]
    memory, in_turn = rule(), rule()

    def work(rows):
        memory.absorb(rows)
        return sum(memory.policy(EMPTY_BOARD).values())

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(work, lessons)) == pytest.approx([1] * len(lessons))
    finally:
        sys.setswitchinterval(usual)
    for rows in lessons:
        in_turn.absorb(rows)
    assert memory.positions_known == in_turn.positions_known
    assert memory.ratings(EMPTY_BOARD) == in_turn.ratings(EMPTY_BOARD)


def test_boost_rewards_its_own_moves_and_later_ones_more():
    assert BoostRule().lesson(Noughts.replay(X_WINS), 0) == {
        ("---------", 0): 1,
        ("X--O-----", 1): 3,
        ("XX-OO----", 2): 5,
    }


def test_boost_rewards_all_other_moves_after_a_loss_and_nothing_after_a_draw():
    assert BoostRule().lesson(Noughts.replay(X_WINS), 1) == {
        **{("X--------", cell): 2 for cell in (1, 2, 4, 5, 6, 7, 8)},
        **{("XX-O-----", cell): 4 for cell in (2, 5, 6, 7, 8)},
    }
    assert BoostRule().lesson(Noughts.replay(DRAW)) == {}
    assert BoostRule().remark(Noughts.replay(DRAW)) is None


def test_endless_losses_raise_boosts_one_block_in_six_only_to_one_in_five():
    losses = [([0, 3, 1, blunder, 2], 1) for blunder in (4, 5, 6, 7, 8)]
    assert taught(BoostRule, *losses * 200).policy("XX-O-----")[2] == pytest.approx(
        1 / 5, abs=0.001
    )


def test_tally_scores_both_sides_and_plays_the_best_total():
    memory = taught(TallyRule, (X_WINS, 1), (DRAW, 0))
    assert figures(memory, EMPTY_BOARD) == {0: 1} | dict.fromkeys(range(1, 9), 0)
    assert figures(memory, "X--------")[3] == -1
    assert memory.policy(EMPTY_BOARD)[0] == 1
    assert memory.policy("X--------")[3] == 0


def test_tally_speaks_only_when_its_play_changes():
    assert (
        english(remark(TallyRule().remark(Noughts.replay(X_WINS), 1)))
        == "In the position at move 4, I've gone off b2 (centre)."
    )
    assert (
        english(remark(TallyRule().remark(Noughts.replay(X_WINS), 0)))
        == "In the position at move 5, c1 (top right) is my new favourite."
    )
    assert taught(TallyRule, (X_WINS, 0)).remark(Noughts.replay(X_WINS), 0) is None


@pytest.mark.parametrize(
    ("rule", "folds"), [(BoostRule, False), (TallyRule, False), (MenaceRule, True)]
)
def test_which_rules_fold_reflections(rule, folds):
    mirrored = "XO-XO----"
    assert (taught(rule, (X_WINS, 0)).policy(mirrored) != rule().policy(mirrored)) == folds


def test_menace_starts_with_4_3_2_1_beads():
    beads = [
        set(figures(MenaceRule(), board).values()) for board, _ in Noughts.replay(DRAW).turns()
    ]
    assert beads == [{int(count)} for count in "443322111"]
    assert MenaceRule().policy(EMPTY_BOARD)[4] == pytest.approx(1 / 3)
    assert [rating.shared_by for rating in MenaceRule().ratings(EMPTY_BOARD)] == [4] * 4 + [1] + [
        4
    ] * 4


@pytest.mark.parametrize(
    ("moves", "seat", "board", "beads"),
    [(X_WINS, 0, EMPTY_BOARD, 7), (DRAW, 0, EMPTY_BOARD, 5), (X_WINS, 1, "X--------", 3)],
)
def test_menace_rewards(moves, seat, board, beads):
    assert figures(taught(MenaceRule, (moves, seat)), board)[moves[seat]] == beads


def test_menace_refills_an_empty_box():
    corner_loses, edge_loses = [4, 0, 1, 2, 7], [4, 1, 0, 2, 8]
    memory = taught(MenaceRule, *[(corner_loses, 1)] * 6, *[(edge_loses, 1)] * 3)
    assert (figures(memory, "----X----")[0], figures(memory, "----X----")[1]) == (0, 1)
    assert "refilled" in english(remark(memory.remark(Noughts.replay(edge_loses), 1)))
    memory.absorb(memory.lesson(Noughts.replay(edge_loses), 1))
    assert set(figures(memory, "----X----").values()) == {4}


def test_menace_recovers_when_two_games_took_the_same_last_bead():
    memory = MenaceRule({folded_move(EMPTY_BOARD, 0): -5})
    assert memory.policy(EMPTY_BOARD)[0] == 0
    memory.absorb(memory.lesson(Noughts.replay(X_WINS), 0))
    assert figures(memory, EMPTY_BOARD)[0] == 3
