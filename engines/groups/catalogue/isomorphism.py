"""Isomorphisms between groups, found by trying images for a set of generators."""

from functools import cached_property

import numpy as np

from engines.groups.group import Group, relabelled

Permutation = tuple[int, ...]


def isomorphism(first: Group, second: Group) -> Permutation | None:
    """Where each element of the first group goes, checked on every product. None if none exists."""
    one, other = ColouredGroup(first.table), ColouredGroup(second.table)
    mapping = one.isomorphism(other) if one.fingerprint == other.fingerprint else None
    if mapping and (relabelled(second.table, list(mapping)) != first.table).any():
        raise AssertionError("The search returned a mapping that is not an isomorphism.")
    return mapping


class ColouredGroup(Group):
    """A group in which each element has a colour: a hash that every isomorphism preserves."""

    @cached_property
    def colours(self) -> tuple[int, ...]:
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

    def isomorphism(self, onto: "ColouredGroup", images: Permutation = ()) -> Permutation | None:
        """An isomorphism that sends the first generators to `images`, if there is one."""
        mapping = self._extend(onto, images)
        if mapping is None:
            return None
        if len(images) == len(self.generators):
            return tuple(mapping[a] for a in range(self.order))
        colour = self.colours[self.generators[len(images)]]
        for image in range(onto.order):
            if onto.colours[image] == colour and (
                found := self.isomorphism(onto, (*images, image))
            ):
                return found
        return None

    def _extend(self, onto: "ColouredGroup", images: Permutation) -> dict[int, int] | None:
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


def _scramble(numbers: np.ndarray) -> np.ndarray:
    mixed: np.ndarray = numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(29)
    return mixed
