"""Reading text such as `aab`, `qr²` or `(a*b)⁻¹` as a product of labels."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Final

from engines.groups.table import Relation, Word

Factors = tuple[int, ...]
"""Labels by number, with `~label` for the inverse of one."""

TIMES: Final = "*·×∘⋅•∙⊗⊕⊙★⋆∗+. "
SIGNS_IN_LETTERS: Final = ("o", "x", "times", "plus")
SUPERSCRIPTS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LONGEST_WORD: Final = 300
EXPONENT: Final = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FROM_SUPERSCRIPT: Final = str.maketrans(SUPERSCRIPTS, "0123456789-")
_NUMERAL: Final = re.compile(r"[-+]?[\d.,/]+")
_MINUS_ONE: Final = ("-1", "-I", "-e", "-E")
_LONGEST_LABEL: Final = 40


def label_relations(labels: tuple[str, ...]) -> tuple[Relation, ...]:
    """The relations that hold if labels such as `ab` are read as products."""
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
    for label in sorted(labels, key=lambda label: (len(label), label not in _MINUS_ONE)):
        if not factorise(label, _without_numerals(atoms)):
            atoms[label] = labels.index(label)
    return atoms


def factorise(
    text: str, atoms: Mapping[str, int], compounds: Mapping[str, int] | None = None
) -> list[Factors]:
    """Return the reading with the fewest factors, two if there is a tie, or an empty list.

    A leading minus is a factor where -1 is a label: -i is (-1)·i. `compounds` may be factors, but
    take no exponent: ab² is a·b·b even where `ab` is a label.
    """

    minus = next((atoms[label] for label in ("-", *_MINUS_ONE) if label in atoms), None)

    @cache
    def readings(start: int, end: int) -> list[Factors]:
        found = []
        for factors, stop in first_factors(start, end):
            if stop == end:
                found.append(factors)
            elif not (text[stop - 1].isdigit() and text[stop].isdigit()):
                after_sign = readings(stop + 1, end) if text[stop] in TIMES else []
                # a-b is not a times -b.
                adjacent = [] if text[stop] == "-" else readings(stop, end)
                found += [factors + rest for rest in adjacent + after_sign]
        fewest = min([_LONGEST_WORD, *map(len, found)])
        return [factors for factors in dict.fromkeys(found) if len(factors) == fewest][:2]

    def first_factors(start: int, end: int) -> Iterator[tuple[Factors, int]]:
        for stop in range(start + 1, min(end, start + _LONGEST_LABEL) + 1):
            label = text[start:stop]
            if compounds and label in compounds:
                yield (compounds[label],), stop
            if label in atoms:
                yield raised((atoms[label],), stop, end)
        if minus is not None and re.match(r"-[^\W\d]|-\(", text[start : min(end, start + 2)]):
            yield (minus,), start + 1
        if (close := _closing_bracket(text, start, end)) is not None:
            for inside in readings(start + 1, close):
                yield raised(inside, close + 1, end)

    def raised(factors: Factors, stop: int, end: int) -> tuple[Factors, int]:
        match = EXPONENT.match(text, stop, end)
        if match is None or text[stop - 1] in SUPERSCRIPTS:
            return factors, stop
        exponent = exponent_of(match[0])
        repeats = min(abs(exponent), _LONGEST_WORD + 1)
        return (inverse(factors) if exponent < 0 else factors) * repeats, match.end()

    return readings(0, len(text))


def exponent_of(raised: str) -> int:
    return int(raised.translate(_FROM_SUPERSCRIPT))


def inverse(factors: Factors) -> Factors:
    return tuple(~factor for factor in reversed(factors))


def without_inverses(left: Factors, right: Factors, order: int) -> tuple[Word, Word]:
    """Rewrite an equation without inverses: b·a·b⁻¹ = c becomes b·a = c·b."""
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
    """Numerals are never factors, except that a minus sign stands for -1."""
    kept = {label: number for label, number in labels.items() if not _NUMERAL.fullmatch(label)}
    return kept | {"-": labels["-1"]} if "-1" in labels else kept


def _closing_bracket(text: str, start: int, end: int) -> int | None:
    depth = 0
    for place in range(start, end):
        depth += (text[place] == "(") - (text[place] == ")")
        if depth <= 0:
            return place if place > start else None
    return None
