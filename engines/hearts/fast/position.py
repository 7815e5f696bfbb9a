"""One hand with all its cards known, and the rules of play on bit masks.

A card is the number 16 × suit + rank, and a set of cards is a mask with those bits set.
"""

from typing import Any, Final, TypeAlias

import numpy as np

from engines.hearts.fast.intrinsics import count, inlined, inner, lowest

MOST_SEATS: Final = 5
SUIT_LENGTH: Final = 13
PASS_SIZE: Final = 3
SUIT_BITS: Final = 16
CARD_SLOTS: Final = 64
_CARD_BITS: Final = CARD_SLOTS - 1
"""Keeps shifts in range when a feature takes `lowest` of an empty mask, only to discard it."""

CLUBS: Final = (1 << SUIT_LENGTH) - 1
DIAMONDS: Final = CLUBS << SUIT_BITS
SPADES: Final = DIAMONDS << SUIT_BITS
HEARTS: Final = SPADES << SUIT_BITS

TEN: Final = 1 << 8
JACK: Final = 1 << (SUIT_BITS + 9)
QUEEN: Final = 1 << (2 * SUIT_BITS + 10)
TOP_SPADES: Final = QUEEN << 1 | QUEEN << 2
PENALTIES: Final = HEARTS | QUEEN

# The styles in which a seat can play during a playout.
CAREFUL: Final = 0
"""Plays the network's move for the best score."""
HUNGRY: Final = 1
"""Plays the network's move as trained with a bonus for the moon, so it shoots on a slim chance."""
PLAIN: Final = 2
"""Ducks and dumps, with no thought for moons or for the variant."""
PERSON: Final = 3
"""The first of the styles that the learner fits to people. Each comes to be a kind of player."""
STYLES: Final = 6

POSITION: Final = np.dtype(
    [
        # The rules.
        ("seats", np.int64),
        ("hand_size", np.int64),
        ("opening_card", np.int64),
        ("scoring", np.int64),
        ("breakers", np.int64),
        ("barred_from_first_trick", np.int64),
        ("is_complex", np.int64),
        ("moon_subtracts", np.int64),
        ("pass_offset", np.int64),  # Seats to the left, so never negative.
        # The seats.
        ("totals", np.complex128, MOST_SEATS),
        ("styles", np.int64, MOST_SEATS),
        ("hands", np.int64, MOST_SEATS),
        ("gave", np.int64, MOST_SEATS),
        ("taken", np.int64, MOST_SEATS),
        ("voids", np.int64, MOST_SEATS),  # Whole suits that a seat has shown out of.
        ("standings", np.float64, MOST_SEATS),  # Written by `costs.update_standings`.
        # The play.
        ("passing", np.int64),
        ("turn", np.int64),
        ("unplayed", np.int64),
        ("tricks", np.int64),
        ("table", np.int64),
        ("best", np.int64),
        ("winner", np.int64),
    ]
)
Position: TypeAlias = Any
"""A `POSITION` record. Compiled code passes it by reference, with no reference counting."""


@inlined
def seat_after(position: Position, seat: int, steps: int) -> int:
    """`steps` may be negative, but must be under a full turn. This avoids a slow `%`."""
    seats: int = position.seats
    seat += steps
    return seat + seats * (seat < 0) - seats * (seat >= seats)


@inner
def suit_of(card: int) -> int:
    """The mask of a card's whole suit."""
    return CLUBS << (card & (CARD_SLOTS - SUIT_BITS))


@inner
def below(card: int) -> int:
    return suit_of(card) & ((1 << (card & _CARD_BITS)) - 1)


@inner
def above(card: int) -> int:
    return suit_of(card) & (-2 << (card & _CARD_BITS))


@inner
def hearts_broken(position: Position) -> bool:
    return bool(position.breakers & ~position.unplayed)


@inner
def is_finished(position: Position) -> bool:
    return not position.scoring & (position.unplayed | position.table)


@inlined
def legal(position: Position) -> int:
    hand: int = position.hands[position.turn]
    if position.passing:
        return hand
    if not position.table:
        if position.tricks == 0:
            opening_card: int = position.opening_card
            return opening_card
        return hand if hearts_broken(position) else (hand & ~HEARTS or hand)
    cards: int = hand & suit_of(position.best) or hand
    if position.tricks == 0:
        return cards & ~position.barred_from_first_trick or cards
    return cards


@inlined
def play(position: Position, card: int) -> None:
    """Play a card, or while passing set one aside."""
    seat, bit = position.turn, 1 << card
    position.hands[seat] &= ~bit
    if position.passing:
        position.gave[seat] |= bit
        if count(position.gave[seat]) == PASS_SIZE:
            position.turn = seat_after(position, seat, 1)
            if _all_passed(position):
                begin_play(position)
        return

    if not position.table or bit & above(position.best):
        position.best, position.winner = card, seat
    elif not bit & suit_of(position.best):
        position.voids[seat] |= suit_of(position.best)
    position.unplayed &= ~bit
    position.table |= bit
    position.turn = seat_after(position, seat, 1)
    if count(position.table) == position.seats:
        position.taken[position.winner] |= position.table & position.scoring
        position.turn = position.winner
        position.table = 0
        position.tricks += 1


@inner
def _all_passed(position: Position) -> bool:
    passed = 0
    for seat in range(position.seats):
        passed += count(position.gave[seat])
    return bool(passed == position.seats * PASS_SIZE)


@inner
def begin_play(position: Position) -> None:
    """Hand over the passes, and give the lead to the seat that holds the opening card."""
    position.passing = False
    for seat in range(position.seats):
        position.hands[seat] |= position.gave[seat_after(position, seat, -position.pass_offset)]
        if position.hands[seat] & position.opening_card:
            position.turn = seat


@inner
def random_card(cards: int) -> int:
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    card: int = lowest(cards)
    return card
