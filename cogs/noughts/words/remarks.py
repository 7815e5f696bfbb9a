"""What a learner says after a game."""

from bot.words.text import Value, Words, plural, say
from cogs.noughts.words.board import place
from engines.noughts.notation import cell_name
from engines.noughts.remarks import News
from engines.remarks import Remark


def remark(remark: Remark) -> Words:
    values: dict[str, Value] = {**remark.values}
    if "cell" in values:
        cell = int(remark.values["cell"])
        values |= {"cell": cell_name(cell), "place": place(cell)}
    count = int(remark.values.get("count", 0))
    match News(remark.kind):
        case News.MUST_BLOCK:
            return say("Now I know: two in a line must be blocked.")
        case News.WILL_BLOCK:
            return say("Never again. Two in a line must be blocked.")
        case News.OWN_MOVE_LOSES:
            return say("Never again. After {after}, playing {cell} ({place}) loses.", **values)
        case News.MOVE_LOSES:
            return say("Noted: after {after}, playing {cell} ({place}) loses for {mark}.", **values)
        case News.MOVE_WINS:
            return say(
                "Noted: after {after}, {mark} can force a win with {cell} ({place}).", **values
            )
        case News.MOVE_DRAWS:
            return say("Noted: after {after}, {cell} ({place}) draws with best play.", **values)
        case News.NEW_POSITIONS:
            return plural(
                "I know {count} more position now.",
                "I know {count} more positions now.",
                count,
            )
        case News.WILL_COPY_WINNER:
            return say("I'll play a little more like {mark} did.", **values)
        case News.BOOSTED_OWN_MOVES:
            return say("That worked. I'll play those moves a little more often.")
        case News.BOOSTED_OTHER_MOVES:
            return say("That went badly. I'll try my other moves a little more often.")
        case News.BEADS_FOR_DRAW:
            return say("A draw: one more bead for each of the moves.")
        case News.BEADS_FOR_OWN_DRAW:
            return say("A draw: one more bead for each of my moves.")
        case News.BEADS_FOR_WIN:
            return say("Three more beads for each of the winning side's moves.")
        case News.BEADS_LOST:
            return plural("That cost me {count} bead.", "That cost me {count} beads.", count)
        case News.BOX_REFILLED:
            return say("That emptied a matchbox, so I have refilled it.")
        case News.GONE_OFF:
            return say("In the position at move {move}, I've gone off {cell} ({place}).", **values)
        case News.NEW_FAVOURITE:
            return say(
                "In the position at move {move}, {cell} ({place}) is my new favourite.", **values
            )
        case News.THINKS_BETTER:
            return say(
                "I now think more of move {move}, {mark} at {played}: I rate {mark}'s chances "
                "there {new} out of 100, up from {old}.",
                **values,
            )
        case News.THINKS_WORSE:
            return say(
                "I now think less of move {move}, {mark} at {played}: I rate {mark}'s chances "
                "there {new} out of 100, down from {old}.",
                **values,
            )
        case News.GAME_COUNTED:
            return plural(
                "That changed my mind very little. I have now learned from {count} game.",
                "That changed my mind very little. I have now learned from {count} games.",
                count,
            )
        case News.WILL_STUDY:
            return say("I'll study that game in a moment.")
        case News.VERBATIM:
            return str(remark.values["text"])
