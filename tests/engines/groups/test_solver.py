from random import Random

import numpy as np
import pytest

from bot.words.text import english
from cogs.groups.words.verdicts import (
    explanation,
    headline,
    hint_sentences,
    how_it_was_taken,
    summary,
)
from engines.groups.board import Contradiction, ProofBoard
from engines.groups.deduction import deduce
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.search import census, symmetry
from engines.groups.search.backtracking import backtrack
from engines.groups.search.census import MAX_EXAMPLES, Findings
from engines.groups.solver import LabelReading, TableStatus, solve
from engines.groups.table import Relation
from engines.groups.teaching.proof import hint, prove
from engines.groups.time_limit import TimeLimit
from tests.engines.groups import referee

WORDS = """\
e   a   aa  b   ab  aab
a   -   e   aab -   -
aa  e   -   ab  -   -
b   -   -   e   -   -
ab  -   -   -   -   -
aab -   -   -   -   -"""


def random_tables(seed, count):
    random = Random(seed)
    for _ in range(count):
        order = random.choice([2, 3, 4, 4, 5, 6, 6, 6, 7, 8, 8, 8])
        group = referee.shuffled(random.choice(referee.textbook_groups(order)), random)
        keep = random.randint(0, random.choice([order, order, order + 2, order * order]))
        rows = referee.with_gaps(group, keep, random, mistakes=random.choice([0, 0, 1]))
        words = [tuple(random.choices(range(order), k=random.randint(0, 4))) for _ in range(2)]
        yield referee.as_table(rows, [Relation(*words, "so")] * (random.random() < 0.25))


def shared_cells(tables):
    return np.where((tables == tables[0]).all(axis=0), tables[0], -1).tolist()


def check_against_brute_force(table):
    expected, verdict = referee.completions(table), solve(table)
    assert verdict.exact and verdict.all_groups
    assert verdict.count == len(expected)
    assert verdict.status == ["impossible", "unique", "multiple"][min(len(expected), 2)]
    examples = {np.array(example.grid, np.int8).tobytes() for example in verdict.examples}
    assert len(examples) == min(len(expected), MAX_EXAMPLES)
    assert examples <= {grid.tobytes() for grid in expected}
    if len(expected):
        assert list(map(list, verdict.forced)) == shared_cells(expected)
    return verdict


def check_proof(verdict):
    proof = prove(verdict)
    assert proof.complete
    known = referee.replay(verdict.problem, proof.steps)
    if verdict.status is TableStatus.IMPOSSIBLE:
        assert known is None
    else:
        forced = np.array(verdict.oriented(verdict.forced))
        assert known == {(a, b, forced[a, b]) for a, b in np.argwhere(forced >= 0)}
    said = [*summary(verdict, proof), *(line.words for line in explanation(verdict, proof))]
    if verdict.status is not TableStatus.IMPOSSIBLE:
        said += [line.words for line in hint_sentences(verdict, hint(verdict, proof, 0))]
    assert all(english(words).endswith(".") for words in said)
    return proof


@pytest.mark.parametrize(("order", "count"), list(enumerate([1, 2, 3, 16, 30, 480, 840, 22080], 1)))
def test_empty_tables_have_the_published_number_of_completions(order, count):
    # OEIS A034383, the number of labelled groups.
    assert len(referee.every_group_table(order)) == count
    assert solve(referee.as_table([[-1] * order] * order)).count == count


def test_verdicts_agree_with_brute_force_and_their_proofs_replay():
    verdicts = [check_against_brute_force(table) for table in random_tables(1, 200)]
    rules = {step.rule.name for verdict in verdicts for step in check_proof(verdict).steps}
    assert {verdict.status for verdict in verdicts} == {"unique", "multiple", "impossible"}
    assert rules >= {"CASES", "RELATION", "CANCEL_LEFT", "REPEAT", "ONLY_IDENTITY"}


@pytest.mark.parametrize("samples", [1, 16])
def test_counts_hold_however_well_the_automorphisms_are_sampled(monkeypatch, samples):
    monkeypatch.setattr(symmetry, "_WORTH_TRACKING", 0)
    monkeypatch.setattr(symmetry, "_SAMPLES_PER_BIT", samples)
    monkeypatch.setattr(census, "_FIRST_ALLOWANCE", 2000)
    for table in random_tables(2, 100):
        check_against_brute_force(table)


def test_backtracking_agrees_with_brute_force():
    for table in random_tables(3, 300):
        expected, board, findings = referee.completions(table), ProofBoard(table), Findings()
        try:
            board.copy_givens()
            deduce(board, TimeLimit(60))
            backtrack(board, findings, TimeLimit(60))
        except Contradiction:
            assert len(expected) == 0
            continue
        assert min(findings.count, 2) == min(len(expected), 2)
        assert findings.exact or findings.count > 1
        if findings.exact and len(expected):
            assert findings.count == len(expected)
            assert list(map(list, findings.common)) == shared_cells(expected)


def test_an_element_whose_order_does_not_divide_the_groups_is_refuted_by_lagrange():
    verdict = solve(read("e, a, b, c, d, f, g; identity e; aa = e"))
    assert check_proof(verdict).steps[-1].rule.name == "LAGRANGE"


def test_the_checker_rejects_a_tampered_proof():
    verdict = solve(read("a, b, c, d\nca = a, d^2 = a"))
    steps = prove(verdict).steps
    for place, step in enumerate(steps):
        wrong = step.product._replace(value=(step.product.value + 1) % 4)
        forged = type(step)(step.rule, wrong, step.premises, step.relation, step.about, step.cases)
        with pytest.raises(AssertionError):
            referee.replay(verdict.problem, (*steps[:place], forged))


@pytest.mark.parametrize(
    ("group", "keep", "name"),
    [
        (referee.dihedral(12), 70, "D₁₂"),
        (referee.abelian(2, 2, 2, 2, 2), 110, "C₂×C₂×C₂×C₂×C₂"),
        (referee.dihedral(36), 500, "D₃₆"),
        (referee.abelian(4, 32), 16000, "C₄×C₃₂"),
    ],
)
def test_large_tables_are_restored(group, keep, name):
    random = Random(keep)
    group = referee.shuffled(group, random)
    verdict = solve(referee.as_table(referee.with_gaps(group, keep, random)))
    assert (verdict.status, verdict.groups) == ("unique", (name,))
    assert list(map(list, verdict.examples[0].grid)) == group


def test_a_large_bare_table_has_at_least_some_completions():
    group = referee.shuffled(referee.dihedral(36), Random(1))
    verdict = solve(referee.as_table(referee.with_gaps(group, 20, Random(1))))
    assert (verdict.status, verdict.exact, verdict.all_groups) == ("multiple", False, False)
    assert "at least" in english(headline(verdict))
    assert "a computer search" in english(explanation(verdict, prove(verdict))[-1].words)


def test_a_large_table_that_hides_one_swap_has_exactly_two_completions():
    group = np.array(referee.abelian(67))
    hidden = np.isin(group, [1, 2])
    hidden[[1, 2]] = hidden[:, [1, 2]] = True
    verdict = solve(referee.as_table(np.where(hidden, -1, group)))
    assert (verdict.count, verdict.exact, verdict.groups) == (2, True, ("C₆₇",))


def test_running_out_of_time_is_undecided():
    verdict = solve(read("e, a, b; a*a = b"), seconds=0)
    assert (verdict.status, verdict.exact) == ("undecided", False)
    assert verdict.forced == verdict.table.cells


def test_labels_are_read_as_products_in_the_order_that_fits():
    verdict = solve(read(WORDS))
    rows = [" ".join(verdict.table.labels[v] for v in row) for row in verdict.examples[0].grid]
    assert rows == [
        "e a aa b ab aab",
        "a aa e aab b ab",
        "aa e a ab aab b",
        "b ab aab e a aa",
        "ab aab b aa e a",
        "aab b ab a aa e",
    ]
    assert (verdict.status, verdict.reading) == ("unique", LabelReading.COLUMN_ROW)
    assert english(how_it_was_taken(verdict)[0]) == (
        "I read the labels as products, and each cell as column×row. As row×column: no completion. "
        "By the axioms alone: 3 completions."
    )
    check_proof(verdict)


def test_plain_labels_go_by_the_axioms():
    verdict = solve(read(WORDS), Labels.PLAIN)
    assert (verdict.count, sorted(verdict.groups), verdict.reading) == (3, ["C₆", "S₃"], "plain")


def test_row_times_column_wins_when_both_orders_fit():
    verdict = solve(read("e, a, b, ab; identity e; a*a = e; b*b = e"))
    assert verdict.reading is LabelReading.ROW_COLUMN
    assert "As column×row: 1 completion" in english(how_it_was_taken(verdict)[0])


def test_products_that_do_not_fit_fall_back_on_the_axioms_unless_insisted_on():
    table = read("* e a b aa; e e a b aa; a a e ? ?; b b ? e ?; aa aa ? ? ?")
    assert "went by the axioms alone" in english(how_it_was_taken(solve(table))[0])
    assert solve(table).groups == ("C₂×C₂",)
    assert solve(table, Labels.WORDS).status == "impossible"
    check_proof(solve(table, Labels.WORDS))


@pytest.mark.parametrize(
    ("elements", "reading"),
    [
        ("1, 2, 12", "plain"),
        ("1, a, a1", "plain"),
        ("1, -1, i, -i", "row*column"),
        ("0, 1, -1, 2, -2", "plain"),
        ("1, 2, 2^2", "plain"),
        ("e, a, a^-1", "row*column"),
        ("e, r, r², r³", "row*column"),
        ("e, (12), (34), (12)(34)", "row*column"),
        ("e, a, b, aba, c, d", "row*column"),
    ],
)
def test_which_labels_are_products(elements, reading):
    assert solve(read(f"{{{elements}}}")).reading == reading


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("{e, r, r^2, s, rs, r^2s}; identity e; r^3 = s^2 = e; sr = r^2s", "S₃"),
        ("{1, r, r², r³, s, sr, sr², sr³}; r^4 = 1, s² = 1, identity 1, s r s^-1 = r^-1", "D₄"),
        ("{e, a, a², a³, b, ab, a²b, a³b}; identity e; a^4 = e; b^2 = a^2; ba = a^3b", "Q₈"),
        ("{e, a, b, ab}; e is the identity; a^2 = b^2 = (ab)^2 = e", "C₂×C₂"),
    ],
)
def test_presentations_from_textbooks(text, group):
    verdict = solve(read(text))
    assert (verdict.status, verdict.groups) == ("unique", (group,))
    check_proof(verdict)
