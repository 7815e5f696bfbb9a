"""Tracks a game with real cards from one player's reports, and refuses impossible ones.

Each step takes the `View` so far and returns the next. Only our own hand is known, so there are two
steps that `rules.py` does not need: `receive` for the pass, and `open_play` for who leads first.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from engines.faults import Fault
from engines.hearts import scoring
from engines.hearts.cards import (
    PASS_SIZE,
    Card,
    in_order,
    suit_of,
)
from engines.hearts.faults import BrokenRule
from engines.hearts.knowledge import deduce
from engines.hearts.options import Rules
from engines.hearts.scoring import Scores
from engines.hearts.tricks import Trick, add_card, check_play, fault_of, legal_cards, restrictions
from engines.hearts.view import Phase, View


class Impossible(Enum):
    """Why a report cannot be true. Comments name the values, and `place` comes with `players`."""

    HAND_SIZE = auto()  # size, count
    PASS_SIZE = auto()  # size, count
    NOT_IN_DECK = auto()  # card, players
    LISTED_TWICE = auto()  # card
    PASSED_UNDEALT = auto()  # card
    RECEIVED_OWN = auto()  # card
    OPENER_NOT_HELD = auto()  # card
    OPENER_HELD = auto()  # card
    OPENER_PASSED = auto()  # card, direction
    PLAYED_TWICE = auto()  # card
    IN_OWN_HAND = auto()  # place, card
    PASSED_ELSEWHERE = auto()  # place, card, direction
    SHOWN_VOID = auto()  # place, card, suit, trick
    RULED_OUT = auto()  # place, card
    HOLDS_LEGAL_CARD = auto()  # place, card, rules: the faults that the card would be
    NO_DEAL_FITS = auto()  # place, card


def new_hand(rules: Rules, seat: int, number: int, totals: Scores) -> View:
    direction = rules.direction(number)
    return View(rules, seat, Phase.DEALING, number, direction, frozenset(), totals=totals)


def pick_up(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, view.rules.hand_size, Impossible.HAND_SIZE)
    view = replace(view, hand=in_order(cards))
    if view.direction == "hold":
        return _await_lead(view)
    return replace(view, phase=Phase.PASSING, to_act=frozenset(view.rules.seats), legal=view.hand)


def give(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, PASS_SIZE, Impossible.PASS_SIZE)
    for card in cards:
        if card not in view.hand:
            raise Fault(Impossible.PASSED_UNDEALT, card=card)
    kept = tuple(card for card in view.hand if card not in cards)
    return replace(view, hand=kept, gave=in_order(cards), legal=(), to_act=frozenset())


def receive(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, PASS_SIZE, Impossible.PASS_SIZE)
    for card in cards:
        if card in view.hand + view.gave:
            raise Fault(Impossible.RECEIVED_OWN, card=card)
    return _await_lead(replace(view, hand=in_order((*view.hand, *cards)), got=in_order(cards)))


def known_opener(view: View) -> int | None:
    """Who holds the opening card, if we hold it or passed it."""
    if view.rules.opening_card in view.hand:
        return view.seat
    return _receiver(view) if view.rules.opening_card in view.gave else None


def open_play(view: View, opener: int) -> View:
    known = known_opener(view)
    if known is None and opener == view.seat:
        raise Fault(Impossible.OPENER_NOT_HELD, card=view.rules.opening_card)
    if known == view.seat != opener:
        raise Fault(Impossible.OPENER_HELD, card=view.rules.opening_card)
    if known not in (None, opener):
        raise Fault(
            Impossible.OPENER_PASSED, card=view.rules.opening_card, direction=view.direction
        )
    return _with_trick(view, (), Trick(opener, (), view.rules.players))


def play(view: View, card: Card) -> View:
    """Record the next card played, by any seat."""
    assert view.trick is not None
    check_in_deck(view, card)
    if card in (fallen for _, fallen in view.plays()):
        raise Fault(Impossible.PLAYED_TWICE, card=card)
    if view.trick.turn == view.seat:
        check_play(view.rules, view.hand, view.tricks, view.trick, card)
    else:
        _check_held(view, view.trick, card)
    hand = tuple(held for held in view.hand if held != card)
    after = _with_trick(replace(view, hand=hand), *add_card(view.tricks, view.trick, card))
    if not deduce(after).is_consistent():
        raise _why_nothing_fits(view, view.trick, card)
    return after


def end_play(view: View) -> View:
    """Score the hand if no scoring card is left, unless a shooter must choose first."""
    if not scoring.is_settled(view.rules, view.tricks):
        return view
    shooter = scoring.shooter(view.rules, view.tricks)
    if view.rules.is_complex and shooter is not None:
        return replace(
            view, phase=Phase.CHOOSING, trick=None, legal=(), to_act=frozenset({shooter})
        )
    return score(view, subtract=view.rules.moon_subtracts)


def score(view: View, *, subtract: bool) -> View:
    assert view.seat is not None
    scores = scoring.score_hand(view.rules, view.tricks, subtract=subtract)
    totals = scoring.add_scores(view.totals, scores)
    if scoring.is_over(view.rules, totals, view.hand_number):
        return replace(new_hand(view.rules, view.seat, view.hand_number, totals), phase=Phase.OVER)
    return new_hand(view.rules, view.seat, view.hand_number + 1, totals)


def place_of(view: View, seat: int) -> int:
    """How many places `seat` is to the left of ours."""
    assert view.seat is not None
    return (seat - view.seat) % view.rules.players


def check_in_deck(view: View, card: Card) -> None:
    if card not in view.rules.deck:
        raise Fault(Impossible.NOT_IN_DECK, card=card, players=view.rules.players)


def _receiver(view: View) -> int:
    assert view.seat is not None
    return view.rules.receiver(view.seat, view.direction)


def _check_cards(view: View, cards: Sequence[Card], size: int, wrong_size: Impossible) -> None:
    if len(cards) != size:
        raise Fault(wrong_size, size=size, count=len(cards))
    for card in cards:
        check_in_deck(view, card)
        if cards.count(card) > 1:
            raise Fault(Impossible.LISTED_TWICE, card=card)


def _await_lead(view: View) -> View:
    view = replace(view, phase=Phase.PLAYING)
    opener = known_opener(view)
    return view if opener is None else open_play(view, opener)


def _with_trick(view: View, tricks: tuple[Trick, ...], trick: Trick) -> View:
    legal = legal_cards(view.rules, view.hand, tricks, trick) if trick.turn == view.seat else ()
    return replace(view, tricks=tricks, trick=trick, legal=legal, to_act=frozenset({trick.turn}))


def _check_held(view: View, trick: Trick, card: Card) -> None:
    """Raise a `Fault` if the rival whose turn it is cannot hold `card`."""
    seat = trick.turn
    fault = partial(Fault, place=place_of(view, seat), players=trick.players, card=card)
    if card in view.hand:
        raise fault(Impossible.IN_OWN_HAND)
    if not view.plays() and card != view.rules.opening_card:
        raise fault_of(BrokenRule.OPENING_LEAD, view.rules, trick)
    if card in deduce(view).possible[seat]:
        return
    if card in view.gave and seat != _receiver(view):
        raise fault(Impossible.PASSED_ELSEWHERE, direction=view.direction)
    for number, earlier in enumerate(view.tricks, 1):
        if earlier.suit == suit_of(card) != suit_of(dict(earlier.plays())[seat]):
            raise fault(Impossible.SHOWN_VOID, suit=earlier.suit, trick=number)
    raise fault(Impossible.RULED_OUT)


def _why_nothing_fits(view: View, trick: Trick, card: Card) -> Fault:
    fault = partial(Fault, place=place_of(view, trick.turn), players=trick.players, card=card)
    broken = [
        fault_of(rule, view.rules, trick)
        for allowed, rule in restrictions(view.rules, view.tricks, trick)
        if card not in allowed
    ]
    if broken:
        return fault(Impossible.HOLDS_LEGAL_CARD, rules=broken)
    return fault(Impossible.NO_DEAL_FITS)
