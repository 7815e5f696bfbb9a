"""Moves as people type them: a board and then a cell, each named as in noughts and crosses."""

import re
from collections.abc import Sequence
from typing import Final

from engines.game import IllegalMove
from engines.noughts.notation import MoveError, cell_name, named_cell, quoted, tokens_of
from engines.noughts.ultimate.rules import MOVE_NAMES

_CELL_FIRST: Final = re.compile("(?:cell|square).*board", re.IGNORECASE)
_SEPARATOR: Final = re.compile("[/,:;]|board|cell|square", re.IGNORECASE)


def move_name(move: int) -> str:
    """A move as people see it, such as `b2/a1`. The rules' own `MOVE_NAMES` have no slash."""
    return "/".join(map(cell_name, divmod(move, 9)))


def read_move(text: str, open_boards: Sequence[int]) -> str:
    """The stored name, `b2a1`, of `b2/a1`, `B2 A1` or `centre, top left`. Raises `IllegalMove`.

    A cell alone will do when there is only one board that it could be in.
    """
    places = _places(text)
    match places[::-1] if _CELL_FIRST.search(text) else places:
        case [int(board), int(cell)]:
            return MOVE_NAMES[9 * board + cell]
        case [int(cell)] if len(open_boards) == 1:
            return MOVE_NAMES[9 * open_boards[0] + cell]
        case [int(cell)]:
            raise IllegalMove(MoveError.WHICH_BOARD, cell=cell_name(cell))
    raise IllegalMove(MoveError.NO_SUCH_MOVE, text=quoted(text))


def _places(text: str) -> list[int | None]:
    tokens = [token for token in tokens_of(text) if token != "board"]
    splits = ([named_cell(tokens[:at]), named_cell(tokens[at:])] for at in (1, 2))
    pairs = [pair for pair in splits if None not in pair]
    if len(pairs) == 1 and len(tokens) > 2:
        return pairs[0]
    # "top left" may be one place, and "top left centre" divides in two ways: a separator decides.
    return [named_cell(part) for part in map(tokens_of, _SEPARATOR.split(text)) if part]
