"""Finds example completions of a nearly empty table that is too large for the catalogue.

It tries to place the few given cells in a cyclic or dihedral group. Failure proves nothing.
"""

from collections.abc import Iterator
from random import Random
from typing import Final

import numpy as np

from engines.groups.catalogue.naming import name_of
from engines.groups.catalogue.store import Extension, extend
from engines.groups.conditions import unmet
from engines.groups.group import Group, relabelled
from engines.groups.search.findings import Findings
from engines.groups.search.plan import MatchPlan, MatchStep, plan_for
from engines.groups.table import GroupTable, blanks
from engines.groups.time_limit import TimeLimit

_FULLEST: Final = 3
"""The most given cells to try this on, in rows. Two rows' worth may be the identity's."""
_ATTEMPTS: Final = 6
_CHOICES_AN_ATTEMPT: Final = 4000


def find_witnesses(table: GroupTable, findings: Findings, limit: TimeLimit) -> None:
    """Adds nothing unless it finds at least two completions."""
    if table.order**2 - blanks(table.cells) > _FULLEST * table.order:
        return
    plan, random, found = plan_for(table, limit), Random(0), {}
    for group in _familiar_groups(table.order):
        for _ in range(_ATTEMPTS):
            limit.check()
            matched = _RandomMatching(plan, group, random).complete({}, 0)
            if matched is not None:
                spare = list(set(range(table.order)) - _used(matched, table.order))
                random.shuffle(spare)
                matched.update(zip(plan.unmentioned, spare, strict=True))
                elements = [matched[label] for label in range(table.order)]
                completion = Group(relabelled(group.table, elements))
                if unmet(table.conditions, completion) is None:
                    found[completion.grid] = name_of(group)
    if len(found) > 1:
        findings.examples, findings.count = found, len(found)
        findings.groups = list(dict.fromkeys(found.values()))


def _familiar_groups(order: int) -> Iterator[Group]:
    """The cyclic group, and the dihedral one if there is one."""

    def cyclic(size: int) -> np.ndarray:
        return (np.add.outer(range(size), range(size)) % size).astype(np.uint8)

    yield Group(cyclic(order))
    if order % 2 == 0:
        half = order // 2
        reflection = bytes(-a % half for a in range(half)).hex()
        yield Group(extend(cyclic(half), Extension(0, 2, reflection, 0)))


def _used(matched: dict[int, int], order: int) -> set[int]:
    return {element for unknown, element in matched.items() if unknown < order}


class _RandomMatching:
    def __init__(self, plan: MatchPlan, group: Group, random: Random) -> None:
        self.stages, self.group, self.random = plan.stages, group, random
        self.choices_left = _CHOICES_AN_ATTEMPT

    def complete(self, matched: dict[int, int], depth: int) -> dict[int, int] | None:
        if depth == len(self.stages):
            return matched
        used = _used(matched, self.group.order)
        unused = [a for a in range(self.group.order) if a not in used]
        for element in self.random.sample(unused, len(unused)):
            self.choices_left -= 1
            if self.choices_left < 0:
                return None
            more, taken = dict(matched), set(used)
            fits = all(self._make(step, element, more, taken) for step in self.stages[depth])
            if fits and (done := self.complete(more, depth + 1)) is not None:
                return done
        return None

    def _make(self, step: MatchStep, element: int, matched: dict[int, int], used: set[int]) -> bool:
        grid, inverse = self.group.grid, self.group.inverses
        if step.source:
            left, right, value = step.source
            if step.unknown == value:
                element = grid[matched[left]][matched[right]]
            elif step.unknown == right:
                element = grid[inverse[matched[left]]][matched[value]]
            else:
                element = grid[matched[value]][inverse[matched[right]]]
        matched[step.unknown] = element
        if step.unknown < self.group.order:
            if element in used:
                return False
            used.add(element)
        return all(grid[matched[a]][matched[b]] == matched[c] for a, b, c in step.checks)
