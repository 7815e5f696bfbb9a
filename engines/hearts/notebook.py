"""Follows a game from one seat, as its facts are reported, and refuses what cannot be true.

Each step takes the view so far and returns the next. With only one hand known, two steps exist that
a dealt game does not need: waiting for the cards received, and for who holds 2♣.
"""

from collections.abc import Sequence
from dataclasses import replace

from engines.game import IllegalMove
from engines.hearts import scoring
from engines.hearts.cards import (
    HAND_SIZE,
    PASS_SIZE,
    SEATS,
    SUIT_NAMES,
    TWO_OF_CLUBS,
    Card,
    format_card,
    in_order,
    suit_of,
)
from engines.hearts.knowledge import deduce
from engines.hearts.options import PASS_OFFSETS, Rules
from engines.hearts.scoring import Scores
from engines.hearts.tricks import Trick, add_card, legal_cards, refusal, restrictions
from engines.hearts.view import Phase, View

PLACES = ("You", "Left", "Across", "Right")
"""What a player calls each seat, counting from their own."""


def new_hand(rules: Rules, seat: int, number: int, totals: Scores) -> View:
    direction = rules.direction(number)
    return View(rules, seat, Phase.DEALING, number, direction, frozenset(), totals=totals)


def pick_up(view: View, cards: Sequence[Card]) -> View:
    _check_cards(cards, HAND_SIZE, "A hand")
    view = replace(view, hand=in_order(cards))
    if view.direction == "hold":
        return _await_lead(view)
    return replace(view, phase=Phase.PASSING, to_act=frozenset(SEATS), legal=view.hand)


def give(view: View, cards: Sequence[Card]) -> View:
    _check_cards(cards, PASS_SIZE, "A pass")
    for card in cards:
        if card not in view.hand:
            raise IllegalMove(f"You cannot pass {format_card(card)}: you were not dealt it.")
    kept = tuple(card for card in view.hand if card not in cards)
    return replace(view, hand=kept, gave=in_order(cards), legal=(), to_act=frozenset())


def receive(view: View, cards: Sequence[Card]) -> View:
    _check_cards(cards, PASS_SIZE, "A pass")
    for card in cards:
        if card in view.hand + view.gave:
            raise IllegalMove(f"You cannot receive {format_card(card)}: you were dealt it.")
    return _await_lead(replace(view, hand=in_order((*view.hand, *cards)), got=in_order(cards)))


def known_opener(view: View) -> int | None:
    """Who holds 2♣, if we hold it or passed it."""
    if TWO_OF_CLUBS in view.hand:
        return view.seat
    return _receiver(view) if TWO_OF_CLUBS in view.gave else None


def open_play(view: View, opener: int) -> View:
    known = known_opener(view)
    if known is None and opener == view.seat:
        raise IllegalMove("You cannot lead first: you do not hold 2♣.")
    if known is not None and opener != known:
        holder = "You hold 2♣" if known == view.seat else f"You passed 2♣ {view.direction}"
        raise IllegalMove(f"{holder}, so no other seat can lead first.")
    return _with_trick(view, (), Trick(opener))


def play(view: View, card: Card) -> View:
    """The next card, whoever's turn it is."""
    assert view.trick is not None
    seat, name = view.trick.turn, format_card(card)
    if card in (fallen for _, fallen in view.plays()):
        raise IllegalMove(f"{name} has already been played.")
    if seat == view.seat:
        reason = refusal(view.rules, view.hand, view.tricks, view.trick, card)
    else:
        reason = _why_not_held(view, seat, card)
    if reason:
        raise IllegalMove(reason)
    hand = tuple(held for held in view.hand if held != card)
    after = _with_trick(replace(view, hand=hand), *add_card(view.tricks, view.trick, card))
    if not deduce(after).is_consistent():
        raise IllegalMove(_why_nothing_fits(view, seat, card))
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


def place_of(view: View, seat: int) -> str:
    assert view.seat is not None
    return PLACES[(seat - view.seat) % len(SEATS)]


def _receiver(view: View) -> int:
    assert view.seat is not None
    return (view.seat + PASS_OFFSETS[view.direction]) % len(SEATS)


def _check_cards(cards: Sequence[Card], size: int, what: str) -> None:
    if len(cards) != size:
        raise IllegalMove(f"{what} is {size} cards, not {len(cards)}.")
    for card in cards:
        if cards.count(card) > 1:
            raise IllegalMove(f"{format_card(card)} is listed twice.")


def _await_lead(view: View) -> View:
    view = replace(view, phase=Phase.PLAYING)
    opener = known_opener(view)
    return view if opener is None else open_play(view, opener)


def _with_trick(view: View, tricks: tuple[Trick, ...], trick: Trick) -> View:
    legal = legal_cards(view.rules, view.hand, tricks, trick) if trick.turn == view.seat else ()
    return replace(view, tricks=tricks, trick=trick, legal=legal, to_act=frozenset({trick.turn}))


def _why_not_held(view: View, seat: int, card: Card) -> str | None:
    who, name = place_of(view, seat), format_card(card)
    if card in view.hand:
        return f"It is {who}'s turn, and {name} is in your hand."
    if not view.plays() and card != TWO_OF_CLUBS:
        return "2♣ leads the first trick."
    if card in deduce(view).possible[seat]:
        return None
    if card in view.gave and seat != _receiver(view):
        return f"It is {who}'s turn, and you passed {name} {view.direction}."
    for number, trick in enumerate(view.tricks, 1):
        if trick.suit == suit_of(card) != suit_of(dict(trick.plays())[seat]):
            return (
                f"{who} cannot hold {name}: they had no {SUIT_NAMES[trick.suit]} at trick {number}."
            )
    return f"{who} cannot hold {name}: an earlier play was legal only from a hand without it."


def _why_nothing_fits(view: View, seat: int, card: Card) -> str:
    assert view.trick is not None
    who, name = place_of(view, seat), format_card(card)
    in_force = restrictions(view.rules, view.tricks, view.trick)
    broken = [rule.replace("You", "They") for allowed, rule in in_force if card not in allowed]
    if broken:
        return f"{who} cannot play {name}, as they must still hold a legal card. {' '.join(broken)}"
    return f"{who} cannot hold {name}: the other cards would not fit the voids already shown."
