"""Isomorphisms between groups, found by trying images for a set of generators."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.groups.group import Elements, Group

Permutation = tuple[int, ...]


@dataclass(frozen=True)
class Automorphisms:
    generators: tuple[Permutation, ...]
    cosets: tuple[Elements, ...]
    """A stabiliser chain: each automorphism is a unique product of one row from each array."""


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

    @cached_property
    def automorphisms(self) -> Automorphisms:
        """Schreier–Sims style: from the last generator back, reusing each level's finds."""
        found: list[Permutation] = []
        cosets: list[Elements] = []
        for level, generator in reversed(list(enumerate(self.generators))):
            orbit = self._orbit(generator, found)
            for image in range(self.order):
                if image not in orbit and (
                    new := self.isomorphism(self, (*self.generators[:level], image))
                ):
                    found.append(new)
                    orbit = self._orbit(generator, found)
            cosets.insert(0, np.array(list(orbit.values()), np.uint8))
        return Automorphisms(tuple(found), tuple(cosets))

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

    def _orbit(self, start: int, moves: list[Permutation]) -> dict[int, Permutation]:
        """Each element that `start` can be moved to, with an automorphism that takes it there."""
        orbit, queue = {start: tuple(range(self.order))}, [start]
        for point in queue:
            for move in moves:
                if move[point] not in orbit:
                    orbit[move[point]] = tuple(move[a] for a in orbit[point])
                    queue.append(move[point])
        return orbit


def _scramble(numbers: np.ndarray) -> np.ndarray:
    mixed: np.ndarray = numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(29)
    return mixed
