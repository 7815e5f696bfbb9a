"""What a proof shows on the table: hints of one cell each, and the evidence against it."""

from dataclasses import dataclass

from engines.groups.solver import LabelReading, TableVerdict
from engines.groups.steps import Rule, Step
from engines.groups.table import Grid, Product, grid_of, products
from engines.groups.teaching.proof import TableProof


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
    product = left, right, _ = known[number]
    cell = (right, left) if verdict.reading is LabelReading.COLUMN_ROW else (left, right)
    return Hint(grid, cell, product, proof.steps[number] if number < len(proof.steps) else None)


def evidence_cells(verdict: TableVerdict, proof: TableProof) -> frozenset[tuple[int, int]]:
    """The given cells that the contradiction rests on, by row and column of the person's table."""
    if verdict.table.outside:
        return frozenset(product[:2] for product in verdict.table.outside)
    if not proof.steps or any(step.rule in (Rule.CASES, Rule.WRONG_KIND) for step in proof.steps):
        return frozenset()
    used = {cell for step in proof.steps for cell in step.premises}
    given = verdict.oriented(
        grid_of(verdict.table.order, used & set(products(verdict.problem.cells)))
    )
    return frozenset(cell[:2] for cell in products(given))
