"""The questions of a first course: axioms, cosets, isomorphism, and the nearest group table."""

import re
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from bot.words.text import english
from cogs.groups.tutor.comparison import difference
from cogs.groups.words.answers import answer, findings
from cogs.groups.words.notation import Notation, group_name
from cogs.groups.words.verdicts import explanation
from engines.groups.catalogue.store import groups_of_order
from engines.groups.group import Group, isomorphism
from engines.groups.reading.reader import read
from engines.groups.solver import solve
from engines.groups.table import (
    Condition,
    ConditionKind,
    GroupTable,
    Outside,
    Product,
    TitleClaim,
    freeze,
)
from engines.groups.teaching.about import cosets_of, covers, subgroups_of
from engines.groups.teaching.axioms import check_axioms
from engines.groups.teaching.nearest import nearest_group
from engines.groups.teaching.proof import prove
from tests.engines.groups import referee
from tests.engines.groups.test_conditions import not_cyclic

U10 = "* 1 3 7 9; 1 1 3 7 9; 3 3 9 1 7; 7 7 1 9 3; 9 9 7 3 1"


def named(order, name):
    return Group(next(one for one in groups_of_order(order) if one.name == name).table())


def modular(elements, multiply):
    values = {(a, b): multiply(x, y) for (a, x), (b, y) in product(enumerate(elements), repeat=2)}
    outside = (Outside(*cell, str(v)) for cell, v in values.items() if v not in elements)
    cells = [elements.index(v) if v in elements else -1 for v in values.values()]
    rows = freeze(np.reshape(cells, (len(elements), -1)).tolist())
    return GroupTable(tuple(map(str, elements)), rows, outside=tuple(outside))


def evidence(table):
    return [(holds, english(words)) for holds, words in findings(table, check_axioms(table))]


def test_a_group_gets_its_identity_and_inverses():
    assert evidence(read(U10)) == [
        (True, "Closed: every product is in the set."),
        (True, "Associative: (x·y)·z = x·(y·z) for all 64 triples."),
        (True, "Identity: 1, since its row and its column repeat the headers."),
        (True, "Inverses: 1·1 = 1, 3·7 = 1, 9·9 = 1."),
    ]


def test_every_element_is_shown_an_inverse_even_where_inverses_are_not_unique():
    assert evidence(read("e a b; a e e; b e b"))[3] == (
        True,
        "Inverses: e·e = e, a·a = e, b·a = e.",
    )


def test_each_axiom_fails_with_its_own_evidence():
    unclosed = modular([1, 2, 3], lambda a, b: a * b % 4)
    assert evidence(unclosed)[0] == (False, "Not closed: 2·2 = 0, which is not in the set.")
    verdict = solve(unclosed)
    assert "not closed: 2·2 = 0" in english(explanation(verdict, prove(verdict))[0].words)
    closed, associative, identity, inverses = evidence(
        modular([0, 1, 2, 3], lambda a, b: a * b % 4)
    )
    assert (closed[0], associative[0], identity[0], inverses[0]) == (True, True, True, False)
    assert inverses[1].startswith("0 has no inverse")
    subtraction = replace(modular([0, 1, 2], lambda a, b: (a - b) % 3), sign="−")
    _, associative, identity, inverses = evidence(subtraction)
    assert associative[1] == "Not associative: (0−0)−1 = 0−1 = 2, but 0−(0−1) = 0−2 = 1."
    assert (identity[0], inverses[0]) == (False, None)


def test_the_axioms_agree_with_their_definitions_on_every_table_of_order_two_and_some_of_three():
    random = Random(1)
    tables = [np.reshape(cells, (2, 2)) for cells in product(range(2), repeat=4)]
    tables += [np.reshape(random.choices(range(3), k=9), (3, 3)) for _ in range(300)]
    tables += [np.array([[0, 1, 2], [1, a, b], [2, c, d]]) for a, b, c, d in np.ndindex(3, 3, 3, 3)]
    for t in tables:
        found, all_of = check_axioms(referee.as_table(t)), range(len(t))
        associative = all(t[t[a, b], c] == t[a, t[b, c]] for a, b, c in product(all_of, repeat=3))
        identities = [e for e in all_of if all(t[e, a] == a == t[a, e] for a in all_of)]
        assert (found.broken_triple is None) == associative
        assert [found.identity] == (identities or [None])
        assert found.hold == (referee.every_group_table(len(t)) == t).all(axis=(1, 2)).any()


def test_signed_labels_get_brackets():
    maths = Notation(GroupTable(("1", "-i", "1/x", "(1 2)", "ab", "half-turn"), ()))
    assert english(maths.cell(Product(1, 1, 1))) == "(−i)·(−i) = −i"
    assert english(maths.product((2, 3, 4, 5))) == "(1/x)·(1 2)·ab·(half-turn)"


def test_a_group_with_no_usual_name_is_described():
    names = {english(group_name(entry.name)) for entry in groups_of_order(32)}
    assert "a non-abelian group of order 32 with a centre of order 2" in names
    assert not any("?" in name for name in names)


def test_a_title_is_checked_against_the_table():
    right = read(U10)
    claim = TitleClaim("U(10)", right.cells, right.cells)
    klein = read("* 1 3 7 9; 1 1 3 7 9; 3 3 1 9 7; 7 7 9 1 3; 9 9 7 3 1")
    found = answer(solve(replace(klein, claim=claim)), prove)
    assert english(found.headline) == "This is a group, but it is not U(10)"
    assert {cell[:2] for cell in found.corrections} == {(1, 1), (1, 2), (2, 1), (2, 2)}
    assert not answer(solve(replace(right, claim=claim)), prove).is_wrong
    other_labels = replace(claim, cells=None)
    assert answer(solve(replace(klein, claim=other_labels)), prove).is_wrong
    partial = answer(solve(replace(read("e, a, b; identity e"), claim=other_labels)), prove)
    assert "has order 4, but the table has order 3" in english(partial.sentences[-1])


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        (not_cyclic(4), "breaks the condition “not cyclic”"),
        (Condition(ConditionKind.DIFFERENT, "aa != b", (1, 1), (2,)), "“aa != b” is broken"),
    ],
)
def test_a_proof_can_rest_on_a_condition(condition, reason):
    verdict = solve(replace(read("e, a, b, c; identity e; bb = e"), conditions=(condition,)))
    proof = prove(verdict)
    said = " ".join(english(line.words) for line in explanation(verdict, proof))
    assert proof.complete and reason in said


def test_cosets_partition_the_group_and_normal_ones_make_a_quotient():
    s4 = named(24, "S₄")
    quotients = []
    for subgroup in subgroups_of(s4).smallest:
        cosets, members = cosets_of(s4, subgroup), subgroup.members
        assert sorted(np.ravel(cosets.left)) == sorted(np.ravel(cosets.right)) == list(range(24))
        assert all({s4.grid[one[0]][h] for h in members} == set(one) for one in cosets.left)
        assert all({s4.grid[h][one[0]] for h in members} == set(one) for one in cosets.right)
        assert bool(cosets.quotient) == subgroup.is_normal == (cosets.differing is None)
        if cosets.quotient:
            quotients.append(solve(referee.as_table(cosets.quotient.grid)).groups[0])
    assert quotients == ["S₄", "S₃", "C₂", "C₁"]


def test_the_lattices_of_textbooks():
    edges = [len(covers(subgroups_of(named(8, name)).smallest)) for name in ("C₈", "Q₈", "D₄")]
    assert edges == [3, 7, 15]


def test_groups_of_order_16_differ_in_ways_that_a_student_can_check():
    groups = [Group(entry.table()) for entry in groups_of_order(16)]
    maths = Notation(referee.as_table(groups[0].grid))
    reasons = set()
    for one, other in combinations(groups, 2):
        assert isomorphism(one, other) is None
        reason = english(difference((maths, one), (maths, other))[0])
        reasons.add(re.search("is abelian|element's order|squares|$", reason)[0])
    assert reasons == {"is abelian", "element's order", "squares"}


def test_a_shuffled_group_is_mapped_back():
    for entry in groups_of_order(16):
        rows = entry.table().tolist()
        shuffled = referee.shuffled(rows, Random(3))
        f = isomorphism(Group(rows), Group(shuffled))
        assert sorted(f) == list(range(16))
        assert all(f[rows[a][b]] == shuffled[f[a]][f[b]] for a, b in np.ndindex(16, 16))


def with_slips(rows, count, random):
    rows = np.array(rows)
    for a, b in random.sample(list(np.ndindex(rows.shape)), count):
        rows[a, b] = (rows[a, b] + random.randrange(1, len(rows))) % len(rows)
    return rows


@pytest.mark.parametrize("order", [4, 6, 8])
def test_the_nearest_table_is_the_one_that_brute_force_finds_and_a_tie_is_no_answer(order):
    random, tables, answered = Random(order), referee.every_group_table(order), set()
    for slips in [1, 2, 2, 3, order, 2 * order] * 12:
        given = with_slips(random.choice(tables), slips, random)
        distances = (tables != given).sum(axis=(1, 2))
        best, found = tables[distances == distances.min()], nearest_group(freeze(given.tolist()))
        is_clear = len(best) == 1 and distances.min() < order
        assert found == (freeze(best[0].tolist()) if is_clear else None)
        answered.add(is_clear)
    assert answered == {True, False}


def test_half_way_between_two_groups_there_is_no_nearest():
    assert nearest_group(read("e a b c; a e c b; b c e e; c b a a").cells) is None


def test_slips_are_found_in_a_large_table():
    rows = referee.shuffled(referee.dihedral(24), Random(1))
    assert nearest_group(freeze(with_slips(rows, 30, Random(2)).tolist())) == freeze(rows)
