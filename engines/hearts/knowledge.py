"""What a seat can deduce for certain about the other three hands."""

from dataclasses import dataclass
from itertools import combinations

from engines.hearts.cards import (
    ALL_CARDS,
    HAND_SIZE,
    SEATS,
    TWO_OF_CLUBS,
    Card,
    Cards,
    in_order,
    suit_of,
)
from engines.hearts.options import PASS_OFFSETS
from engines.hearts.tricks import Trick, restrictions
from engines.hearts.view import View


@dataclass(frozen=True, slots=True)
class Knowledge:
    unseen: Cards
    """The cards in the other three hands."""

    possible: tuple[frozenset[Card], ...]
    """Which of those each seat may hold."""

    sizes: tuple[int, ...]
    """How many of those each seat holds."""

    def is_consistent(self) -> bool:
        """Whether any deal fits. By Hall's theorem, one does unless some seats run short."""
        if frozenset().union(*self.possible) != frozenset(self.unseen):
            return False
        return all(
            len(frozenset().union(*(self.possible[seat] for seat in group)))
            >= sum(self.sizes[seat] for seat in group)
            for size in (1, 2, 3)
            for group in combinations(SEATS, size)
        )


def deduce(view: View) -> Knowledge:
    """From hand sizes, our pass, and each play that the rules allow only for want of another."""
    assert view.seat is not None
    plays = view.plays()
    unseen = ALL_CARDS.difference(view.hand, (card for _, card in plays))
    possible = [unseen.difference(view.gave) for _ in SEATS]
    possible[(view.seat + PASS_OFFSETS[view.direction]) % len(SEATS)] = unseen
    sizes = [HAND_SIZE] * len(SEATS)
    for seat, _ in plays:
        sizes[seat] -= 1
    possible[view.seat], sizes[view.seat] = frozenset(), 0

    tricks = (*view.tricks, view.trick) if view.trick else view.tricks
    for number, trick in enumerate(tricks):
        for place, (seat, card) in enumerate(trick.plays()):
            if place and number and suit_of(card) == trick.suit:
                continue  # Following suit shows nothing, and most plays do.
            before = Trick(trick.leader, trick.cards[:place])
            playable = ALL_CARDS
            for allowed, _ in restrictions(view.rules, tricks[:number], before):
                if card in allowed:
                    playable &= allowed
                else:
                    possible[seat] -= playable & allowed
    if view.trick and not plays:
        for seat in set(SEATS) - {view.trick.leader}:
            possible[seat] -= {TWO_OF_CLUBS}
    return Knowledge(in_order(unseen), tuple(possible), tuple(sizes))
