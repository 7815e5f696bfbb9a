"""Why the adviser refuses what it was told. Only the command line says these, in English."""

from typing import Final

from bot.words.text import english
from cogs.hearts import words
from engines.faults import Fault
from engines.hearts.cards import format_card
from engines.hearts.notebook import Impossible

_SENTENCES: Final = {
    Impossible.HAND_SIZE: "A hand is {size} cards, not {count}.",
    Impossible.PASS_SIZE: "A pass is {size} cards, not {count}.",
    Impossible.NOT_IN_DECK: "{card} is taken out of the deck for {players} players.",
    Impossible.LISTED_TWICE: "{card} is listed twice.",
    Impossible.PASSED_UNDEALT: "You cannot pass {card}: you were not dealt it.",
    Impossible.RECEIVED_OWN: "You cannot receive {card}: you were dealt it.",
    Impossible.OPENER_NOT_HELD: "You cannot lead first: you do not hold {card}.",
    Impossible.OPENER_HELD: "You hold {card}, so no other seat can lead first.",
    Impossible.OPENER_PASSED: "You passed {card} {direction}, so no other seat can lead first.",
    Impossible.PLAYED_TWICE: "{card} has already been played.",
    Impossible.IN_OWN_HAND: "It is {who}'s turn, and {card} is in your hand.",
    Impossible.PASSED_ELSEWHERE: "It is {who}'s turn, and you passed {card} {direction}.",
    Impossible.SHOWN_VOID: "{who} cannot hold {card}: they had no {suit} at trick {trick}.",
    Impossible.RULED_OUT: (
        "{who} cannot hold {card}: an earlier play was legal only from a hand without it."
    ),
    Impossible.HOLDS_LEGAL_CARD: (
        "{who} cannot play {card}, as they must still hold a legal card. {rules}"
    ),
    Impossible.NO_DEAL_FITS: (
        "{who} cannot hold {card}: the other cards would not fit the voids already shown."
    ),
}

PLACES: Final = {
    3: ("You", "Left", "Right"),
    4: ("You", "Left", "Across", "Right"),
    5: ("You", "Left", "Left2", "Right2", "Right"),
}
"""What a player calls each seat, counting from their own, at each size of table."""

WAYS: Final = {"left2": "two to the left", "right2": "two to the right"}
"""The passes whose names are not words."""


def reason(problem: ValueError) -> str:
    if not isinstance(problem, Fault):
        return str(problem)
    if not isinstance(problem.kind, Impossible):
        return english(words.explain(problem))
    values = dict(problem.values)
    if "card" in values:
        values["card"] = format_card(values["card"])
    if "suit" in values:
        values["suit"] = english(words.suit_name(values["suit"]))
    if "place" in values:
        values["who"] = PLACES[values["players"]][values["place"]]
    if "direction" in values:
        values["direction"] = WAYS.get(values["direction"], values["direction"])
    if "rules" in values:
        values["rules"] = " ".join(map(reason, values["rules"])).replace("You", "They")
    return _SENTENCES[problem.kind].format_map(values)
