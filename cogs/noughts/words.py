"""What both boards say: where a cell is, why a move is refused, and what a learner has learned."""

from enum import Enum

from bot.words.text import Text, Value, Words, literal, plural, say, say_as, with_values
from engines.faults import Fault
from engines.noughts.notation import MoveError, cell_name
from engines.noughts.remarks import RemarkKind
from engines.remarks import Remark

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

_REFUSALS: dict[Enum, Text] = {
    MoveError.GAME_OVER: say("The game is over."),
    MoveError.OUT_OF_TURN: say("It is {mark}'s turn."),
    MoveError.NO_SUCH_CELL: say(
        "“{text}” is not a cell. Type one from a1 (top left) to c3 (bottom right)."
    ),
    MoveError.BARE_NUMBER: say(
        "“{text}” could mean several cells, as people number them differently. "
        "Type one from a1 (top left) to c3 (bottom right)."
    ),
    MoveError.CELL_TAKEN: say("{cell} is taken. Pick a free cell."),
    MoveError.NO_SUCH_MOVE: say(
        "“{text}” is not a move. Type a small board and then a cell, each from a1 (top "
        "left) to c3 (bottom right), like b2/a1."
    ),
    MoveError.WHICH_BOARD: say(
        "You may play in any open board, so name the board first, like b2/{cell}."
    ),
    MoveError.WRONG_BOARD: say("You were sent to board {board}, so you must play there."),
    MoveError.BOARD_CLOSED: say("Board {board} is won or full, so nobody can play there."),
}

_REMARKS = {
    RemarkKind.MUST_BLOCK: say("Now I know: two in a line must be blocked."),
    RemarkKind.WILL_BLOCK: say("Never again. Two in a line must be blocked."),
    RemarkKind.OWN_MOVE_LOSES: say("Never again. After {after}, playing {cell} ({place}) loses."),
    RemarkKind.MOVE_LOSES: say("Noted: after {after}, playing {cell} ({place}) loses for {mark}."),
    RemarkKind.MOVE_WINS: say(
        "Noted: after {after}, {mark} can force a win with {cell} ({place})."
    ),
    RemarkKind.MOVE_DRAWS: say("Noted: after {after}, {cell} ({place}) draws with best play."),
    RemarkKind.WILL_COPY_WINNER: say("I'll play a little more like {mark} did."),
    RemarkKind.BOOSTED_OWN_MOVES: say("That worked. I'll play those moves a little more often."),
    RemarkKind.BOOSTED_OTHER_MOVES: say(
        "That went badly. I'll try my other moves a little more often."
    ),
    RemarkKind.BEADS_FOR_DRAW: say("A draw: one more bead for each of the moves."),
    RemarkKind.BEADS_FOR_OWN_DRAW: say("A draw: one more bead for each of my moves."),
    RemarkKind.BEADS_FOR_WIN: say("Three more beads for each of the winning side's moves."),
    RemarkKind.BOX_REFILLED: say("That emptied a matchbox, so I have refilled it."),
    RemarkKind.GONE_OFF: say("In the position at move {move}, I've gone off {cell} ({place})."),
    RemarkKind.NEW_FAVOURITE: say(
        "In the position at move {move}, {cell} ({place}) is my new favourite."
    ),
    RemarkKind.THINKS_BETTER: say(
        "I now think more of move {move}, {mark} at {played}: I rate {mark}'s chances "
        "there {new} out of 100, up from {old}."
    ),
    RemarkKind.THINKS_WORSE: say(
        "I now think less of move {move}, {mark} at {played}: I rate {mark}'s chances "
        "there {new} out of 100, down from {old}."
    ),
    RemarkKind.WILL_STUDY: say("I'll study that game in a moment."),
}


def place(cell: int) -> Text:
    """Where a cell is in its grid of nine."""
    return _PLACES[cell]


def naming(cell: int, name: str = "cell") -> dict[str, Words]:
    """The values for a message with "{cell} ({place})", or with another `name` for the first."""
    return {name: cell_name(cell), "place": place(cell)}


def explain(fault: Fault) -> Text:
    values = {name: literal(value) for name, value in fault.values.items()}
    return with_values(_REFUSALS[fault.kind], **values)


def remark(remark: Remark) -> Words:
    values: dict[str, Value] = {**remark.values}
    if "cell" in values:
        values |= naming(int(remark.values["cell"]))
    count = int(remark.values.get("count", 0))
    match kind := RemarkKind(remark.kind):
        case RemarkKind.NEW_POSITIONS:
            return plural(
                "I know {count} more position now.", "I know {count} more positions now.", count
            )
        case RemarkKind.BEADS_LOST:
            return plural("That cost me {count} bead.", "That cost me {count} beads.", count)
        case RemarkKind.GAME_COUNTED:
            return plural(
                "That changed my mind very little. I have now learned from {count} game.",
                "That changed my mind very little. I have now learned from {count} games.",
                count,
            )
        case RemarkKind.VERBATIM:
            return str(remark.values["text"])
    return with_values(_REMARKS[kind], **values)
