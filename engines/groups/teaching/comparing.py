"""Whether two groups are isomorphic: the mapping, or a difference that a student can check."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

import numpy as np

from engines.groups.catalogue.isomorphism import ColouredGroup
from engines.groups.group import Group


class Invariant(Enum):
    """What isomorphic groups share, from the easiest to read off a table to the hardest."""

    ORDER = auto()
    ABELIAN = auto()
    ELEMENT_ORDERS = auto()
    CENTRE = auto()
    SQUARES = auto()
    """How many different elements stand on the diagonal."""
    COMMUTING_PAIRS = auto()
    """How many cells equal their mirror image across the diagonal."""


@dataclass(frozen=True, slots=True)
class Comparison:
    mapping: tuple[int, ...] | None = None
    """Where each element of the first group goes, if they are isomorphic."""
    difference: Invariant | None = None
    """The first invariant that differs. None if none does, though they may still differ."""


def order_counts(group: Group) -> dict[int, int]:
    """How many elements have each order."""
    return dict(sorted(Counter(group.element_orders).items()))


def squares(group: Group) -> list[int]:
    return sorted(set(group.table.diagonal().tolist()))


def commuting_pairs(group: Group) -> int:
    return int((group.table == group.table.T).sum())


def pair_that_does_not_commute(group: Group) -> tuple[int, int]:
    a, b = np.argwhere(group.table != group.table.T)[0].tolist()
    return a, b


_MEASURES: Final[dict[Invariant, Callable[[Group], object]]] = {
    Invariant.ORDER: lambda group: group.order,
    Invariant.ABELIAN: lambda group: group.is_abelian,
    Invariant.ELEMENT_ORDERS: order_counts,
    Invariant.CENTRE: lambda group: len(group.centre),
    Invariant.SQUARES: lambda group: len(squares(group)),
    Invariant.COMMUTING_PAIRS: commuting_pairs,
}


def compare(first: Group, second: Group) -> Comparison:
    for invariant, measure in _MEASURES.items():
        if measure(first) != measure(second):
            return Comparison(difference=invariant)
    one, other = ColouredGroup(first.table), ColouredGroup(second.table)
    mapping = one.isomorphism(other) if one.fingerprint == other.fingerprint else None
    if mapping and not _is_isomorphism(mapping, first, second):
        raise AssertionError("The search returned a mapping that is not an isomorphism.")
    return Comparison(mapping)


def _is_isomorphism(mapping: tuple[int, ...], first: Group, second: Group) -> bool:
    image = np.array(mapping)
    keeps_products = (image[first.table] == second.table[np.ix_(image, image)]).all()
    return bool(keeps_products) and len(set(mapping)) == second.order
