"""What both boards say: where a cell is, why a move is refused, and what a learner has learned."""

from bot.words.text import Text, Value, Words, literal, plural, say, say_as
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


def place(cell: int) -> Text:
    """Where a cell is in its grid of nine."""
    return _PLACES[cell]


def naming(cell: int, name: str = "cell") -> dict[str, Words]:
    """The values for a message with "{cell} ({place})", or with another `name` for the first."""
    return {name: cell_name(cell), "place": place(cell)}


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


def remark(remark: Remark) -> Words:
    values: dict[str, Value] = {**remark.values}
    if "cell" in values:
        values |= naming(int(remark.values["cell"]))
    count = int(remark.values.get("count", 0))
    match RemarkKind(remark.kind):
        case RemarkKind.MUST_BLOCK:
            return say("Now I know: two in a line must be blocked.")
        case RemarkKind.WILL_BLOCK:
            return say("Never again. Two in a line must be blocked.")
        case RemarkKind.OWN_MOVE_LOSES:
            return say("Never again. After {after}, playing {cell} ({place}) loses.", **values)
        case RemarkKind.MOVE_LOSES:
            return say("Noted: after {after}, playing {cell} ({place}) loses for {mark}.", **values)
        case RemarkKind.MOVE_WINS:
            return say(
                "Noted: after {after}, {mark} can force a win with {cell} ({place}).", **values
            )
        case RemarkKind.MOVE_DRAWS:
            return say("Noted: after {after}, {cell} ({place}) draws with best play.", **values)
        case RemarkKind.NEW_POSITIONS:
            return plural(
                "I know {count} more position now.", "I know {count} more positions now.", count
            )
        case RemarkKind.WILL_COPY_WINNER:
            return say("I'll play a little more like {mark} did.", **values)
        case RemarkKind.BOOSTED_OWN_MOVES:
            return say("That worked. I'll play those moves a little more often.")
        case RemarkKind.BOOSTED_OTHER_MOVES:
            return say("That went badly. I'll try my other moves a little more often.")
        case RemarkKind.BEADS_FOR_DRAW:
            return say("A draw: one more bead for each of the moves.")
        case RemarkKind.BEADS_FOR_OWN_DRAW:
            return say("A draw: one more bead for each of my moves.")
        case RemarkKind.BEADS_FOR_WIN:
            return say("Three more beads for each of the winning side's moves.")
        case RemarkKind.BEADS_LOST:
            return plural("That cost me {count} bead.", "That cost me {count} beads.", count)
        case RemarkKind.BOX_REFILLED:
            return say("That emptied a matchbox, so I have refilled it.")
        case RemarkKind.GONE_OFF:
            return say("In the position at move {move}, I've gone off {cell} ({place}).", **values)
        case RemarkKind.NEW_FAVOURITE:
            return say(
                "In the position at move {move}, {cell} ({place}) is my new favourite.", **values
            )
        case RemarkKind.THINKS_BETTER:
            return say(
                "I now think more of move {move}, {mark} at {played}: I rate {mark}'s chances "
                "there {new} out of 100, up from {old}.",
                **values,
            )
        case RemarkKind.THINKS_WORSE:
            return say(
                "I now think less of move {move}, {mark} at {played}: I rate {mark}'s chances "
                "there {new} out of 100, down from {old}.",
                **values,
            )
        case RemarkKind.GAME_COUNTED:
            return plural(
                "That changed my mind very little. I have now learned from {count} game.",
                "That changed my mind very little. I have now learned from {count} games.",
                count,
            )
        case RemarkKind.WILL_STUDY:
            return say("I'll study that game in a moment.")
        case RemarkKind.VERBATIM:
            return str(remark.values["text"])
