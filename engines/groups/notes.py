"""Notes of what the reader had to assume. The tutor's words have a sentence for each."""

from dataclasses import dataclass
from enum import Enum, auto


class Assumption(Enum):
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
