"""What a seat can deduce for certain about the other hands."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from engines.hearts.cards import ALL_CARDS, HEARTS, ORDER, Card, Cards, in_order, rank_of, suit_of
from engines.hearts.options import Rules
from engines.hearts.scoring import scoring_cards
from engines.hearts.tricks import Trick, restrictions
from engines.hearts.view import View


@dataclass(frozen=True, slots=True)
class Deductions:
    unseen: Cards
    """The cards in the other hands."""

    possible: tuple[frozenset[Card], ...]
    """Which of those each seat may hold."""

    sizes: tuple[int, ...]
    """How many of those each seat holds."""

    def is_consistent(self) -> bool:
        """Whether any deal fits. By Hall's theorem, each set of seats just needs enough cards."""
        if frozenset().union(*self.possible) != frozenset(self.unseen):
            return False
        seats = range(len(self.sizes))
        return all(
            len(frozenset().union(*(self.possible[seat] for seat in group)))
            >= sum(self.sizes[seat] for seat in group)
            for size in seats[1:]
            for group in combinations(seats, size)
        )


def is_sure_exit(card: Card, unseen: Cards) -> bool:
    """Whether a lead must lose the trick: someone can follow, and only with a higher card."""
    ranks = [rank_of(other) for other in unseen if suit_of(other) == suit_of(card)]
    return bool(ranks) and min(ranks) > rank_of(card)


def equals(rules: Rules, hand: Cards, tricks: Sequence[Trick], legal: Cards) -> list[Cards]:
    """A hand's legal cards, in runs whose cards would win the same tricks and score the same."""
    if len(legal) == 1:
        return [legal]  # A search of a hand's last tricks meets this case more than any other.
    live = rules.deck.difference(hand, *(trick.cards for trick in tricks))
    specials = scoring_cards(rules) - HEARTS
    ladder = sorted(ORDER[card] for card in live)

    def place(card: Card) -> object:
        return card if card in specials else (suit_of(card), bisect(ladder, ORDER[card]))

    return [tuple(run) for _, run in groupby(legal, place)]


def deduce(view: View) -> Deductions:
    """Use hand sizes, our pass, and plays that are legal only if a seat lacks certain cards."""
    assert view.seat is not None
    rules, plays = view.rules, view.plays()
    unseen = rules.deck.difference(view.hand, (card for _, card in plays))
    possible = [unseen.difference(view.gave) for _ in rules.seats]
    possible[rules.receiver(view.seat, view.direction)] = unseen
    sizes = [rules.hand_size] * rules.players
    for seat, _ in plays:
        sizes[seat] -= 1
    possible[view.seat], sizes[view.seat] = frozenset(), 0

    for number, trick in enumerate(view.all_tricks):
        for place, (seat, card) in enumerate(trick.plays()):
            if place and number and suit_of(card) == trick.suit:
                continue  # Following suit shows nothing, and most plays do.
            before = Trick(trick.leader, trick.cards[:place], rules.players)
            playable = ALL_CARDS
            for allowed, _ in restrictions(rules, view.tricks[:number], before):
                if card in allowed:
                    playable &= allowed
                else:
                    possible[seat] -= playable & allowed
    if view.trick and not plays:
        for seat in rules.others(view.trick.leader):
            possible[seat] -= {rules.opening_card}
    return Deductions(in_order(unseen), tuple(possible), tuple(sizes))
