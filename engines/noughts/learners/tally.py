"""`tally`: keep score for every move, and play the one with the best total."""

from engines.noughts.board import legal_cells
from engines.noughts.games import BoardMove, FinishedGame
from engines.noughts.learners.memory import (
    NOTHING_YET,
    WINNABLE_BOARDS,
    CountingRule,
    Measure,
    Opinion,
    Rows,
    only_the_best,
)
from engines.noughts.remarks import RemarkKind, about_last_of
from engines.remarks import Remark


class TallyRule(CountingRule):
    """A row holds the games won after a move, less the games lost."""

    positions_in_all = WINNABLE_BOARDS

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        return {(move.board, move.cell): result} if result else {}

    def _totals(self, board: str) -> dict[int, int]:
        totals = self._table.get(board, NOTHING_YET)
        return {cell: totals[cell] for cell in legal_cells(board)}

    def _weights(self, board: str) -> dict[int, float]:
        return only_the_best(self._totals(board))

    def _opinion(self, move: BoardMove) -> Opinion:
        return Opinion(Measure.TOTAL, self._totals(move.board)[move.cell])

    def _remark(self, game: FinishedGame, seat: int | None) -> Remark | None:
        if game.winner is None:
            return None
        # Its own moves are the more interesting news, and the later the more to blame or praise.
        for move in (*reversed(game.moves_of(seat)), *reversed(game.moves)):
            totals = self._totals(move.board)
            before = only_the_best(totals)
            totals[move.cell] += game.result(move)
            now = only_the_best(totals)
            if now == before:
                continue
            so_far = game.moves[: game.moves.index(move) + 1]
            if not now[move.cell]:
                return about_last_of(so_far, RemarkKind.GONE_OFF)
            if sum(now.values()) == 1:
                return about_last_of(so_far, RemarkKind.NEW_FAVOURITE)
        return None
