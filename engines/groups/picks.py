"""Conditions that are picked from menus, and so need no language.

A pick is its kind and then its numbers, as in `o.2.4` for "element 2 has order 4". Several are
joined by `_`, which keeps them short enough for a button's id.
"""

from dataclasses import replace
from enum import StrEnum
from typing import Final, NamedTuple

from engines.groups.labels import lowered, without_class_marks
from engines.groups.named.operations import Kind, Operation
from engines.groups.named.sets import under
from engines.groups.reading.drafts import TableDraft
from engines.groups.reading.titles import claim
from engines.groups.table import Assumption, Condition, ConditionKind, GroupTable, Relation, noted

_MOST_MODULI: Final = 25


class PickKind(StrEnum):
    IDENTITY = "e"
    ORDER = "o"
    INVERSE = "i"
    ABELIAN = "a"
    NOT_ABELIAN = "na"
    CYCLIC = "c"
    NOT_CYCLIC = "nc"
    ADD = "p"
    MULTIPLY = "m"


_OPERATIONS: Final = {PickKind.ADD: Kind.ADD, PickKind.MULTIPLY: Kind.MULTIPLY}


class Pick(NamedTuple):
    kind: PickKind
    numbers: tuple[int, ...] = ()


def read_picks(text: str) -> list[Pick]:
    parts = (one.split(".") for one in text.split("_") if one)
    return [Pick(PickKind(kind), tuple(map(int, numbers))) for kind, *numbers in parts]


def choices(table: GroupTable, pick: Pick) -> list[int] | None:
    """What the pick's next number may be, or None if it needs no more."""
    match pick.kind, len(pick.numbers):
        case (PickKind.IDENTITY | PickKind.ORDER | PickKind.INVERSE, 0) | (PickKind.INVERSE, 1):
            return list(range(table.order))
        case PickKind.ORDER, 1:
            return [n for n in range(1, table.order + 1) if table.order % n == 0]
        case PickKind.ADD | PickKind.MULTIPLY, 0:
            return _moduli(table, pick.kind)
    return None


def with_picks(table: GroupTable, picks: str) -> GroupTable:
    for kind, numbers in read_picks(picks):
        if kind in _OPERATIONS:
            table = _with_operation(table, Operation(_OPERATIONS[kind], numbers[0]))
            continue
        relations, conditions = _meaning(table, kind, numbers)
        # An answer lists its conditions, but not its relations.
        notes = [] if conditions else [noted(Assumption.PICKED, condition=relations[0].source)]
        table = replace(
            table,
            relations=(*table.relations, *relations),
            conditions=(*table.conditions, *conditions),
            notes=(*table.notes, *notes),
        )
    return table


def _meaning(
    table: GroupTable, kind: PickKind, numbers: tuple[int, ...]
) -> tuple[list[Relation], list[Condition]]:
    names, sign, cyclic = table.labels, table.sign, f"C{lowered(table.order)}"
    match kind, numbers:
        case PickKind.IDENTITY, (a,):
            return [Relation((a,), (), f"∀x: {names[a]}{sign}x = x")], []
        case PickKind.INVERSE, (a, b):
            return [Relation((a, b), (), f"({names[a]})⁻¹ = {names[b]}")], []
        case PickKind.ORDER, (a, order):
            source = f"o({names[a]}) = {order}"
            powers = ((a,) * n for n in range(1, order) if order % n == 0)
            lower = [Condition(ConditionKind.DIFFERENT, source, power) for power in powers]
            return [Relation((a,) * order, (), source)], lower
    is_denied = kind in (PickKind.NOT_ABELIAN, PickKind.NOT_CYCLIC)
    if kind in (PickKind.ABELIAN, PickKind.NOT_ABELIAN):
        source = f"∃x,y: x{sign}y ≠ y{sign}x" if is_denied else f"∀x,y: x{sign}y = y{sign}x"
        return [], [Condition(ConditionKind.ABELIAN, source, is_denied=is_denied)]
    source = f"G ≇ {cyclic}" if is_denied else f"G ≅ {cyclic}"
    return [], [Condition(ConditionKind.HAS_ORDER, source, order=table.order, is_denied=is_denied)]


def _with_operation(table: GroupTable, operation: Operation) -> GroupTable:
    """It counts as a title that names the operation would."""
    draft, named = TableDraft.of(table), under(table.labels, operation)
    assert named
    draft.notes.append(noted(Assumption.OPERATION, operation=operation.symbol))
    claim(draft, named, operation.symbol, by_labels=True, binding=True)
    relations = (*table.relations, *draft.relations)
    return replace(draft.table(), relations=relations, conditions=table.conditions)


def _moduli(table: GroupTable, kind: PickKind) -> list[int]:
    """Moduli that keep whole numbers apart. Those under which they are closed are never cut."""
    labels = list(map(without_class_marks, table.labels))
    if not all(label.removeprefix("-").isdecimal() and label.isascii() for label in labels):
        return []
    values = set(map(int, labels))
    results = {a + b if kind is PickKind.ADD else a * b for a in values for b in values}
    least, found = max(2, *values), []
    for modulus in range(least, least + 200):
        residues = {value % modulus for value in values}
        if len(residues) == table.order:
            found.append((any(one % modulus not in residues for one in results), modulus))
    moduli = sorted(modulus for _, modulus in sorted(found)[:_MOST_MODULI])
    # Not all digits are numbers to calculate with: 01 and 10 are strings of bits.
    return moduli if moduli and under(table.labels, Operation(_OPERATIONS[kind], moduli[0])) else []
