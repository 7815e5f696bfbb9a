"""Moves as people type them: a board and then a cell, each named as in noughts and crosses."""

import re
from collections.abc import Sequence
from typing import Final

from engines.noughts.notation import BadMove, MoveError, cell_name, named_cell, quoted, tokens_of
from engines.noughts.ultimate.rules import MOVE_NAMES

_CELL_FIRST: Final = re.compile("(?:cell|square).*board", re.IGNORECASE)
_SEPARATOR: Final = re.compile("[/,:;]|board|cell|square", re.IGNORECASE)


def move_name(move: int) -> str:
    """A move as people see it, such as `b2/a1`. The rules' own `MOVE_NAMES` have no slash."""
    return "/".join(map(cell_name, divmod(move, 9)))


def read_move(text: str, open_boards: Sequence[int]) -> str:
    """The stored name, `b2a1`, of `b2/a1`, `B2 A1` or `centre, top left`. Raises `BadMove`.

    A cell alone will do when there is only one board that it could be in.
    """
    places = _places(text)
    match places[::-1] if _CELL_FIRST.search(text) else places:
        case [int(board), int(cell)]:
            return MOVE_NAMES[9 * board + cell]
        case [int(cell)] if len(open_boards) == 1:
            return MOVE_NAMES[9 * open_boards[0] + cell]
        case [int(cell)]:
            raise BadMove(MoveError.WHICH_BOARD, cell=cell_name(cell))
    raise BadMove(MoveError.NO_SUCH_MOVE, text=quoted(text))


def _places(text: str) -> list[int | None]:
    tokens = [token for token in tokens_of(text) if token != "board"]
    pair = [named_cell(tokens[:2]), named_cell(tokens[2:])]
    if None not in pair and len(tokens) == 4:
        return pair
    # Three words need a separator, since "top left centre" could be divided in two ways.
    return [named_cell(part) for part in map(tokens_of, _SEPARATOR.split(text)) if part]
