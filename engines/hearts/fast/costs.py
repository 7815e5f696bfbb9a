"""What the result of a hand costs a seat, in points: for this hand alone, or for the match."""

import math
from typing import Final, NamedTuple

from engines.hearts.fast.machine import count, inner
from engines.hearts.fast.position import (
    HEARTS,
    JACK,
    PENALTIES,
    QUEEN,
    SEATS,
    TEN,
    Position,
    seat_after,
)

Standings = tuple[float, float, float, float]
"""The numbers to keep low: a seat's own first, then those of the seats after it."""

WIN_WORTH: Final = 60.0
"""How many points winning the match is worth, on top of the lead itself."""

SWING: Final = 5.5
"""A lead of this many points with one hand to play multiplies the odds of winning by e."""

PACE: Final = 9.0
"""How fast the worst total nears the limit, in points a hand."""

COMPLEX_SCALE: Final = 1.6
"""Complex totals move further in a hand, so both figures above grow by this much."""

TIE_SWING: Final = 0.25


class Aims(NamedTuple):
    """What a searching player wants."""

    for_match: bool
    """Whether to look beyond this hand, to who leads and how soon the game ends."""
    aggression: float
    hands_left: int
    """After this one, in a game of fixed length. Otherwise −1."""
    limit: float
    """The least standing that ends any other game."""


@inner
def hand_score(position: Position, seat: int, shooter: int, subtract: bool) -> complex:
    """A seat's score for the cards taken so far. `shooter` is −1 if there is no moon."""
    taken = position.taken[seat]
    queen = 13j if position.is_complex else 13 + 0j
    score: complex = count(taken & HEARTS) + queen * count(taken & QUEEN)
    if shooter == seat:
        score = -score if subtract else 0j
    elif shooter >= 0 and not subtract:
        score = count(HEARTS) + queen
    if taken & JACK:
        score -= 10
    if taken & TEN:
        score *= 2j if position.is_complex else 2 + 0j
    return score


@inner
def standing(position: Position, total: complex) -> float:
    return math.sqrt(total.real**2 + total.imag**2) if position.is_complex else total.real


@inner
def _standing_after(position: Position, seat: int, shooter: int, subtract: bool) -> float:
    return standing(position, position.totals[seat] + hand_score(position, seat, shooter, subtract))


@inner
def standings_if(position: Position, seat: int, shooter: int, subtract: bool) -> Standings:
    return (
        _standing_after(position, seat, shooter, subtract),
        _standing_after(position, seat_after(seat, 1), shooter, subtract),
        _standing_after(position, seat_after(seat, 2), shooter, subtract),
        _standing_after(position, seat_after(seat, 3), shooter, subtract),
    )


@inner
def find_shooter(position: Position) -> int:
    for seat in range(SEATS):
        if position.taken[seat] & PENALTIES == PENALTIES:
            return seat
    return -1


@inner
def standings(position: Position, seat: int) -> Standings:
    """As they would be if the hand ended now, with a shooter who may choose choosing well."""
    shooter = find_shooter(position)
    subtract = position.moon_subtracts != 0
    if shooter >= 0 and position.is_complex:
        kept = deficit(standings_if(position, shooter, shooter, subtract))
        if deficit(standings_if(position, shooter, shooter, not subtract)) < kept:
            subtract = not subtract
    return standings_if(position, seat, shooter, subtract)


@inner
def deficit(result: Standings) -> float:
    """How far a seat is behind the average of the others."""
    own, left, across, right = result
    return own - (left + across + right) / 3


@inner
def cost(position: Position, result: Standings, aims: Aims) -> float:
    """A seat's own standing, less what it gains by holding its rivals back."""
    if not aims.for_match:
        return deficit(result)
    own, left, across, right = result
    swing = _swing(position, max(result), aims)
    # A soft minimum: each rival counts as much as its chance of being the one to beat.
    leader = min(left, across, right)
    threat = 0.0
    for rival in (left, across, right):
        threat += math.exp((leader - rival) / swing)
    to_beat = leader - swing * math.log(threat / 3)
    chance_of_winning = 1 / (1 + threat * math.exp(min((own - leader) / swing, 50.0)))
    return own - aims.aggression * (to_beat + WIN_WORTH * chance_of_winning)


@inner
def _swing(position: Position, worst: float, aims: Aims) -> float:
    """How much a lead can still change. It grows as the root of the hands to come."""
    scale = COMPLEX_SCALE if position.is_complex else 1.0
    if aims.hands_left >= 0:
        hands = float(aims.hands_left)
    else:
        hands = 0.0 if worst >= aims.limit else 1 + (aims.limit - worst) / (PACE * scale)
    return max(TIE_SWING, SWING * scale * math.sqrt(hands))
