"""Marking tables: against an answer key, against their own titles, or by the axioms alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from time import perf_counter
from typing import Final, NamedTuple

from engines.groups.catalogue.naming import name_of
from engines.groups.documents import read_file
from engines.groups.errors import BadTable, TableProblem
from engines.groups.group import Group, is_group, isomorphism
from engines.groups.labels import loosely, without_class_marks
from engines.groups.named import permutations
from engines.groups.solver import TableStatus, TableVerdict
from engines.groups.table import BLANK, Grid, GroupTable, freeze, transpose
from engines.groups.teaching.axioms import is_full
from engines.groups.teaching.bundles import Paper
from engines.groups.teaching.nearest import nearest_group
from engines.text import WESTERN

_IDENTITY_NAMES: Final = frozenset(["e", "1", "id", "ε", "ι", "()", "(1)"])
_SENTENCE_BYTES: Final = 50
_NO_KEY: Final = {
    TableStatus.IMPOSSIBLE: TableProblem.NO_COMPLETION,
    TableStatus.MULTIPLE: TableProblem.SEVERAL_COMPLETIONS,
    TableStatus.UNDECIDED: TableProblem.UNDECIDED,
}


class Grade(Enum):
    RIGHT = auto()
    WRONG = auto()
    """The wrong cells are known."""
    UNFINISHED = auto()
    """The table has blanks, and no cell that is known to be wrong."""
    ISOMORPHIC = auto()
    """The table is the answer key's group, on other elements."""
    OTHER_GROUP = auto()
    NOT_A_GROUP = auto()
    """The table is not a group, and it is not clear which cells are at fault."""
    OTHER_ELEMENTS = auto()
    """The table's elements are not the answer key's, and cannot be matched with them."""
    ONLY_A_NAME = auto()
    """The person named a group and did not write out its table."""


class Correction(NamedTuple):
    row: int
    column: int
    written: str | None
    """None for a blank."""
    right: int


@dataclass(frozen=True, slots=True)
class Marks:
    """Rows, columns and elements are those of the marked table."""

    grade: Grade
    wrong: tuple[Correction, ...] = ()
    blank: tuple[Correction, ...] = ()
    group: str | None = None
    """What the table is as it stands, if it is a group."""
    nearest: str | None = None
    """The name of the nearest group, if the corrections were found without a key."""
    fits_transposed: bool = False
    """Whether it would be right, or nearer to it, if its cells were column times row."""
    was_transposed: bool = False
    """Whether it was marked with its cells read as column times row."""


def mark(table: GroupTable, key: GroupTable | None = None) -> Marks:
    """A key is a full group table. One that was given by name allows either order of factors."""
    if table.name:
        return Marks(Grade.ONLY_A_NAME)
    if key is None:
        claim = table.claim
        if claim and claim.cells:
            return _cell_by_cell(table, claim.cells)
        return _by_structure(table, claim.group if claim else None)
    if places := match_labels(table.labels, key.labels):
        own = {place: number for number, place in enumerate(places)}
        right = freeze((own[key.cells[a][b]] for b in places) for a in places)
        marks = _cell_by_cell(table, right)
        if marks.fits_transposed and key.name:
            return replace(_cell_by_cell(table, transpose(right)), was_transposed=True)
        return marks
    if table.order != key.order or not is_full(table):
        return Marks(Grade.OTHER_ELEMENTS, group=_group_name(table))
    return _by_structure(table, key.cells)


def mark_without_key(table: GroupTable) -> Marks | None:
    """Marks for a table that came with no key, if it has a title or is full but no group."""
    if table.claim or (is_full(table) and not is_group(table.cells)):
        return mark(table)
    return None


def fits_title(table: GroupTable, marks: Marks | None) -> bool:
    """Whether nothing in the table contradicts the group that its title names."""
    assert table.claim and marks
    is_sound = marks.grade in (Grade.RIGHT, Grade.ISOMORPHIC, Grade.UNFINISHED)
    return is_sound and table.order == len(table.claim.group)


def match_labels(labels: Sequence[str], known: Sequence[str]) -> list[int] | None:
    """Return each label's index in `known`, or None if they differ by more than spelling."""
    has_letters = not all(label.isdigit() for label in (*labels, *known))

    def bare(label: str) -> str:
        return loosely(label).replace(",", "")

    def any_identity(label: str) -> str:
        return "e" if has_letters and bare(label) in _IDENTITY_NAMES else bare(label)

    def by_value(label: str) -> str:
        """(2 1) is (1 2)."""
        moves = permutations.permutation(label)
        return label if moves is None else permutations.label(moves)

    for form in (str, bare, any_identity, without_class_marks, by_value):
        ours, theirs = list(map(form, known)), list(map(form, labels))
        if len(set(ours)) == len(ours) and sorted(ours) == sorted(theirs):
            return [ours.index(label) for label in theirs]
    return None


def _cell_by_cell(table: GroupTable, right: Grid) -> Marks:
    wrong, blank = _corrections(table, right)
    grade = Grade.WRONG if wrong else Grade.UNFINISHED if blank else Grade.RIGHT
    fits_transposed = len(_corrections(table, transpose(right))[0]) * 2 < len(wrong)
    return Marks(grade, wrong, blank, _group_name(table), fits_transposed=fits_transposed)


def _by_structure(table: GroupTable, wanted: Grid | None) -> Marks:
    """Mark with no cells to compare: any labelling of `wanted`, or of any group, is right."""

    def is_wanted(grid: Grid) -> bool:
        return wanted is None or isomorphism(Group(grid), Group(wanted)) is not None

    if not is_full(table):
        return Marks(Grade.UNFINISHED)
    if name := _group_name(table):
        grade = Grade.ISOMORPHIC if is_wanted(table.cells) else Grade.OTHER_GROUP
        return Marks(Grade.RIGHT if wanted is None else grade, group=name)
    nearest = nearest_group(table.cells)
    if nearest is None or not is_wanted(nearest):
        return Marks(Grade.NOT_A_GROUP)
    marks = _cell_by_cell(table, nearest)
    return replace(marks, nearest=name_of(Group(nearest)))


def _corrections(
    table: GroupTable, right: Grid
) -> tuple[tuple[Correction, ...], tuple[Correction, ...]]:
    outside = {product[:2]: product.value for product in table.outside}
    differing = [
        Correction(a, b, outside.get((a, b)) if value == BLANK else table.labels[value], should)
        for a, row in enumerate(table.cells)
        for b, (value, should) in enumerate(zip(row, right[a], strict=True))
        if value != should
    ]
    return (
        tuple(cell for cell in differing if cell.written is not None),
        tuple(cell for cell in differing if cell.written is None),
    )


def _group_name(table: GroupTable) -> str | None:
    return name_of(Group(table.cells)) if is_group(table.cells) else None


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    """Has a table and marks, or a refusal, or neither if marking stopped before reaching it."""

    name: str
    table: GroupTable | None = None
    marks: Marks | None = None
    refusal: BadTable | None = None


def key_from(verdict: TableVerdict) -> GroupTable:
    """The table in full. Raises `BadTable` unless just one group table fills its blanks."""
    if verdict.status in _NO_KEY:
        raise BadTable(_NO_KEY[verdict.status])
    if verdict.table.claim and not fits_title(verdict.table, mark(verdict.table)):
        raise BadTable(TableProblem.BELIES_TITLE)
    return replace(verdict.table, cells=verdict.examples[0].grid)


def mark_all(
    papers: Iterable[Paper],
    key: GroupTable | None,
    seconds: float = inf,
    most_bytes: float = inf,
    *,
    code_page: str = WESTERN,
) -> Iterator[MarkedPaper]:
    """Papers are left unmarked once the time is up, or the corrections would fill `most_bytes`."""
    deadline, size = perf_counter() + seconds, 0
    for name, data in papers:
        if size >= most_bytes or perf_counter() >= deadline:
            yield MarkedPaper(name)
            continue
        try:
            table = read_file(data, code_page, marking=True)
        except BadTable as refusal:
            yield MarkedPaper(name, refusal=refusal)
        else:
            marks = mark(table, key)
            # A header alone is a short file, but can be 16,384 blanks to correct.
            line = _SENTENCE_BYTES + 4 * max(len(label.encode()) for label in table.labels)
            size += line * (len(marks.wrong) + len(marks.blank))
            yield MarkedPaper(name, table, marks)
