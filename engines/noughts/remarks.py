"""What a learner can say about a game that it has just learned from."""

from enum import StrEnum, auto

from engines.noughts.board import MARKS, marks_made
from engines.noughts.notation import cell_name
from engines.noughts.rules import BoardMove, Noughts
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


def about(game: Noughts, move: BoardMove, news: RemarkKind) -> Remark:
    """A remark on one move. It lists the earlier ones, to identify the position."""
    made = marks_made(move.board)
    after, mark = ", ".join(map(cell_name, game.moves[:made])), MARKS[made % 2]
    return Remark(news, {"cell": move.cell, "move": made + 1, "mark": mark, "after": after})
