"""`menace`: Donald Michie's matchboxes, one to a position, with beads for each distinct move."""

from collections import Counter
from typing import Final

from engines.noughts.board import legal_cells, marks_made
from engines.noughts.games import BoardMove, FinishedGame
from engines.noughts.learners.memory import NOTHING_YET, LearningRule, Measure, Opinion, Row
from engines.noughts.remarks import RemarkKind
from engines.noughts.symmetry import distinct_moves, folded_move, position_of
from engines.remarks import Remark

BEADS_BY_STAGE: Final = (4, 3, 2, 1, 1)
"""The beads a cell starts with, at a side's first move, its second, and so on. Only X has five."""

REWARDS: Final = {1: 3, 0: 1, -1: -1}
"""Beads for a win, a draw and a loss."""


def first_beads(position: str) -> int:
    return BEADS_BY_STAGE[marks_made(position) // 2]


class MenaceRule(LearningRule):
    """A row holds a move's beads, less those that it started with."""

    positions_in_all = 627

    def box(self, position: str) -> dict[int, int]:
        """The beads that can be drawn, by cell.

        Two games that end together may both take the same last bead, so a stored count can be
        negative. It is read as zero, and the next lesson for that position corrects it.
        """
        stored = self.stored_beads(position)
        if max(stored.values()) <= 0:
            return dict.fromkeys(stored, first_beads(position))
        return {cell: max(beads, 0) for cell, beads in stored.items()}

    def stored_beads(self, position: str) -> dict[int, int]:
        gained = self._table.get(position, NOTHING_YET)
        cells = distinct_moves(position).values()
        return {cell: first_beads(position) + gained[cell] for cell in cells}

    def _weights(self, board: str) -> dict[int, float]:
        box = self.box(position_of(board))
        colours = {cell: folded_move(board, cell)[1] for cell in legal_cells(board)}
        mirror_images = Counter(colours.values())
        return {cell: box[colour] / mirror_images[colour] for cell, colour in colours.items()}

    def _opinion(self, move: BoardMove) -> Opinion:
        position, cell = folded_move(*move)
        alike = sum(folded_move(move.board, other)[1] == cell for other in legal_cells(move.board))
        return Opinion(Measure.BEADS, self.box(position)[cell], shared_by=alike)

    def _lesson(self, game: FinishedGame, seat: int | None) -> dict[Row, int]:
        rows = {}
        for move in game.moves_of(seat):
            position, played = folded_move(*move)
            box = self.box(position)
            box[played] = max(box[played] + REWARDS[game.result(move)], 0)
            if not any(box.values()):
                box = dict.fromkeys(box, first_beads(position))
            for cell, stored in self.stored_beads(position).items():
                if box[cell] != stored or cell == played:
                    rows[position, cell] = box[cell] - stored
        return rows

    def _remark(self, game: FinishedGame, seat: int | None) -> Remark | None:
        if game.winner is None:
            return Remark(
                RemarkKind.BEADS_FOR_DRAW if seat is None else RemarkKind.BEADS_FOR_OWN_DRAW
            )
        if seat in (None, game.winner):
            return Remark(RemarkKind.BEADS_FOR_WIN)
        boxes = [
            (self.box(position), cell)
            for position, cell in (folded_move(*move) for move in game.moves_of(seat))
        ]
        if any(box[cell] == sum(box.values()) == 1 for box, cell in boxes):
            return Remark(RemarkKind.BOX_REFILLED)
        taken = sum(box[cell] > 0 for box, cell in boxes)
        return Remark(RemarkKind.BEADS_LOST, {"count": taken}) if taken else None
