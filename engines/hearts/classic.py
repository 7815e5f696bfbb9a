"""The `classic` player: the card with the lowest expected points from this trick alone."""

from math import prod
from typing import Final, TypeAlias

from engines.hearts.cards import (
    DECK,
    HAND_SIZE,
    HEARTS,
    ORDER,
    PASS_SIZE,
    QUEEN_OF_SPADES,
    SEATS,
    SUITS,
    Card,
    Cards,
    rank_of,
    suit_of,
)
from engines.hearts.options import PASS_OFFSETS
from engines.hearts.scoring import QUEEN_POINTS
from engines.hearts.tricks import Trick
from engines.hearts.view import View

Holdings: TypeAlias = dict[int, dict[Card, float]]
"""For each other seat, the chance that it holds each card that it might hold."""

PAIN: Final = {QUEEN_OF_SPADES: QUEEN_POINTS} | dict.fromkeys(sorted(HEARTS), 1)
"""The most painful card comes first."""

_BALANCING_ROUNDS: Final = 6


def pass_cards(view: View) -> Cards:
    assert view.seat is not None
    seat, holdings = view.seat, chances(view)
    return tuple(sorted(view.hand, key=lambda card: _danger(card, seat, holdings))[-PASS_SIZE:])


def play_card(view: View) -> Card:
    assert view.trick is not None
    seat, holdings = view.trick.turn, chances(view)
    costs = {card: expected_points(card, view.trick, holdings) for card in view.legal}
    least = min(costs.values())
    cheapest = [card for card, cost in costs.items() if cost == least]
    return max(cheapest, key=lambda card: _danger(card, seat, holdings))


def chances(view: View) -> Holdings:
    """The table of who holds what, from voids, hand sizes and the cards that we passed."""
    assert view.seat is not None
    others = [seat for seat in SEATS if seat != view.seat]
    plays = view.plays()
    played = {card for _, card in plays}
    unseen = [card for card in DECK if card not in played.union(view.hand, view.gave)]
    receiver = (view.seat + PASS_OFFSETS[view.direction]) % len(SEATS)
    passed = [card for card in view.gave if card not in played]

    room = dict.fromkeys(SEATS, HAND_SIZE)
    room[receiver] -= len(passed)
    for seat, _ in plays:
        room[seat] -= 1
    share = {seat: dict.fromkeys(SUITS, 1.0) for seat in others}
    for trick in (*view.tricks, view.trick):
        for seat, card in trick.plays() if trick else ():
            if trick and seat in share and suit_of(card) != trick.suit:
                share[seat][trick.suit] = 0.0
    _balance(share, room, [suit_of(card) for card in unseen])

    holdings = {seat: {card: share[seat][suit_of(card)] for card in unseen} for seat in others}
    if passed:
        holdings[receiver] |= dict.fromkeys(passed, 1.0)
    return holdings


def _balance(share: dict[int, dict[str, float]], room: dict[int, int], suits: list[str]) -> None:
    """Scale the shares, by turns, until each hand is full and each card is held once."""
    lengths = {suit: suits.count(suit) for suit in SUITS}
    for _ in range(_BALANCING_ROUNDS):
        for seat, row in share.items():
            held = sum(row[suit] * lengths[suit] for suit in SUITS)
            for suit in SUITS:
                row[suit] *= room[seat] / (held or 1)
        for suit in SUITS:
            holders = sum(row[suit] for row in share.values())
            for row in share.values():
                row[suit] /= holders or 1


def expected_points(card: Card, trick: Trick, holdings: Holdings) -> float:
    """The chance that `card` takes the trick, times the points that the trick will hold."""
    after = Trick(trick.leader, (*trick.cards, card))
    if after.best != card:
        return 0.0
    chance_of_winning, points = 1.0, float(sum(PAIN.get(fallen, 0) for fallen in after.cards))
    for place in range(len(after.cards), len(SEATS)):
        ducks, adds = _reply(card, holdings[(trick.leader + place) % len(SEATS)])
        chance_of_winning *= ducks
        points += adds
    return chance_of_winning * points


def _reply(best: Card, held: dict[Card, float]) -> tuple[float, float]:
    """The chance that a later player can stay under `best`, and the points that it will add."""
    suit, height = suit_of(best), ORDER[best]
    following = [card for card in held if suit_of(card) == suit]
    none_lower = prod(1 - held[card] for card in following if ORDER[card] < height)
    void = prod(1 - held[card] for card in following)
    adds, nothing_worse = 0.0, 1.0
    for card, pain in PAIN.items():
        chance = held.get(card, 0.0)
        if suit_of(card) != suit:
            chance *= void
        elif ORDER[card] > height:
            continue
        adds += nothing_worse * chance * pain
        nothing_worse *= 1 - chance
    return 1 - none_lower + void, adds


def _danger(card: Card, seat: int, holdings: Holdings) -> tuple[float, int]:
    """How costly it would be to lead the card."""
    return expected_points(card, Trick(seat), holdings), rank_of(card)
