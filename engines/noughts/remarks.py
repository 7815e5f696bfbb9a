"""What a learner can say about a game that it has just learned from."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engines.noughts.board import MARKS, seat_to_move
from engines.noughts.games import BoardMove
from engines.noughts.notation import cell_name
from engines.remarks import Remark


class RemarkKind(StrEnum):
    """The kinds of remark. They are stored with games, so their values never change."""

    MUST_BLOCK = auto()
    WILL_BLOCK = auto()
    OWN_MOVE_LOSES = auto()
    MOVE_LOSES = auto()
    MOVE_WINS = auto()
    MOVE_DRAWS = auto()
    NEW_POSITIONS = auto()

    WILL_COPY_WINNER = auto()
    BOOSTED_OWN_MOVES = auto()
    BOOSTED_OTHER_MOVES = auto()

    BEADS_FOR_DRAW = auto()
    BEADS_FOR_OWN_DRAW = auto()
    BEADS_FOR_WIN = auto()
    BEADS_LOST = auto()
    BOX_REFILLED = auto()

    GONE_OFF = auto()
    NEW_FAVOURITE = auto()

    THINKS_BETTER = auto()
    THINKS_WORSE = auto()
    GAME_COUNTED = auto()
    WILL_STUDY = auto()

    VERBATIM = auto()
    """A stored remark whose facts are not known, only its `text`."""


def about_last_of(moves: Sequence[BoardMove], news: RemarkKind) -> Remark:
    """A remark on the last of `moves`. It lists the earlier ones, to identify the position."""
    *earlier, (board, cell) = moves
    after = ", ".join(cell_name(move.cell) for move in earlier)
    mark = MARKS[seat_to_move(board)]
    return Remark(news, {"cell": cell, "move": len(moves), "mark": mark, "after": after})
