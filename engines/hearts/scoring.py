"""What a hand scores, and when the game is over."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from engines.hearts.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    PENALTY_CARDS,
    QUEEN_OF_SPADES,
    TEN_OF_CLUBS,
    Card,
)
from engines.hearts.options import Rules
from engines.hearts.tricks import Trick

Score: TypeAlias = complex
"""An `int`, except in Complex Hearts."""

Scores: TypeAlias = tuple[Score, ...]

QUEEN_POINTS: Final = 13
JACK_POINTS: Final = -10
POINTS: Final = {QUEEN_OF_SPADES: QUEEN_POINTS} | dict.fromkeys(sorted(HEARTS), 1)
"""Each penalty card's face value. `classic` relies on the queen coming first."""

ADD: Final = "add"
SUBTRACT: Final = "subtract"


def no_scores(rules: Rules) -> Scores:
    return (0,) * rules.players


def scoring_cards(rules: Rules) -> frozenset[Card]:
    extras = {JACK_OF_DIAMONDS: rules.jack_scores, TEN_OF_CLUBS: rules.ten_scores}
    return PENALTY_CARDS.union(card for card, scores in extras.items() if scores)


def cards_taken(rules: Rules, tricks: Sequence[Trick]) -> list[set[Card]]:
    """The scoring cards that each seat has won."""
    scoring = scoring_cards(rules)
    taken: list[set[Card]] = [set() for _ in rules.seats]
    for trick in tricks:
        if won := scoring.intersection(trick.cards):
            taken[trick.winner] |= won
    return taken


def is_settled(rules: Rules, tricks: Sequence[Trick]) -> bool:
    """Whether every scoring card has been taken, which ends the hand."""
    return scoring_cards(rules) <= {card for trick in tricks for card in trick.cards}


def shooter(rules: Rules, tricks: Sequence[Trick]) -> int | None:
    """Who has taken every heart and Q♠."""
    taken = cards_taken(rules, tricks)
    return next((seat for seat in rules.seats if taken[seat] >= PENALTY_CARDS), None)


def score_hand(rules: Rules, tricks: Sequence[Trick], *, subtract: bool) -> Scores:
    """Each seat's score for these tricks. `subtract` says how a moon counts, if there is one."""
    return score_taken(rules, cards_taken(rules, tricks), subtract=subtract)


def score_taken(rules: Rules, taken: Sequence[set[Card]], *, subtract: bool) -> Scores:
    queen: Score = QUEEN_POINTS * 1j if rules.is_complex else QUEEN_POINTS
    scores = [len(won & HEARTS) + queen * (QUEEN_OF_SPADES in won) for won in taken]
    moon = len(HEARTS) + queen
    if moon in scores:
        mine, theirs = (-moon, 0) if subtract else (0, moon)
        scores = [mine if score == moon else theirs for score in scores]
    for seat, won in enumerate(taken):
        if JACK_OF_DIAMONDS in won:
            scores[seat] += JACK_POINTS
        if TEN_OF_CLUBS in won:
            scores[seat] *= 2j if rules.is_complex else 2
    return tuple(scores)


def add_scores(totals: Scores, scores: Scores) -> Scores:
    return tuple(total + score for total, score in zip(totals, scores, strict=True))


def standing(rules: Rules, total: Score) -> float:
    """What seats are ranked by, lowest first: the total, or in Complex its distance from zero."""
    # Squaring whole numbers is exact, so that equal distances always tie.
    return float((total.real**2 + total.imag**2) ** 0.5) if rules.is_complex else total.real


def places(rules: Rules, totals: Scores) -> tuple[int, ...]:
    standings = [standing(rules, total) for total in totals]
    return tuple(1 + sum(other < mine for other in standings) for mine in standings)


def is_over(rules: Rules, totals: Scores, hands_played: int) -> bool:
    if rules.hands:
        return hands_played >= rules.hands
    worst = max(standing(rules, total) for total in totals)
    limit_passed = worst > rules.radius if rules.is_complex else worst >= rules.target
    return limit_passed and places(rules, totals).count(1) == 1


def format_score(score: Score, decimals: int = 0) -> str:
    """`7`, `−10`, `13i`, `−26+10i`."""
    real, imaginary = (round(part, decimals) + 0.0 for part in (score.real, score.imag))
    text = f"{real:.{decimals}f}" if real or not imaginary else ""
    if imaginary:
        text += f"{imaginary:{'+' if text else '-'}.{decimals}f}i"
    return text.replace("-", "−")
