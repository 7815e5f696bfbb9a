"""Todd–Coxeter coset enumeration over the trivial subgroup, in the HLT style.

SymPy has this, and is quick on a finite group. But nothing else here needs SymPy, and it is too
slow to give up on an infinite one: version 1.14 took 18 s to reach 20,000 cosets of the (2,3,7)
triangle group, and has no other limit on its work.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from typing import Final

from engines.groups.factors import Factors

_MOST_COSETS: Final = 100_000
_MOST_STEPS: Final = 4_000_000
"""The limit counts letters traced and not seconds, so that the answer never varies."""
_UNKNOWN: Final = -1


class GaveUp(Exception):
    """The group is infinite, or very large, or hard to tell from one that is."""


def is_plainly_infinite(generators: int, relators: Sequence[Factors]) -> bool:
    """Whether it is a free product, or its abelianisation is infinite. False proves nothing."""
    if len(relators) < generators or _is_free_product(relators):
        return True
    rows = [[Fraction(r.count(g) - r.count(~g)) for g in range(generators)] for r in relators]
    for column in range(generators):
        pivot = next((row for row in rows if row[column]), None)
        if pivot is None:
            return True
        rows = [
            [a - b * row[column] / pivot[column] for a, b in zip(row, pivot, strict=True)]
            if row[column]
            else row
            for row in rows
        ]
    return False


def _is_free_product(relators: Sequence[Factors]) -> bool:
    """Whether two sets of generators share no relator, and neither generates the trivial group."""
    parts: list[tuple[set[int], int]] = []
    for relator in relators:
        letters = {max(letter, ~letter) for letter in relator}
        # With each of its generators sent to 1, a part maps onto the integers mod this number.
        modulus = sum(1 if letter >= 0 else -1 for letter in relator)
        for part in [part for part in parts if part[0] & letters]:
            parts.remove(part)
            letters, modulus = letters | part[0], gcd(modulus, part[1])
        parts.append((letters, abs(modulus)))
    return sum(modulus != 1 for _, modulus in parts) > 1


def enumerate_cosets(generators: int, relators: Sequence[Factors]) -> list[list[int]]:
    """For each generator, return each element times that generator. 0 is the identity."""
    cosets = _CosetTable(generators)
    coset = steps = 0
    while coset < len(cosets.rows):
        for relator in relators:
            if cosets.is_live(coset):
                cosets.close(coset, relator)
                steps += len(relator)
        for letter in cosets.letters:
            if cosets.is_live(coset) and cosets.rows[coset][letter] == _UNKNOWN:
                cosets.define(coset, letter)
        if steps > _MOST_STEPS or len(cosets.rows) > _MOST_COSETS:
            raise GaveUp
        coset += 1
    live = filter(cosets.is_live, range(len(cosets.rows)))
    numbers = {coset: number for number, coset in enumerate(live)}
    return [[numbers[cosets.rows[coset][g]] for coset in numbers] for g in range(generators)]


class _CosetTable:
    def __init__(self, generators: int) -> None:
        self.letters = range(-generators, generators)
        self.rows = [[_UNKNOWN] * len(self.letters)]
        """Indexed by coset, then letter. An inverse `~g` is negative, so indexes from the end."""
        self._same_as = [0]

    def is_live(self, coset: int) -> bool:
        return self._same_as[coset] == coset

    def define(self, coset: int, letter: int) -> None:
        self._same_as.append(len(self.rows))
        self.rows.append([_UNKNOWN] * len(self.letters))
        self._link(coset, letter, len(self.rows) - 1)

    def close(self, coset: int, relator: Factors) -> None:
        """Make the relator a loop at this coset, tracing it from both ends."""
        rows, front, back, first, last = self.rows, coset, coset, 0, len(relator) - 1
        while True:
            while first <= last and (following := rows[front][relator[first]]) != _UNKNOWN:
                front, first = following, first + 1
            while first <= last and (following := rows[back][~relator[last]]) != _UNKNOWN:
                back, last = following, last - 1
            if first > last:
                return self._identify(front, back) if front != back else None
            if first == last:
                return self._link(front, relator[first], back)
            self.define(front, relator[first])

    def _link(self, coset: int, letter: int, product: int) -> None:
        self.rows[coset][letter], self.rows[product][~letter] = product, coset

    def _identify(self, one: int, other: int) -> None:
        """Merge two cosets that have proved equal, and then their products with each letter."""
        dead: list[int] = []
        self._merge(one, other, dead)
        for coset in dead:
            for letter in self.letters:
                if (product := self.rows[coset][letter]) == _UNKNOWN:
                    continue
                self.rows[product][~letter] = _UNKNOWN
                start, end = self._find(coset), self._find(product)
                if self.rows[start][letter] != _UNKNOWN:
                    self._merge(end, self.rows[start][letter], dead)
                elif self.rows[end][~letter] != _UNKNOWN:
                    self._merge(start, self.rows[end][~letter], dead)
                else:
                    self._link(start, letter, end)

    def _merge(self, one: int, other: int, dead: list[int]) -> None:
        kept, lost = sorted((self._find(one), self._find(other)))
        if kept != lost:
            self._same_as[lost] = kept
            dead.append(lost)

    def _find(self, coset: int) -> int:
        same_as = self._same_as
        while same_as[coset] != coset:
            same_as[coset] = same_as[same_as[coset]]
            coset = same_as[coset]
        return coset
