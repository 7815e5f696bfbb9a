"""Permutations in cycle notation. In a product, the one on the right acts first."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import Final

from engines.groups.labels import LONGEST_BRACKETED, lowered
from engines.groups.named.tabulating import check_group_order, generated_table, tabulate
from engines.groups.table import Assumption, GroupTable, noted

Permutation = frozenset[tuple[int, int]]
"""Each point that moves, with where it goes."""

IDENTITY: Final[Permutation] = frozenset()
_ENOUGH: Final = 5
"""With this many generators, Sₙ and Aₙ are already too large."""
_CYCLES: Final = re.compile(r"(?:\([0-9, ]*\) ?)+")


def permutation(text: str) -> Permutation | None:
    """Read `(1 2)(3 4)`, `(1,2,3)` or `(123)`. Return None for anything else."""
    if text in ("e", "id", "Id", "I", "1", "ε", "ι"):
        return IDENTITY
    if not _CYCLES.fullmatch(text):
        return None
    found = []
    for inside in re.findall(r"\((.*?)\)", text):
        numbers = re.findall("[0-9]+", inside)
        points = list(map(int, numbers[0] if len(numbers) == 1 else numbers))
        if len(set(points)) != len(points):
            return None
        moves = zip(points, points[1:] + points[:1], strict=True)
        found.append(frozenset((a, b) for a, b in moves if a != b))
    return reduce(compose, found)


def compose(second: Permutation, first: Permutation) -> Permutation:
    before, after = dict(first), dict(second)
    moves = after | {point: after.get(image, image) for point, image in before.items()}
    return frozenset((a, b) for a, b in moves.items() if a != b)


def label(value: Permutation) -> str:
    return "".join(f"({' '.join(map(str, cycle))})" for cycle in _cycles(value)) or "e"


def symmetric(n: int) -> GroupTable:
    swaps = (frozenset([(1, k), (k, 1)]) for k in range(2, n + 1))
    return generated(list(islice(swaps, _ENOUGH)), "S" + lowered(n))


def alternating(n: int) -> GroupTable:
    turns = (frozenset([(1, 2), (2, k), (k, 1)]) for k in range(3, n + 1))
    return generated(list(islice(turns, _ENOUGH)), "A" + lowered(n))


def generated(generators: Sequence[Permutation], name: str = "") -> GroupTable:
    """There may be up to `MOST_GENERATORS`, all different."""
    name = name or f"⟨{', '.join(map(label, generators))}⟩"
    elements = [IDENTITY]
    for element in elements:
        elements += {compose(element, generator) for generator in generators}.difference(elements)
        check_group_order(name, len(elements))
    elements.sort(key=_rank)
    note = noted(Assumption.RIGHT_FIRST)
    if max(len(label(element)) for element in elements) <= LONGEST_BRACKETED:
        return tabulate(name, elements, compose, label, note)
    letters = dict(zip("abcdfghjklmnpqrs", generators, strict=False))
    meanings = ", ".join(f"{letter} = {label(value)}" for letter, value in letters.items())
    actions = {
        letter: [elements.index(compose(element, value)) for element in elements]
        for letter, value in letters.items()
    }
    return generated_table(name, actions, note, noted(Assumption.LETTERS, rules=meanings))


def _cycles(value: Permutation) -> list[list[int]]:
    moves, cycles = dict(value), []
    while moves:
        cycle = [min(moves)]
        while (image := moves.pop(cycle[-1])) != cycle[0]:
            cycle.append(image)
        cycles.append(cycle)
    return cycles


def _rank(value: Permutation) -> tuple[int, list[int], list[list[int]]]:
    """A sort key: permutations that move fewer points come first, grouped by cycle type."""
    cycles = _cycles(value)
    return len(value), sorted(map(len, cycles)), cycles
