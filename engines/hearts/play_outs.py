"""What follows one move in many deals, trick by trick."""

from collections.abc import Iterable
from typing import Any, Final, TypeAlias

import numpy as np

from engines.hearts.cards import DECK, ORDER, RANKS, SUITS, Card
from engines.hearts.scoring import POINTS, standing
from engines.hearts.tricks import Trick
from engines.hearts.view import View

ByDeal: TypeAlias = Any
ByTrick: TypeAlias = Any
"""By deal, and then by trick from the open one on."""

_POINTS: Final = np.array([POINTS.get(card, 0) for card in DECK])


class PlayOuts:
    """`seats` and `cards` are every play after `move`, by deal. A card is its index in `DECK`."""

    def __init__(
        self, view: View, move: str, costs: ByDeal, standings: ByDeal, seats: ByDeal, cards: ByDeal
    ) -> None:
        self.view, self.move, self.costs, self.standings = view, move, costs, standings
        if view.trick:
            opening = [(seat, ORDER[card]) for seat, card in view.trick.with_card(move).plays()]
            first_seats, first_cards = np.tile(np.transpose(opening)[:, None], (len(costs), 1))
            seats, cards = np.hstack([first_seats, seats]), np.hstack([first_cards, cards])
        shape = len(costs), -1, view.rules.players
        seats, self._cards = seats.reshape(shape), cards.reshape(shape)
        suits = self._cards // len(RANKS)
        best = np.where(suits == suits[..., :1], self._cards, -1).argmax(axis=2, keepdims=True)
        self._led: ByTrick = suits[..., 0]
        self._own: ByTrick = self._cards[seats == view.seat].reshape(shape[:2])
        self.leaders: ByTrick = seats[..., 0]
        self.winners: ByTrick = np.take_along_axis(seats, best, axis=2)[..., 0]
        self.points: ByTrick = _POINTS[self._cards].sum(axis=2)
        """A trick's hearts and Q♠, at their face value in every variant."""
        self.won: ByTrick = self.winners == view.seat

    @property
    def expected(self) -> float:
        """The seat's points for the hand; in Complex Hearts, the change in its standing."""
        view, seat = self.view, self.view.seat
        assert seat is not None
        return float(self.standings[:, seat].mean()) - standing(view.rules, view.totals[seat])

    def holds(self, cards: Iterable[Card]) -> ByTrick:
        """Whether one of these cards falls in the trick."""
        return np.isin(self._cards, [ORDER[card] for card in cards]).any(axis=2)

    def led(self, suit: str) -> ByTrick:
        return np.equal(self._led, SUITS.index(suit))

    def played(self, cards: Iterable[Card]) -> ByTrick:
        """Whether our own card in the trick is one of these."""
        return np.isin(self._own, [ORDER[card] for card in cards])

    def takes(self, seat: int | None, card: Card) -> ByDeal:
        return np.any(self.holds([card]) & (self.winners == seat), axis=1)

    def shoots(self, seat: int | None) -> ByDeal:
        won = [card for trick in self.view.tricks if trick.winner == seat for card in trick.cards]
        so_far = sum(POINTS.get(card, 0) for card in won)
        return so_far + np.sum(self.points * (self.winners == seat), axis=1) == _POINTS.sum()

    def line(self, deal: int) -> tuple[Trick, ...]:
        """The rest of the hand in one deal, from the open trick on."""
        return tuple(
            Trick(int(leader), tuple(DECK[card] for card in cards), len(cards))
            for leader, cards in zip(self.leaders[deal], self._cards[deal], strict=True)
        )
