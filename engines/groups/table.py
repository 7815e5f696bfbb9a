"""A group table with gaps. Elements are numbered by their place in the header."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Final, NamedTuple

from engines.faults import Fault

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


class ConditionKind(Enum):
    DIFFERENT = auto()
    """The two words are different elements."""
    ABELIAN = auto()
    HAS_ORDER = auto()
    """Some element has the condition's order. If that is the group's order, it is cyclic."""
    ISOMORPHIC = auto()


@dataclass(frozen=True, slots=True)
class Condition:
    """A requirement on a completion that is not an equation: a·a ≠ e, or "not cyclic"."""

    kind: ConditionKind
    source: str
    """The condition as it was typed."""
    left: Word = ()
    right: Word = ()
    group: Grid = ()
    """For `ISOMORPHIC`, the table of the group to compare with."""
    order: int = 0
    is_denied: bool = False

    def reversed(self) -> "Condition":
        return replace(self, left=self.left[::-1], right=self.right[::-1])


class Outside(NamedTuple):
    """left·right = value, which is not one of the elements."""

    left: int
    right: int
    value: str


@dataclass(frozen=True, slots=True)
class TitleClaim:
    """A title such as U(10), which says what group the table is meant to be."""

    name: str
    group: Grid
    """The named group's own table."""
    cells: Grid | None = None
    """`group` in the person's layout, or None if their labels are not the named group's."""


class Assumption(Enum):
    """What the reader had to assume. The tutor's words have a sentence for each."""

    NEAR_MISS = auto()
    IDENTITY_NAME = auto()
    SKIPPED_LINE = auto()
    UNREAD = auto()
    PICKED = auto()
    CODE_PAGE = auto()
    CORNER = auto()
    MISSING_ROWS = auto()
    UNNAMED_ROWS = auto()
    NO_HEADERS = auto()
    NUMERICAL_ORDER = auto()
    ROWS_REORDERED = auto()
    RUN_OF_BLANKS = auto()
    SHORT_ROW = auto()
    MORE = auto()
    # What a list was taken for.
    GENERATORS = auto()
    NOT_GENERATORS = auto()
    GENERATED = auto()
    CYCLES_AS_NAMES = auto()
    # Titles.
    OPERATION = auto()
    NOT_THE_OPERATION = auto()
    OTHER_WAY_ROUND = auto()
    DIHEDRAL_BY_ORDER = auto()
    # Conventions.
    RESIDUES = auto()
    UNITS = auto()
    MODULUS = auto()
    RULES = auto()
    DIHEDRAL = auto()
    RIGHT_FIRST = auto()
    MATRICES = auto()
    CATALOGUED = auto()
    DIRECT_PRODUCT = auto()
    COMMUTATOR = auto()
    LETTERS = auto()
    NUMBERED = auto()


@dataclass(frozen=True, slots=True)
class Note:
    kind: Assumption
    values: tuple[tuple[str, str | int], ...] = ()


def noted(kind: Assumption, /, **values: str | int) -> Note:
    return Note(kind, tuple(values.items()))


class Reach(IntEnum):
    """The most that an unread line could change."""

    ITSELF = auto()
    """It could be one more condition."""
    STATEMENTS = auto()
    """It could ask about a statement that was used, as "Zeigen Sie:" does, or deny it."""
    TABLE = auto()
    """It could be a row, or a part of the group's definition."""


class Unread(NamedTuple):
    line: str
    reach: Reach = Reach.ITSELF
    reason: Fault | None = None
    """What is wrong with the line, if it was nearly understood."""


@dataclass(frozen=True, slots=True)
class GroupTable:
    labels: tuple[str, ...]
    cells: Grid
    relations: tuple[Relation, ...] = ()
    spellings: tuple[str, ...] = ()
    r"""The labels as they were typed: `\theta` where `labels` has θ."""
    notes: tuple[Note, ...] = ()
    """Whatever the reader had to assume."""
    conditions: tuple[Condition, ...] = ()
    outside: tuple[Outside, ...] = ()
    """Products that are not in the set. Their cells are blank, and no group completes them."""
    claim: TitleClaim | None = None
    name: str = ""
    """A name such as D₄, if the table was built from a name or description and not typed out."""
    sign: str = "·"
    """How to write the operation: + for addition and − for subtraction."""
    literal: bool = False
    """Whether the labels are known to be only names, however much they look like products."""
    unread: tuple[Unread, ...] = ()
    bare_cells: Grid = ()
    """If there are unread lines, the cells before any statement was applied."""

    @property
    def order(self) -> int:
        return len(self.labels)

    @property
    def inequalities(self) -> tuple[Condition, ...]:
        """The conditions that are about particular labels. The rest are about the whole group."""
        return tuple(one for one in self.conditions if one.kind is ConditionKind.DIFFERENT)

    def transposed(self) -> "GroupTable":
        relations = tuple(relation.reversed() for relation in self.relations)
        conditions = tuple(condition.reversed() for condition in self.conditions)
        outside = tuple(Outside(right, left, value) for left, right, value in self.outside)
        cells = transpose(self.cells)
        return replace(
            self, cells=cells, relations=relations, conditions=conditions, outside=outside
        )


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
