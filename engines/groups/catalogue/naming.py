"""The names that textbooks give to groups. Dₙ is the symmetry group of the n-gon, of order 2n."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from math import prod
from typing import Final

from engines.groups.catalogue.store import LARGEST_ORDER
from engines.groups.group import Group
from engines.groups.labels import lowered

_UNNAMED: Final = "?"
_BY_ELEMENT_ORDERS: Final = {
    "S₃": {1: 1, 2: 3, 3: 2},
    "A₄": {1: 1, 2: 3, 3: 8},
    "S₄": {1: 1, 2: 9, 3: 8, 4: 6},
    "SL(2,3)": {1: 1, 2: 1, 3: 8, 4: 6, 6: 8},
    "GL(2,3)": {1: 1, 2: 13, 3: 8, 4: 6, 6: 8, 8: 12},
    "A₅": {1: 1, 2: 15, 3: 20, 5: 24},
    "S₅": {1: 1, 2: 25, 3: 20, 4: 30, 5: 24, 6: 20},
}
"""No other group has as many elements of each order as one of these."""


def name_of(group: Group) -> str:
    """The usual name, or a placeholder that `unnamed` reads. Above order 16 names may repeat."""
    if group.is_abelian:
        return "×".join("C" + lowered(factor) for factor in _invariant_factors(group))
    name = _famous_name(group) or _name_from_large_cycle(group)
    if name is None and group.order <= LARGEST_ORDER:
        name = min(_product_names(group), default=(0, None))[1]
    return name or f"{_UNNAMED}{group.order}/{len(group.centre)}"


def unnamed(name: str) -> tuple[int, int] | None:
    """For a placeholder name, return the orders of its non-abelian group and of the centre."""
    if not name.startswith(_UNNAMED):
        return None
    order, centre = map(int, name.removeprefix(_UNNAMED).split("/"))
    return order, centre


def prime_factors(number: int) -> list[int]:
    divisors = [d for d in range(2, number + 1) if number % d == 0]
    return [p for p in divisors if all(p % d for d in divisors if d < p)]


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


def _famous_name(group: Group) -> str | None:
    census = dict(Counter(group.element_orders))
    for name, expected in _BY_ELEMENT_ORDERS.items():
        if census == expected:
            return name
    # Two groups with non-cyclic centres have the same element orders as the Pauli group.
    if census == {1: 1, 2: 7, 4: 8} and any(group.element_orders[z] == 4 for z in group.centre):
        return "C₄∘D₄"
    return None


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
    names = {part: name_of(parts[part]) for part in {part for split in splits for part in split}}
    for left, right in splits:
        first, second = names[left], names[right]
        if _UNNAMED not in first + second:
            sign, looser = ("×", "⋊∘") if direct else ("⋊", "×⋊∘")
            name = _bracket(first, looser) + sign + _bracket(second, looser)
            yield (sum(map(name.count, "×⋊∘")), len(left)), name


def _bracket(name: str, signs: str) -> str:
    return f"({name})" if any(sign in name for sign in signs) else name
