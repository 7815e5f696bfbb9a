"""Permutations in cycle notation. In a product, the one on the right acts first."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import permutations
from math import factorial
from typing import Final

from engines.groups.labels import LONGEST_BRACKETED, lowered
from engines.groups.named.spelling import as_words
from engines.groups.named.tabulating import check_group_order, tabulate
from engines.groups.notes import Assumption, noted
from engines.groups.table import GroupTable

Permutation = frozenset[tuple[int, int]]
"""Each point that moves, with where it goes."""

IDENTITY: Final[Permutation] = frozenset()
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
    return _all_on("S", n, even_only=False)


def alternating(n: int) -> GroupTable:
    return _all_on("A", n, even_only=True)


def generated(generators: Sequence[Permutation]) -> GroupTable:
    name = f"⟨{', '.join(map(label, generators))}⟩"
    members, queue = {IDENTITY}, [IDENTITY]
    for member in queue:
        for product in {compose(member, generator) for generator in generators} - members:
            members.add(product)
            queue.append(product)
        check_group_order(name, len(members))
    elements = sorted(members, key=_rank)
    table = _tabulate(name, elements)
    if max(len(label(element)) for element in elements) <= LONGEST_BRACKETED:
        return table
    # A caller gives at most `MOST_GENERATORS`, so the letters do not run out.
    needed = list(dict.fromkeys(generators))
    letters = dict(zip("abcdfghjklmnpqrstuvwxyz", needed, strict=False))
    meanings = ", ".join(f"{letter} = {label(value)}" for letter, value in letters.items())
    table = replace(table, notes=(*table.notes, noted(Assumption.LETTERS, rules=meanings)))
    return as_words(table, {letter: elements.index(value) for letter, value in letters.items()})


def _all_on(letter: str, n: int, *, even_only: bool) -> GroupTable:
    name = letter + lowered(n)
    check_group_order(name, factorial(min(n, 6)) // 2)
    points = range(1, n + 1)
    elements = [
        frozenset((a, b) for a, b in zip(points, images, strict=True) if a != b)
        for images in permutations(points)
    ]
    if even_only:
        elements = [one for one in elements if (len(one) - len(_cycles(one))) % 2 == 0]
    return _tabulate(name, sorted(elements, key=_rank))


def _tabulate(name: str, elements: list[Permutation]) -> GroupTable:
    return tabulate(name, elements, compose, label, noted(Assumption.RIGHT_FIRST))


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
