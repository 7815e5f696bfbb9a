"""The steps of a proof about a table. Each names the cells that it rests on."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.groups.table import Condition, Product, Relation


class Rule(Enum):
    """The reason for a step. Below, e is the identity, and the cell e·e = e says so."""

    SUPPOSE = auto()

    # Rules that fill a cell. One that leaves no option at all is a contradiction instead.
    FIND_IDENTITY = auto()
    """a·b = a or b·a = a makes b the identity."""
    ONLY_IDENTITY = auto()
    """Every other element changes something that it multiplies."""
    IDENTITY = auto()
    INVERSE = auto()
    ONLY_VALUE = auto()
    """Every other element is in the cell's row or column."""
    ONLY_PLACE_IN_ROW = auto()
    ONLY_PLACE_IN_COLUMN = auto()
    REGROUP_LEFT = auto()
    """a·(b·c) from (a·b)·c. The premises are a·b, b·c and (a·b)·c."""
    REGROUP_RIGHT = auto()
    """(a·b)·c from a·(b·c). The premises are a·b, b·c and a·(b·c)."""
    CANCEL_LEFT = auto()
    """b·c, by cancelling a. The premises are a·b, (a·b)·c and a·(b·c)."""
    CANCEL_RIGHT = auto()
    """a·b, by cancelling c. The premises are b·c, (a·b)·c and a·(b·c)."""
    RELATION = auto()
    """The premises reduce a relation to one cell."""
    CASES = auto()
    """Every other case is refuted."""

    # Contradictions.
    CLASH = auto()
    REPEAT = auto()
    NOT_ASSOCIATIVE = auto()
    """The premises are a·b, (a·b)·c, b·c and a·(b·c)."""
    LAGRANGE = auto()
    """The premises are the identity, then a·a, a²·a, … up to the power that is the identity."""
    NOT_CLOSED = auto()
    """The product of the two elements in `about` is not in the set."""
    NOT_DIFFERENT = auto()
    """A condition says that two words differ, but the premises make them equal."""
    WRONG_KIND = auto()
    """The table is full and a group, but it breaks a condition such as "not cyclic"."""


@dataclass(frozen=True, slots=True)
class Step:
    rule: Rule
    product: Product | None
    """The cell that the step proves, or None if it proves a contradiction."""
    premises: tuple[Product, ...] = ()
    relation: Relation | None = None
    about: tuple[int, ...] = ()
    """The cell whose value is sought, or the line and the value whose place is."""
    cases: tuple[tuple["Step", ...], ...] = ()
    """Each runs from a supposition to a contradiction."""
    condition: Condition | None = None


def needed_for_last(steps: list[Step]) -> list[Step]:
    """Keep the last step, and only the earlier steps that it depends on."""
    kept, wanted = [steps[-1]], _rests_on(steps[-1])
    for step in reversed(steps[:-1]):
        if step.product in wanted:
            wanted.discard(step.product)
            wanted |= _rests_on(step)
            kept.append(step)
    return kept[::-1]


def length(steps: tuple[Step, ...] | list[Step]) -> int:
    return sum(1 + sum(map(length, step.cases)) for step in steps)


def _rests_on(step: Step) -> set[Product]:
    inside = (inner for case in step.cases for inner in case)
    return set(step.premises).union(*map(_rests_on, inside))
