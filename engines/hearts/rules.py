"""A game of Hearts, from the first deal to the last score.

Moves: the dealer lists the hands with `/` between them; a pass is three cards with spaces
between them, in any order; a play is one card; a shooter in Complex Hearts says `add` or
`subtract`. The last trick plays itself, and a hand ends as soon as no scoring card is left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Self

from engines.game import DEALER, IllegalMove, Outcome, State
from engines.hearts import scoring
from engines.hearts.cards import ORDER, PASS_SIZE, Card, Cards, in_order, taken_from
from engines.hearts.foregone import is_foregone
from engines.hearts.options import Direction, Rules
from engines.hearts.scoring import ADD, SUBTRACT, Scores
from engines.hearts.tricks import BrokenRule, Trick, add_card, check_play, legal_cards
from engines.hearts.view import FinishedHand, Phase, View


@dataclass(frozen=True, slots=True)
class Hearts(State[View]):
    """`Hearts(rules)` awaits the first deal."""

    rules: Rules
    history: tuple[FinishedHand, ...] = ()
    phase: Phase = Phase.DEALING
    dealt: tuple[Cards, ...] = ()
    passes: tuple[Cards, ...] = ()
    hands: tuple[Cards, ...] = ()
    tricks: tuple[Trick, ...] = ()
    trick: Trick | None = None

    @property
    def totals(self) -> Scores:
        return self.history[-1].totals if self.history else scoring.no_scores(self.rules)

    @property
    def hand_number(self) -> int:
        return len(self.history) + (self.phase is not Phase.OVER)

    @property
    def direction(self) -> Direction:
        return self.rules.direction(self.hand_number)

    def to_act(self) -> frozenset[int]:
        if self.trick:
            return frozenset({self.trick.turn})
        match self.phase:
            case Phase.DEALING:
                return frozenset({DEALER})
            case Phase.PASSING:
                return frozenset(seat for seat in self.rules.seats if not self.passes[seat])
            case Phase.CHOOSING:
                return frozenset(self.rules.seats) & {scoring.shooter(self.rules, self.tricks)}
        return frozenset()

    def legal_moves(self, seat: int) -> Sequence[str]:
        """A pass is listed once, with its cards in order. Deals are too many to list."""
        if seat == DEALER or seat not in self.to_act():
            return ()
        if self.trick:
            return legal_cards(self.rules, self.hands[seat], self.tricks, self.trick)
        if self.phase is Phase.PASSING:
            return [" ".join(cards) for cards in combinations(self.hands[seat], PASS_SIZE)]
        return (ADD, SUBTRACT)

    def deal(self, rng: Random) -> str:
        deck = rng.sample(in_order(self.rules.deck), len(self.rules.deck))
        hands = (deck[seat :: self.rules.players] for seat in self.rules.seats)
        return "/".join(" ".join(in_order(hand)) for hand in hands)

    def play(self, seat: int, move: str) -> Self:
        if seat not in self.to_act():
            raise IllegalMove(BrokenRule.NOT_YOUR_TURN)
        if self.trick:
            return self._play_card(self.trick, move)
        if self.phase is Phase.DEALING:
            return self._take_deal(move)
        if self.phase is Phase.PASSING:
            return self._pass_cards(seat, move.split())
        if move not in (ADD, SUBTRACT):
            raise IllegalMove(BrokenRule.CHOOSE_MOON)
        return self._finish_hand(subtract=move == SUBTRACT)

    def formalities(self) -> Sequence[tuple[int, str]]:
        """The rest of the hand, if no order of play could change anyone's score."""
        state, moves = self, []
        if self.trick and is_foregone(self.rules, self.hands, self.tricks, self.trick):
            while state.trick:
                seat = state.trick.turn
                moves.append((seat, state.legal_moves(seat)[0]))
                state = state.play(*moves[-1])
        return moves

    def outcome(self) -> Outcome | None:
        if self.phase is not Phase.OVER:
            return None
        moons = tuple(
            sum(hand.shooter == seat for hand in self.history) for seat in self.rules.seats
        )
        return Outcome(scoring.places(self.rules, self.totals), {"moons": moons})

    def view(self, seat: int | None) -> View:
        facts = self.rules, seat, self.phase, self.hand_number, self.direction, self.to_act()
        view = View(*facts, self.totals, tricks=self.tricks, trick=self.trick, history=self.history)
        if not self.hands or seat is None or seat not in self.rules.seats:
            return view
        got = () if self.phase is Phase.PASSING else self._received(seat)
        return replace(view, hand=self.hands[seat], gave=self.passes[seat], got=got)

    def _take_deal(self, move: str) -> Self:
        hands = [hand.split() for hand in move.split("/")]
        rules, sizes = self.rules, [len(hand) for hand in hands]
        if sizes != [rules.hand_size] * rules.players or set().union(*hands) != rules.deck:
            raise IllegalMove(BrokenRule.BAD_DEAL)
        dealt = tuple(map(in_order, hands))
        state = replace(
            self, phase=Phase.PASSING, dealt=dealt, passes=((),) * rules.players, hands=dealt
        )
        return state._begin_play() if self.direction == "hold" else state

    def _pass_cards(self, seat: int, cards: list[Card]) -> Self:
        if len(cards) != PASS_SIZE or len(set(cards)) != PASS_SIZE:
            raise IllegalMove(BrokenRule.PASS_THREE)
        for card in cards:
            if _known(card) not in self.hands[seat]:
                raise IllegalMove(BrokenRule.NOT_HELD, card=card)
        passes = (*self.passes[:seat], in_order(cards), *self.passes[seat + 1 :])
        state = replace(self, passes=passes, hands=taken_from(self.hands, seat, *cards))
        return state._begin_play() if all(passes) else state

    def _received(self, seat: int) -> Cards:
        return self.passes[self.rules.giver(seat, self.direction)]

    def _begin_play(self) -> Self:
        hands = tuple(
            in_order(self.hands[seat] + self._received(seat)) for seat in self.rules.seats
        )
        opener = next(seat for seat in self.rules.seats if self.rules.opening_card in hands[seat])
        return replace(
            self, phase=Phase.PLAYING, hands=hands, trick=Trick(opener, (), self.rules.players)
        )

    def _play_card(self, trick: Trick, card: Card) -> Self:
        seat = trick.turn
        if " " in card:
            raise IllegalMove(BrokenRule.PLAY_ONE)
        check_play(self.rules, self.hands[seat], self.tricks, trick, _known(card))
        tricks, trick = add_card(self.tricks, trick, card)
        state = replace(self, hands=taken_from(self.hands, seat, card), tricks=tricks, trick=trick)
        if not trick.cards and scoring.is_settled(self.rules, tricks):
            return state._end_play()
        if len(tricks) == self.rules.hand_size - 1:
            return state._play_card(trick, state.hands[trick.turn][0])
        return state

    def _end_play(self) -> Self:
        if self.rules.is_complex and scoring.shooter(self.rules, self.tricks) is not None:
            return replace(self, phase=Phase.CHOOSING, trick=None)
        return self._finish_hand(subtract=self.rules.moon_subtracts)

    def _finish_hand(self, *, subtract: bool) -> Self:
        scores = scoring.score_hand(self.rules, self.tricks, subtract=subtract)
        totals = scoring.add_scores(self.totals, scores)
        finished = FinishedHand(
            self.hand_number,
            self.direction,
            self.dealt,
            self.passes,
            self.tricks,
            scores,
            totals,
            scoring.shooter(self.rules, self.tricks),
        )
        over = scoring.is_over(self.rules, totals, finished.number)
        phase = Phase.OVER if over else Phase.DEALING
        return type(self)(self.rules, (*self.history, finished), phase)


def _known(card: str) -> Card:
    if card not in ORDER:
        raise IllegalMove(BrokenRule.NOT_A_CARD)
    return card
