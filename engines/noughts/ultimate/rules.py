"""Ultimate noughts and crosses, as OpenSpiel's `ultimate_tic_tac_toe` plays it.

The cell that you take sends your opponent to the small board in the same place. If that is won or
full, they choose any open one. Three small boards in a line win, and otherwise it is a draw.

A move is 9 × board + cell, each 0 to 8 row by row, and is logged by their names, as `b2a1`.
"""

from dataclasses import dataclass
from typing import Final, Self

from engines.game import IllegalMove
from engines.noughts.board import CELLS, EMPTY_BOARD, FREE, MARKS, Line, legal_cells, winning_line
from engines.noughts.notation import MoveError, cell_name
from engines.noughts.rules import GridState

MOVE_NAMES: Final = tuple(cell_name(move // 9) + cell_name(move % 9) for move in range(81))


@dataclass(frozen=True, slots=True)
class Ultimate(GridState):
    move_names = MOVE_NAMES
    unknown_move = MoveError.NO_SUCH_MOVE

    boards: tuple[str, ...] = (EMPTY_BOARD,) * CELLS
    owners: str = EMPTY_BOARD
    """The big board: who has won each small one."""
    playable: tuple[int, ...] = tuple(range(CELLS))
    """The small boards in which the next move may be made: none once the game is over."""
    moves: tuple[int, ...] = ()

    @property
    def winning_line(self) -> Line | None:
        return winning_line(self.owners)

    def choices(self) -> tuple[int, ...]:
        return tuple(9 * at + cell for at in self.playable for cell in legal_cells(self.boards[at]))

    def after(self, move: int) -> Self:
        at, cell = divmod(move, CELLS)
        if not legal_cells(self.boards[at]):
            raise IllegalMove(MoveError.BOARD_CLOSED, board=cell_name(at))
        if at not in self.playable:
            raise IllegalMove(MoveError.WRONG_BOARD, board=cell_name(self.playable[0]))
        if self.boards[at][cell] != FREE:
            raise IllegalMove(MoveError.CELL_TAKEN, cell=cell_name(cell))
        mark = MARKS[self.seat_to_move]
        board = _marked(self.boards[at], cell, mark)
        boards = (*self.boards[:at], board, *self.boards[at + 1 :])
        owners = _marked(self.owners, at, mark) if winning_line(board) else self.owners
        still_open = tuple(other for other in legal_cells(owners) if FREE in boards[other])
        playable = (cell,) if cell in still_open else still_open
        return type(self)(boards, owners, playable, (*self.moves, move))

    def _why_not(self, move: int) -> str:
        at, cell = divmod(move, CELLS)
        if at in self.playable:
            return f"{move}, but cell {cell} of board {at} is already taken"
        if not legal_cells(self.boards[at]):
            return f"{move}, but board {at} is won or full"
        return f"{move}, in board {at}, but it must be in board {self.playable[0]}"


def _marked(board: str, cell: int, mark: str) -> str:
    return board[:cell] + mark + board[cell + 1 :]
