"""Hearts in words, for Discord and the command line."""

from typing import assert_never

from bot.words.text import Text, literal, plural, say, say_as
from engines.faults import Fault
from engines.hearts.cards import format_card
from engines.hearts.faults import BrokenRule
from engines.hearts.reading import Misreading


def suit_name(suit: str) -> Text:
    """To stand alone, as in a label. A sentence about a suit is written out for each of them."""
    return {
        "C": say_as("suit", "clubs"),
        "D": say_as("suit", "diamonds"),
        "S": say_as("suit", "spades"),
        "H": say_as("suit", "hearts"),
    }[suit]


def explain(fault: Fault) -> Text:
    """Why a move was refused, or could not be read."""
    if isinstance(fault.kind, Misreading):
        return _misreading(fault.kind, fault)
    assert isinstance(fault.kind, BrokenRule)
    return _broken_rule(fault.kind, fault)


def _broken_rule(kind: BrokenRule, fault: Fault) -> Text:
    match kind:
        case BrokenRule.GAME_OVER:
            return say("The game is over.")
        case BrokenRule.NOT_YOUR_TURN:
            return say("It is not your turn.")
        case BrokenRule.ALREADY_PASSED:
            return say("You have already passed. Wait for the others.")
        case BrokenRule.BAD_DEAL:
            return say("A deal is the whole deck, in hands of equal size.")
        case BrokenRule.PASS_THREE:
            return say("Pass three different cards.")
        case BrokenRule.PLAY_ONE:
            return say("Play one card.")
        case BrokenRule.CHOOSE_MOON:
            return say("You shot the moon: add to the others, or subtract from yourself.")
        case BrokenRule.NOT_A_CARD:
            return say("That is not a card.")
        case BrokenRule.NOT_HELD:
            return say("You do not hold {card}.", card=format_card(fault.values["card"]))
        case BrokenRule.OPENING_LEAD:
            return say("{card} leads the first trick.", card=format_card(fault.values["card"]))
        case BrokenRule.HEARTS_UNBROKEN:
            if fault.values["queen_breaks"]:
                return say("Hearts cannot be led until a heart or Q♠ has fallen.")
            return say("Hearts cannot be led until a heart has fallen.")
        case BrokenRule.FOLLOW_SUIT:
            return {
                "C": say("You must follow clubs."),
                "D": say("You must follow diamonds."),
                "S": say("You must follow spades."),
                "H": say("You must follow hearts."),
            }[fault.values["suit"]]
        case BrokenRule.FIRST_TRICK_POINTS:
            return say("No hearts or Q♠ on the first trick.")
        case BrokenRule.FIRST_TRICK_TEN:
            return say("10♣ cannot be played to the first trick.")
    assert_never(kind)


def _misreading(kind: Misreading, fault: Fault) -> Text:
    match kind:
        case Misreading.NOT_A_CARD:
            return say(
                "{text} is not a card. Give a rank and a suit, such as QS or 10c.",
                text=literal(repr(fault.values["text"])),
            )
        case Misreading.SMALL_CARDS:
            return say("Each small card must be named. An x does not say which card it is.")
        case Misreading.NO_SUIT:
            return say(
                "A rank has no suit. Write QS for a card, and ♠AKQ ♥T9 ♦753 ♣J8642 "
                "or AKQ.T9.753.J8642 for a hand."
            )
        case Misreading.MIXED_ORDER:
            return say(
                "It is not clear which suit each rank belongs to. "
                "Put every suit before its ranks, or every suit after them."
            )
        case Misreading.NOT_A_MOVE:
            return plural(
                "That is {count} card. Give one card to play, or three to pass.",
                "That is {count} cards. Give one card to play, or three to pass.",
                fault.values["count"],
            )
    assert_never(kind)
