"""Why one card is better than another, in words that suit both a play and a pass."""

from collections.abc import Sequence

from bot.words.text import Text, Words, markup, number, say, with_values
from engines.hearts.cards import Card, Cards, format_card
from engines.hearts.options import Rules
from engines.hearts.reasons import Comparison, Merit, Reason

_BECAUSE = {
    Merit.END_RUN: say("{better} is sure to end {name}'s run for the moon, unlike {worse}."),
    Merit.STOP_MOON: say("{name} is likelier to shoot the moon after {worse} than after {better}."),
    Merit.SHOOT_MOON: say("{better} gives you a better chance than {worse} to shoot the moon."),
    Merit.DUCK: say("{better} cannot take this trick. {worse} can, with its points."),
    Merit.LOSE_TRICK: say(
        "{worse} is likelier than {better} to take this trick, with points in it."
    ),
    Merit.DROP_QUEEN: say(
        "Q♠ is safer out of your hand: after {worse}, you are likelier to take her."
    ),
    Merit.TOP_SPADE: say("{better} is riskier to keep than {worse}: it can catch Q♠."),
    Merit.GUARD: say("Keep {worse}, not {better}: a low spade shields you from Q♠."),
    Merit.QUEEN: say("You are likelier to take {card} after {worse} than after {better}."),
    Merit.VOID: say(
        "{better} empties a suit, so you can discard when it is led. {worse} does not."
    ),
    Merit.HIGH_CARD: say(
        "{better} is riskier to keep than {worse}: it tends to take points later."
    ),
    Merit.LOW_CARD: say(
        "Keep {worse}, not {better}: it is your lowest of its suit, to duck with later."
    ),
    Merit.STUCK: say("You are likelier to be stuck on lead after {worse} than after {better}."),
    Merit.PRIZE: say(
        "{card} helps your score, and {better} gives you a better chance of it than {worse}."
    ),
    Merit.BURDEN: say(
        "{card} hurts you, and you are likelier to take it after {worse} than after {better}."
    ),
    Merit.TOWARDS_ZERO: say(
        "This trick's points help you, and {better} is likelier than {worse} to take them."
    ),
    Merit.HIT_LEADER: say(
        "{name} leads the game, and is likelier to take Q♠ after {better} than after {worse}."
    ),
    Merit.GAME_END: say(
        "This hand is likelier to lose you the game after {worse} than after {better}."
    ),
}
_DRAWBACKS = {
    Merit.END_RUN: say("After {worse}, {name} is likelier to shoot the moon."),
    Merit.STOP_MOON: say("After {worse}, {name} is likelier to shoot the moon."),
    Merit.SHOOT_MOON: say("{worse} hurts your own chance of shooting the moon."),
    Merit.DUCK: say("{worse} risks taking this trick, with points in it."),
    Merit.LOSE_TRICK: say("{worse} risks taking this trick, with points in it."),
    Merit.DROP_QUEEN: say("{worse} leaves you with Q♠, and you may take her yourself."),
    Merit.TOP_SPADE: say("{worse} leaves you a spade high enough to catch Q♠."),
    Merit.GUARD: say("{worse} is a low spade, which you need as a shield from Q♠."),
    Merit.QUEEN: say("After {worse}, you are likelier to take {card}."),
    Merit.VOID: say("{worse} misses a chance to empty a suit."),
    Merit.HIGH_CARD: say("{worse} leaves you a card that tends to take points later."),
    Merit.LOW_CARD: say("You need {worse} to duck with later."),
    Merit.STUCK: say("After {worse}, you are likelier to be stuck on lead."),
    Merit.PRIZE: say("{worse} hurts your chance of {card}, which would help you."),
    Merit.BURDEN: say("After {worse}, you are likelier to take {card}."),
    Merit.TOWARDS_ZERO: say("{worse} may miss this trick, whose points would help you."),
    Merit.HIT_LEADER: say("{worse} tends to spare {name}, who leads the game, from Q♠."),
    Merit.GAME_END: say("After {worse}, this hand is likelier to lose you the game."),
}
_TAKES_POINTS, _TAKES_CARD = say("You take points in this trick"), say("You take {card}")
_EVENTS = {
    **dict.fromkeys((Merit.END_RUN, Merit.STOP_MOON), say("{name} shoots the moon")),
    **dict.fromkeys((Merit.DUCK, Merit.LOSE_TRICK, Merit.TOWARDS_ZERO), _TAKES_POINTS),
    **dict.fromkeys((Merit.DROP_QUEEN, Merit.GUARD, Merit.QUEEN), _TAKES_CARD),
    **dict.fromkeys((Merit.PRIZE, Merit.BURDEN), _TAKES_CARD),
    Merit.SHOOT_MOON: say("You shoot the moon"),
    Merit.TOP_SPADE: say("Your A♠ or K♠ catches Q♠ later"),
    Merit.VOID: say("You discard when that suit is next led"),
    Merit.HIGH_CARD: say("The card that you keep takes points"),
    Merit.LOW_CARD: say("You take points later in that suit"),
    Merit.STUCK: say("You lead a later trick and take its points"),
    Merit.HIT_LEADER: say("{name} takes Q♠"),
    Merit.GAME_END: say("This hand loses you the game"),
}


def because(cards: Cards, reason: Reason | None, names: Sequence[Words]) -> Text | None:
    """Why the first card is better than the second. `names` are those of the seats."""
    return _worded(_BECAUSE, cards, reason, names) if reason else None


def drawback(card: Card, reason: Reason | None, names: Sequence[Words]) -> Text:
    """The answer to a wrong card in a puzzle, which must not name the right one."""
    if reason is None:
        return say("{worse} does worse than another card.", worse=format_card(card))
    return _worded(_DRAWBACKS, (card, card), reason, names)


def evidence(comparison: Comparison, names: Sequence[Words], rules: Rules) -> Text:
    """The chances behind the reason. If there is none, the points that follow each card."""
    first, second = (number(points, 1) for points in comparison.points)
    label = say("Your expected points this hand")
    if comparison.reason:
        label = _worded(_EVENTS, comparison.cards, comparison.reason, names)
        first, second = (markup("{}%", round(100 * chance)) for chance in comparison.chances)
    elif rules.is_complex:
        label = say("Expected change in your total's size")
    better, worse = map(format_card, comparison.cards)
    values: dict[str, Words] = {"first": first, "second": second, "better": better, "worse": worse}
    # Translators: {first} and {second} are figures, as in "4% after K♥, 70% after 6♥".
    both = say("{first} after {better}, {second} after {worse}", **values)
    return markup("{}: {}", label, both)


def _worded(table: dict[Merit, Text], cards: Cards, reason: Reason, names: Sequence[Words]) -> Text:
    better, worse = map(format_card, cards)
    name, card = names[reason.seat or 0], format_card(reason.card or "QS")
    return with_values(table[reason.merit], better=better, worse=worse, name=name, card=card)
