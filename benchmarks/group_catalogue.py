"""Build the catalogue: `python -m benchmarks.group_catalogue`.

A solvable group has a normal subgroup of prime index, so it is a cyclic extension of a smaller
group. Up to order 64 the only group that is not solvable is A₅.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache, reduce
from itertools import product
from math import prod

import numpy as np

from engines.groups.catalogue.naming import family_name, prime_factors, unnamed
from engines.groups.catalogue.store import (
    LARGEST_ORDER,
    PATH,
    CatalogueEntry,
    Extension,
    extend,
    starting_table,
)
from engines.groups.group import Elements, Group, Images

Twist = tuple[Images, int]
"""A way to extend a base group N by an element t: how t conjugates N, and which element tᵖ is."""

_BY_ELEMENT_ORDERS = {
    "S₃": {1: 1, 2: 3, 3: 2},
    "A₄": {1: 1, 2: 3, 3: 8},
    "S₄": {1: 1, 2: 9, 3: 8, 4: 6},
    "SL(2,3)": {1: 1, 2: 1, 3: 8, 4: 6, 6: 8},
    "GL(2,3)": {1: 1, 2: 13, 3: 8, 4: 6, 6: 8, 8: 12},
    "A₅": {1: 1, 2: 15, 3: 20, 5: 24},
}
"""No other group has as many elements of each order as one of these."""


@dataclass(frozen=True)
class Automorphisms:
    generators: tuple[Images, ...]
    cosets: tuple[Elements, ...]
    """A stabiliser chain: each automorphism is a unique product of one row from each array."""


def build(largest_order: int = LARGEST_ORDER) -> list[CatalogueEntry]:
    groups: dict[int, list[Group]] = {}
    entries = []
    for order in range(1, largest_order + 1):
        groups[order] = []
        alike: dict[tuple[int, ...], list[Group]] = {}
        for extension, table in _candidates(order, groups):
            group = Group(table)
            rivals = alike.setdefault(group.fingerprint, [])
            if not any(rival.mapping_onto(group) for rival in rivals):
                rivals.append(group)
                groups[order].append(group)
                entries.append(_entry(group, extension))
    return entries


def _candidates(
    order: int, smaller: dict[int, list[Group]]
) -> Iterator[tuple[Extension | None, Elements]]:
    for prime in prime_factors(order):
        for number, base in enumerate(smaller[order // prime]):
            for action, power in _one_of_each_class(base, _twists(base, prime)):
                extension = Extension(number, prime, bytes(action).hex(), power)
                yield extension, extend(base.table, extension)
    if order in (1, 60):
        yield None, starting_table(order)


def _twists(base: Group, prime: int) -> Iterator[Twist]:
    """Each automorphism α and element z such that α fixes z and αᵖ is conjugation by z."""
    generators = list(base.generators)
    inner = base.conjugations[:, generators]
    for batch in _all_automorphisms(base):
        # Rows are filtered after each generator, since C₂⁵ has ten million automorphisms.
        powers = np.empty((len(batch), 0), np.uint8)
        for place, generator in enumerate(generators):
            image = batch[:, generator]
            for _ in range(prime - 1):
                image = batch[np.arange(len(batch)), image]
            hopeful = np.isin(image, inner[:, place])
            batch, powers = batch[hopeful], np.column_stack([powers[hopeful], image[hopeful]])
        fits = (powers[:, None] == inner).all(axis=2) & (batch == np.arange(base.order))
        for row, power in np.argwhere(fits).tolist():
            yield tuple(batch[row].tolist()), power


@cache
def _automorphisms(group: Group) -> Automorphisms:
    """Schreier–Sims style: from the last generator back, reusing each level's finds."""
    found: list[Images] = []
    cosets: list[Elements] = []
    for level, generator in reversed(list(enumerate(group.generators))):
        orbit = _orbit(group.order, generator, found)
        for image in range(group.order):
            if image not in orbit and (
                new := group.mapping_onto(group, (*group.generators[:level], image))
            ):
                found.append(new)
                orbit = _orbit(group.order, generator, found)
        cosets.insert(0, np.array(list(orbit.values()), np.uint8))
    return Automorphisms(tuple(found), tuple(cosets))


def _orbit(order: int, start: int, moves: list[Images]) -> dict[int, Images]:
    """Each element that `start` can be moved to, with an automorphism that takes it there."""
    orbit, queue = {start: tuple(range(order))}, [start]
    for point in queue:
        for move in moves:
            if move[point] not in orbit:
                orbit[move[point]] = tuple(move[a] for a in orbit[point])
                queue.append(move[point])
    return orbit


def _all_automorphisms(group: Group) -> Iterator[Elements]:
    """Yield every automorphism, in batches that fit in memory."""
    cosets = _automorphisms(group).cosets
    identity = np.arange(group.order, dtype=np.uint8)
    tail = identity[None]
    for coset in reversed(cosets[2:]):
        tail = coset[:, tail].reshape(-1, group.order)
    for head in product(*cosets[:2]):
        yield reduce(lambda outer, inner: outer[inner], head, identity)[tail]


def _one_of_each_class(base: Group, twists: Iterator[Twist]) -> Iterator[Twist]:
    """Skip twists that differ only by an automorphism of the base, as they give the same group."""
    moves = [(move, np.argsort(move).tolist()) for move in _automorphisms(base).generators]
    seen: set[Twist] = set()
    for twist in twists:
        if twist in seen:
            continue
        yield twist
        seen.add(twist)
        queue = [twist]
        for action, power in queue:
            for move, undo in moves:
                moved = tuple([move[action[a]] for a in undo]), move[power]
                if moved not in seen:
                    seen.add(moved)
                    queue.append(moved)


def _entry(group: Group, extension: Extension | None) -> CatalogueEntry:
    automorphisms = _automorphisms(group)
    return CatalogueEntry(
        order=group.order,
        extension=extension,
        name=_name(group),
        automorphism_count=prod(map(len, automorphisms.cosets)),
        automorphism_generators=b"".join(map(bytes, automorphisms.generators)).hex(),
    )


def _name(group: Group) -> str:
    if not group.is_abelian and (famous := _famous_name(group)):
        return famous
    name = family_name(group)
    return min(_product_names(group), default=(0, name))[1] if unnamed(name) else name


def _famous_name(group: Group) -> str | None:
    census = dict(Counter(group.element_orders))
    for name, expected in _BY_ELEMENT_ORDERS.items():
        if census == expected:
            return name
    # Two groups with non-cyclic centres have the same element orders as the Pauli group.
    if census == {1: 1, 2: 7, 4: 8} and any(group.element_orders[z] == 4 for z in group.centre):
        return "C₄∘D₄"
    return None


def _product_names(group: Group) -> Iterator[tuple[tuple[int, ...], str]]:
    """Name each direct or semidirect split of the group, with a rank: lower is simpler."""
    subgroups = list(group.subgroups())[1:-1]
    normal = {subgroup for subgroup in subgroups if group.is_normal(subgroup)}
    splits = [
        (left, right)
        for left in normal
        for right in subgroups
        if len(left) * len(right) == group.order and len(left & right) == 1
    ]
    direct = [(left, right) for left, right in splits if right in normal]
    parts = {part: group.restricted_to(part) for split in direct or splits for part in split}
    abelian = {part for part, subgroup in parts.items() if subgroup.is_abelian}
    if direct:
        # Taking out the largest abelian factor leaves a part that has none.
        size = max((len(left) for left, _ in direct if left in abelian), default=0)
        splits = [split for split in direct if split[0] in abelian and len(split[0]) == size][:1]
    else:
        splits = [split for split in splits if abelian.issuperset(split)] or splits
    splits = splits or direct
    names = {part: _name(parts[part]) for part in {part for split in splits for part in split}}
    for left, right in splits:
        first, second = names[left], names[right]
        if not (unnamed(first) or unnamed(second)):
            sign, looser = ("×", "⋊∘") if direct else ("⋊", "×⋊∘")
            name = _bracket(first, looser) + sign + _bracket(second, looser)
            yield (sum(map(name.count, "×⋊∘")), len(left)), name


def _bracket(name: str, signs: str) -> str:
    return f"({name})" if any(sign in name for sign in signs) else name


if __name__ == "__main__":
    text = json.dumps([asdict(entry) for entry in build()])
    PATH.write_bytes(gzip.compress(text.encode(), mtime=0))
