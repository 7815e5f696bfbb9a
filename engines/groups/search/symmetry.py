"""Automorphisms, used to try only one of each set of interchangeable elements.

A search that tries one element from an orbit counts what it finds once for each member of that
orbit. That is exact for the orbits of any subgroup of the automorphisms that fix the choices made
so far. So a random sample of them is enough: bad luck could cost time, but never an answer.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.groups.group import Elements

NONE_LEFT: Final = 0
ALL: Final = 1
"""The numbers in `Symmetries` of the trivial stabiliser and of the whole automorphism group."""

_WORTH_TRACKING: Final = 20_000
"""Orbits are worked out only if the automorphisms left, times the work ahead, reach this."""
_LEAST_WORK: Final = 200
"""A floor on the work ahead, which the plan underestimates for a group that fits."""
_SAMPLES_PER_BIT: Final = 16
_SHUFFLES: Final = 8
_GENERATORS: Final = 20


@dataclass
class _Stabiliser:
    sample: Elements
    size: float
    orbit_sizes: Elements
    """Each orbit's size at its first element, and zero at the other elements."""
    after: dict[int, int] = field(default_factory=dict)


class Symmetries:
    """The stabilisers that a search of one group has met, each known by a number."""

    def __init__(self, order: int, generators: Iterable[Elements] = (), count: int = 1) -> None:
        """`generators` generate `count` automorphisms. With none, a search tries every element."""
        identity = np.arange(order, dtype=np.uint8)
        self._stabilisers: list[_Stabiliser] = []
        self._add(identity[None], size=1)
        self._add(_random_products(np.array([identity, *generators]), count), count)

    def __len__(self) -> int:
        return len(self._stabilisers)

    def orbit_sizes(self, stabilisers: NDArray[np.intp]) -> Elements:
        numbers, places = np.unique(stabilisers, return_inverse=True)
        sizes: Elements = np.array([self._stabilisers[n].orbit_sizes for n in numbers.tolist()])
        return sizes[places]

    def fixing(
        self, stabilisers: NDArray[np.intp], elements: Elements, work_ahead: float
    ) -> NDArray[np.intp]:
        """Narrow each stabiliser to the automorphisms that also fix the matching element."""
        pairs = zip(stabilisers.tolist(), elements.tolist(), strict=True)
        smallest = max(2, _WORTH_TRACKING / max(work_ahead, _LEAST_WORK))
        return np.array(
            [number and self._fixing(number, a, smallest) for number, a in pairs], np.intp
        )

    def _fixing(self, number: int, element: int, smallest: float) -> int:
        stabiliser = self._stabilisers[number]
        if element not in stabiliser.after:
            size = stabiliser.size / int(stabiliser.orbit_sizes[element])
            if size < smallest:
                stabiliser.after[element] = NONE_LEFT
            elif (stabiliser.sample[:, element] == element).all():
                stabiliser.after[element] = number
            else:
                stabiliser.after[element] = self._add(_fixers(stabiliser.sample, element), size)
        return stabiliser.after[element]

    def _add(self, sample: Elements, size: float) -> int:
        self._stabilisers.append(_Stabiliser(sample, size, _orbit_sizes(sample[:_GENERATORS])))
        return len(self._stabilisers) - 1


def _random_products(generators: Elements, group_size: int) -> Elements:
    random = np.random.default_rng(0)
    count = _SAMPLES_PER_BIT * group_size.bit_length()
    sample = generators[random.integers(len(generators), size=count)]
    for _ in range(_SHUFFLES):
        sample = _compose(sample, random.permutation(count), sample)
    return sample


def _fixers(sample: Elements, element: int) -> Elements:
    """Make automorphisms that fix the element: f⁻¹∘g does, if f and g send it to the same place."""
    _, firsts, partners = np.unique(sample[:, element], return_index=True, return_inverse=True)
    inverses = np.argsort(sample[firsts], axis=1).astype(np.uint8)
    return np.delete(_compose(inverses, partners, sample), firsts, axis=0)


def _compose(outer: Elements, rows: NDArray[np.intp], inner: Elements) -> Elements:
    composed: Elements = outer.take(rows[:, None] * outer.shape[1] + inner)
    return composed


def _orbit_sizes(moves: Elements) -> Elements:
    order = moves.shape[1]
    firsts = np.arange(order)
    while True:
        lower = np.minimum(firsts, firsts[moves].min(axis=0, initial=order))
        if (lower == firsts).all():
            return np.bincount(firsts, minlength=order).astype(np.uint8)
        firsts = lower[lower]
