"""Validates boards and lists of moves, and replays a finished game for the learners."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engines.noughts.board import (
    CELLS,
    EMPTY_BOARD,
    FREE,
    LINES,
    MARKS,
    after,
    legal_cells,
    seat_to_move,
    winner,
)


class BoardMove(NamedTuple):
    board: str
    """As it stood before the move."""

    cell: int


@dataclass(frozen=True, slots=True)
class FinishedGame:
    moves: tuple[BoardMove, ...]
    winner: int | None

    def moves_of(self, seat: int | None) -> tuple[BoardMove, ...]:
        """One seat's moves, or everybody's for None."""
        return self.moves if seat is None else self.moves[seat::2]

    def result(self, move: BoardMove) -> int:
        """The result for whoever made `move`: 1 if they won, 0 for a draw and -1 if they lost."""
        if self.winner is None:
            return 0
        return 1 if self.winner == seat_to_move(move.board) else -1


def replay(cells: Iterable[int]) -> FinishedGame:
    """Raises `ValueError` unless the cells are one legal game, played to its end."""
    board = EMPTY_BOARD
    moves = []
    for number, given in enumerate(cells, start=1):
        if not legal_cells(board):
            raise ValueError(f"Move {number} comes after the end of the game.")
        cell = as_number(given, number, below=CELLS)
        if board[cell] != FREE:
            raise ValueError(f"Move {number} is in cell {cell}, which is already taken.")
        moves.append(BoardMove(board, cell))
        board = after(board, cell)
    if legal_cells(board):
        raise ValueError("The game is not finished: nobody has a line and there are free cells.")
    return FinishedGame(tuple(moves), winner(board))


def as_number(given: int, number: int, *, below: int) -> int:
    """`given` as an int, if it is in range. `number` is its place in the game, for the error."""
    # Asking for __index__ rather than int lets NumPy's integers in, and keeps 4.0 and "4" out.
    if hasattr(given, "__index__") and not isinstance(given, bool) and 0 <= given < below:
        return operator.index(given)
    raise ValueError(
        f"Move {number} is {given!r:.20}, but a move is an integer from 0 to {below - 1}."
    )


def read_board(text: str) -> str:
    """The board in `text`, whatever its case and spacing. Raises `ValueError` if it is not one."""
    if not isinstance(text, str):
        raise ValueError(f"A board is a string, not {type(text).__name__}.")
    board = "".join(text.removeprefix("\N{BYTE ORDER MARK}").split()).upper()
    if len(board) != CELLS or not set(board) <= {*MARKS, FREE}:
        raise ValueError(f"A board is nine of X, O and -, row by row, not {text!r:.40}.")
    _check_possible(board)
    return board


@cache
def _check_possible(board: str) -> None:
    crosses, noughts = map(board.count, MARKS)
    if crosses - noughts not in (0, 1):
        raise ValueError(
            f"{board} has {crosses} X and {noughts} O, but X starts and the sides take turns."
        )
    to_move = MARKS[seat_to_move(board)]
    if any(all(board[cell] == to_move for cell in line) for line in LINES):
        raise ValueError(f"{board} has a move made after {to_move} had won.")
