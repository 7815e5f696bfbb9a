import subprocess
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from engines.noughts.board import EMPTY_BOARD, after, legal_cells
from engines.noughts.learners import RULES
from engines.noughts.learners.counting import TallyRule
from engines.noughts.learners.quick import QuickRule
from engines.noughts.rules import Noughts
from engines.noughts.symmetry import folded_move
from engines.noughts.training import ORDERS, lesson_of_orders, train_batch
from engines.noughts.warm import warm_up

every_rule = pytest.mark.parametrize("rule", RULES.values())
ALL_TICKETS = np.arange(ORDERS, dtype=np.int32)


def game_of(order):
    board, moves = EMPTY_BOARD, []
    while cells := legal_cells(board):
        order, choice = divmod(order, len(cells))
        moves.append(cells[choice])
        board = after(board, cells[choice])
    return moves


def seen_in(memory, moves):
    """The lesson of a game, without the replays that `quick` adds."""
    if isinstance(memory, QuickRule):
        return {folded_move(*move): 1 for move in Noughts.replay(moves).turns()}
    return memory.lesson(Noughts.replay(moves))


@every_rule
def test_a_batch_teaches_what_its_games_would_one_by_one(rule):
    rng, in_bulk, in_turn = Random(1), rule(), rule()
    for _ in range(2):
        orders = [rng.randrange(ORDERS) for _ in range(300)]
        expected = Counter()
        for order in orders:
            rows = seen_in(in_turn, game_of(order))
            in_turn.absorb(rows)
            expected.update(rows)
        rows = lesson_of_orders(in_bulk, np.array(orders, np.int32))
        in_bulk.absorb(rows)
        assert Counter(rows) == expected
        assert all(type(amount) is int for amount in rows.values())
        assert in_bulk.positions_known == in_turn.positions_known


def test_over_all_games_tallys_openings_are_worth_the_known_fractions():
    rows = lesson_of_orders(TallyRule(), ALL_TICKETS)
    corner, edge, centre = Fraction(12, 35), Fraction(1, 5), Fraction(1, 2)
    worth = [Fraction(rows[EMPTY_BOARD, cell], ORDERS // 9) for cell in range(9)]
    assert worth == [corner, edge, corner, edge, centre, edge, corner, edge, corner]


@every_rule
def test_all_games_show_all_positions(rule):
    assert rule(lesson_of_orders(rule(), ALL_TICKETS)).positions_known == rule.positions_in_all


def test_batches_are_random_but_follow_the_generator():
    rng = Random(5)
    first, second = (train_batch(TallyRule(), 90_000, rng) for _ in range(2))
    assert first == train_batch(TallyRule(), 90_000, Random(5)) != second
    assert first[EMPTY_BOARD, 4] / 10_000 == pytest.approx(0.5, abs=0.04)


@every_rule
def test_no_games_teach_nothing(rule):
    assert train_batch(rule(), 0, Random(1)) == {}


def test_the_compiled_loops_work_from_the_cache_on_a_second_start():
    warm_up()
    code = (
        "from engines.noughts.warm import warm_up; warm_up();"
        "from engines.noughts.fast.loops import play, move_beads;"
        "print([len(f.stats.cache_hits) for f in (play, move_beads)])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[1, 1]"
