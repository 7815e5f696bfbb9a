"""`boost` and `tally`, the rules that only keep a count for each move."""

from typing import Final

from engines.noughts.board import MARKS, legal_cells, marks_made
from engines.noughts.learners.memory import CellRating, LearningRule, Measure, Rows, only_the_best
from engines.noughts.remarks import RemarkKind, about
from engines.noughts.rules import BoardMove, Noughts
from engines.remarks import Remark

FIRST_WEIGHT: Final = 10


class BoostRule(LearningRule):
    """A win adds weight to the moves played, and a loss adds it to the moves not played.

    Most people write this rule first, and it hardly learns. docs/engines/noughts.md says why.
    """

    learns_from_opponent = False

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        others = [cell for cell in legal_cells(move.board) if cell != move.cell]
        boosted = {1: [move.cell], 0: [], -1: others}[result]
        return {(move.board, cell): marks_made(move.board) + 1 for cell in boosted}

    def _weights(self, board: str) -> dict[int, int]:
        gained = self.amounts(board)
        return {cell: FIRST_WEIGHT + gained[cell] for cell in legal_cells(board)}

    def _rate(self, board: str, cell: int, chance: float) -> CellRating:
        return CellRating(cell, chance, Measure.WEIGHT, self._weights(board)[cell])

    def remark(self, game: Noughts, seat: int | None = None) -> Remark | None:
        if game.winner is None:
            return None
        if seat is None:
            return Remark(RemarkKind.WILL_COPY_WINNER, {"mark": MARKS[game.winner]})
        won = seat == game.winner
        return Remark(RemarkKind.BOOSTED_OWN_MOVES if won else RemarkKind.BOOSTED_OTHER_MOVES)


class TallyRule(LearningRule):
    """A row holds the games won after a move, less the games lost. It plays the best total."""

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        return {(move.board, move.cell): result} if result else {}

    def _totals(self, board: str) -> dict[int, int]:
        totals = self.amounts(board)
        return {cell: totals[cell] for cell in legal_cells(board)}

    def _weights(self, board: str) -> dict[int, float]:
        return only_the_best(self._totals(board))

    def _rate(self, board: str, cell: int, chance: float) -> CellRating:
        return CellRating(cell, chance, Measure.TOTAL, self.amounts(board)[cell])

    def remark(self, game: Noughts, seat: int | None = None) -> Remark | None:
        # Its own moves are the more interesting news, and the later the more to blame or praise.
        for move in (*reversed(game.turns(seat)), *reversed(game.turns())):
            totals = self._totals(move.board)
            before = only_the_best(totals)
            totals[move.cell] += game.result(move)
            now = only_the_best(totals)
            if now != before and not now[move.cell]:
                return about(game, move, RemarkKind.GONE_OFF)
            if now != before and sum(now.values()) == 1:
                return about(game, move, RemarkKind.NEW_FAVOURITE)
        return None
