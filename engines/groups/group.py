"""A finite group, given by its full table: its elements, subgroups and isomorphisms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engines.groups.table import (
    BLANK,
    Condition,
    ConditionKind,
    Grid,
    GroupTable,
    Product,
    Word,
    freeze,
    products,
)

Elements = NDArray[np.uint8]
Subgroup = frozenset[int]
Images = tuple[int, ...]


def broken_triple(grid: Grid) -> tuple[Product, ...] | None:
    """The cells a·b, (a·b)·c, b·c and a·(b·c) of a triple whose bracketings differ."""
    # BLANK is -1, so as an index it finds the extra last row or column and stays BLANK.
    table = np.pad(np.array(grid, np.int8), (0, 1), constant_values=BLANK)
    for a, row in enumerate(table):
        first, second = table[row], row[table]
        differences = np.argwhere((first != second) & (first != BLANK) & (second != BLANK))
        if len(differences):
            b, c = differences[0].tolist()
            places = (a, b), (grid[a][b], c), (b, c), (a, grid[b][c])
            return tuple(Product(left, right, grid[left][right]) for left, right in places)
    return None


def is_group(grid: Grid) -> bool:
    """An associative Latin square has an identity and inverses, so they need no check."""
    everything = set(range(len(grid)))
    is_latin = all(set(line) == everything for line in (*grid, *zip(*grid, strict=True)))
    return is_latin and not broken_triple(grid)


def is_completion(grid: Grid, of: GroupTable) -> bool:
    if not is_group(grid) or any(grid[a][b] != value for a, b, value in products(of.cells)):
        return False
    group = Group(grid)
    is_related = all(group.evaluate(rel.left) == group.evaluate(rel.right) for rel in of.relations)
    return is_related and group.meets(of.conditions)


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

    def meets(self, conditions: Iterable[Condition]) -> bool:
        """Whether all of them hold, with the elements numbered as their table's labels are."""
        return all(self._is_so(one) != one.is_denied for one in conditions)

    def _is_so(self, condition: Condition) -> bool:
        match condition.kind:
            case ConditionKind.DIFFERENT:
                return self.evaluate(condition.left) != self.evaluate(condition.right)
            case ConditionKind.ABELIAN:
                return self.is_abelian
            case ConditionKind.HAS_ORDER:
                return condition.order in self.element_orders
            case ConditionKind.ISOMORPHIC:
                return isomorphism(self, Group(condition.group)) is not None

    @cached_property
    def colours(self) -> tuple[int, ...]:
        """For each element, a hash that every isomorphism preserves."""
        table = self.table
        commutators = table[self.conjugations, self.inverses]
        colours = np.array(self.element_orders, np.uint64)
        for _ in range(3):
            # The colours of x, y, x·y, their commutator and their squares, summed over y.
            mixed = colours[:, None] * np.uint64(3) + colours
            for related in (table, commutators, table.diagonal(), table.diagonal()[:, None]):
                mixed = _scramble(mixed) + colours[related]
            same_square = table.diagonal()[:, None] == table.diagonal()
            mixed = _scramble(mixed) + same_square
            colours = _scramble(mixed).sum(axis=1)
        return tuple(colours.tolist())

    @property
    def fingerprint(self) -> tuple[int, ...]:
        return tuple(sorted(self.colours))

    def mapping_onto(self, onto: "Group", images: Images = ()) -> Images | None:
        """An isomorphism that sends the first generators to `images`, if there is one."""
        mapping = self._extend(onto, images)
        if mapping is None:
            return None
        if len(images) == len(self.generators):
            return tuple(mapping[a] for a in range(self.order))
        colour = self.colours[self.generators[len(images)]]
        alike = (image for image in range(onto.order) if onto.colours[image] == colour)
        return next(filter(None, (self.mapping_onto(onto, (*images, one)) for one in alike)), None)

    def _extend(self, onto: "Group", images: Images) -> dict[int, int] | None:
        """Extend the first generators' images to the subgroup that they generate, if possible."""
        rows = [(self.grid[a], onto.grid[b]) for a, b in zip(self.generators, images, strict=False)]
        mapping, queue = {self.identity: onto.identity}, [self.identity]
        for member in queue:
            for row, image_row in rows:
                product, image = row[member], image_row[mapping[member]]
                if product not in mapping:
                    mapping[product] = image
                    queue.append(product)
                if mapping[product] != image or self.colours[product] != onto.colours[image]:
                    return None
        return mapping if len(set(mapping.values())) == len(mapping) else None


def isomorphism(first: Group, second: Group) -> Images | None:
    """Where each element of the first group goes, checked on every product. None if none exists."""
    mapping = first.mapping_onto(second) if first.fingerprint == second.fingerprint else None
    if mapping and (relabelled(second.table, list(mapping)) != first.table).any():
        raise AssertionError("The search returned a mapping that is not an isomorphism.")
    return mapping


def _scramble(numbers: np.ndarray) -> np.ndarray:
    mixed: np.ndarray = numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(29)
    return mixed
