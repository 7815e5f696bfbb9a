"""The catalogue file, which stores each group as an extension of a smaller one.

`benchmarks/group_catalogue.py` builds it.
"""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Final

import numpy as np

from engines.groups.group import Elements

LARGEST_ORDER: Final = 64
PATH: Final = Path(__file__).with_name("groups.json.gz")


@dataclass(frozen=True)
class Extension:
    """A group made from a normal subgroup N and an element t, whose `prime`-th power lies in N."""

    base: int
    """The index of N among the catalogue's groups of its order."""
    prime: int
    action: str
    """Where conjugation by t sends each element of N, in hexadecimal."""
    power: int


@dataclass(frozen=True)
class CatalogueEntry:
    order: int
    extension: Extension | None
    """None for the trivial group and A₅, which have no normal subgroup of prime index."""
    name: str
    automorphism_count: int
    automorphism_generators: str
    """Permutations of the elements, end to end, in hexadecimal."""

    def table(self) -> Elements:
        """Build the group's table. The identity is element 0."""
        if self.extension is None:
            return starting_table(self.order)
        base = groups_of_order(self.order // self.extension.prime)[self.extension.base]
        return extend(base.table(), self.extension)

    def automorphisms(self) -> Elements:
        return _from_hex(self.automorphism_generators).reshape(-1, self.order)


def groups_of_order(order: int) -> tuple[CatalogueEntry, ...]:
    return tuple(entry for entry in _load() if entry.order == order)


def extend(base: Elements, extension: Extension) -> Elements:
    """The table of the elements x·tⁱ, each numbered i·|N| + x."""
    size, prime, action = len(base), extension.prime, _from_hex(extension.action)
    table = np.empty((prime, size, prime, size), np.uint8)
    block = base
    for i in range(prime):
        # (x·tⁱ)·(y·tʲ) = x·(tⁱ·y·t⁻ⁱ)·tⁱ⁺ʲ
        wrapped = base[block, extension.power]
        for j in range(prime):
            table[i, :, j] = (block if i + j < prime else wrapped) + (i + j) % prime * size
        block = block[:, action]
    return table.reshape(prime * size, prime * size)


@cache
def starting_table(order: int) -> Elements:
    """The even permutations of one point (order 1) or of five (order 60)."""
    points = range(5 if order > 1 else 1)
    even = [
        p
        for p in permutations(points)
        if sum(p[i] > p[j] for j in points for i in range(j)) % 2 == 0
    ]
    number = {p: index for index, p in enumerate(even)}
    return np.array([[number[tuple(p[i] for i in q)] for q in even] for p in even], np.uint8)


@cache
def _load() -> tuple[CatalogueEntry, ...]:
    return tuple(
        CatalogueEntry(
            **fields | {"extension": fields["extension"] and Extension(**fields["extension"])}
        )
        for fields in json.loads(gzip.decompress(PATH.read_bytes()))
    )


def _from_hex(text: str) -> Elements:
    return np.frombuffer(bytes.fromhex(text), np.uint8)
