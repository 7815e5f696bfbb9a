"""`tally`: keep score for every move, and play the one with the best total."""

from engines.noughts.board import legal_cells
from engines.noughts.games import FinishedGame, Move
from engines.noughts.learners.memory import (
    NOTHING_YET,
    WINNABLE_BOARDS,
    CountingMemory,
    Opinion,
    Rows,
    kind_of_cell,
    only_the_best,
    rounded,
    whereabouts,
)


class Tally(CountingMemory):
    """A row holds the games won after a move, less the games lost."""

    summary = "+1 for each of the winner's moves, −1 for the loser's. Plays the best total."
    positions_in_all = WINNABLE_BOARDS

    @staticmethod
    def credit(move: Move, result: int) -> Rows:
        return {(move.board, move.cell): result} if result else {}

    def _totals(self, board: str) -> dict[int, int]:
        totals = self._table.get(board, NOTHING_YET)
        return {cell: totals[cell] for cell in legal_cells(board)}

    def _weights(self, board: str) -> dict[int, float]:
        return only_the_best(self._totals(board))

    def _opinion(self, move: Move) -> Opinion:
        return Opinion(rounded(self._totals(move.board)[move.cell], "+"), "total")

    def _remark(self, game: FinishedGame, seat: int | None) -> str | None:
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
            if not now[move.cell]:
                return f"I've gone off {kind_of_cell(move.cell)} ({whereabouts(move)})."
            if sum(now.values()) == 1:
                return f"My new favourite is {kind_of_cell(move.cell)} ({whereabouts(move)})."
        return None
