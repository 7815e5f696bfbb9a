"""A proof of a verdict that a student could follow, and the hints and evidence that it gives.

It goes by the rules first, and by cases where they run out.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Final

from engines.groups.board import Contradiction, ProofBoard, Rule, Step
from engines.groups.deduction import deduce, shortened
from engines.groups.group import Group
from engines.groups.solver import LabelReading, TableStatus, TableVerdict
from engines.groups.table import BLANK, ConditionKind, Grid, Product, grid_of, products
from engines.groups.time_limit import OutOfTime, TimeLimit

_SPLITS_COMPARED: Final = 24
_CELLS_TRIED: Final = 600_000
"""The work limit. A supposition costs one per cell. A limit in seconds would make proofs vary."""
_MOST_SUPPOSITIONS: Final = 400
"""The most cases in a finished proof, since nobody would read more."""


@dataclass(frozen=True, slots=True)
class TableProof:
    """A proof about `TableVerdict.problem`, in which a cell is always its row times its column."""

    steps: tuple[Step, ...]
    complete: bool
    """Whether the steps reach the contradiction, or every cell that the verdict says is forced."""


@dataclass(frozen=True, slots=True)
class _Split:
    """Possibilities of which one must hold, since the premises exclude the rest."""

    options: tuple[Product, ...]
    premises: tuple[Product, ...]
    cell: tuple[int, ...]
    """Empty when the question is which element is the identity."""


class _TooLong(Exception):
    pass


def prove(verdict: TableVerdict, seconds: float = 10.0) -> TableProof:
    board, prover = ProofBoard(verdict.problem), _Prover(TimeLimit(seconds))
    forced = verdict.oriented(verdict.forced)
    try:
        for product_outside in verdict.problem.outside:
            board.place(Step(Rule.NOT_CLOSED, None, about=product_outside[:2]))
        board.copy_givens()
        _deduce(board, prover.limit)
        if verdict.status is TableStatus.IMPOSSIBLE:
            board.place(prover.refute(board))
        while step := prover.settle(board, forced):
            board.place(step)
            _deduce(board, prover.limit)
    except Contradiction:
        return TableProof(tuple(_needed_for_last(board.steps)), complete=True)
    except (_TooLong, OutOfTime):
        steps = () if verdict.status is TableStatus.IMPOSSIBLE else tuple(board.steps)
        return TableProof(steps, complete=False)
    return TableProof(tuple(board.steps), complete=True)


class _Prover:
    def __init__(self, limit: TimeLimit) -> None:
        self.limit = limit
        self.cells_tried = self.suppositions = 0

    def settle(self, board: ProofBoard, forced: Grid) -> Step | None:
        """Fill one of the forced cells by refuting its other values."""
        is_forced = set(products(forced))
        cells = [cell[:2] for cell in products(forced)]
        pairs = ((s, p) for s in _splits(board, cells) for p in s.options if p in is_forced)
        choices = list(islice(pairs, _SPLITS_COMPARED))
        if not choices:
            return None
        split, truth = min(choices, key=lambda choice: self._effort(board, *choice))
        return self._by_cases(board, split, truth)

    def refute(self, board: ProofBoard) -> Step:
        cells = product(range(board.order), range(board.order))
        splits = islice(_splits(board, cells), _SPLITS_COMPARED)
        return self._by_cases(board, min(splits, key=lambda s: self._effort(board, s, None)), None)

    def _by_cases(self, board: ProofBoard, split: _Split, truth: Product | None) -> Step:
        cases = []
        for option in split.options:
            if option != truth:
                self.suppositions += 1
                if self.suppositions > _MOST_SUPPOSITIONS:
                    raise _TooLong
                branch, refuted = self._suppose(board, option)
                steps = branch.steps if refuted else [*branch.steps, self.refute(branch)]
                supposition = branch.steps[0]
                cases.append(
                    (supposition, *(s for s in _needed_for_last(steps) if s is not supposition))
                )
        return Step(Rule.CASES, truth, split.premises, about=split.cell, cases=tuple(cases))

    def _effort(self, board: ProofBoard, split: _Split, truth: Product | None) -> float:
        """Estimate the cases' length. A case that the rules do not refute costs by its blanks."""
        effort = 0
        for option in split.options:
            if option != truth:
                branch, refuted = self._suppose(board, option)
                effort += _length(_needed_for_last(branch.steps)) if refuted else 20 + branch.blanks
        return effort

    def _suppose(self, board: ProofBoard, option: Product) -> tuple[ProofBoard, bool]:
        self.cells_tried += board.order**2
        if self.cells_tried > _CELLS_TRIED:
            raise _TooLong
        branch = board.branch()
        try:
            branch.place(Step(Rule.SUPPOSE, option))
            _deduce(branch, self.limit)
        except Contradiction:
            return branch, True
        return branch, False


def _needed_for_last(steps: list[Step]) -> list[Step]:
    """Keep the last step, and only the earlier steps that it depends on."""
    kept, wanted = [steps[-1]], _rests_on(steps[-1])
    for step in reversed(steps[:-1]):
        if step.product in wanted:
            wanted.discard(step.product)
            wanted |= _rests_on(step)
            kept.append(step)
    return kept[::-1]


def _length(steps: Sequence[Step]) -> int:
    return sum(1 + sum(map(_length, step.cases)) for step in steps)


def _rests_on(step: Step) -> set[Product]:
    inside = (inner for case in step.cases for inner in case)
    return set(step.premises).union(*map(_rests_on, inside))


def _deduce(board: ProofBoard, limit: TimeLimit) -> None:
    """Apply the rules, and then the conditions, which fill no cell but can rule a table out."""
    deduce(board, limit)
    for condition in board.table.conditions:
        if condition.kind is ConditionKind.DIFFERENT:
            (left, right), premises = shortened(board, condition.left, condition.right)
            if left == right:
                board.place(Step(Rule.NOT_DIFFERENT, None, premises, condition=condition))
        elif not board.blanks and not Group(board.grid).meets([condition]):
            board.place(Step(Rule.WRONG_KIND, None, (*products(board.grid),), condition=condition))


def _splits(board: ProofBoard, among: Iterable[tuple[int, int]]) -> Iterator[_Split]:
    """Yield case splits: on the identity if it is unknown, then on cells with the fewest values."""
    if board.identity is None:
        yield _Split(*board.possible_identities(), ())
    cells = [(a, b) for a, b in among if board.cells[a][b] == BLANK]
    cells.sort(key=lambda c: (board.free_in_row[c[0]] & board.free_in_column[c[1]]).bit_count())
    for cell in cells:
        options = tuple(Product(*cell, value) for value in board.candidates(*cell))
        yield _Split(options, board.exclusions(*cell), cell)


@dataclass(frozen=True, slots=True)
class Hint:
    grid: Grid
    """The given cells and those hinted so far, in the person's layout."""
    cell: tuple[int, int] | None = None
    """The row and column just filled, or None when there is nothing more to hint."""
    product: Product | None = None
    step: Step | None = None
    """The reason for the cell, or None if only the search shows that it is forced."""


def hint(verdict: TableVerdict, proof: TableProof, number: int) -> Hint:
    """One more cell of a table that can be completed, after `number` earlier hints."""
    problem = verdict.problem
    known = [step.product for step in proof.steps if step.product]
    shown = set(known).union(products(problem.cells))
    known += [cell for cell in products(verdict.oriented(verdict.forced)) if cell not in shown]
    so_far = [*products(problem.cells), *known[: number + 1]]
    grid = verdict.oriented(grid_of(problem.order, so_far))
    if number >= len(known):
        return Hint(grid)
    left, right, _ = known[number]
    cell = (right, left) if verdict.reading is LabelReading.COLUMN_ROW else (left, right)
    return Hint(
        grid, cell, known[number], proof.steps[number] if number < len(proof.steps) else None
    )


def evidence_cells(verdict: TableVerdict, proof: TableProof) -> frozenset[tuple[int, int]]:
    """The given cells that the contradiction rests on, by row and column of the person's table."""
    if verdict.table.outside:
        return frozenset(cell[:2] for cell in verdict.table.outside)
    if not proof.steps or any(step.rule in (Rule.CASES, Rule.WRONG_KIND) for step in proof.steps):
        return frozenset()
    used = {cell for step in proof.steps for cell in step.premises}
    given = verdict.oriented(
        grid_of(verdict.table.order, used & set(products(verdict.problem.cells)))
    )
    return frozenset(cell[:2] for cell in products(given))
