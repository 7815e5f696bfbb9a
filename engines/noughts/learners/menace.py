"""`menace`: Donald Michie's matchboxes, one to a position, with beads for each distinct move."""

from collections import Counter
from typing import Final

from engines.noughts.board import legal_cells, marks_made
from engines.noughts.learners.memory import CellRating, LearningRule, Measure, Rows
from engines.noughts.remarks import RemarkKind
from engines.noughts.rules import BoardMove, Noughts
from engines.noughts.symmetry import distinct_moves, folded_move, position_of
from engines.remarks import Remark

BEADS_BY_STAGE: Final = (4, 3, 2, 1, 1)
"""The beads a cell starts with, at a side's first move, its second, and so on. Only X has five."""

REWARDS: Final = {1: 3, 0: 1, -1: -1}
"""Beads for a win, a draw and a loss."""


def full_box(position: str) -> dict[int, int]:
    beads = BEADS_BY_STAGE[marks_made(position) // 2]
    return dict.fromkeys(distinct_moves(position).values(), beads)


class MenaceRule(LearningRule):
    """A row holds a move's beads, less those that it started with."""

    positions_in_all = 627

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        return {folded_move(*move): REWARDS[result]}

    def box(self, position: str) -> dict[int, int]:
        """The beads that can be drawn, by cell.

        Two games that end together may both take the same last bead, so a stored count can be
        negative. It is read as zero, and the next lesson for that position corrects it.
        """
        full, gained = full_box(position), self.amounts(position)
        box = {cell: max(beads + gained[cell], 0) for cell, beads in full.items()}
        return box if any(box.values()) else full

    def lesson(self, game: Noughts, seat: int | None = None) -> Rows:
        rows = {}
        for move in game.turns(seat):
            position, played = folded_move(*move)
            box, full, gained = self.box(position), full_box(position), self.amounts(position)
            box[played] = max(box[played] + REWARDS[game.result(move)], 0)
            for cell, beads in (box if any(box.values()) else full).items():
                if (change := beads - full[cell] - gained[cell]) or cell == played:
                    rows[position, cell] = change
        return rows

    def _weights(self, board: str) -> dict[int, float]:
        box = self.box(position_of(board))
        colours = {cell: folded_move(board, cell)[1] for cell in legal_cells(board)}
        mirror_images = Counter(colours.values())
        return {cell: box[colour] / mirror_images[colour] for cell, colour in colours.items()}

    def _rate(self, board: str, cell: int, chance: float) -> CellRating:
        position, colour = folded_move(board, cell)
        alike = sum(folded_move(board, other)[1] == colour for other in legal_cells(board))
        return CellRating(cell, chance, Measure.BEADS, self.box(position)[colour], alike)

    def remark(self, game: Noughts, seat: int | None = None) -> Remark | None:
        if game.winner is None:
            own = seat is not None
            return Remark(RemarkKind.BEADS_FOR_OWN_DRAW if own else RemarkKind.BEADS_FOR_DRAW)
        if seat in (None, game.winner):
            return Remark(RemarkKind.BEADS_FOR_WIN)
        played = (folded_move(*move) for move in game.turns(seat))
        boxes = [(self.box(position), cell) for position, cell in played]
        if any(box[cell] == sum(box.values()) == 1 for box, cell in boxes):
            return Remark(RemarkKind.BOX_REFILLED)
        taken = sum(box[cell] > 0 for box, cell in boxes)
        return Remark(RemarkKind.BEADS_LOST, {"count": taken}) if taken else None
