"""`boost`: a win adds weight to the moves played, and a loss adds it to the moves not played.

Most people write this rule first, and it hardly learns. docs/engines/noughts.md says why.
"""

from typing import Final

from engines.noughts.board import MARKS, legal_cells, marks_made
from engines.noughts.games import BoardMove, FinishedGame
from engines.noughts.learners.memory import (
    NOTHING_YET,
    WINNABLE_BOARDS,
    CountingRule,
    Measure,
    Opinion,
    Rows,
)
from engines.noughts.remarks import RemarkKind
from engines.remarks import Remark

FIRST_WEIGHT: Final = 10


class BoostRule(CountingRule):
    """A row holds the weight that a move has gained."""

    positions_in_all = WINNABLE_BOARDS
    learns_from_opponent = False

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        board, played = move
        boost = marks_made(board) + 1
        if result > 0:
            return {(board, played): boost}
        if result < 0:
            return {(board, cell): boost for cell in legal_cells(board) if cell != played}
        return {}

    def _weights(self, board: str) -> dict[int, int]:
        gained = self._table.get(board, NOTHING_YET)
        return {cell: FIRST_WEIGHT + gained[cell] for cell in legal_cells(board)}

    def _opinion(self, move: BoardMove) -> Opinion:
        return Opinion(Measure.WEIGHT, self._weights(move.board)[move.cell])

    def _remark(self, game: FinishedGame, seat: int | None) -> Remark | None:
        if game.winner is None:
            return None
        if seat is None:
            return Remark(RemarkKind.WILL_COPY_WINNER, {"mark": MARKS[game.winner]})
        return Remark(
            RemarkKind.BOOSTED_OWN_MOVES if seat == game.winner else RemarkKind.BOOSTED_OTHER_MOVES
        )
