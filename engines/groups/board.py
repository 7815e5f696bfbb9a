"""A table being filled in, and the steps that fill it. Each names the cells that it rests on."""

from array import array
from collections import deque
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto

from engines.groups.table import (
    BLANK,
    Condition,
    Grid,
    GroupTable,
    Product,
    Relation,
    freeze,
    products,
)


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


class Contradiction(Exception):
    """No group fits the board. Its last step says why."""


class ProofBoard:
    def __init__(self, table: GroupTable) -> None:
        """The board is empty until `copy_givens`, which may find a contradiction."""
        self.table = table
        self.order = order = table.order
        self.cells = _blank_rows(order)
        self.column_of = _blank_rows(order)
        """`column_of[row][value]` is the column where that row has the value, or `BLANK`."""
        self.row_of = _blank_rows(order)
        """`row_of[column][value]` is the row where that column has the value, or `BLANK`."""
        self.free_in_row = [(1 << order) - 1] * order
        """For each row, a bit mask of the values that it lacks."""
        self.free_in_column = [(1 << order) - 1] * order
        self.blanks = order * order
        self.identity: int | None = None
        self.open_relations = list(table.relations)
        self.steps: list[Step] = []
        self.unchecked: deque[Product] = deque()
        """New cells that the identity and inverse rules have not yet looked at."""
        self.to_regroup: deque[Product] = deque()
        self.to_cancel: deque[Product] = deque()
        """New cells that each of the two associativity rules has not yet looked at."""

    @property
    def grid(self) -> Grid:
        return freeze(self.cells)

    def copy_givens(self) -> None:
        for product in products(self.table.cells):
            self._write(product)

    def branch(self) -> "ProofBoard":
        """Return a copy, with no steps yet, on which to try a supposition."""
        other = copy(self)
        other.cells = [row[:] for row in self.cells]
        other.column_of = [row[:] for row in self.column_of]
        other.row_of = [column[:] for column in self.row_of]
        other.free_in_row = self.free_in_row.copy()
        other.free_in_column = self.free_in_column.copy()
        other.open_relations = self.open_relations.copy()
        other.unchecked = self.unchecked.copy()
        other.to_regroup, other.to_cancel = self.to_regroup.copy(), self.to_cancel.copy()
        other.steps = []
        return other

    def at(self, left: int, right: int) -> Product:
        return Product(left, right, self.cells[left][right])

    def in_row(self, left: int, value: int) -> Product | None:
        right = self.column_of[left][value]
        return None if right == BLANK else Product(left, right, value)

    def in_column(self, right: int, value: int) -> Product | None:
        left = self.row_of[right][value]
        return None if left == BLANK else Product(left, right, value)

    def candidates(self, left: int, right: int) -> list[int]:
        free = self.free_in_row[left] & self.free_in_column[right]
        return [value for value in range(self.order) if free >> value & 1]

    def exclusions(self, left: int, right: int) -> tuple[Product, ...]:
        """For each value that a blank cell cannot take, the cell that has it already."""
        found = (self.in_row(left, v) or self.in_column(right, v) for v in range(self.order))
        return tuple(filter(None, found))

    def possible_identities(self) -> tuple[tuple[Product, ...], tuple[Product, ...]]:
        """The cell a·a = a for each possible identity, and for each other element a disproof."""
        shown: dict[int, Product] = {}
        for product in products(self.grid):
            if product.value != product.right:
                shown.setdefault(product.left, product)
            if product.value != product.left:
                shown.setdefault(product.right, product)
        possible = tuple(Product(a, a, a) for a in range(self.order) if a not in shown)
        return possible, tuple(shown[a] for a in sorted(shown))

    def place(self, step: Step) -> None:
        """Apply and record a new step. Raises `Contradiction` if the step is or causes one."""
        if step.product is None:
            self.steps.append(step)
            raise Contradiction
        left, right, value = step.product
        if self.cells[left][right] != value:
            self.steps.append(step)
            self._write(step.product)

    def _write(self, product: Product) -> None:
        left, right, value = product
        if self.cells[left][right] != BLANK:
            self.place(Step(Rule.CLASH, None, (self.at(left, right), product)))
        if twin := self.in_row(left, value) or self.in_column(right, value):
            self.place(Step(Rule.REPEAT, None, (twin, product)))
        self.cells[left][right] = value
        self.column_of[left][value] = right
        self.row_of[right][value] = left
        self.free_in_row[left] ^= 1 << value
        self.free_in_column[right] ^= 1 << value
        self.blanks -= 1
        self.unchecked.append(product)
        self.to_regroup.append(product)
        self.to_cancel.append(product)


def _blank_rows(order: int) -> "list[array[int]]":
    """Each cell takes one byte, since a deep search holds hundreds of copies of the board."""
    return [array("b", [BLANK] * order) for _ in range(order)]
