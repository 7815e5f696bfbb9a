"""Reading text such as `aab`, `qr²` or `(a*b)⁻¹` as a product of labels."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Final

from engines.groups.table import Relation, Word

Factors = tuple[int, ...]
"""A product, as its labels' numbers. The inverse of label n is `~n`, which is -n - 1."""

TIMES: Final = "*·×∘⋅•∙⊗⊕⊙★⋆∗+. "
TIMES_IN_LETTERS: Final = ("o", "x", "times", "plus")
"""Other ways to type the operation, as in `a x b`."""
SUPERSCRIPTS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LONGEST_WORD: Final = 300
EXPONENT: Final = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FROM_SUPERSCRIPT: Final = str.maketrans(SUPERSCRIPTS, "0123456789-")
_NUMERAL: Final = re.compile(r"[-+]?[\d.,/]+")
_NAMES_OF_MINUS_ONE: Final = ("-1", "-I", "-e", "-E")
_LONGEST_LABEL: Final = 40


def label_relations(labels: tuple[str, ...]) -> tuple[Relation, ...]:
    """The relations that hold if labels such as `ab` are read as products."""
    atoms = atoms_of(labels)
    factors_of: dict[int, Factors] = {}
    for number, label in enumerate(labels):
        if label in atoms:
            factors_of[number] = (number,)
        elif readings := factorise(label, _without_numerals(atoms)):
            factors_of[number] = readings[0]
    label_of = {factors: number for number, factors in factors_of.items()}
    relations = []
    for number, factors in factors_of.items():
        if factors == (number,):
            continue
        # Where the label is a product of two others, as abc is of ab and c, that is the relation.
        splits = [(factors[:cut], factors[cut:]) for cut in range(1, len(factors))]
        two_labels: list[Factors] = [
            (label_of[a], label_of[b]) for a, b in splits if a in label_of and b in label_of
        ]
        for product in two_labels or [factors]:
            left, right = without_inverses(product, (number,), len(labels))
            relations.append(Relation(left, right, labels[number], from_label=True))
    return tuple(relations)


def atoms_of(labels: tuple[str, ...]) -> dict[str, int]:
    """The labels that are not themselves products, with their numbers."""
    atoms: dict[str, int] = {}
    for label in sorted(labels, key=lambda label: (len(label), label not in _NAMES_OF_MINUS_ONE)):
        if not factorise(label, _without_numerals(atoms)):
            atoms[label] = labels.index(label)
    return atoms


def factorise(
    text: str, atoms: Mapping[str, int], compounds: Mapping[str, int] | None = None
) -> list[Factors]:
    """Return the shortest way to read `text` as a product, two ways if they tie, or none.

    `text` must be `canonical`. A leading minus is a factor where -1 is a label: -i is (-1)·i.
    `compounds` are labels such as `ab`. They may be factors, but take no exponent: ab² is a·b·b.
    """

    minus = next((atoms[label] for label in ("-", *_NAMES_OF_MINUS_ONE) if label in atoms), None)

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
                yield with_exponent((atoms[label],), stop, end)
        if minus is not None and re.match(r"-[^\W\d]|-\(", text[start : min(end, start + 2)]):
            yield (minus,), start + 1
        if (close := _closing_bracket(text, start, end)) is not None:
            for inside in readings(start + 1, close):
                yield with_exponent(inside, close + 1, end)

    def with_exponent(factors: Factors, stop: int, end: int) -> tuple[Factors, int]:
        match = EXPONENT.match(text, stop, end)
        if match is None or text[stop - 1] in SUPERSCRIPTS:
            return factors, stop
        exponent = exponent_of(match[0])
        repeats = min(abs(exponent), _LONGEST_WORD + 1)
        return (inverse(factors) if exponent < 0 else factors) * repeats, match.end()

    return readings(0, len(text))


def exponent_of(superscript: str) -> int:
    return int(superscript.translate(_FROM_SUPERSCRIPT))


def inverse(factors: Factors) -> Factors:
    return tuple(~factor for factor in reversed(factors))


def without_inverses(left: Factors, right: Factors, order: int) -> tuple[Word, Word]:
    """Rewrite an equation without inverses: b·a·b⁻¹ = c becomes b·a = c·b."""
    for _ in range(2):  # Once for each side. The second swap puts them back.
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
    """Drop numerals, since the label 12 is not 1·2. -1 stays as `-`, so that -i is (-1)·i."""
    kept = {label: number for label, number in labels.items() if not _NUMERAL.fullmatch(label)}
    return kept | {"-": labels["-1"]} if "-1" in labels else kept


def _closing_bracket(text: str, start: int, end: int) -> int | None:
    depth = 0
    for place in range(start, end):
        depth += (text[place] == "(") - (text[place] == ")")
        if depth <= 0:
            return place if place > start else None
    return None
