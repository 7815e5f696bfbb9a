"""Builds a `GroupTable` from a list of elements and a function that multiplies them."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical
from engines.groups.notes import Note
from engines.groups.table import BLANK, MAX_ORDER, GroupTable, Outside, freeze

Element = TypeVar("Element", bound=Hashable)


def tabulate(
    name: str,
    elements: Sequence[Element],
    multiply: Callable[[Element, Element], Element],
    label: Callable[[Element], str],
    *notes: Note,
    sign: str = "·",
) -> GroupTable:
    check_group_order(name, len(elements))
    numbers = {element: number for number, element in enumerate(elements)}
    values = [[multiply(a, b) for b in elements] for a in elements]
    outside = tuple(
        Outside(left, right, label(value))
        for left, row in enumerate(values)
        for right, value in enumerate(row)
        if value not in numbers
    )
    labels = tuple(canonical(label(element)) for element in elements)
    return GroupTable(
        labels,
        freeze((numbers.get(value, BLANK) for value in row) for row in values),
        spellings=labels,
        notes=notes,
        outside=outside,
        name=name,
        sign=sign,
        literal=True,
    )


def check_group_order(name: str, order: int) -> None:
    if order > MAX_ORDER:
        raise BadTable(TableProblem.GROUP_TOO_LARGE, name=name)
