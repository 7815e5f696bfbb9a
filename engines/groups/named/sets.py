"""Builds the table of a set under an operation. The set need not be closed, nor a group."""

import operator
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import gcd
from typing import Any, Final, cast

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import LONGEST_BRACKETED, RESIDUE_CLASS, without_class_marks
from engines.groups.named import matrices, permutations
from engines.groups.named.families import quaternion_product
from engines.groups.named.operations import Kind, Operation, formula
from engines.groups.named.tabulating import tabulate
from engines.groups.table import Assumption, GroupTable, Note, noted
from engines.text import cut_short

_NO_VALUE: Final = "∄"
"""The table's entry for an undefined product, such as 1 ÷ 0."""
_ON_NUMBERS: Final[dict[Kind, Callable[[Any, Any], Any]]] = {
    Kind.ADD: operator.add,
    Kind.SUBTRACT: operator.sub,
    Kind.MULTIPLY: operator.mul,
    Kind.DIVIDE: lambda a, b: a / b if isinstance(a * b, complex) else Fraction(a) / b,
}
_ON_SETS: Final = {
    Kind.UNION: operator.or_,
    Kind.INTERSECTION: operator.and_,
    Kind.SYMMETRIC_DIFFERENCE: operator.xor,
}
_SAMPLES: Final = (Fraction(101, 37), Fraction(-53, 211), Fraction(1009, 7))
"""Simple functions that agree at these unlikely points are taken to be the same."""


@dataclass(frozen=True, slots=True)
class _Arithmetic:
    """One kind of element: how to read it, combine it and write it."""

    value: Callable[[str], Hashable | None]
    combine: Callable[[Any, Any], Hashable]
    label: Callable[[Any], str]
    notes: tuple[Note, ...] = ()


def under(labels: Sequence[str], operation: Operation) -> GroupTable | None:
    """None if the labels are not things that this operation applies to."""
    if not operation.modulus:
        operation = replace(operation, modulus=_modulus_in(labels))
    needs_modulus = operation.is_circled or any(map(RESIDUE_CLASS.fullmatch, labels))
    if needs_modulus and not operation.modulus:
        return None
    for arithmetic in _arithmetics(labels, operation):
        values = list(map(arithmetic.value, labels))
        if None in values:
            continue
        for place, value in enumerate(values):
            if (first := values.index(value)) != place:
                raise BadTable(TableProblem.SAME_ELEMENT, one=labels[first], other=labels[place])
        name = f"({{{', '.join(labels)}}}, {operation.symbol})"
        table = tabulate(
            name, values, arithmetic.combine, _short(arithmetic.label), *arithmetic.notes
        )
        return replace(table, labels=tuple(labels), spellings=tuple(labels), sign=operation.sign)
    return None


def _modulus_in(labels: Sequence[str]) -> int:
    """The 8 of [1]₈, [3]₈, and otherwise zero."""
    indices = {match and match["modulus"] for match in map(RESIDUE_CLASS.fullmatch, labels)}
    index = indices.pop() if len(indices) == 1 else None
    return int(unicodedata.normalize("NFKC", index or "0"))


def _arithmetics(labels: Sequence[str], operation: Operation) -> Iterator[_Arithmetic]:
    kind, modulus = operation.kind, operation.modulus
    if _are_bits(labels) and (kind is Kind.XOR or any(label[0] == "0" for label in labels)):
        if (kind, modulus) in ((Kind.XOR, 0), (Kind.ADD, 2)):
            width = len(labels[0])
            yield _Arithmetic(partial(int, base=2), operator.xor, lambda a: f"{a:0{width}b}")
        return
    if kind in _ON_NUMBERS or kind in (Kind.FORMULA, Kind.XOR):
        yield _numbers(operation)
    if kind in (Kind.MULTIPLY, Kind.COMPOSE) and not modulus:
        note = noted(Assumption.RIGHT_FIRST)
        if any("(" in label for label in labels):
            yield _Arithmetic(
                permutations.permutation, permutations.compose, permutations.label, (note,)
            )
        yield (
            _Arithmetic(_quaternion, quaternion_product, str)
            if kind is Kind.MULTIPLY
            else _functions(labels, note)
        )
    if kind in (Kind.ADD, Kind.SUBTRACT, Kind.MULTIPLY):
        yield _tuples(_numbers(operation), labels[0].count(",") + 1)
    if kind is Kind.MULTIPLY:
        yield _matrices(modulus, len(matrices.matrix(labels[0]) or ()))
    if kind in _ON_SETS and not modulus:
        yield _Arithmetic(_subset, _ON_SETS[kind], lambda a: "{" + ",".join(sorted(a)) + "}")


def _are_bits(labels: Sequence[str]) -> bool:
    is_binary = all(re.fullmatch("[01]{2,}", label) for label in labels)
    return is_binary and len(set(map(len, labels))) == 1


def _numbers(operation: Operation) -> _Arithmetic:
    kind, modulus = operation.kind, operation.modulus
    rule = operation.formula or _ON_NUMBERS.get(kind, operator.xor)

    def value(label: str) -> Hashable | None:
        number = matrices.number(without_class_marks(label))
        if isinstance(number, int):
            return number % modulus if modulus else number
        is_real_enough = kind in _ON_NUMBERS or (
            kind is Kind.FORMULA and not isinstance(number, complex)
        )
        return number if is_real_enough and not modulus else None

    def combine(a: Any, b: Any) -> Hashable:
        try:
            result: Any = rule(a, b)
        except ZeroDivisionError:
            return _NO_VALUE
        if modulus:
            # Mod n, dividing is multiplying by an inverse.
            if gcd(result.denominator, modulus) != 1:
                return _NO_VALUE
            result = result.numerator * pow(result.denominator, -1, modulus) % modulus
        return cast(Hashable, result)

    return _Arithmetic(value, combine, matrices.number_label)


def _tuples(numbers: _Arithmetic, length: int) -> _Arithmetic:
    def value(label: str) -> Hashable | None:
        parts = tuple(map(numbers.value, label[1:-1].split(",")))
        return parts if label[0] == "(" and len(parts) == length and None not in parts else None

    return _Arithmetic(
        value,
        lambda a, b: tuple(map(numbers.combine, a, b)),
        lambda a: "(" + ",".join(map(numbers.label, a)) + ")",
    )


def _matrices(modulus: int, size: int) -> _Arithmetic:
    def value(label: str) -> Hashable | None:
        found: Any = matrices.matrix(label)
        if found is None or len(found) != size:
            return None
        if modulus and not all(isinstance(entry, int) for row in found for entry in row):
            return None
        return tuple(tuple(entry % modulus if modulus else entry for entry in row) for row in found)

    return _Arithmetic(value, lambda a, b: matrices.multiply(a, b, modulus), matrices.label)


def _functions(labels: Sequence[str], note: Note) -> _Arithmetic:
    """Functions of one letter, such as 1/x and 1-x, identified by their values at `_SAMPLES`."""
    letter = "".join(re.findall("[a-z]", "".join(labels))[:1])
    known: dict[Hashable, tuple[str, Callable[..., Fraction]]] = {}

    def sampled(label: str, function: Callable[..., Fraction]) -> Hashable | None:
        try:
            values = tuple(map(function, _SAMPLES))
        except ZeroDivisionError:
            return None
        known.setdefault(values, (label, function))
        return values

    def value(label: str) -> Hashable | None:
        function = formula(label, letter) if letter and letter in label else None
        if function and re.search("max|min|abs|%", label):
            # A function with a corner can agree with another at every sample, and differ elsewhere.
            raise BadTable(TableProblem.CANNOT_CALCULATE, text=label)
        return function and sampled(label, function)

    def combine(a: Hashable, b: Hashable) -> Hashable:
        (outer, f), (inner, g) = known[a], known[b]
        return sampled(outer.replace(letter, f"({inner})"), lambda x: f(g(x))) or _NO_VALUE

    return _Arithmetic(value, combine, lambda a: known[a][0] if a in known else a, (note,))


def _quaternion(label: str) -> str | None:
    return label if re.fullmatch("-?[1ijk]", label) else None


def _subset(label: str) -> frozenset[str] | None:
    is_set = label == "∅" or re.fullmatch(r"\{[\w,]*\}", label)
    return frozenset(re.findall(r"\w+", label)) if is_set else None


def _short(label: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda value: cut_short(label(value), LONGEST_BRACKETED)
