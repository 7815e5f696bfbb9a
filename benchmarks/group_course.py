"""Subgroups, quotients, comparisons and the nearest table, with GAP as referee where it can be.

python -m benchmarks.group_course

It needs Debian's gap-core and gap-smallgrp.
"""

import json
import subprocess
from collections import Counter
from itertools import combinations
from random import Random
from time import process_time

import numpy as np

from engines.groups.catalogue.store import groups_of_order
from engines.groups.group import Group, isomorphism, relabelled
from engines.groups.table import freeze
from engines.groups.teaching.about import cosets_of, covers, subgroups_of
from engines.groups.teaching.nearest import nearest_group

LARGEST = 32
TRIALS = 200
SCRIPT = """
SizeScreen([4096, 24]);;
Of := rows -> Group(List(rows, PermList));;
Describe := function(rows, quotients)
  local group, all, normal;
  group := Of(rows);
  all := Concatenation(List(ConjugacyClassesSubgroups(group), AsList));
  normal := NormalSubgroups(group);
  Print([IdGroup(group), Length(all), Length(normal),
         Sum(all, one -> Length(MaximalSubgroups(one))),
         SortedList(List(normal, one -> IdGroup(group / one)))
           = SortedList(List(quotients, one -> IdGroup(Of(one))))], "\\n");
end;;
"""


def shuffled(group: Group, random: Random) -> Group:
    return Group(relabelled(group.table, random.sample(range(group.order), group.order)))


def against_gap(groups: list[Group]) -> list[tuple[int, int]]:
    """Returns GAP's identifier of each group."""
    ours, calls = [], []
    for group in groups:
        found = subgroups_of(group)
        normal = [one for one in found.smallest if one.is_normal]
        quotients = (cosets_of(group, one).quotient for one in normal)
        tables = [(quotient.table + 1).tolist() for quotient in quotients if quotient]
        calls.append(f"Describe({(group.table + 1).tolist()}, {tables});\n")
        counts = [len(found.smallest), len(normal), len(covers(found.smallest)), True]
        ours.append(counts if found.are_all else None)
    gap = subprocess.run(
        ["gap", "-q"], input=SCRIPT + "".join(calls), capture_output=True, text=True, check=True
    )
    theirs = list(map(json.loads, gap.stdout.splitlines()))
    listed = [(mine, its[1:]) for mine, its in zip(ours, theirs, strict=True) if mine]
    print(
        "Subgroups, normal subgroups, lattice edges and quotients agree with GAP: "
        f"{sum(mine == its for mine, its in listed)} of {len(listed)} groups"
    )
    return [tuple(its[0]) for its in theirs]


def comparisons(groups: list[Group], identifiers: list[tuple[int, int]]) -> None:
    right = compared = 0
    for (one, its), (other, theirs) in combinations(zip(groups, identifiers, strict=True), 2):
        if one.order == other.order:
            right += (isomorphism(one, other) is not None) == (its == theirs)
            compared += 1
    print(f"Comparisons that agree with GAP: {right} of {compared}")


def slips(order: int, count: int, random: Random) -> None:
    found, start = Counter[str](), process_time()
    for _ in range(TRIALS):
        meant = shuffled(Group(random.choice(groups_of_order(order)).table()), random)
        typed = meant.table.astype(int)
        for cell in random.sample(list(np.ndindex(order, order)), count):
            typed[cell] = (typed[cell] + random.randrange(1, order)) % order
        nearest = nearest_group(freeze(typed.tolist()))
        found[
            "unclear" if nearest is None else "restored" if nearest == meant.grid else "other"
        ] += 1
    each = (process_time() - start) / TRIALS * 1000
    print(f"Order {order}, {count} slips, {TRIALS} tables: {dict(found)}, {each:.1f} ms each")


def main() -> None:
    random = Random(1)
    entries = [entry for order in range(1, LARGEST + 1) for entry in groups_of_order(order)]
    groups = [shuffled(Group(entry.table()), random) for entry in entries for _ in range(2)]
    comparisons(groups, against_gap(groups))
    for order, count in [(4, 2), (6, 2), (8, 2), (8, 7), (16, 2), (16, 15), (64, 63)]:
        slips(order, count, random)


if __name__ == "__main__":
    main()
