"""Noughts and crosses on three rows of three. Seat 0 is X and starts; a move is a cell, "0"-"8"."""

from dataclasses import dataclass
from typing import Final, Self

from engines.game import Outcome, State
from engines.noughts.board import (
    CELLS,
    EMPTY_BOARD,
    FREE,
    MARKS,
    Line,
    after,
    legal_cells,
    seat_to_move,
    winner,
    winning_line,
)
from engines.noughts.faults import BadMove, MoveError
from engines.noughts.notation import cell_name, quoted

_CELL_OF_MOVE: Final = {str(cell): cell for cell in range(CELLS)}
PLACES_BY_WINNER: Final = {0: (1, 2), 1: (2, 1), None: (1, 1)}


@dataclass(frozen=True, slots=True)
class Noughts(State["Noughts"]):
    """Nothing is hidden, so a state is its own view."""

    board: str = EMPTY_BOARD
    moves: tuple[int, ...] = ()

    @property
    def winning_line(self) -> Line | None:
        return winning_line(self.board)

    def to_act(self) -> frozenset[int]:
        return frozenset([seat_to_move(self.board)] if legal_cells(self.board) else [])

    def legal_moves(self, seat: int) -> tuple[str, ...]:
        return tuple(map(str, legal_cells(self.board))) if seat in self.to_act() else ()

    def play(self, seat: int, move: str) -> Self:
        if not self.to_act():
            raise BadMove(MoveError.GAME_OVER)
        if seat not in self.to_act():
            raise BadMove(MoveError.OUT_OF_TURN, mark=MARKS[seat_to_move(self.board)])
        cell = _CELL_OF_MOVE.get(move)
        if cell is None:
            raise BadMove(MoveError.NO_SUCH_CELL, text=quoted(move))
        if self.board[cell] != FREE:
            raise BadMove(MoveError.CELL_TAKEN, cell=cell_name(cell))
        return type(self)(after(self.board, cell), (*self.moves, cell))

    def outcome(self) -> Outcome | None:
        return None if self.to_act() else Outcome(PLACES_BY_WINNER[winner(self.board)])

    def view(self, seat: int | None = None) -> Self:
        return self
