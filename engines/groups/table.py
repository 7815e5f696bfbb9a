"""A group table with gaps. Elements are numbered by their place in the header."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

MAX_ORDER: Final = 128
MAX_BYTES: Final = 256 * 1024
BLANK: Final = -1

Grid = tuple[tuple[int, ...], ...]
Word = tuple[int, ...]
"""Elements multiplied from left to right. The empty word is the identity."""


class Product(NamedTuple):
    """One cell: left·right = value."""

    left: int
    right: int
    value: int


@dataclass(frozen=True, slots=True)
class Relation:
    """An equation between words, for what one cell cannot say: a·a·a = e, or a·b = b·a."""

    left: Word
    right: Word
    source: str
    """The label or the equation that it was read from."""
    from_label: bool = False

    def reversed(self) -> "Relation":
        return replace(self, left=self.left[::-1], right=self.right[::-1])


@dataclass(frozen=True, slots=True)
class Table:
    labels: tuple[str, ...]
    cells: Grid
    relations: tuple[Relation, ...] = ()
    spellings: tuple[str, ...] = ()
    r"""The labels as they were typed: `\theta` where `labels` has θ."""
    notes: tuple[str, ...] = ()
    """Whatever the reader had to assume."""

    @property
    def order(self) -> int:
        return len(self.labels)

    def transposed(self) -> "Table":
        relations = tuple(relation.reversed() for relation in self.relations)
        return replace(self, cells=transpose(self.cells), relations=relations)


def products(grid: Grid) -> Iterator[Product]:
    """The cells that are not blank, row by row."""
    for left, row in enumerate(grid):
        for right, value in enumerate(row):
            if value != BLANK:
                yield Product(left, right, value)


def grid_of(order: int, cells: Iterable[Product]) -> Grid:
    rows = [[BLANK] * order for _ in range(order)]
    for left, right, value in cells:
        rows[left][right] = value
    return freeze(rows)


def blanks(grid: Grid) -> int:
    return sum(row.count(BLANK) for row in grid)


def freeze(rows: Iterable[Iterable[int]]) -> Grid:
    return tuple(map(tuple, rows))


def transpose(grid: Grid) -> Grid:
    return freeze(zip(*grid, strict=True))
