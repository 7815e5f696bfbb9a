"""The families of groups in a first course, with the labels that textbooks use."""

from collections.abc import Sequence
from itertools import islice, product
from math import gcd, prod
from typing import Final

from engines.groups.catalogue.store import CatalogueEntry
from engines.groups.errors import BadTable, TableProblem
from engines.groups.group import Group
from engines.groups.labels import lowered, power
from engines.groups.named import matrices
from engines.groups.named.tabulating import check_group_order, generated_table, tabulate
from engines.groups.table import MAX_ORDER, Assumption, GroupTable, Note, noted

_QUATERNION_UNITS: Final = "1ijk"


def residues(n: int) -> GroupTable:
    name = "Z" + lowered(n)
    note = noted(Assumption.RESIDUES, name=name, modulus=n)
    return tabulate(name, range(n), lambda a, b: (a + b) % n, str, note, sign="+")


def units(n: int) -> GroupTable:
    name = f"U({n})"
    elements = list(islice((a for a in range(1, n + 1) if gcd(a, n) == 1), MAX_ORDER + 1))
    note = noted(Assumption.UNITS, name=name, modulus=n)
    return tabulate(name, elements, lambda a, b: a * b % n or n, str, note)


def cyclic(n: int) -> GroupTable:
    name = "C" + lowered(n)
    note = noted(Assumption.RULES, name=name, order=n, rules=f"{power('a', n)} = e")
    return tabulate(name, range(n), lambda a, b: (a + b) % n, lambda k: power("a", k) or "e", note)


def klein() -> GroupTable:
    return tabulate("V₄", range(4), lambda a, b: a ^ b, "eabc".__getitem__)


def dihedral(n: int) -> GroupTable:
    name = "D" + lowered(n)
    rules = f"{power('r', n)} = s² = e, sr = r⁻¹s"
    note = noted(Assumption.DIHEDRAL, name=name, order=2 * n, rules=rules)
    return _with_cyclic_half(name, "rs", n, twist=-1, square=0, note=note)


def dicyclic(n: int, name: str = "") -> GroupTable:
    name = name or "Dic" + lowered(n)
    rules = f"{power('a', 2 * n)} = e, b² = {power('a', n)}, ba = a⁻¹b"
    note = noted(Assumption.RULES, name=name, order=4 * n, rules=rules)
    return _with_cyclic_half(name, "ab", 2 * n, twist=-1, square=n, note=note)


def quaternion(order: int) -> GroupTable:
    name = "Q" + lowered(order)
    if order < 8 or order % 4:
        raise BadTable(TableProblem.UNKNOWN_GROUP, text=name)
    if order > 8:
        return dicyclic(order // 4, name)
    elements = [sign + unit for unit in _QUATERNION_UNITS for sign in ("", "-")]
    note = noted(Assumption.RULES, name=name, order=8, rules="i² = j² = k² = ijk = -1")
    return tabulate(name, elements, quaternion_product, str, note)


def quaternion_product(a: str, b: str) -> str:
    """Multiply two of ±1, ±i, ±j and ±k."""
    x, y = _QUATERNION_UNITS.index(a[-1]), _QUATERNION_UNITS.index(b[-1])
    # Among i, j and k the product is positive only going forwards: ij, jk and ki.
    turns_negative = bool(x and y) and (y - x) % 3 != 1
    return "-" * (((a + b).count("-") + turns_negative) % 2) + _QUATERNION_UNITS[x ^ y]


def two_group(letters: str, order: int) -> GroupTable:
    """SD for the semidihedral group, or M for the modular one."""
    name, twist = letters + lowered(order), order // 4 + (1 if letters == "M" else -1)
    if order < 16 or order.bit_count() != 1:
        raise BadTable(TableProblem.UNKNOWN_GROUP, text=name)
    rules = f"{power('a', order // 2)} = b² = e, ba = {power('a', twist)}b"
    note = noted(Assumption.RULES, name=name, order=order, rules=rules)
    return _with_cyclic_half(name, "ab", order // 2, twist=twist, square=0, note=note)


def linear(kind: str, size: int, modulus: int) -> GroupTable:
    """GL or SL, over the integers mod `modulus`."""
    name = f"{kind}({size},{modulus})"
    # GL(2,4) is over the field of four elements, and not mod 4.
    if size < 2 or modulus < 2 or any(modulus % d == 0 for d in range(2, modulus)):
        raise BadTable(TableProblem.UNKNOWN_GROUP, text=name)
    if size != 2 or modulus > 5:
        raise BadTable(TableProblem.GROUP_TOO_LARGE, name=name)
    allowed = range(1, modulus) if kind == "GL" else [1]
    elements: list[matrices.Matrix] = [
        ((a, b), (c, d))
        for a, b, c, d in product(range(modulus), repeat=4)
        if (a * d - b * c) % modulus in allowed
    ]
    elements.sort(key=lambda matrix: matrix != ((1, 0), (0, 1)))
    note = noted(Assumption.MATRICES, modulus=modulus)
    return tabulate(
        name, elements, lambda a, b: matrices.multiply(a, b, modulus), matrices.label, note
    )


def catalogued(entries: Sequence[CatalogueEntry]) -> GroupTable:
    """The group of a name such as C₇⋊C₃, given all the catalogue's groups of that name."""
    name, group = entries[0].name, Group(entries[0].table())
    if len(entries) > 1:
        raise BadTable(TableProblem.SEVERAL_GROUPS, name=name)
    note = noted(Assumption.CATALOGUED, name=name, order=group.order)
    columns = (group.table[:, generator].tolist() for generator in group.generators)
    return generated_table(name, dict(zip("abcdfg", columns, strict=False)), note)


def direct_product(factors: Sequence[GroupTable]) -> GroupTable:
    if len(factors) == 1:
        return factors[0]
    name = "×".join(factor.name for factor in factors)
    check_group_order(name, prod(factor.order for factor in factors))
    return tabulate(
        name,
        list(product(*(range(factor.order) for factor in factors))),
        lambda a, b: tuple(f.cells[x][y] for f, x, y in zip(factors, a, b, strict=True)),
        lambda a: "(" + ",".join(f.labels[x] for f, x in zip(factors, a, strict=True)) + ")",
        *dict.fromkeys(note for factor in factors for note in factor.notes),
        noted(Assumption.DIRECT_PRODUCT),
        sign="+" if all(factor.sign == "+" for factor in factors) else "·",
    )


def _with_cyclic_half(
    name: str, letters: str, n: int, *, twist: int, square: int, note: Note
) -> GroupTable:
    """The elements aⁱbʲ, where aⁿ = e, b² = a^square and ba = a^twist·b."""
    check_group_order(name, 2 * n)

    def multiply(x: tuple[int, int], y: tuple[int, int]) -> tuple[int, int]:
        (i, j), (k, m) = x, y
        return (i + k * (twist if j else 1) + square * j * m) % n, j ^ m

    def label(x: tuple[int, int]) -> str:
        return power(letters[0], x[0]) + power(letters[1], x[1]) or "e"

    return tabulate(name, [(i, j) for j in (0, 1) for i in range(n)], multiply, label, note)
