"""`boost`: the rule that most people write first. It hardly learns; docs/noughts.md says why."""

from typing import Final

from engines.noughts.board import MARKS, legal_cells, marks_made
from engines.noughts.games import FinishedGame, Move
from engines.noughts.learners.memory import (
    NOTHING_YET,
    WINNABLE_BOARDS,
    CountingMemory,
    Opinion,
    Rows,
    rounded,
)

FIRST_WEIGHT: Final = 10


class Boost(CountingMemory):
    """A row holds the weight that a move has gained."""

    summary = "Boosts its moves after a win, and all the others after a loss. Hardly learns."
    positions_in_all = WINNABLE_BOARDS
    learns_from_opponent = False

    @staticmethod
    def credit(move: Move, result: int) -> Rows:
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

    def _opinion(self, move: Move) -> Opinion:
        return Opinion(rounded(self._weights(move.board)[move.cell]), "weight")

    def _remark(self, game: FinishedGame, seat: int | None) -> str | None:
        if game.winner is None:
            return None
        if seat is None:
            return f"I'll play a little more like {MARKS[game.winner]} did."
        if seat == game.winner:
            return "That worked. I'll play those moves a little more often."
        return "That went badly. I'll try my other moves a little more often."
