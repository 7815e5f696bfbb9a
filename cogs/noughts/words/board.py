"""The board's cells, and why a move on it is turned down."""

from bot.words.text import Text, literal, say, say_as
from engines.faults import Fault
from engines.noughts.faults import MoveError

_PLACES = (
    say_as("noughts cell", "top left"),
    say_as("noughts cell", "top"),
    say_as("noughts cell", "top right"),
    say_as("noughts cell", "left"),
    say_as("noughts cell", "centre"),
    say_as("noughts cell", "right"),
    say_as("noughts cell", "bottom left"),
    say_as("noughts cell", "bottom"),
    say_as("noughts cell", "bottom right"),
)


def place(cell: int) -> Text:
    """Where a cell is in its grid of nine."""
    return _PLACES[cell]


def explain(fault: Fault) -> Text:
    values = fault.values
    match MoveError(fault.kind):
        case MoveError.GAME_OVER:
            return say("The game is over.")
        case MoveError.OUT_OF_TURN:
            return say("It is {mark}'s turn.", **values)
        case MoveError.NO_SUCH_CELL:
            return say(
                "“{text}” is not a cell. Type one from a1 (top left) to c3 (bottom right).",
                text=literal(values["text"]),
            )
        case MoveError.BARE_NUMBER:
            return say(
                "“{text}” could mean several cells, as people number them differently. "
                "Type one from a1 (top left) to c3 (bottom right).",
                text=literal(values["text"]),
            )
        case MoveError.CELL_TAKEN:
            return say("{cell} is taken. Pick a free cell.", **values)
        case MoveError.NO_SUCH_MOVE:
            return say(
                "“{text}” is not a move. Type a small board and then a cell, each from a1 (top "
                "left) to c3 (bottom right), like b2/a1.",
                text=literal(values["text"]),
            )
        case MoveError.WHICH_BOARD:
            return say(
                "You may play in any open board, so name the board first, like b2/{cell}.", **values
            )
        case MoveError.WRONG_BOARD:
            return say("You were sent to board {board}, so you must play there.", **values)
        case MoveError.BOARD_CLOSED:
            return say("Board {board} is won or full, so nobody can play there.", **values)
