"""The network's inputs: tuples of features that describe a position and a candidate card.

They use only what the seat to play knows, and `out` means the cards in the other hands. Each must
be from 0 to 15: 16 would silently read the next feature's row. Any change needs retraining.
"""

from typing import Final

from engines.hearts.fast.costs import hand_score
from engines.hearts.fast.intrinsics import VALUES, count, highest, inlined, inner, lowest
from engines.hearts.fast.position import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    HUNGRY,
    JACK,
    PENALTIES,
    PERSON,
    QUEEN,
    SPADES,
    SUIT_BITS,
    TEN,
    TOP_SPADES,
    Position,
    above,
    below,
    hearts_broken,
    seat_after,
    suit_of,
)

# Each situation has a network of its own.
PASS, LEAD, FOLLOW, DISCARD = range(4)
SITUATIONS: Final = 4

POSITION_FEATURES: Final = 32
CARD_FEATURES: Final = 11
PERSON_FEATURES: Final = 7

# Where a scoring card is. For one that we passed, it is PASSED plus the receiver's distance.
GONE, TAKEN_BY_US, HELD, ON_TABLE, UNSEEN = range(5)
PASSED: Final = UNSEEN

# Who has penalty cards. If only one seat has, it is SOLE_TAKER plus that seat's distance from us.
NOBODY, SEVERAL, SOLE_TAKER = range(3)

# A card's role is its suit (0 to 3), unless it is or could capture Q♠, J♦ or 10♣ while that scores.
IS_QUEEN, CATCHES_QUEEN, IS_JACK, CATCHES_JACK, IS_TEN, CATCHES_TEN = range(4, 10)

LOW_SPADES: Final = SPADES & (QUEEN - 1)
ABOVE_JACK: Final = DIAMONDS & -2 * JACK
ABOVE_TEN: Final = CLUBS & -2 * TEN
POINTS_A_BAND: Final = 7
TWOS: Final = sum(1 << SUIT_BITS * suit for suit in range(4))
COURT_AND_ACES: Final = TWOS * (CLUBS & -(1 << 9))


@inner
def situation(position: Position) -> int:
    if position.passing:
        return PASS
    if not position.table:
        return LEAD
    return FOLLOW if position.hands[position.turn] & suit_of(position.best) else DISCARD


@inlined
def describe_position(position: Position) -> tuple[int, ...]:
    seat = position.turn
    hand = position.hands[seat]
    out = position.unplayed & ~hand
    takers, their_hearts = _takers(position)
    winner = seat_after(position, position.winner, -seat) if position.table else 0
    real, imaginary = _total_bands(position)
    return (
        # A hand of 17 would overflow, so its count is shifted down. The last two cards share 0.
        max(count(hand) - max(position.hand_size - (VALUES - 1), 0), 0),
        _place_in_trick(position, winner),
        _pair(position.styles[seat] == HUNGRY, hearts_broken(position)),
        _pair(count(position.table & HEARTS), count(position.table & QUEEN)),
        takers + VALUES // 2 * (takers == SOLE_TAKER + winner),
        their_hearts,
        count(position.taken[seat] & HEARTS),
        _location(position, QUEEN),
        _location(position, JACK),
        _location(position, TEN),
        count(hand & LOW_SPADES),
        _pair(count(hand & TOP_SPADES), count(out & TOP_SPADES)),
        real,
        imaginary,
        count(hand & CLUBS),
        count(hand & DIAMONDS),
        count(hand & SPADES),
        count(hand & HEARTS),
        count(out & SPADES),
        count(out & HEARTS),
        _pair(count(out & CLUBS) // 2, count(out & DIAMONDS) // 2),
        _extremes(hand & CLUBS, out),
        _extremes(hand & DIAMONDS, out),
        _extremes(hand & SPADES, out),
        _extremes(hand & HEARTS, out),
        _under_second(hand & CLUBS, out),
        _under_second(hand & DIAMONDS, out),
        _under_second(hand & SPADES, out),
        _under_second(hand & HEARTS, out),
        _pair(count(out & above(position.best)), count(out & below(position.best)))
        * (position.table != 0),
        _suits_shown_out(position),
        min(_sure_winners(hand, out), VALUES - 1),
    )


@inlined
def describe_card(position: Position, card: int) -> tuple[int, ...]:
    hand = position.hands[position.turn]
    out = position.unplayed & ~hand
    suit = suit_of(card)
    rest = hand & suit & ~(1 << card)
    leads_trick = not position.table or above(position.best) >> card & 1
    voids, queen_may_drop = _later_voids(position, suit)
    return (
        _role(position, card),
        count(out & below(card)),
        count(out & above(card)),
        count(rest),
        count(out & suit),
        _pair(count(rest & below(card)), count(rest & above(card))),
        _pair(voids, 2 * leads_trick + queen_may_drop),
        _extremes(rest, out),
        _under_second(rest, out),
        _pair(card // SUIT_BITS, count(position.gave[position.turn] & position.unplayed & suit)),
        _gaps(card, rest, out),
    )


@inlined
def describe_for_person(position: Position, card: int) -> tuple[int, ...]:
    """More features, for the styles fitted to people, who go by a card's face and by habit."""
    hand, rank = position.hands[position.turn], card % SUIT_BITS
    kind, length = position.styles[position.turn] - PERSON, count(hand & suit_of(card))
    follows = situation(position) == FOLLOW
    rivals = hand & suit_of(card) if follows else hand
    if follows:
        rivals &= above(position.best) if card > position.best else below(position.best)
    higher = count(rivals & TWOS * (CLUBS & -2 << rank))
    lower = count(rivals & TWOS * ((1 << rank) - 1))
    shorter = longer = 0
    for suit in (CLUBS, DIAMONDS, SPADES, HEARTS):
        shorter += 0 < count(hand & suit) < length
        longer += count(hand & suit) > length
    return (
        rank,
        _pair(higher, lower),
        _pair(shorter, longer),
        min(count(hand & COURT_AND_ACES), VALUES - 1),
        _pair(kind, card // SUIT_BITS),
        _pair(kind, 2 * (higher == 0) + (lower == 0)),
        _pair(kind, 1 * (card > position.best) if follows else min(length - 1, 3)),
    )


@inlined
def _place_in_trick(position: Position, winner: int) -> int:
    """Our place and the winner's, shifted as if there were four seats; or the pass's offset."""
    if not position.table:
        offset: int = position.pass_offset * position.passing
        return offset
    missing = 4 - position.seats
    return _pair(count(position.table) + missing, winner + missing)


@inner
def _pair(first: int, second: int) -> int:
    """Two small counts in one feature."""
    return 4 * min(first, 3) + min(second, 3)


@inlined
def _extremes(holding: int, out: int) -> int:
    """How many of the others' cards lie under our lowest in a suit, and over our highest."""
    reach = _pair(count(out & below(lowest(holding))), count(out & above(highest(holding))))
    return reach | _if_empty(holding)


@inlined
def _under_second(holding: int, out: int) -> int:
    """How many of the others' cards lie under our second lowest in a suit."""
    rest = holding & (holding - 1)
    under: int = count(out & below(lowest(rest)))
    return under | _if_empty(rest)


@inlined
def _gaps(card: int, rest: int, out: int) -> int:
    """How many of the others' cards lie between this and our next one down, and our next one up."""
    lower, higher = rest & below(card), rest & above(card)
    under = out & below(card) & (above(highest(lower)) | -(lower == 0))
    over = out & above(card) & (below(lowest(higher)) | -(higher == 0))
    return _pair(count(under), count(over))


@inlined
def _sure_winners(hand: int, out: int) -> int:
    """How many of our cards are higher than all the others' in their suit."""
    winners = 0
    for suit in (CLUBS, DIAMONDS, SPADES, HEARTS):
        winners += count(hand & suit & (above(highest(out & suit)) | -(out & suit == 0)))
    return winners


@inlined
def _suits_shown_out(position: Position) -> int:
    """A bit for each suit that some other seat has run out of."""
    shown = suits = 0
    for distance in range(1, position.seats):
        shown |= position.voids[seat_after(position, position.turn, distance)]
    for suit in range(4):
        suits |= (shown >> SUIT_BITS * suit & 1) << suit
    return suits


@inlined
def _if_empty(cards: int) -> int:
    """15 if there are no cards, and otherwise 0. A branch here would often be mispredicted."""
    return (VALUES - 1) * (cards == 0)


@inlined
def _location(position: Position, bit: int) -> int:
    seat = position.turn
    if not bit & position.scoring:
        return GONE
    if bit & position.hands[seat]:
        return HELD
    if bit & position.unplayed:
        return PASSED + position.pass_offset if bit & position.gave[seat] else UNSEEN
    if bit & position.table:
        return ON_TABLE
    return TAKEN_BY_US if bit & position.taken[seat] else GONE


@inlined
def _takers(position: Position) -> tuple[int, int]:
    """Who has penalty cards, and how many hearts a possible shooter has."""
    fallen = PENALTIES & ~(position.unplayed | position.table)
    if not fallen:
        return NOBODY, 0
    for distance in range(position.seats):
        if position.taken[seat_after(position, position.turn, distance)] & PENALTIES == fallen:
            return SOLE_TAKER + distance, count(fallen & HEARTS)
    return SEVERAL, 0


@inner
def _total_bands(position: Position) -> tuple[int, int]:
    """Roughly where our Complex total lies, counting the cards taken in this hand."""
    if not position.is_complex:
        return 0, 0
    total = position.totals[position.turn] + hand_score(position, position.turn, -1, False)
    return _band(total.real), _band(total.imag)


@inner
def _band(points: float) -> int:
    return int(min(max(points / POINTS_A_BAND + VALUES / 2, 0), VALUES - 1))


@inner
def _role(position: Position, card: int) -> int:
    bit, at_stake = 1 << card, position.scoring & (position.unplayed | position.table)
    if bit & (QUEEN | TOP_SPADES) and at_stake & QUEEN:
        return IS_QUEEN if bit == QUEEN else CATCHES_QUEEN
    if bit & (JACK | ABOVE_JACK) and at_stake & JACK:
        return IS_JACK if bit == JACK else CATCHES_JACK
    if bit & (TEN | ABOVE_TEN) and at_stake & TEN:
        return IS_TEN if bit == TEN else CATCHES_TEN
    return card // SUIT_BITS


@inlined
def _later_voids(position: Position, suit: int) -> tuple[int, int]:
    """How many seats still to play are out of a suit, and whether any of them may hold Q♠."""
    seat = position.turn
    voids = suspects = 0
    for distance in range(1, position.seats - count(position.table)):
        shown = position.voids[seat_after(position, seat, distance)]
        voids += shown & suit != 0
        if not position.gave[seat] & QUEEN or distance == position.pass_offset:
            suspects |= ~shown
    return voids, count(suspects & QUEEN & position.unplayed & ~position.hands[seat])
