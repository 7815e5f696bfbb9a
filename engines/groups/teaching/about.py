"""The subgroups of a group, their cosets, and how they lie inside one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

import numpy as np

from engines.groups.catalogue.naming import name_of
from engines.groups.group import Group, Subgroup

MOST_SUBGROUPS: Final = 200

Coset = tuple[int, ...]
"""A coset aH, with a as its first element."""


@dataclass(frozen=True, slots=True)
class NamedSubgroup:
    members: tuple[int, ...]
    """The identity comes first."""
    generators: tuple[int, ...]
    name: str
    is_normal: bool


@dataclass(frozen=True, slots=True)
class Subgroups:
    smallest: tuple[NamedSubgroup, ...]
    """Up to `MOST_SUBGROUPS`, in order of size. Buttons refer to a subgroup by its index here."""
    are_all: bool


@dataclass(frozen=True, slots=True)
class Cosets:
    left: tuple[Coset, ...]
    right: tuple[Coset, ...]
    """In both, the subgroup itself comes first."""
    quotient: Group | None
    """None unless the subgroup is normal. Its elements are indexes into `left`."""
    differing: tuple[Coset, Coset] | None
    """For a subgroup that is not normal, a left and a right coset that show it."""


def subgroups_of(group: Group) -> Subgroups:
    found = list(islice(group.subgroups(), MOST_SUBGROUPS + 1))
    named = tuple(_named(group, subgroup) for subgroup in found[:MOST_SUBGROUPS])
    return Subgroups(named, are_all=len(found) <= MOST_SUBGROUPS)


def cosets_of(group: Group, subgroup: NamedSubgroup) -> Cosets:
    times, members = group.grid, subgroup.members
    elements = _identity_first(group, range(group.order))
    lefts = [tuple(times[a][h] for h in members) for a in elements]
    rights = [tuple(times[h][a] for h in members) for a in elements]
    differing = next(((x, y) for x, y in zip(lefts, rights, strict=True) if {*x} != {*y}), None)
    left = _distinct(lefts)
    return Cosets(left, _distinct(rights), None if differing else _quotient(group, left), differing)


def covers(subgroups: Sequence[NamedSubgroup]) -> list[tuple[int, int]]:
    """The lattice's edges: indexes of a subgroup and of a larger one, with none between them."""
    sets = [frozenset(subgroup.members) for subgroup in subgroups]
    return [
        (low, high)
        for low, smaller in enumerate(sets)
        for high, larger in enumerate(sets)
        if smaller < larger and not any(smaller < between < larger for between in sets)
    ]


def plainest_generators(group: Group) -> tuple[int, ...]:
    """Generators for a clear Cayley diagram: one of high order, and then ones of low order."""
    chosen: list[int] = []

    def merit(a: int) -> tuple[int, int]:
        return len(group.generated_by([*chosen, a])), -group.element_orders[a]

    while len(group.generated_by(chosen)) < group.order:
        chosen.append(max(range(group.order), key=merit))
    return tuple(chosen) if len(chosen) <= len(group.generators) else group.generators


def _named(group: Group, subgroup: Subgroup) -> NamedSubgroup:
    alone, members = group.restricted_to(subgroup), sorted(subgroup)
    generators = tuple(members[a] for a in alone.generators) or (group.identity,)
    return NamedSubgroup(
        _identity_first(group, members), generators, name_of(alone), group.is_normal(subgroup)
    )


def _identity_first(group: Group, elements: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(elements, key=lambda a: a != group.identity))


def _distinct(cosets: Sequence[Coset]) -> tuple[Coset, ...]:
    firsts: dict[frozenset[int], Coset] = {}
    for coset in cosets:
        firsts.setdefault(frozenset(coset), coset)
    return tuple(firsts.values())


def _quotient(group: Group, cosets: Sequence[Coset]) -> Group:
    coset_of = np.empty(group.order, np.uint8)
    for place, coset in enumerate(cosets):
        coset_of[list(coset)] = place
    firsts = [coset[0] for coset in cosets]
    return Group(coset_of[group.table[np.ix_(firsts, firsts)]])
