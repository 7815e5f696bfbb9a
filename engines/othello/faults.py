"""What can be wrong with a move, or with a game that someone has written down."""

from enum import Enum, auto
from typing import Self

from engines.faults import Fault
from engines.game import IllegalMove


class Illegal(Enum):
    """Why the rules forbid a move. The comments name each kind's values."""

    GAME_OVER = auto()
    OUT_OF_TURN = auto()  # seat: the one to move
    NOT_A_SQUARE = auto()
    TAKEN = auto()  # move
    FLIPS_NOTHING = auto()  # move, seat


class ForbiddenMove(IllegalMove):
    """A move that breaks the rules. Its kind is an `Illegal`."""


class RecordError(Enum):
    """Why a text cannot be used. A move's `number` counts the discs placed, without passes."""

    NOTHING = auto()
    NOT_A_MOVE = auto()  # number, word
    ILLEGAL_MOVE = auto()  # number, move, why: a fault
    ILLEGAL_PASS = auto()  # number, seat, move: one that could be played
    BOARD_SIZE = auto()  # count
    ROW_SIZE = auto()  # count
    ROW_COUNT = auto()
    STRANGE_MARK = auto()  # mark
    NO_SIDE = auto()  # sgf: true if the text is in that format
    OTHER_GAME = auto()  # name
    CUT_SHORT = auto()
    DAMAGED = auto()  # name: of the format


class BadRecord(Fault):
    """A game that cannot be read: a `RecordError`, with the `line` if the text has several."""

    @property
    def line(self) -> int | None:
        return self.values.get("line")

    def on_line(self, line: int | None) -> Self:
        return type(self)(self.kind, **{**self.values, "line": line})
