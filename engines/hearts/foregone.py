"""Whether the rest of a hand is a formality: no order of play could change anyone's score.

The search tries every legal line, and stops at the first that scores differently from another.
It is quick because it tries only one of a run of touching cards, and because a leader who holds
nothing but winners is known to take all that is left.
"""

from collections.abc import Iterator
from typing import Final, TypeAlias

from engines.hearts import scoring
from engines.hearts.cards import ORDER, Cards, suit_of, taken_from
from engines.hearts.knowledge import equals
from engines.hearts.options import Rules
from engines.hearts.scoring import Scores
from engines.hearts.tricks import Trick, add_card, legal_cards

DEEPEST: Final = 5
"""Tricks. With more left, only the open trick is searched, since this runs before every turn."""

Hands: TypeAlias = tuple[Cards, ...]
Tricks: TypeAlias = tuple[Trick, ...]


def is_foregone(rules: Rules, hands: Hands, tricks: Tricks, trick: Trick) -> bool:
    results = _results(rules, hands, tricks, trick, set())
    first = next(results)
    return first is not None and all(result == first for result in results)


def _results(
    rules: Rules, hands: Hands, tricks: Tricks, trick: Trick, seen: set[object]
) -> Iterator[Scores | None]:
    """The scores at the end of each line, or None for a line that is too long to follow."""
    if not trick.cards:
        taken = scoring.cards_taken(rules, tricks)
        left = scoring.scoring_cards(rules).difference(*taken)
        if not left or _holds_only_winners(hands, trick.leader):
            taken[trick.leader] |= left
            yield scoring.score_taken(rules, taken, subtract=False)
            return
        if len(hands[trick.leader]) > DEEPEST:
            yield None
            return
        if (position := (hands, trick.leader, *map(frozenset, taken))) in seen:
            return
        seen.add(position)
    hand = hands[trick.turn]
    for card, *_ in equals(rules, hand, tricks, legal_cards(rules, hand, tricks, trick)):
        after = taken_from(hands, trick.turn, card)
        yield from _results(rules, after, *add_card(tricks, trick, card), seen)


def _holds_only_winners(hands: Hands, seat: int) -> bool:
    lowest = {suit_of(card): ORDER[card] for card in reversed(hands[seat])}
    rivals = (card for other, hand in enumerate(hands) if other != seat for card in hand)
    return all(ORDER[card] < lowest.get(suit_of(card), len(ORDER)) for card in rivals)
