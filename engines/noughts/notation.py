"""Cells as people name them, from a1 (top left) to c3, and what can be wrong with a move."""

import re
import unicodedata
from enum import Enum, auto
from typing import Final

from engines.game import IllegalMove
from engines.text import cut_short

_ROW_WORDS: Final = {"top": 0, "upper": 0, "bottom": 2, "lower": 2}
_COLUMN_WORDS: Final = {"left": 0, "right": 2}
_MIDDLE_WORDS: Final = frozenset({"centre", "center", "middle", "mid"})
_FILLER_WORDS: Final = frozenset({"the", "cell", "square", "corner", "edge"})
_LOOK_ALIKES: Final = str.maketrans("ас", "ac")
"""Cyrillic letters that nobody could tell from a column's."""
_LONGEST_QUOTE: Final = 20


class MoveError(Enum):
    """Why a move is unreadable or illegal. The comments name each kind's values."""

    GAME_OVER = auto()
    OUT_OF_TURN = auto()  # mark: the one to move
    NO_SUCH_CELL = auto()  # text
    BARE_NUMBER = auto()  # text, which could count from 0 or 1, and from the top or the bottom
    CELL_TAKEN = auto()  # cell
    NO_SUCH_MOVE = auto()  # text
    WHICH_BOARD = auto()  # cell, which was named alone when there was a free choice of boards
    WRONG_BOARD = auto()  # board: the one to play in
    BOARD_CLOSED = auto()  # board


def cell_name(cell: int) -> str:
    """`a1` for cell 0, and `b2` for cell 4."""
    row, column = divmod(cell, 3)
    return f"{'abc'[column]}{row + 1}"


def read_move(text: str) -> str:
    """The move, "0" to "8", for `b2`, `2B`, `centre` or `top left`. Raises `IllegalMove`."""
    tokens = tokens_of(text)
    if (cell := named_cell(tokens)) is not None:
        return str(cell)
    bare_number = len(tokens) == 1 and tokens[0].isdigit()
    problem = MoveError.BARE_NUMBER if bare_number else MoveError.NO_SUCH_CELL
    raise IllegalMove(problem, text=quoted(text))


def tokens_of(text: str) -> list[str]:
    """The words and numbers in `text`, without case, full-width forms, punctuation or filler."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_LOOK_ALIKES)
    tokens = re.findall(r"\d+|[^\W\d_]+", plain)
    return [token for token in tokens if token not in _FILLER_WORDS]


def quoted(text: str) -> str:
    """The typed text, shortened for quoting in an error."""
    return cut_short(text.strip(), _LONGEST_QUOTE)


def named_cell(tokens: list[str]) -> int | None:
    """The cell for a letter and a number, or for words. An unnamed row or column is the middle."""
    for cell in range(9):
        if sorted(tokens) == sorted(cell_name(cell)):
            return cell
    rows = [_ROW_WORDS[word] for word in tokens if word in _ROW_WORDS]
    columns = [_COLUMN_WORDS[word] for word in tokens if word in _COLUMN_WORDS]
    middles = [word for word in tokens if word in _MIDDLE_WORDS]
    understood = len(rows) + len(columns) + len(middles)
    if not 1 <= len(tokens) == understood <= 2 or len(rows) > 1 or len(columns) > 1:
        return None
    return 3 * next(iter(rows), 1) + next(iter(columns), 1)
