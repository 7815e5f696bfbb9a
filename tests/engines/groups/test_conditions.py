from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engines.groups.board import Contradiction, ProofBoard
from engines.groups.deduction import deduce
from engines.groups.search.backtracking import backtrack
from engines.groups.search.census import Findings
from engines.groups.solver import solve
from engines.groups.table import Condition, ConditionKind, Outside, freeze
from engines.groups.time_limit import TimeLimit
from tests.engines.groups import referee


def not_cyclic(order):
    return Condition(ConditionKind.HAS_ORDER, "not cyclic", order=order, is_denied=True)


def value(tables, word):
    values = (tables[:, 0] == 0).argmax(axis=1)
    for letter in word:
        values = tables[np.arange(len(tables)), values, letter]
    return values


def orders(tables):
    """The orders of each table's elements, sorted. Up to order 8 they tell the groups apart."""
    size = tables.shape[1]
    powers = [[value(tables, (a,) * k) for a in range(size)] for k in range(1, size + 1)]
    return np.sort((np.array(powers) == value(tables, ())).argmax(axis=0).T + 1)


def meeting(tables, condition):
    kind = condition.kind.name
    if kind == "DIFFERENT":
        fits = value(tables, condition.left) != value(tables, condition.right)
    elif kind == "ABELIAN":
        fits = (tables == tables.transpose(0, 2, 1)).all(axis=(1, 2))
    elif kind == "ISOMORPHIC":
        fits = (orders(tables) == orders(np.array([condition.group]))).all(axis=1)
    else:
        fits = (orders(tables) == condition.order).any(axis=1)
    return tables[fits != condition.is_denied]


def random_questions(seed, count):
    random = Random(seed)
    for _ in range(count):
        order = random.choice([3, 4, 4, 6, 6, 8])
        groups = referee.textbook_groups(order)
        group = referee.shuffled(random.choice(groups), random)
        table = referee.as_table(referee.with_gaps(group, random.randint(0, order + 1), random))
        conditions = tuple(
            Condition(
                kind := random.choice([*ConditionKind, *[ConditionKind.DIFFERENT] * 2]),
                "so",
                left=tuple(random.choices(range(order), k=random.randint(1, 3))),
                right=tuple(random.choices(range(order), k=random.randint(0, 2))),
                group=freeze(random.choice(groups)),
                order=random.choice([2, 3, 4, order]),
                is_denied=kind is not ConditionKind.DIFFERENT and random.random() < 0.5,
            )
            for _ in range(random.randint(1, 2))
        )
        expected = referee.completions(table)
        for condition in conditions:
            expected = meeting(expected, condition)
        yield replace(table, conditions=conditions), expected


def test_counts_examples_and_forced_cells_agree_with_brute_force():
    statuses = set()
    for table, expected in random_questions(1, 120):
        verdict = solve(table)
        statuses.add(verdict.status)
        assert (verdict.count, verdict.exact) == (len(expected), True)
        assert all(np.array(one.grid).tolist() in expected.tolist() for one in verdict.examples[:2])
        if len(expected):
            shared = np.where((expected == expected[0]).all(axis=0), expected[0], -1)
            assert verdict.forced == freeze(shared.tolist())
    assert statuses == {"unique", "multiple", "impossible"}


def test_backtracking_obeys_conditions():
    for table, expected in random_questions(2, 60):
        if table.order > 6:
            continue
        board, findings = ProofBoard(table), Findings()
        with suppress(Contradiction):
            board.copy_givens()
            deduce(board, TimeLimit(60))
            backtrack(board, findings, TimeLimit(60))
        assert min(findings.count, 2) == min(len(expected), 2)


def test_a_table_beyond_the_catalogue_obeys_conditions():
    table = referee.as_table([[-1] * 66] * 66)
    verdict = solve(replace(table, conditions=(not_cyclic(66),)))
    assert verdict.groups == ("D₃₃",)


@pytest.mark.parametrize(
    "extra",
    [
        {"outside": (Outside(1, 1, "2"),)},
        {"conditions": (not_cyclic(2),)},
    ],
)
def test_a_table_that_would_complete_is_impossible_if_it_breaks_what_else_was_said(extra):
    table = referee.as_table([[0, 1], [1, -1]])
    assert solve(table).status == "unique"
    assert solve(replace(table, **extra)).status == "impossible"
