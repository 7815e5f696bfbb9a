"""The names that textbooks give to groups. Dₙ is the symmetry group of the n-gon, of order 2n."""

from collections import Counter
from functools import cache
from itertools import zip_longest
from math import prod
from typing import Final

from engines.groups.catalogue.store import LARGEST_ORDER, CatalogueEntry, groups_of_order
from engines.groups.group import Group
from engines.groups.labels import lowered

_UNNAMED: Final = "?"
_S5: Final = {1: 1, 2: 25, 3: 20, 4: 30, 5: 24, 6: 20}
"""No other group has as many elements of each order."""


def name_of(group: Group) -> str:
    """The usual name, or a placeholder that `unnamed` reads. Above order 16 names may repeat."""
    if group.is_abelian or group.order > LARGEST_ORDER:
        return family_name(group)
    alike = _by_fingerprint(group.order)[group.fingerprint]
    return next(entry.name for entry in alike if group.mapping_onto(Group(entry.table())))


def family_name(group: Group) -> str:
    """The name that needs no catalogue, or else the placeholder."""
    if group.is_abelian:
        return "×".join("C" + lowered(factor) for factor in _invariant_factors(group))
    if Counter(group.element_orders) == _S5:
        return "S₅"
    return _name_from_large_cycle(group) or f"{_UNNAMED}{group.order}/{len(group.centre)}"


def unnamed(name: str) -> tuple[int, int] | None:
    """For a placeholder name, return the orders of its non-abelian group and of the centre."""
    if not name.startswith(_UNNAMED):
        return None
    order, centre = map(int, name.removeprefix(_UNNAMED).split("/"))
    return order, centre


def prime_factors(number: int) -> list[int]:
    divisors = [d for d in range(2, number + 1) if number % d == 0]
    return [p for p in divisors if all(p % d for d in divisors if d < p)]


@cache
def _by_fingerprint(order: int) -> dict[tuple[int, ...], list[CatalogueEntry]]:
    alike: dict[tuple[int, ...], list[CatalogueEntry]] = {}
    for entry in groups_of_order(order):
        alike.setdefault(Group(entry.table()).fingerprint, []).append(entry)
    return alike


def _invariant_factors(group: Group) -> list[int]:
    """Orders of cyclic groups, each dividing the next, whose product is this abelian group."""
    by_prime = []
    for prime in prime_factors(group.order):
        # Each factor of order pᵏ or more multiplies by p the solutions of x^(pᵏ) = e.
        factors: Counter[int] = Counter()
        power, solutions = prime, 1
        while group.order % power == 0:
            more = sum(power % order == 0 for order in group.element_orders)
            factors.update(i for i in range(group.order) if solutions * prime**i < more)
            power, solutions = power * prime, more
        by_prime.append([prime**exponent for exponent in factors.values()])
    return sorted(map(prod, zip_longest(*by_prime, fillvalue=1))) or [1]


def _name_from_large_cycle(group: Group) -> str | None:
    """Name a group in which the powers of one element r make up half of the elements."""
    order, half = group.order, group.order // 2
    if order % 2 or half not in group.element_orders:
        return None
    r = group.element_orders.index(half)
    outside = set(range(order)) - group.generated_by([r])
    conjugate = group.conjugations[min(outside), r]
    exponent = next(k for k in range(half) if group.evaluate((r,) * k) == conjugate)
    two_group = prime_factors(order) == [2]
    if exponent == half - 1:
        if group.element_orders[min(outside)] == 2:
            return "D" + lowered(half)
        return "Q" + lowered(order) if two_group else "Dic" + lowered(order // 4)
    if two_group:
        return ("SD" if exponent == half // 2 - 1 else "M") + lowered(order)
    return None
