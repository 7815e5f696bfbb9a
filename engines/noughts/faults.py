"""Why a move is unreadable or illegal. Each kind's docstring names the values of its fault."""

from enum import Enum, auto

from engines.game import IllegalMove


class MoveError(Enum):
    GAME_OVER = auto()
    OUT_OF_TURN = auto()
    """`mark` is to move."""
    NO_SUCH_CELL = auto()
    """`text` names no cell."""
    BARE_NUMBER = auto()
    """`text` could count from 0 or from 1, and from the top or, as on a keypad, the bottom."""
    CELL_TAKEN = auto()
    """`cell` is the name of a cell that has a mark."""

    NO_SUCH_MOVE = auto()
    """`text` is no move of Ultimate."""
    WHICH_BOARD = auto()
    """`cell` was named alone, with a free choice of boards."""
    WRONG_BOARD = auto()
    """The move must be in `board`."""
    BOARD_CLOSED = auto()
    """`board` is won or full."""


class BadMove(IllegalMove):
    """A move that cannot be read, or that the rules forbid."""
