"""Why one card is better than another, in words that suit both a play and a pass."""

from collections.abc import Sequence

from bot.words.text import Text, Words, markup, number, say
from engines.hearts.cards import Card, Cards, format_card
from engines.hearts.options import Rules
from engines.hearts.reasons import Comparison, Merit, Reason


def because(cards: Cards, reason: Reason | None, names: Sequence[Words]) -> Text | None:
    """Why the first card is better than the second. `names` are those of the seats."""
    if reason is None:
        return None
    on = _subjects(cards, reason, names)
    return {
        Merit.END_RUN: say(
            "{better} is sure to end {name}'s run for the moon, unlike {worse}.", **on
        ),
        Merit.STOP_MOON: say(
            "{name} is likelier to shoot the moon after {worse} than after {better}.", **on
        ),
        Merit.SHOOT_MOON: say(
            "{better} gives you a better chance than {worse} to shoot the moon.", **on
        ),
        Merit.DUCK: say("{better} cannot take this trick. {worse} can, with its points.", **on),
        Merit.LOSE_TRICK: say(
            "{worse} is likelier than {better} to take this trick, with points in it.", **on
        ),
        Merit.DROP_QUEEN: say(
            "Q♠ is safer out of your hand: after {worse}, you are likelier to take her.", **on
        ),
        Merit.TOP_SPADE: say("{better} is riskier to keep than {worse}: it can catch Q♠.", **on),
        Merit.GUARD: say("Keep {worse}, not {better}: a low spade shields you from Q♠.", **on),
        Merit.QUEEN: say(
            "You are likelier to take {card} after {worse} than after {better}.", **on
        ),
        Merit.VOID: say(
            "{better} empties a suit, so you can discard when it is led. {worse} does not.", **on
        ),
        Merit.HIGH_CARD: say(
            "{better} is riskier to keep than {worse}: it tends to take points later.", **on
        ),
        Merit.LOW_CARD: say(
            "Keep {worse}, not {better}: it is your lowest of its suit, to duck with later.", **on
        ),
        Merit.STUCK: say(
            "You are likelier to be stuck on lead after {worse} than after {better}.", **on
        ),
        Merit.PRIZE: say(
            "{card} helps your score, and {better} gives you a better chance of it than {worse}.",
            **on,
        ),
        Merit.BURDEN: say(
            "{card} hurts you, and you are likelier to take it after {worse} than {better}.", **on
        ),
        Merit.TOWARDS_ZERO: say(
            "This trick's points help you, and {better} is likelier than {worse} to take them.",
            **on,
        ),
        Merit.HIT_LEADER: say(
            "{name} leads the game, and is likelier to take Q♠ after {better} than {worse}.",
            **on,
        ),
        Merit.GAME_END: say(
            "This hand is likelier to lose you the game after {worse} than after {better}.", **on
        ),
    }[reason.merit]


def drawback(card: Card, reason: Reason | None, names: Sequence[Words]) -> Text:
    """The answer to a wrong card in a puzzle, which must not name the right one."""
    on = _subjects((card, card), reason, names)
    if reason is None:
        return say("{worse} does worse than another card.", **on)
    moon = say("After {worse}, {name} is likelier to shoot the moon.", **on)
    trick = say("{worse} risks taking this trick, with points in it.", **on)
    taken = say("After {worse}, you are likelier to take {card}.", **on)
    return {
        Merit.END_RUN: moon,
        Merit.STOP_MOON: moon,
        Merit.SHOOT_MOON: say("{worse} hurts your own chance of shooting the moon.", **on),
        Merit.DUCK: trick,
        Merit.LOSE_TRICK: trick,
        Merit.DROP_QUEEN: say("{worse} leaves you with Q♠, and you may take her yourself.", **on),
        Merit.TOP_SPADE: say("{worse} leaves you a spade high enough to catch Q♠.", **on),
        Merit.GUARD: say("{worse} is a low spade, which you need as a shield from Q♠.", **on),
        Merit.QUEEN: taken,
        Merit.VOID: say("{worse} misses a chance to empty a suit.", **on),
        Merit.HIGH_CARD: say("{worse} leaves you a card that tends to take points later.", **on),
        Merit.LOW_CARD: say("You need {worse} to duck with later.", **on),
        Merit.STUCK: say("After {worse}, you are likelier to be stuck on lead.", **on),
        Merit.PRIZE: say("{worse} hurts your chance of {card}, which would help you.", **on),
        Merit.BURDEN: taken,
        Merit.TOWARDS_ZERO: say("{worse} may miss this trick, whose points would help you.", **on),
        Merit.HIT_LEADER: say("{worse} tends to spare {name}, who leads the game, from Q♠.", **on),
        Merit.GAME_END: say("After {worse}, this hand is likelier to lose you the game.", **on),
    }[reason.merit]


def evidence(comparison: Comparison, names: Sequence[Words], rules: Rules) -> Text:
    """The chances behind the reason. If there is none, the points that follow each card."""
    on = _subjects(comparison.cards, comparison.reason, names)
    first, second = (number(points, 1) for points in comparison.points)
    label = say("Your expected points this hand")
    if reason := comparison.reason:
        label = _event(reason.merit, on)
        first, second = (markup("{}%", round(100 * chance)) for chance in comparison.chances)
    elif rules.is_complex:
        label = say("Expected change in your total's size")
    # Translators: {first} and {second} are figures, as in "4% after K♥, 70% after 6♥".
    both = say("{first} after {better}, {second} after {worse}", first=first, second=second, **on)
    return markup("{}: {}", label, both)


def _event(merit: Merit, on: dict[str, Words]) -> Text:
    match merit:
        case Merit.END_RUN | Merit.STOP_MOON:
            return say("{name} shoots the moon", **on)
        case Merit.DUCK | Merit.LOSE_TRICK | Merit.TOWARDS_ZERO:
            return say("You take points in this trick")
        case Merit.DROP_QUEEN | Merit.GUARD | Merit.QUEEN | Merit.PRIZE | Merit.BURDEN:
            return say("You take {card}", **on)
    return {
        Merit.SHOOT_MOON: say("You shoot the moon"),
        Merit.TOP_SPADE: say("Your A♠ or K♠ catches Q♠ later"),
        Merit.VOID: say("You discard when that suit is next led"),
        Merit.HIGH_CARD: say("The card that you keep takes points"),
        Merit.LOW_CARD: say("You take points later in that suit"),
        Merit.STUCK: say("You lead a later trick and take its points"),
        Merit.HIT_LEADER: say("{name} takes Q♠", **on),
        Merit.GAME_END: say("This hand loses you the game"),
    }[merit]


def _subjects(cards: Cards, reason: Reason | None, names: Sequence[Words]) -> dict[str, Words]:
    better, worse = map(format_card, cards)
    subjects: dict[str, Words] = {"better": better, "worse": worse}
    if reason:
        subjects |= {"name": names[reason.seat or 0], "card": format_card(reason.card or "QS")}
    return subjects
