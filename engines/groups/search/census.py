"""Count a table's completions by embedding it in every group of its order."""

from dataclasses import dataclass, field
from itertools import islice, pairwise, permutations, zip_longest
from math import factorial
from typing import Final

import numpy as np

from engines.groups.catalogue.store import CatalogueEntry, groups_of_order
from engines.groups.group import Elements, Group, relabelled
from engines.groups.search.embedding import Embedding
from engines.groups.search.plan import plan_for
from engines.groups.search.symmetry import Symmetries
from engines.groups.table import BLANK, Grid, GroupTable, freeze
from engines.groups.time_limit import TimeLimit

MAX_EXAMPLES: Final = 24

# Effort is counted in partial matches, not in seconds, so a table always gets the same answer.
_FIRST_ALLOWANCE: Final = 1_200_000
_GROWTH: Final = 6
_COUNTING_BUDGET: Final = 36_000_000
"""Once two completions are known, counting stops after this much work."""
_CELLS_AT_ONCE: Final = 1 << 18


@dataclass
class Findings:
    """A search adds to this as it goes, so nothing is lost when its time runs out."""

    examples: dict[Grid, str] = field(default_factory=dict)
    """Different completions, each with the name of its group."""
    count: int = 0
    groups: list[str] = field(default_factory=list)
    """The name of each group that is known to fit."""
    all_groups: bool = False
    """Whether every other group is known not to fit."""
    exact: bool = False
    """Whether `count` is all the completions there are."""
    common: Grid | None = None
    """The cells that all completions share, once the count is exact."""

    def add(self, completion: Grid, name: str) -> None:
        self.examples[completion] = name
        self.count, self.groups = len(self.examples), list(dict.fromkeys(self.examples.values()))


@dataclass
class _GroupCount:
    """The completions found so far in one group of the catalogue."""

    entry: CatalogueEntry
    count: int = 0
    finished: bool = False
    examples: dict[bytes, None] = field(default_factory=dict)


def take_census(table: GroupTable, findings: Findings, limit: TimeLimit) -> None:
    census = _Census(table, limit)
    try:
        census.run()
    finally:
        census.report(findings)


class _Census:
    def __init__(self, table: GroupTable, limit: TimeLimit) -> None:
        self.order, self.limit = table.order, limit
        self.plan = plan_for(table, limit)
        of_the_group = set(table.conditions) - set(table.inequalities)
        self.tallies = [
            _GroupCount(entry)
            for entry in groups_of_order(table.order)
            if not of_the_group or Group(entry.table()).meets(of_the_group)
        ]
        self.given = np.array(table.cells)
        self.common: np.ndarray | None = None
        self.work = 0

    def run(self) -> None:
        """Search the groups in rounds of growing effort, so a hard one cannot starve the rest."""
        allowance = _FIRST_ALLOWANCE
        while waiting := [tally for tally in self.tallies if not tally.finished]:
            for tally in sorted(waiting, key=lambda tally: tally.count):
                if self.work > _COUNTING_BUDGET and sum(t.count for t in self.tallies) > 1:
                    return
                self._search(tally, allowance)
            allowance *= _GROWTH

    def _search(self, tally: _GroupCount, allowance: int) -> None:
        entry, weight, work = tally.entry, 0, 0
        table, arrangements = entry.table(), factorial(len(self.plan.unmentioned))
        symmetries = Symmetries(self.order, entry.automorphisms(), entry.automorphism_count)
        for matches in Embedding(self.plan, Group(table), symmetries).search():
            self.limit.check()
            work += matches.work
            if matches.elements is not None:
                weight += matches.weight * arrangements
                self._keep_examples(tally, table, matches.elements)
                work += self._keep_common_cells(table, matches.elements)
                # Two matches give the same table exactly when they differ by an automorphism.
                tables = -(-weight // entry.automorphism_count)
                tally.count = max(tally.count, tables, len(tally.examples))
            # A group that is known to fit can wait while the others are tried.
            if work > (allowance // _GROWTH**2 if tally.count > 1 else allowance):
                break
        else:
            tally.finished = True
        self.work += work

    def _keep_examples(self, tally: _GroupCount, table: Elements, elements: Elements) -> None:
        spare = list(self.plan.unmentioned)
        wanted = max(
            2, 2 * MAX_EXAMPLES - sum(len(t.examples) for t in self.tallies if t is not tally)
        )
        for match in elements.T:
            for arrangement in islice(permutations(match[spare].tolist()), MAX_EXAMPLES**2):
                if len(tally.examples) >= min(wanted, MAX_EXAMPLES):
                    return
                arranged = match.copy()
                arranged[spare] = arrangement
                tally.examples[relabelled(table, arranged).tobytes()] = None

    def _keep_common_cells(self, table: Elements, elements: Elements) -> int:
        """Blank the cells in which these matches differ from the earlier ones; return the work."""
        if self.common is None:
            self.common = relabelled(table, elements[:, 0]).astype(int)
        start = work = 0
        while start < elements.shape[1]:
            left, right = np.nonzero((self.common != BLANK) & (self.given == BLANK))
            some = elements[:, start : start + _CELLS_AT_ONCE // (len(left) + 1)]
            differs = (table[some[left], some[right]] != some[self.common[left, right]]).any(axis=1)
            self.common[left[differs], right[differs]] = BLANK
            start += some.shape[1]
            work += len(left) * some.shape[1] // 4
        return work

    def report(self, findings: Findings) -> None:
        fitting = [tally for tally in self.tallies if tally.count]
        findings.count = sum(tally.count for tally in fitting)
        findings.groups = [tally.entry.name for tally in fitting]
        findings.all_groups = all(tally.finished or tally.count for tally in self.tallies)
        findings.exact = all(tally.finished for tally in self.tallies)
        # One from each group in turn, so that the first few examples differ the most.
        turns = zip_longest(*([(cells, t.entry.name) for cells in t.examples] for t in fitting))
        for cells, name in islice((one for turn in turns for one in turn if one), MAX_EXAMPLES):
            rows = np.frombuffer(cells, np.uint8).reshape(self.order, self.order)
            findings.examples[freeze(rows.tolist())] = name
        if findings.exact and self.common is not None:
            findings.common = _shared_by_all_arrangements(self.common, self.plan.unmentioned)


def _shared_by_all_arrangements(common: np.ndarray, unmentioned: tuple[int, ...]) -> Grid:
    """Keep the cells that survive every swap of two labels that no given cell mentions."""
    while True:
        before = common
        for a, b in pairwise(unmentioned):
            # BLANK is -1, so as an index it finds the extra last entry and stays BLANK.
            swap = np.array([*range(len(common)), BLANK])
            swap[[a, b]] = b, a
            common = np.where(swap[common[swap[:-1]][:, swap[:-1]]] == common, common, BLANK)
        if (common == before).all():
            return freeze(common.tolist())
