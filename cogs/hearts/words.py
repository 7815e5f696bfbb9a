"""Why a move was refused or could not be read, for Discord and the command line."""

from enum import Enum

from bot.words.text import Text, literal, plural, say
from engines.faults import Fault
from engines.hearts.cards import format_card, suit_of
from engines.hearts.reading import Misreading
from engines.hearts.tricks import BrokenRule

_SENTENCES: dict[Enum, Text] = {
    BrokenRule.NOT_YOUR_TURN: say("It is not your turn."),
    BrokenRule.BAD_DEAL: say("A deal is the whole deck, in hands of equal size."),
    BrokenRule.PASS_THREE: say("Pass three different cards."),
    BrokenRule.PLAY_ONE: say("Play one card."),
    BrokenRule.CHOOSE_MOON: say("You shot the moon: add to the others, or subtract from yourself."),
    BrokenRule.NOT_A_CARD: say("That is not a card."),
    BrokenRule.UNBROKEN: say("Hearts cannot be led until a heart or Q♠ has fallen."),
    BrokenRule.NO_HEART_YET: say("Hearts cannot be led until a heart has fallen."),
    BrokenRule.FIRST_TRICK_POINTS: say("No hearts or Q♠ on the first trick."),
    BrokenRule.FIRST_TRICK_TEN: say("10♣ cannot be played to the first trick."),
    Misreading.SMALL_CARDS: say(
        "Each small card must be named. An x does not say which card it is."
    ),
    Misreading.NO_SUIT: say(
        "A rank has no suit. Write QS for a card, and ♠AKQ ♥T9 ♦753 ♣J8642 "
        "or AKQ.T9.753.J8642 for a hand."
    ),
    Misreading.MIXED_ORDER: say(
        "It is not clear which suit each rank belongs to. "
        "Put every suit before its ranks, or every suit after them."
    ),
}


def explain(fault: Fault) -> Text:
    match fault.kind:
        case BrokenRule.NOT_HELD:
            return say("You do not hold {card}.", card=format_card(fault.values["card"]))
        case BrokenRule.OPENING_LEAD:
            return say("{card} leads the first trick.", card=format_card(fault.values["card"]))
        case BrokenRule.FOLLOW_SUIT:
            return {
                "C": say("You must follow clubs."),
                "D": say("You must follow diamonds."),
                "S": say("You must follow spades."),
                "H": say("You must follow hearts."),
            }[suit_of(fault.values["card"])]
        case Misreading.NOT_A_CARD:
            return say(
                "{text} is not a card. Give a rank and a suit, such as QS or 10c.",
                text=literal(repr(fault.values["text"])),
            )
        case Misreading.NOT_A_MOVE:
            return plural(
                "That is {count} card. Give one card to play, or three to pass.",
                "That is {count} cards. Give one card to play, or three to pass.",
                fault.values["count"],
            )
    return _SENTENCES[fault.kind]
