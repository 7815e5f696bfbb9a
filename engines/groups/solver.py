"""Solves a table: finds whether it has one completion, several or none."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final

from engines.groups.board import Contradiction, ProofBoard
from engines.groups.catalogue.store import LARGEST_ORDER
from engines.groups.deduction import deduce
from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import label_relations
from engines.groups.group import is_completion
from engines.groups.options import Labels
from engines.groups.search.backtracking import backtrack, find_witnesses
from engines.groups.search.census import Findings, take_census
from engines.groups.table import Grid, GroupTable, Reach, transpose
from engines.groups.time_limit import OutOfTime, TimeLimit

_ASIDE_SECONDS: Final = 2.0
"""The time limit for a side question, such as what another reading of the labels gives."""


class TableStatus(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


class LabelReading(StrEnum):
    PLAIN = "plain"
    """Labels are only names."""
    ROW_COLUMN = "row*column"
    """Labels are products, and a cell is its row times its column."""
    COLUMN_ROW = "column*row"


@dataclass(frozen=True, slots=True)
class Example:
    grid: Grid
    group: str


@dataclass(frozen=True, slots=True)
class TableVerdict:
    """The result of solving a table. Its grids are in the person's layout, whatever the reading."""

    table: GroupTable
    reading: LabelReading
    status: TableStatus
    count: int
    exact: bool
    """Whether `count` is all the completions, and `forced` all the cells that they share."""
    examples: tuple[Example, ...]
    groups: tuple[str, ...]
    all_groups: bool
    forced: Grid
    others: tuple["TableVerdict", ...] = ()
    """The verdicts under the other readings of the labels."""

    @property
    def problem(self) -> GroupTable:
        return posed(self.table, self.reading)

    def oriented(self, grid: Grid) -> Grid:
        """Convert a grid from the person's layout to that of `problem`, or back."""
        return transpose(grid) if self.reading is LabelReading.COLUMN_ROW else grid


def solve(table: GroupTable, labels: Labels = Labels.AUTO, seconds: float = 30.0) -> TableVerdict:
    limit = TimeLimit(seconds)
    if labels is Labels.PLAIN or table.literal or not label_relations(table.labels):
        return _solve_as(table, LabelReading.PLAIN, limit)
    verdicts: list[TableVerdict] = []
    chosen = None
    for reading in (LabelReading.ROW_COLUMN, LabelReading.COLUMN_ROW, LabelReading.PLAIN):
        verdict = _solve_as(table, reading, limit.at_most(_ASIDE_SECONDS) if chosen else limit)
        verdicts.append(verdict)
        if reading is LabelReading.PLAIN and labels is Labels.WORDS:
            chosen = chosen or verdicts[0]
        elif reading is LabelReading.PLAIN or verdict.status is not TableStatus.IMPOSSIBLE:
            chosen = chosen or verdict
    assert chosen
    return replace(chosen, others=tuple(other for other in verdicts if other is not chosen))


def posed(table: GroupTable, reading: LabelReading) -> GroupTable:
    """The table to solve: each cell is row times column, and labels such as ab add relations."""
    if reading is LabelReading.PLAIN:
        return table
    if reading is LabelReading.COLUMN_ROW:
        table = table.transposed()
    return replace(table, relations=table.relations + label_relations(table.labels))


def _solve_as(table: GroupTable, reading: LabelReading, limit: TimeLimit) -> TableVerdict:
    problem = posed(table, reading)
    board, findings = ProofBoard(problem), Findings()
    try:
        if table.outside:
            raise Contradiction
        board.copy_givens()
        deduce(board, limit)
        if board.blanks and table.order <= LARGEST_ORDER:
            take_census(problem, findings, limit)
        elif board.blanks:
            find_witnesses(problem, findings, limit)
        if not findings.count and not findings.exact:
            backtrack(board, findings, limit)
    except Contradiction:
        findings = Findings(all_groups=True, exact=True)
    except OutOfTime:
        pass
    if not all(is_completion(grid, problem) for grid in findings.examples):
        raise AssertionError("The search returned a table that is not a completion.")
    status = _status(findings)
    forced = problem.cells if status is TableStatus.IMPOSSIBLE else findings.common or board.grid
    oriented = transpose if reading is LabelReading.COLUMN_ROW else tuple
    return TableVerdict(
        table=table,
        reading=reading,
        status=status,
        count=findings.count,
        exact=findings.exact,
        examples=tuple(Example(oriented(grid), name) for grid, name in findings.examples.items()),
        groups=tuple(findings.groups),
        all_groups=findings.all_groups,
        forced=oriented(forced),
    )


def _status(findings: Findings) -> TableStatus:
    if findings.count > 1:
        return TableStatus.MULTIPLE
    if not findings.exact:
        return TableStatus.UNDECIDED
    return TableStatus.UNIQUE if findings.count else TableStatus.IMPOSSIBLE


def require_settled(verdict: TableVerdict, labels: Labels) -> TableVerdict:
    """Raises `BadTable`, which quotes the unread lines, if they could change the verdict.

    The rule needs no language. A further condition can only remove completions, so it can change
    any count above one. It cannot mend a contradiction, nor give a table other than the only one.
    """
    unread = verdict.table.unread
    if unread and not _is_settled(verdict, labels):
        reason = next((one.reason for one in unread if one.reason), None)
        raise BadTable(TableProblem.UNREAD, lines=[one.line for one in unread], reason=reason)
    return verdict


def _is_settled(verdict: TableVerdict, labels: Labels) -> bool:
    table = verdict.table
    reach = max(one.reach for one in table.unread)
    if verdict.status not in (TableStatus.UNIQUE, TableStatus.IMPOSSIBLE) or reach is Reach.TABLE:
        return False
    if reach is Reach.ITSELF:
        return True
    bare = GroupTable(table.labels, table.bare_cells, literal=table.literal)
    alone = solve(bare, labels, _ASIDE_SECONDS)
    return alone.status is verdict.status and alone.examples == verdict.examples
