from collections import Counter
from random import Random

import numpy as np
import pytest

from benchmarks.group_catalogue import build
from engines.groups.catalogue.naming import name_of
from engines.groups.catalogue.store import LARGEST_ORDER, groups_of_order
from engines.groups.group import Group, is_completion
from tests.engines.groups import referee

A000001 = [
    *(1, 1, 1, 2, 1, 2, 1, 5, 2, 2, 1, 5, 1, 2, 1, 14, 1, 5, 1, 5, 2, 2, 1, 15, 2, 2, 5, 4, 1, 4),
    *(1, 51, 1, 2, 1, 14, 1, 2, 2, 14, 1, 6, 1, 4, 2, 2, 1, 52, 2, 5, 1, 5, 1, 15, 2, 13, 2, 2),
    *(1, 13, 1, 2, 4, 267),
]
"""The number of groups of each order, from the OEIS."""
ENTRIES = [entry for order in range(1, LARGEST_ORDER + 1) for entry in groups_of_order(order)]


def test_there_are_as_many_groups_of_each_order_as_the_oeis_says():
    assert list(Counter(entry.order for entry in ENTRIES).values()) == A000001


def test_the_entries_are_groups_and_all_differ():
    groups = [Group(entry.table()) for entry in ENTRIES]
    for group in groups:
        assert group.identity == 0
        assert is_completion(group.grid, referee.as_table([[-1] * group.order] * group.order))
    alike = {}
    for group in groups:
        rivals = alike.setdefault(group.fingerprint, [])
        assert not any(rival.mapping_onto(group) for rival in rivals)
        rivals.append(group)


def test_the_stored_automorphisms_are_automorphisms():
    for entry in ENTRIES:
        table = entry.table()
        for move in entry.automorphisms():
            assert len(set(move)) == entry.order
            assert (move[table] == table[np.ix_(move, move)]).all()


@pytest.mark.parametrize(
    ("name", "count"),
    [("Q₈", 24), ("D₄", 8), ("C₂×C₂×C₂", 168), ("A₅", 120), ("C₂×C₂×C₂×C₂×C₂×C₂", 20158709760)],
)
def test_textbook_counts_of_automorphisms(name, count):
    assert [entry.automorphism_count for entry in ENTRIES if entry.name == name] == [count]


def test_the_file_is_what_the_builder_makes():
    assert build(24) == [entry for entry in ENTRIES if entry.order <= 24]


def test_each_group_to_order_16_has_a_name_of_its_own():
    names = [entry.name for entry in ENTRIES if entry.order <= 16]
    assert len(set(names)) == len(names) == 42
    assert {"C₆", "S₃", "A₄", "Dic₃", "D₆", "SD₁₆", "M₁₆", "Q₁₆", "C₄∘D₄", "C₄⋊C₄"} <= set(names)


@pytest.mark.parametrize(
    ("table", "name"),
    [
        (referee.abelian(1), "C₁"),
        (referee.abelian(2, 3), "C₆"),
        (referee.abelian(4, 2), "C₂×C₄"),
        (referee.abelian(4, 6, 3), "C₆×C₁₂"),
        (referee.dihedral(3), "S₃"),
        (referee.dihedral(4), "D₄"),
        (referee.quaternion(), "Q₈"),
    ],
)
def test_names_do_not_depend_on_the_labelling(table, name):
    assert name_of(Group(referee.shuffled(table, Random(1)))) == name


def test_groups_that_share_a_fingerprint_keep_their_own_names():
    for entry in groups_of_order(64):
        shuffled = referee.shuffled(entry.table().tolist(), Random(1))
        assert name_of(Group(shuffled)) == entry.name
