"""Deductions from (a·b)·c = a·(b·c), once three of its four products are known.

Each rule stops as soon as it has filled something, so that simpler rules are tried again first.
"""

from collections.abc import Iterator

from engines.groups.board import ProofBoard
from engines.groups.steps import Rule, Step
from engines.groups.table import BLANK, Product


def from_regrouping(board: ProofBoard) -> Iterator[Step]:
    """With a·b and b·c known, the value of either bracketing is the value of the other."""
    cells, before = board.cells, board.blanks
    while board.to_regroup and board.blanks == before:
        for a, b, c in _triples_using(board, board.to_regroup.popleft()):
            ab, bc = cells[a][b], cells[b][c]
            if BLANK not in (ab, bc) and cells[ab][c] != cells[a][bc]:
                yield regroup(board, a, b, c)


def regroup(board: ProofBoard, a: int, b: int, c: int) -> Step:
    """The step for a triple whose two bracketings differ on the board."""
    ab, bc = board.at(a, b), board.at(b, c)
    first, second = board.at(ab.value, c), board.at(a, bc.value)
    if first.value == BLANK:
        return Step(Rule.REGROUP_RIGHT, first._replace(value=second.value), (ab, bc, second))
    if second.value == BLANK:
        return Step(Rule.REGROUP_LEFT, second._replace(value=first.value), (ab, bc, first))
    return Step(Rule.NOT_ASSOCIATIVE, None, (ab, first, bc, second))


def from_cancelling(board: ProofBoard) -> Iterator[Step]:
    """With one bracketing known, cancelling a factor gives the unknown a·b or b·c."""
    cells, at, before = board.cells, board.at, board.blanks
    while board.to_cancel and board.blanks == before:
        for a, b, c in _triples_using(board, board.to_cancel.popleft()):
            ab, bc = cells[a][b], cells[b][c]
            if ab == BLANK and bc != BLANK and cells[a][bc] != BLANK:
                if twin := board.in_column(c, cells[a][bc]):
                    premises = at(b, c), twin, at(a, bc)
                    yield Step(Rule.CANCEL_RIGHT, Product(a, b, twin.left), premises)
            elif bc == BLANK and ab != BLANK and cells[ab][c] != BLANK:  # noqa: SIM102
                if twin := board.in_row(a, cells[ab][c]):
                    premises = at(a, b), at(ab, c), twin
                    yield Step(Rule.CANCEL_LEFT, Product(b, c, twin.right), premises)


def _triples_using(board: ProofBoard, cell: Product) -> Iterator[tuple[int, int, int]]:
    """The triples a, b, c in which the cell is a·b, b·c, (a·b)·c or a·(b·c)."""
    left, right, _ = cell
    for other in range(board.order):
        yield left, right, other
        yield other, left, right
        if (b := board.column_of[other][left]) != BLANK:
            yield other, b, right
        if (b := board.row_of[other][right]) != BLANK:
            yield left, b, other
