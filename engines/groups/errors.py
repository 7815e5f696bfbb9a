"""The reasons that a table cannot be used. `refusals.py` has the sentence for each."""

from enum import Enum, auto
from typing import Final

from engines.faults import Fault
from engines.groups.table import MAX_BYTES, MAX_ORDER

MOST_LINES: Final = 20_000
"""The largest table, with a cell or an equation on each line, has a little over 128² lines."""


class TableProblem(Enum):
    # The input as a whole.
    CANNOT_OPEN = auto()
    NOT_TEXT = auto()
    OTHER_FORMAT = auto()
    ARCHIVE = auto()
    DAMAGED = auto()
    TOO_LARGE = auto()
    TOO_MUCH_INSIDE = auto()
    TOO_MANY_ELEMENTS = auto()
    NO_TABLE = auto()
    EMPTY_TABLE = auto()
    SEVERAL_TABLES = auto()
    OTHER_ELEMENTS = auto()
    TOO_SLOW = auto()
    TOO_MANY_LINES = auto()
    TOO_MUCH_PROSE = auto()
    # Labels.
    NAME_MISSING = auto()
    NAME_TOO_LONG = auto()
    NAME_HAS_MARK = auto()
    NAME_TWICE = auto()
    NOT_AN_ELEMENT = auto()
    UNCLEAR_DOTS = auto()
    UNCLEAR_SIGNS = auto()
    # Grids.
    ABRIDGED = auto()
    MERGED_CELLS = auto()
    UNCLEAR_BLANKS = auto()
    UNCLEAR_NUMBERING = auto()
    UNCLEAR_COLUMN = auto()
    UNCLEAR_CORNER = auto()
    UNCLEAR_SIDE = auto()
    UNCLEAR_NAME = auto()
    STRAY_SIGN = auto()
    UNCLEAR_ROWS = auto()
    WRONG_ROW_COUNT = auto()
    WRONG_LINE_COUNT = auto()
    PAST_LAST_COLUMN = auto()
    UNKNOWN_CELL = auto()
    UNKNOWN_ROW = auto()
    ROW_TWICE = auto()
    ROW_LENGTH = auto()
    UNCLEAR_LAYOUT = auto()
    # Equations.
    NOT_AN_EQUATION = auto()
    UNKNOWN_FACTOR = auto()
    UNCLEAR_FACTORS = auto()
    EQUATIONS_TOO_LONG = auto()
    NOT_UNDERSTOOD = auto()
    UNREAD = auto()
    OTHER_ORDER = auto()
    # Groups by name.
    UNKNOWN_GROUP = auto()
    GROUP_TOO_LARGE = auto()
    INFINITE = auto()
    PROBABLY_INFINITE = auto()
    NO_SUCH_ORDER = auto()
    UNCLEAR_DIHEDRAL = auto()
    SEVERAL_GROUPS = auto()
    NOT_A_WORD = auto()
    TOO_MANY_GENERATORS = auto()
    SAME_ELEMENT = auto()
    CANNOT_CALCULATE = auto()
    # A key or a compared table, which must determine one group.
    NO_COMPLETION = auto()
    SEVERAL_COMPLETIONS = auto()
    UNDECIDED = auto()
    BELIES_TITLE = auto()
    # A class's files.
    NO_PAPERS = auto()
    TOO_MANY_PAPERS = auto()
    PAPERS_TOO_LARGE = auto()
    DAMAGED_ZIP = auto()
    LOCKED_ZIP = auto()
    ODD_COMPRESSION = auto()


class Source(Enum):
    """Where the names of the elements were found."""

    HEADER = auto()
    FIRST_ROW = auto()
    LIST = auto()


class BadTable(Fault):
    """The input cannot be used. `kind` is a `TableProblem`, and `values` hold unescaped text."""


def check_order(order: int) -> None:
    if order > MAX_ORDER:
        raise BadTable(TableProblem.TOO_MANY_ELEMENTS, order=order)


def check_lines(lines: int) -> None:
    if lines > MOST_LINES:
        raise BadTable(TableProblem.TOO_MANY_LINES, most=MOST_LINES)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadTable(TableProblem.TOO_LARGE)
