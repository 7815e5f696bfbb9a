"""Reading text such as `aab`, `qr²` or `(a*b)⁻¹` as a product of labels."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Final

from engines.groups.table import Relation, Word

Factors = tuple[int, ...]
"""Labels by number, with `~label` for the inverse of one."""

TIMES: Final = "*·×∘⋅•∙⊗⊕⊙★⋆∗+. "
SUPERSCRIPTS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LONGEST_WORD: Final = 300
_EXPONENT: Final = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}")
_FROM_SUPERSCRIPT: Final = str.maketrans(SUPERSCRIPTS, "0123456789-")
_NUMERAL: Final = re.compile(r"[-+]?[\d.,/]+")


def label_relations(labels: tuple[str, ...]) -> tuple[Relation, ...]:
    """What the labels say about themselves if those that look like products are products."""
    atoms = atoms_of(labels)
    spelled: dict[int, Factors] = {}
    for number, label in enumerate(labels):
        if label in atoms:
            spelled[number] = (number,)
        elif readings := factorise(label, _without_numerals(atoms)):
            spelled[number] = readings[0]
    named = {factors: number for number, factors in spelled.items()}
    relations = []
    for number, factors in spelled.items():
        if factors == (number,):
            continue
        halves = [(factors[:cut], factors[cut:]) for cut in range(1, len(factors))]
        pairs: list[Factors] = [
            (named[a], named[b]) for a, b in halves if a in named and b in named
        ]
        for product in pairs or [factors]:
            left, right = without_inverses(product, (number,), len(labels))
            relations.append(Relation(left, right, labels[number], from_label=True))
    return tuple(relations)


def atoms_of(labels: tuple[str, ...]) -> dict[str, int]:
    """The labels that are not themselves products, with their numbers."""
    atoms: dict[str, int] = {}
    for label in sorted(labels, key=len):
        if not factorise(label, _without_numerals(atoms)):
            atoms[label] = labels.index(label)
    return atoms


def factorise(
    text: str, atoms: Mapping[str, int], compounds: Mapping[str, int] | None = None
) -> list[Factors]:
    """The reading with the fewest factors; two if they tie, and none if there is none.

    `compounds` may be factors, but take no exponent: ab² is a·b·b even where `ab` is a label.
    """

    @cache
    def readings(start: int, end: int) -> list[Factors]:
        found = []
        for factors, stop in first_factors(start, end):
            if stop == end:
                found.append(factors)
            elif not (text[stop - 1].isdigit() and text[stop].isdigit()):
                after_sign = readings(stop + 1, end) if text[stop] in TIMES else []
                found += [factors + rest for rest in readings(stop, end) + after_sign]
        fewest = min([_LONGEST_WORD, *map(len, found)])
        return [factors for factors in dict.fromkeys(found) if len(factors) == fewest][:2]

    def first_factors(start: int, end: int) -> Iterator[tuple[Factors, int]]:
        for label, number in (compounds or {}).items():
            if text.startswith(label, start, end):
                yield (number,), start + len(label)
        for label, number in atoms.items():
            if text.startswith(label, start, end):
                yield raised((number,), start + len(label), end)
        if (close := _closing_bracket(text, start, end)) is not None:
            for inside in readings(start + 1, close):
                yield raised(inside, close + 1, end)

    def raised(factors: Factors, stop: int, end: int) -> tuple[Factors, int]:
        match = _EXPONENT.match(text, stop, end)
        if match is None or text[stop - 1] in SUPERSCRIPTS:
            return factors, stop
        exponent = int(match[0].translate(_FROM_SUPERSCRIPT))
        if exponent < 0:
            factors = tuple(~factor for factor in reversed(factors))
        return factors * abs(exponent), match.end()

    return readings(0, len(text))


def without_inverses(left: Factors, right: Factors, order: int) -> tuple[Word, Word]:
    """The same equation in labels alone: b·a·b⁻¹ = c becomes b·a = c·b."""
    for _ in range(2):
        while left and left[0] < 0:
            left, right = left[1:], (~left[0], *right)
        while left and left[-1] < 0:
            left, right = left[:-1], (*right, ~left[-1])
        left, right = right, left

    def spelled_out(factors: Factors) -> Word:
        # An inverse in the middle is a power, since aⁿ is the identity in a group of order n.
        return tuple(a for f in factors for a in ([f] if f >= 0 else [~f] * (order - 1)))

    return spelled_out(left), spelled_out(right)


def _without_numerals(labels: Mapping[str, int]) -> dict[str, int]:
    return {label: number for label, number in labels.items() if not _NUMERAL.fullmatch(label)}


def _closing_bracket(text: str, start: int, end: int) -> int | None:
    depth = 0
    for place in range(start, end):
        depth += (text[place] == "(") - (text[place] == ")")
        if depth <= 0:
            return place if place > start else None
    return None
