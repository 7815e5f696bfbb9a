"""Tracks a game with real cards from one player's reports, and refuses impossible ones.

Each step takes the `View` so far and returns the next, or raises a `ValueError` for `reason` to
word. Only our own hand is known, so there are two steps that the rules do not need: `receive` for
the pass, and `open_play` for who leads first.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from bot.words.text import english
from cogs.hearts.words import explain
from engines.faults import Fault
from engines.hearts import scoring
from engines.hearts.cards import PASS_SIZE, Card, format_card, in_order, suit_of, without
from engines.hearts.knowledge import deduce
from engines.hearts.tricks import BrokenRule, Trick, add_card, check_play, fault_of, restrictions
from engines.hearts.view import Phase, View

PLACES: Final = {
    3: ("You", "Left", "Right"),
    4: ("You", "Left", "Across", "Right"),
    5: ("You", "Left", "Left2", "Right2", "Right"),
}
"""What a player calls each seat, counting from their own, at each size of table."""

_WAYS: Final = {"left2": "two to the left", "right2": "two to the right"}
_SUITS: Final = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}


def reason(problem: ValueError) -> str:
    return english(explain(problem)) if isinstance(problem, Fault) else str(problem)


def way_passed(view: View) -> str:
    return _WAYS.get(view.direction, view.direction)


def pick_up(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, view.rules.hand_size, "hand")
    view = replace(view, hand=in_order(cards))
    if view.direction == "hold":
        return _await_lead(view)
    return replace(view, phase=Phase.PASSING, to_act=frozenset(view.rules.seats))


def give(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, PASS_SIZE, "pass")
    for card in cards:
        if card not in view.hand:
            raise ValueError(f"You cannot pass {format_card(card)}: you were not dealt it.")
    return replace(view, hand=without(view.hand, *cards), gave=in_order(cards), to_act=frozenset())


def receive(view: View, cards: Sequence[Card]) -> View:
    _check_cards(view, cards, PASS_SIZE, "pass")
    for card in cards:
        if card in view.hand + view.gave:
            raise ValueError(f"You cannot receive {format_card(card)}: you were dealt it.")
    return _await_lead(replace(view, hand=in_order((*view.hand, *cards)), got=in_order(cards)))


def open_play(view: View, opener: int) -> View:
    known, card = _known_opener(view), format_card(view.rules.opening_card)
    if known is None and opener == view.seat:
        raise ValueError(f"You cannot lead first: you do not hold {card}.")
    if known == view.seat != opener:
        raise ValueError(f"You hold {card}, so no other seat can lead first.")
    if known not in (None, opener):
        raise ValueError(f"You passed {card} {way_passed(view)}, so no other seat can lead first.")
    return view.at((), Trick(opener, (), view.rules.players))


def play(view: View, card: Card) -> View:
    """Record the next card played, by any seat."""
    assert view.trick is not None
    check_in_deck(view, card)
    if card in (fallen for _, fallen in view.plays()):
        raise ValueError(f"{format_card(card)} has already been played.")
    if view.trick.turn == view.seat:
        check_play(view.rules, view.hand, view.tricks, view.trick, card)
    elif card not in view.hand and not view.plays() and card != view.rules.opening_card:
        raise fault_of(BrokenRule.OPENING_LEAD, view.rules, view.trick)
    elif card not in deduce(view).possible[view.trick.turn]:
        raise ValueError(_why_not_held(view, view.trick, card))
    after = view.at(*add_card(view.tricks, view.trick, card))
    after = replace(after, hand=without(view.hand, card))
    if not deduce(after).is_consistent():
        raise ValueError(_why_nothing_fits(view, view.trick, card))
    return after


def end_play(view: View) -> View:
    """Score the hand if no scoring card is left, unless a shooter must choose first."""
    if not scoring.is_settled(view.rules, view.tricks):
        return view
    shooter = scoring.shooter(view.rules, view.tricks)
    if view.rules.is_complex and shooter is not None:
        return replace(view, phase=Phase.CHOOSING, trick=None, to_act=frozenset({shooter}))
    return score(view, subtract=view.rules.moon_subtracts)


def score(view: View, *, subtract: bool) -> View:
    rules, number = view.rules, view.hand_number
    scores = scoring.score_hand(rules, view.tricks, subtract=subtract)
    after = View.before_deal(rules, view.seat, number + 1, scoring.add_scores(view.totals, scores))
    is_over = scoring.is_over(rules, after.totals, number)
    return replace(after, phase=Phase.OVER) if is_over else after


def check_in_deck(view: View, card: Card) -> None:
    if card not in view.rules.deck:
        players = view.rules.players
        raise ValueError(f"{format_card(card)} is taken out of the deck for {players} players.")


def _check_cards(view: View, cards: Sequence[Card], size: int, what: str) -> None:
    if len(cards) != size:
        raise ValueError(f"A {what} is {size} cards, not {len(cards)}.")
    for card in cards:
        check_in_deck(view, card)
        if cards.count(card) > 1:
            raise ValueError(f"{format_card(card)} is listed twice.")


def _known_opener(view: View) -> int | None:
    """Who holds the opening card, if we hold it or passed it."""
    if view.rules.opening_card in view.gave:
        return view.rules.receiver(view.seat or 0, view.direction)
    return view.seat if view.rules.opening_card in view.hand else None


def _await_lead(view: View) -> View:
    opener = _known_opener(view)
    return replace(view, phase=Phase.PLAYING) if opener is None else open_play(view, opener)


def _who_plays(view: View, trick: Trick) -> str:
    return PLACES[trick.players][(trick.turn - (view.seat or 0)) % trick.players]


def _why_not_held(view: View, trick: Trick, card: Card) -> str:
    who, name, suit = _who_plays(view, trick), format_card(card), _SUITS[suit_of(card)]
    if card in view.hand:
        return f"It is {who}'s turn, and {name} is in your hand."
    if card in view.gave and view.rules.giver(trick.turn, view.direction) != view.seat:
        return f"It is {who}'s turn, and you passed {name} {way_passed(view)}."
    for number, earlier in enumerate(view.tricks, 1):
        if earlier.suit == suit_of(card) != suit_of(dict(earlier.plays())[trick.turn]):
            return f"{who} cannot hold {name}: they had no {suit} at trick {number}."
    return f"{who} cannot hold {name}: an earlier play was legal only from a hand without it."


def _why_nothing_fits(view: View, trick: Trick, card: Card) -> str:
    who, name = _who_plays(view, trick), format_card(card)
    broken = " ".join(
        reason(fault_of(rule, view.rules, trick)).replace("You", "They")
        for allowed, rule in restrictions(view.rules, view.tricks, trick)
        if card not in allowed
    )
    if broken:
        return f"{who} cannot play {name}, as they must still hold a legal card. {broken}"
    return f"{who} cannot hold {name}: the other cards would not fit the voids already shown."
