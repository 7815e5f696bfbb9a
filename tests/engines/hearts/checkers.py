"""Each merit of a reason, checked on plain tricks with none of the code that makes reasons."""

from engines.hearts import scoring
from engines.hearts.cards import PENALTY_CARDS, rank_of
from engines.hearts.knowledge import deduce
from engines.hearts.reasons import Merit

WISHED_FOR = {Merit.SHOOT_MOON, Merit.VOID, Merit.PRIZE, Merit.TOWARDS_ZERO, Merit.HIT_LEADER}


def happens(view, comparison, which, line, standings):
    """Whether the event follows the better card (`which` is 0) or the worse in this line."""
    (merit, rival, named), me = comparison.reason, view.seat
    better, worse = comparison.cards
    later = line[1:] if view.trick else line
    costly = [one for one in later if one.winner == me and PENALTY_CARDS & set(one.cards)]
    own = lambda trick: dict(trick.plays())[me]  # noqa: E731
    taker = {card: trick.winner for trick in line for card in trick.cards}
    match merit:
        case Merit.END_RUN | Merit.STOP_MOON:
            return scoring.shooter(view.rules, (*view.tricks, *line)) == rival != me
        case Merit.SHOOT_MOON:
            return scoring.shooter(view.rules, (*view.tricks, *line)) == me
        case Merit.DUCK | Merit.LOSE_TRICK | Merit.TOWARDS_ZERO:
            return line[0].winner == me and bool(PENALTY_CARDS & set(line[0].cards))
        case Merit.DROP_QUEEN | Merit.GUARD | Merit.QUEEN:
            return taker.get("QS") == me
        case Merit.PRIZE | Merit.BURDEN:
            return taker.get(named) == me
        case Merit.HIT_LEADER:
            return taker.get("QS") == rival
        case Merit.TOP_SPADE:
            return any("QS" in trick.cards and own(trick) in ("KS", "AS") for trick in costly)
        case Merit.HIGH_CARD:
            return any(own(trick) == (worse, better)[which] for trick in costly)
        case Merit.LOW_CARD:
            return any(trick.suit == worse[1] for trick in costly)
        case Merit.STUCK:
            return any(trick.leader == me for trick in costly)
        case Merit.VOID:
            return any(own(t)[1] != t.suit for t in [t for t in later if t.suit == better[1]][:1])
        case Merit.GAME_END:
            over = scoring.is_over(view.rules, standings, view.hand_number)
            return over and min(standings) < standings[me]


def fits_the_table(view, comparison, moves):
    """Whether all that the reason says of the cards themselves is so."""
    (merit, rival, named), (better, worse) = comparison.reason, comparison.cards
    rest = [
        [held for held in view.hand if held[1] == card[1] and held not in move.split()]
        for card, move in zip(comparison.cards, moves, strict=True)
    ]
    totals = [scoring.standing(view.rules, total) for total in view.totals]
    match merit:
        case Merit.END_RUN:
            return _ends_run(view, better, rival) and not _ends_run(view, worse, rival)
        case Merit.DUCK:
            return view.trick.with_card(better).best != better
        case Merit.DROP_QUEEN:
            return better == "QS"
        case Merit.TOP_SPADE:
            return better in ("KS", "AS") and worse not in ("KS", "AS")
        case Merit.GUARD:
            return worse[1] == "S" != better[1] and worse[0] not in "QKA"
        case Merit.VOID:
            return not rest[0] and bool(rest[1])
        case Merit.LOW_CARD:
            return all(rank_of(held) > rank_of(worse) for held in rest[1])
        case Merit.PRIZE | Merit.BURDEN:
            return named in scoring.scoring_cards(view.rules) and view.rules.variant != "standard"
        case Merit.TOWARDS_ZERO:
            return view.rules.is_complex
        case Merit.HIT_LEADER:
            return rival != view.seat and sum(total <= totals[rival] for total in totals) == 1
    return True


def effect(view, comparison, line):
    """How much taking the named card, or this trick's points, adds to our standing in a line."""
    rules, me = view.rules, view.seat
    taken = scoring.cards_taken(rules, (*view.tricks, *line))
    cards = {comparison.reason.card} if comparison.reason.card else set(line[0].cards)
    without = [won - cards for won in taken]
    actual, otherwise = (
        scoring.standing(
            rules, view.totals[me] + scoring.score_taken(rules, won, subtract=False)[me]
        )
        for won in (taken, without)
    )
    return (actual - otherwise) * bool(taken[me] & cards)


def _ends_run(view, card, rival):
    trick = view.trick.with_card(card)
    to_come = [] if rival in dict(trick.plays()) else deduce(view).possible[rival]
    can_take = trick.winner == rival or any(trick.with_card(c).best == c for c in to_come)
    return bool(PENALTY_CARDS & set(trick.cards)) and not can_take
