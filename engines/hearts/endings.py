"""The daily puzzle: a hand's last tricks, face up, where only one lead takes the fewest points.

The solver is the person who plays the puzzle, and the other three seats play together against them.
Two seats have points already, so hearts are broken, nobody can shoot the moon, and the only rule
left is to follow suit.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from random import Random
from typing import Final

import numpy as np

from engines.game import DEALER
from engines.hearts import easy
from engines.hearts.cards import ORDER, Card, Cards, rank_of, suit_of, taken_from, without
from engines.hearts.options import Rules
from engines.hearts.play_outs import PlayOuts
from engines.hearts.reasons import Comparison, compare
from engines.hearts.rules import Hearts
from engines.hearts.scoring import POINTS, no_scores
from engines.hearts.tricks import Trick
from engines.hearts.view import View
from engines.puzzle_trees import Tree

SOLVER: Final = 2
"""South."""

_SEATS: Final = range(4)


@dataclass(frozen=True, slots=True)
class Endgame:
    hands: tuple[Cards, ...]
    spare: int
    """The points that the solver may still take."""
    trick: Trick = Trick(SOLVER)  # noqa: RUF009 (it is frozen)

    @property
    def choices(self) -> Cards:
        led = self.trick.suit if self.trick.cards else None
        return tuple(card for card, _ in _plays(self.hands[self.trick.turn], led))

    @property
    def is_safe(self) -> bool:
        """Whether the solver meets the goal even by taking every point that is left."""
        return sum(map(_points, (*self.hands, self.trick.cards))) <= self.spare

    def then(self, card: Card) -> "Endgame":
        trick, spare = self.trick.with_card(card), self.spare
        if trick.is_complete:
            spare -= _points(trick.cards) if trick.winner == SOLVER else 0
            trick = Trick(trick.winner)
        return Endgame(taken_from(self.hands, self.trick.turn, card), spare, trick)


def set_puzzle(tricks: int, random: Random) -> tuple[Endgame, Tree]:
    """A puzzle whose goal is the best possible score, and whose answer is not the lowest card."""
    while True:
        _solve_from_lead.cache_clear()
        if hands := _late_in_a_hand(tricks, random):
            start = Endgame(hands, _fewest_points(Endgame(hands, 0)))
            good = [card for card in start.choices if _succeeds(start.then(card))]
            if len(good) == 1 and rank_of(good[0]) > min(map(rank_of, start.choices)):
                tree = _tree(start)
                _solve_from_lead.cache_clear()
                return start, tree


@lru_cache(maxsize=16)
def compare_leads(start: Endgame, lead: Card) -> Comparison:
    """The right lead against the lowest card, each played out perfectly by both sides."""
    hand, rules = start.hands[SOLVER], Rules(passing=False)
    view = replace(View.before_deal(rules, SOLVER, 1, no_scores(rules)), hand=hand)
    view = view.at((), start.trick)

    def played_out(card: Card) -> PlayOuts:
        now, plays = start.then(card), []
        while now.choices:
            plays.append((now.trick.turn, ORDER[best := _best_play(now)]))
            now = now.then(best)
        standings = np.array([[(start.spare - now.spare) * (seat == SOLVER) for seat in _SEATS]])
        return PlayOuts(
            view, card, standings[:, SOLVER], standings, *np.transpose([plays], (2, 0, 1))
        )

    return compare(played_out(lead), played_out(min(hand, key=rank_of)))


def _late_in_a_hand(tricks: int, random: Random) -> tuple[Cards, ...] | None:
    """The last `tricks` of a random deal, rotated so that the solver leads. None if unsuitable."""
    game = Hearts(Rules(passing=False, hands=1))
    game = game.play(DEALER, game.deal(random))
    while game.trick and len(game.tricks) < game.rules.hand_size - tricks:
        game = game.play(game.trick.turn, easy.play_card(game.view(game.trick.turn), random))
    if not game.trick or len({one.winner for one in game.tricks if _points(one.cards)}) < 2:
        return None
    return tuple(game.hands[(game.trick.leader + seat - SOLVER) % 4] for seat in _SEATS)


@lru_cache(maxsize=4096)
def _points(cards: Cards) -> int:
    return sum(POINTS.get(card, 0) for card in cards)


def _succeeds(position: Endgame) -> bool:
    return _solve(position.hands, position.spare, position.trick.leader, position.trick.cards)


@lru_cache(maxsize=100_000)
def _solve_from_lead(hands: tuple[Cards, ...], spare: int, leader: int) -> bool:
    return sum(map(_points, hands)) <= spare or _solve(hands, spare, leader, ())


def _solve(hands: tuple[Cards, ...], spare: int, leader: int, cards: Cards) -> bool:
    """Whether the solver can take at most `spare` points. Tuples make it ten times as quick."""
    if len(cards) == 4:
        winner, points = _result(leader, cards)
        spare -= points if winner == SOLVER else 0
        return spare >= 0 and _solve_from_lead(hands, spare, winner)
    seat = (leader + len(cards)) % 4
    if spare < 0 or not hands[seat]:
        return spare >= 0
    for card, rest in _plays(hands[seat], suit_of(cards[0]) if cards else None):
        held = _solve((*hands[:seat], rest, *hands[seat + 1 :]), spare, leader, (*cards, card))
        if held == (seat == SOLVER):
            return held
    return seat != SOLVER


@lru_cache(maxsize=4096)
def _result(leader: int, cards: Cards) -> tuple[int, int]:
    return Trick(leader, cards).winner, _points(cards)


@lru_cache(maxsize=1024)
def _plays(hand: Cards, led: str | None) -> list[tuple[Card, Cards]]:
    """Each card that may be played, with the hand that it leaves."""
    playable = [card for card in hand if suit_of(card) == led] or hand
    return [(card, without(hand, card)) for card in playable]


def _fewest_points(position: Endgame) -> int:
    """The fewest points that the solver can take from here, minus `position.spare`."""
    fewest = next(spare for spare in count() if _succeeds(replace(position, spare=spare)))
    return fewest - position.spare


def _tree(position: Endgame) -> Tree:
    if position.is_safe:
        return {}
    tree: Tree = {}
    for card in position.choices:
        after, replies = position.then(card), []
        while after.trick.turn != SOLVER and after.choices:
            replies.append(_best_play(after))
            after = after.then(replies[-1])
        tree[card] = replies, _tree(after) if _succeeds(after) else None
    return tree


def _best_play(position: Endgame) -> Card:
    """Of the cards that are best for the side to play, one that keeps the most points in play."""
    side = -1 if position.trick.turn == SOLVER else 1
    return max(
        position.choices,
        key=lambda card: (side * _fewest_points(position.then(card)), card not in POINTS),
    )
