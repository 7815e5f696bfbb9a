"""Ultimate's nine boards in words, for alt text and the text view."""

from collections.abc import Iterable

from bot.words.text import Text, Words, joined, lines, say, say_as
from engines.noughts.board import EMPTY_BOARD, FREE, MARKS, legal_cells
from engines.noughts.notation import cell_name
from engines.noughts.ultimate.rules import Ultimate


def describe_boards(state: Ultimate) -> Words:
    """A line for each small board that has been played in."""
    empty = [at for at, board in enumerate(state.boards) if board == EMPTY_BOARD]
    if len(empty) == len(state.boards):
        return say("All nine boards are empty. a1 is top left, and c3 is bottom right.")
    return lines(
        *(_describe_board(state, at) for at in range(len(state.boards)) if at not in empty),
        say("Empty boards: {boards}.", boards=_names(empty)) if empty else None,
    )


def summarise_boards(state: Ultimate) -> Words:
    """Short enough for alt text: who has won which board, and the marks in the board in play."""
    won = (
        say("Boards won by {mark}: {boards}.", mark=mark, boards=_cells_with(mark, state.owners))
        for mark in MARKS
    )
    in_play = _describe_board(state, state.playable[0]) if len(state.playable) == 1 else None
    return joined(" ", [say("Nine small boards."), *won, in_play])


def _describe_board(state: Ultimate, at: int) -> Text:
    board, name = state.boards[at], cell_name(at)
    if state.owners[at] != FREE:
        return say("Board {board}: won by {mark}.", board=name, mark=state.owners[at])
    if not legal_cells(board):
        return say("Board {board}: full, and won by nobody.", board=name)
    crosses, noughts = (_cells_with(mark, board) for mark in MARKS)
    return say(
        "Board {board}: X has {crosses}; O has {noughts}.",
        board=name,
        crosses=crosses,
        noughts=noughts,
    )


def _cells_with(mark: str, board: str) -> Words:
    cells = [cell for cell, held in enumerate(board) if held == mark]
    return _names(cells) if cells else say_as("cells or boards", "none")


def _names(cells: Iterable[int]) -> str:
    return ", ".join(map(cell_name, cells))
