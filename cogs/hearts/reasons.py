"""Why one card is better than another, in words that suit both a play and a pass."""

from collections.abc import Sequence

from bot.words.text import Text, Words, markup, number, say
from engines.hearts.cards import Card, Cards, format_card
from engines.hearts.options import Rules
from engines.hearts.reasons import Claim, Comparison, Reason


def because(cards: Cards, reason: Reason | None, names: Sequence[Words]) -> Text | None:
    """Why the first card is better than the second. `names` are those of the seats."""
    if reason is None:
        return None
    on = _subjects(cards, reason, names)
    return {
        Claim.END_RUN: say(
            "{better} is sure to end {name}'s run for the moon, unlike {worse}.", **on
        ),
        Claim.STOP_MOON: say(
            "{name} is likelier to shoot the moon after {worse} than after {better}.", **on
        ),
        Claim.SHOOT_MOON: say(
            "{better} gives you a better chance than {worse} to shoot the moon.", **on
        ),
        Claim.DUCK: say("{better} cannot take this trick. {worse} can, with its points.", **on),
        Claim.LOSE_TRICK: say(
            "{worse} is likelier than {better} to take this trick, with points in it.", **on
        ),
        Claim.DROP_QUEEN: say(
            "Q♠ is safer out of your hand: after {worse}, you are likelier to take her.", **on
        ),
        Claim.TOP_SPADE: say("{better} is riskier to keep than {worse}: it can catch Q♠.", **on),
        Claim.GUARD: say("Keep {worse}, not {better}: a low spade shields you from Q♠.", **on),
        Claim.QUEEN: say(
            "You are likelier to take {card} after {worse} than after {better}.", **on
        ),
        Claim.VOID: say(
            "{better} empties a suit, so you can discard when it is led. {worse} does not.", **on
        ),
        Claim.HIGH_CARD: say(
            "{better} is riskier to keep than {worse}: it tends to take points later.", **on
        ),
        Claim.LOW_CARD: say(
            "Keep {worse}, not {better}: it is your lowest of its suit, to duck with later.", **on
        ),
        Claim.STUCK: say(
            "You are likelier to be stuck on lead after {worse} than after {better}.", **on
        ),
        Claim.PRIZE: say(
            "{card} helps your score, and {better} gives you a better chance of it than {worse}.",
            **on,
        ),
        Claim.BURDEN: say(
            "{card} hurts you, and you are likelier to take it after {worse} than {better}.", **on
        ),
        Claim.TOWARDS_ZERO: say(
            "This trick's points help you, and {better} is likelier than {worse} to take them.",
            **on,
        ),
        Claim.HIT_LEADER: say(
            "{name} leads the game, and is likelier to take Q♠ after {better} than {worse}.",
            **on,
        ),
        Claim.GAME_END: say(
            "This hand is likelier to lose you the game after {worse} than after {better}.", **on
        ),
    }[reason.claim]


def drawback(card: Card, reason: Reason | None, names: Sequence[Words]) -> Text:
    """The answer to a wrong card in a puzzle, which must not name the right one."""
    on = _subjects((card, card), reason, names)
    if reason is None:
        return say("{worse} does worse than another card.", **on)
    moon = say("After {worse}, {name} is likelier to shoot the moon.", **on)
    trick = say("{worse} risks taking this trick, with points in it.", **on)
    taken = say("After {worse}, you are likelier to take {card}.", **on)
    return {
        Claim.END_RUN: moon,
        Claim.STOP_MOON: moon,
        Claim.SHOOT_MOON: say("{worse} hurts your own chance of shooting the moon.", **on),
        Claim.DUCK: trick,
        Claim.LOSE_TRICK: trick,
        Claim.DROP_QUEEN: say("{worse} leaves you with Q♠, and you may take her yourself.", **on),
        Claim.TOP_SPADE: say("{worse} leaves you a spade high enough to catch Q♠.", **on),
        Claim.GUARD: say("{worse} is a low spade, which you need as a shield from Q♠.", **on),
        Claim.QUEEN: taken,
        Claim.VOID: say("{worse} misses a chance to empty a suit.", **on),
        Claim.HIGH_CARD: say("{worse} leaves you a card that tends to take points later.", **on),
        Claim.LOW_CARD: say("You need {worse} to duck with later.", **on),
        Claim.STUCK: say("After {worse}, you are likelier to be stuck on lead.", **on),
        Claim.PRIZE: say("{worse} hurts your chance of {card}, which would help you.", **on),
        Claim.BURDEN: taken,
        Claim.TOWARDS_ZERO: say("{worse} may miss this trick, whose points would help you.", **on),
        Claim.HIT_LEADER: say("{worse} tends to spare {name}, who leads the game, from Q♠.", **on),
        Claim.GAME_END: say("After {worse}, this hand is likelier to lose you the game.", **on),
    }[reason.claim]


def evidence(comparison: Comparison, names: Sequence[Words], rules: Rules) -> Text:
    """The chances behind the reason. If there is none, the points that follow each card."""
    on = _subjects(comparison.cards, comparison.reason, names)
    first, second = (number(points, 1) for points in comparison.points)
    label = say("Your expected points this hand")
    if reason := comparison.reason:
        label = _event(reason.claim, on)
        first, second = (markup("{}%", round(100 * chance)) for chance in comparison.chances)
    elif rules.is_complex:
        label = say("Expected change in your total's size")
    # Translators: {first} and {second} are figures, as in "4% after K♥, 70% after 6♥".
    both = say("{first} after {better}, {second} after {worse}", first=first, second=second, **on)
    return markup("{}: {}", label, both)


def _event(claim: Claim, on: dict[str, Words]) -> Text:
    match claim:
        case Claim.END_RUN | Claim.STOP_MOON:
            return say("{name} shoots the moon", **on)
        case Claim.DUCK | Claim.LOSE_TRICK | Claim.TOWARDS_ZERO:
            return say("You take points in this trick")
        case Claim.DROP_QUEEN | Claim.GUARD | Claim.QUEEN | Claim.PRIZE | Claim.BURDEN:
            return say("You take {card}", **on)
    return {
        Claim.SHOOT_MOON: say("You shoot the moon"),
        Claim.TOP_SPADE: say("Your A♠ or K♠ catches Q♠ later"),
        Claim.VOID: say("You discard when that suit is next led"),
        Claim.HIGH_CARD: say("The card that you keep takes points"),
        Claim.LOW_CARD: say("You take points later in that suit"),
        Claim.STUCK: say("You lead a later trick and take its points"),
        Claim.HIT_LEADER: say("{name} takes Q♠", **on),
        Claim.GAME_END: say("This hand loses you the game"),
    }[claim]


def _subjects(cards: Cards, reason: Reason | None, names: Sequence[Words]) -> dict[str, Words]:
    better, worse = map(format_card, cards)
    subjects: dict[str, Words] = {"better": better, "worse": worse}
    if reason:
        subjects |= {"name": names[reason.seat or 0], "card": format_card(reason.card or "QS")}
    return subjects
