"""A finite group, given by its full table."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engines.groups.table import BLANK, Grid, GroupTable, Word, freeze, products

Elements = NDArray[np.uint8]
Subgroup = frozenset[int]


def broken_triple(grid: Grid) -> tuple[int, int, int] | None:
    """Some a, b and c for which (a·b)·c and a·(b·c) are both known, and differ."""
    # BLANK is -1, so as an index it finds the extra last row or column and stays BLANK.
    table = np.pad(np.array(grid, np.int8), (0, 1), constant_values=BLANK)
    for a, row in enumerate(table):
        first, second = table[row], row[table]
        differences = np.argwhere((first != second) & (first != BLANK) & (second != BLANK))
        if len(differences):
            b, c = differences[0].tolist()
            return a, b, c
    return None


def is_completion(grid: Grid, of: GroupTable) -> bool:
    """Whether `grid` obeys the group axioms and says all that the table says."""
    everything = set(range(of.order))
    # An associative Latin square has an identity and inverses.
    if any(set(line) != everything for line in (*grid, *zip(*grid, strict=True))):
        return False
    if broken_triple(grid) or any(grid[a][b] != value for a, b, value in products(of.cells)):
        return False
    group = Group(grid)
    return all(group.evaluate(rel.left) == group.evaluate(rel.right) for rel in of.relations)


def relabelled(table: Elements, element_of: Sequence[int] | Elements) -> Elements:
    """The same group, with the element `element_of[n]` numbered n."""
    label_of = np.argsort(element_of).astype(np.uint8)
    return label_of[table[element_of][:, element_of]]


class Group:
    """Elements are numbers, and the identity may be any of them."""

    def __init__(self, table: ArrayLike) -> None:
        self.table: Elements = np.asarray(table, np.uint8)
        self.order = len(self.table)
        self.identity = int(np.argmax(self.table[0] == 0))

    @cached_property
    def grid(self) -> Grid:
        return freeze(self.table.tolist())

    @cached_property
    def inverses(self) -> Elements:
        inverses: Elements = (self.table == self.identity).argmax(axis=1).astype(np.uint8)
        return inverses

    @cached_property
    def element_orders(self) -> tuple[int, ...]:
        return tuple(len(self.generated_by([a])) for a in range(self.order))

    @cached_property
    def centre(self) -> Subgroup:
        return frozenset(np.flatnonzero(self.commutes.all(axis=1)).tolist())

    @property
    def squares(self) -> list[int]:
        return sorted(set(self.table.diagonal().tolist()))

    @property
    def commutes(self) -> NDArray[np.bool]:
        """For each a and b, whether a·b = b·a."""
        return np.asarray(self.table == self.table.T)

    @property
    def is_abelian(self) -> bool:
        return len(self.centre) == self.order

    @cached_property
    def conjugations(self) -> Elements:
        """Row g sends each x to g·x·g⁻¹."""
        return self.table[self.table, self.inverses[:, None]]

    @cached_property
    def generators(self) -> tuple[int, ...]:
        """A short list of elements that generates the group, none of them redundant."""
        chosen: list[int] = []
        while len(self.generated_by(chosen)) < self.order:
            reach = [len(self.generated_by([*chosen, a])) for a in range(self.order)]
            chosen.append(reach.index(max(reach)))
        for a in chosen.copy():
            if len(self.generated_by(set(chosen) - {a})) == self.order:
                chosen.remove(a)
        return tuple(chosen)

    def evaluate(self, word: Word) -> int:
        value = self.identity
        for letter in word:
            value = self.grid[value][letter]
        return value

    def generated_by(self, generators: Iterable[int]) -> Subgroup:
        rows = [self.grid[generator] for generator in generators]
        members, queue = {self.identity}, [self.identity]
        for member in queue:
            for row in rows:
                if row[member] not in members:
                    members.add(row[member])
                    queue.append(row[member])
        return frozenset(members)

    def subgroups(self) -> Iterator[Subgroup]:
        """Every subgroup, smallest first. It is lazy because C₂⁷ has 29,212 of them."""
        cyclic = {self.generated_by([a]): a for a in range(self.order)}.values()
        by_size: list[dict[Subgroup, Word]] = [{} for _ in range(self.order + 1)]
        by_size[1][frozenset([self.identity])] = ()
        for layer in by_size:
            for subgroup, generators in layer.items():
                yield subgroup
                covered = set(subgroup)
                for a in cyclic:
                    if a not in covered:
                        covered.update(self.grid[a][member] for member in subgroup)
                        larger = self.generated_by((*generators, a))
                        by_size[len(larger)].setdefault(larger, (*generators, a))

    def is_normal(self, subgroup: Subgroup) -> bool:
        return subgroup.issuperset(self.conjugations[:, list(subgroup)].ravel().tolist())

    def restricted_to(self, subgroup: Subgroup) -> "Group":
        members = sorted(subgroup)
        return Group(np.searchsorted(members, self.table[np.ix_(members, members)]))
