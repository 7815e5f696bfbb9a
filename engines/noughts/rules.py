"""The rules of the small board, and what Ultimate's share with them. Seat 0 is X, and starts."""

import operator
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple, Self

from engines.game import IllegalMove, Outcome, State
from engines.noughts.board import EMPTY_BOARD, MARKS, Line, after, legal_cells, winning_line
from engines.noughts.notation import MoveError, cell_name, quoted


class GridState(State[Any]):
    """Nothing is hidden, so a state is its own view. Inside the engine a move is a number."""

    move_names: ClassVar[tuple[str, ...]]
    """Each move as the log writes it."""
    unknown_move: ClassVar[MoveError]

    moves: tuple[int, ...]

    @property
    @abstractmethod
    def winning_line(self) -> Line | None: ...

    @abstractmethod
    def choices(self) -> tuple[int, ...]:
        """The legal moves: none once the game is over."""

    @abstractmethod
    def after(self, move: int) -> Self:
        """Raises `IllegalMove` if the cell cannot be taken."""

    @abstractmethod
    def _why_not(self, move: int) -> str:
        """The end of a sentence about an illegal move, which begins "Move 2 is"."""

    @classmethod
    def replay(cls, moves: Iterable[int], *, to_the_end: bool = False) -> Self:
        """The state after moves that come from outside. Raises `ValueError` if one is illegal."""
        state, last = cls(), len(cls.move_names) - 1
        for number, move in enumerate(moves, start=1):
            if not state.choices():
                raise ValueError(f"Move {number} comes after the end of the game.")
            # Asking for __index__ lets NumPy's integers in, and keeps 4.0 and "4" out.
            if isinstance(move, bool) or not (hasattr(move, "__index__") and 0 <= move <= last):
                wanted = f"a move is an integer from 0 to {last}"
                raise ValueError(f"Move {number} is {move!r:.20}, but {wanted}.")
            if move not in state.choices():
                raise ValueError(f"Move {number} is {state._why_not(move)}.")
            state = state.after(operator.index(move))
        if to_the_end and state.choices():
            raise ValueError("The game is not finished: nobody has a line, and a move is left.")
        return state

    @property
    def seat_to_move(self) -> int:
        return len(self.moves) % 2

    @property
    def winner(self) -> int | None:
        return 1 - self.seat_to_move if self.winning_line else None

    def to_act(self) -> frozenset[int]:
        return frozenset([self.seat_to_move] if self.choices() else [])

    def legal_moves(self, seat: int) -> tuple[str, ...]:
        moves = self.choices() if seat == self.seat_to_move else ()
        return tuple(self.move_names[move] for move in moves)

    def play(self, seat: int, move: str) -> Self:
        if not self.choices():
            raise IllegalMove(MoveError.GAME_OVER)
        if seat != self.seat_to_move:
            raise IllegalMove(MoveError.OUT_OF_TURN, mark=MARKS[self.seat_to_move])
        if move not in self.move_names:
            raise IllegalMove(self.unknown_move, text=quoted(move))
        return self.after(self.move_names.index(move))

    def outcome(self) -> Outcome | None:
        places = {0: (1, 2), 1: (2, 1), None: (1, 1)}
        return None if self.choices() else Outcome(places[self.winner])

    def view(self, seat: int | None = None) -> Self:
        return self


class BoardMove(NamedTuple):
    board: str
    """As it stood before the move."""
    cell: int


@dataclass(frozen=True, slots=True)
class Noughts(GridState):
    move_names = tuple("012345678")
    unknown_move = MoveError.NO_SUCH_CELL

    board: str = EMPTY_BOARD
    moves: tuple[int, ...] = ()

    @property
    def winning_line(self) -> Line | None:
        return winning_line(self.board)

    def choices(self) -> tuple[int, ...]:
        return legal_cells(self.board)

    def after(self, move: int) -> Self:
        if move not in self.choices():
            raise IllegalMove(MoveError.CELL_TAKEN, cell=cell_name(move))
        return type(self)(after(self.board, move), (*self.moves, move))

    def _why_not(self, move: int) -> str:
        return f"in cell {move}, which is already taken"

    def turns(self, seat: int | None = None) -> list[BoardMove]:
        """One seat's moves, or everybody's."""
        boards = accumulate(self.moves, after, initial=EMPTY_BOARD)
        turns = list(map(BoardMove, boards, self.moves))
        return turns if seat is None else turns[seat::2]

    def result(self, move: BoardMove) -> int:
        """The result for whoever made `move`: 1 if they won, 0 for a draw and -1 if they lost."""
        if self.winner is None:
            return 0
        return 1 if move in self.turns(self.winner) else -1
