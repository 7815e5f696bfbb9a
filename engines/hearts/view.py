"""What one seat, or a spectator, knows about a game."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from engines.hearts.cards import Card, Cards, in_order
from engines.hearts.options import PASS_OFFSETS, Direction, Rules
from engines.hearts.scoring import Scores, score_hand
from engines.hearts.tricks import Trick, legal_cards


class Phase(StrEnum):
    DEALING = "dealing"
    PASSING = "passing"
    PLAYING = "playing"
    CHOOSING = "choosing"
    """Someone has shot the moon in Complex Hearts, and must say `add` or `subtract`."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class FinishedHand:
    """A hand with every card face up. All tuples but `tricks` are indexed by seat."""

    number: int
    direction: Direction
    dealt: tuple[Cards, ...]
    passes: tuple[Cards, ...]
    """What each seat gave away; nothing on a hold."""
    tricks: tuple[Trick, ...]
    """Fewer than the cards in a hand if the scoring cards ran out early."""
    scores: Scores
    totals: Scores
    """After this hand."""
    shooter: int | None

    @property
    def ended_early(self) -> bool:
        return len(self.tricks) < len(self.dealt[0])

    def received(self, seat: int) -> Cards:
        return self.passes[(seat - PASS_OFFSETS[self.direction]) % len(self.passes)]

    def held(self, seat: int) -> Cards:
        """A seat's cards after the pass."""
        return in_order({*self.dealt[seat], *self.received(seat)} - set(self.passes[seat]))


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int | None
    phase: Phase
    hand_number: int
    """From 1. While dealing, the hand to come; once the game is over, the last one."""
    direction: Direction
    to_act: frozenset[int]
    totals: Scores
    hand: Cards = ()
    """In order, and without any cards already passed."""
    gave: Cards = ()
    got: Cards = ()
    """Empty until everyone has passed."""
    tricks: tuple[Trick, ...] = ()
    """The completed tricks of this hand."""
    trick: Trick | None = None
    """The open trick, perhaps with no card yet. None unless the phase is `PLAYING`."""
    history: tuple[FinishedHand, ...] = ()

    @classmethod
    def before_deal(cls, rules: Rules, seat: int | None, number: int, totals: Scores) -> Self:
        return cls(rules, seat, Phase.DEALING, number, rules.direction(number), frozenset(), totals)

    def at(self, tricks: tuple[Trick, ...], trick: Trick) -> Self:
        """The same seat and cards, at a given point of the play."""
        turn = frozenset({trick.turn})
        return replace(self, phase=Phase.PLAYING, tricks=tricks, trick=trick, to_act=turn)

    @cached_property
    def legal(self) -> Cards:
        """The cards that this seat may play now, or choose among for its pass."""
        if self.seat not in self.to_act:
            return ()
        if self.trick:
            return legal_cards(self.rules, self.hand, self.tricks, self.trick)
        return self.hand if self.phase is Phase.PASSING else ()

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def points(self) -> Scores:
        """What each seat would score if this hand ended now."""
        subtract = self.rules.moon_subtracts and not self.rules.is_complex
        return score_hand(self.rules, self.tricks, subtract=subtract)

    def plays(self) -> list[tuple[int, Card]]:
        """Every card that has fallen in this hand, with the seat that played it."""
        return [play for trick in self.all_tricks for play in trick.plays()]
