"""Ultimate noughts and crosses, as OpenSpiel's `ultimate_tic_tac_toe` plays it.

The cell that you take sends your opponent to the small board in the same place. If that is won or
full, they choose any open one. Three small boards in a line win, and otherwise it is a draw.

Seat 0 is X and starts. A move is logged as its board and then its cell, `b2a1`. Inside the engine
it is a number: 9 × board + cell, each 0 to 8 row by row.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Self

from engines.game import Outcome, State
from engines.noughts.board import (
    CELLS,
    EMPTY_BOARD,
    FREE,
    MARKS,
    Line,
    legal_cells,
    winner,
    winning_line,
)
from engines.noughts.faults import BadMove, MoveError
from engines.noughts.games import as_number
from engines.noughts.notation import cell_name, quoted
from engines.noughts.rules import PLACES_BY_WINNER

MOVE_NAMES: Final = tuple(cell_name(move // 9) + cell_name(move % 9) for move in range(81))
MOVE_NUMBERS: Final = {name: move for move, name in enumerate(MOVE_NAMES)}


@dataclass(frozen=True, slots=True)
class Ultimate(State["Ultimate"]):
    """Nothing is hidden, so a state is its own view."""

    boards: tuple[str, ...] = (EMPTY_BOARD,) * CELLS
    owners: str = EMPTY_BOARD
    """The big board: who has won each small one."""
    playable: tuple[int, ...] = tuple(range(CELLS))
    """The small boards in which the next move may be made: none once the game is over."""
    moves: tuple[int, ...] = ()

    @property
    def seat_to_move(self) -> int:
        return len(self.moves) % 2

    @property
    def winning_line(self) -> Line | None:
        return winning_line(self.owners)

    @property
    def winner(self) -> int | None:
        return winner(self.owners)

    def choices(self) -> tuple[int, ...]:
        """The legal moves, as numbers."""
        return tuple(9 * at + cell for at in self.playable for cell in legal_cells(self.boards[at]))

    def after(self, move: int) -> Self:
        """The state once the side to move has made `move`. Raises `BadMove`."""
        at, cell = divmod(move, CELLS)
        self._check(at, cell)
        mark = MARKS[self.seat_to_move]
        board = _marked(self.boards[at], cell, mark)
        boards = (*self.boards[:at], board, *self.boards[at + 1 :])
        owners = _marked(self.owners, at, mark) if winning_line(board) else self.owners
        still_open = tuple(other for other in legal_cells(owners) if FREE in boards[other])
        playable = (cell,) if cell in still_open else still_open
        return type(self)(boards, owners, playable, (*self.moves, move))

    def _check(self, at: int, cell: int) -> None:
        if not self.playable:
            raise BadMove(MoveError.GAME_OVER)
        if not legal_cells(self.boards[at]):
            raise BadMove(MoveError.BOARD_CLOSED, board=cell_name(at))
        if at not in self.playable:
            raise BadMove(MoveError.WRONG_BOARD, board=cell_name(self.playable[0]))
        if self.boards[at][cell] != FREE:
            raise BadMove(MoveError.CELL_TAKEN, cell=cell_name(cell))

    def to_act(self) -> frozenset[int]:
        return frozenset([self.seat_to_move] if self.playable else [])

    def legal_moves(self, seat: int) -> tuple[str, ...]:
        return tuple(MOVE_NAMES[move] for move in self.choices()) if seat in self.to_act() else ()

    def play(self, seat: int, move: str) -> Self:
        if self.playable and seat != self.seat_to_move:
            raise BadMove(MoveError.OUT_OF_TURN, mark=MARKS[self.seat_to_move])
        if move not in MOVE_NUMBERS:
            raise BadMove(MoveError.NO_SUCH_MOVE, text=quoted(move))
        return self.after(MOVE_NUMBERS[move])

    def outcome(self) -> Outcome | None:
        return None if self.playable else Outcome(PLACES_BY_WINNER[self.winner])

    def view(self, seat: int | None = None) -> Self:
        return self


def replay(moves: Iterable[int]) -> Ultimate:
    """The state after moves that come from outside. Raises `ValueError` unless they are legal."""
    state = Ultimate()
    for number, given in enumerate(moves, start=1):
        if not state.playable:
            raise ValueError(f"Move {number} comes after the end of the game.")
        move = as_number(given, number, below=len(MOVE_NAMES))
        if move not in state.choices():
            raise ValueError(f"Move {number} is {move}, {_why_not(state, move)}.")
        state = state.after(move)
    return state


def _why_not(state: Ultimate, move: int) -> str:
    at, cell = divmod(move, CELLS)
    if at in state.playable:
        return f"but cell {cell} of board {at} is already taken"
    if not legal_cells(state.boards[at]):
        return f"but board {at} is won or full"
    return f"in board {at}, but it must be in board {state.playable[0]}"


def _marked(board: str, cell: int, mark: str) -> str:
    return board[:cell] + mark + board[cell + 1 :]
