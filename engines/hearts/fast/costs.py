"""Scores a finished playout, and turns the result into the cost that the search minimises.

A seat's standing is its total, or in Complex Hearts the total's distance from zero. Low is good.
"""

import math
from typing import Final, NamedTuple

from engines.hearts.fast.intrinsics import count, inner
from engines.hearts.fast.position import (
    HEARTS,
    JACK,
    PENALTIES,
    QUEEN,
    TEN,
    Position,
    seat_after,
)

WIN_WORTH: Final = 60.0
"""How many points winning the match is worth, on top of the lead itself."""

SWING: Final = 5.5
"""A lead of this many points with one hand to play multiplies the odds of winning by e."""

PACE: Final = 9.0
"""How fast the worst total nears the limit, in points a hand at a table of four."""

COMPLEX_SCALE: Final = 1.6
"""Complex totals move further in a hand, so both figures above grow by this much."""

TIE_SWING: Final = 0.25


class Aims(NamedTuple):
    """The parameters of `cost`."""

    for_match: bool
    """Whether to look beyond this hand, to who leads and how soon the game ends."""
    aggression: float
    hands_left: int
    """The number of hands after this one in a game of fixed length, and otherwise −1."""
    limit: float
    """The standing at which a game with no fixed length ends."""
    defeat: float
    """The extra cost of reaching that limit while another seat leads."""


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
def find_shooter(position: Position) -> int:
    for seat in range(position.seats):
        if position.taken[seat] & PENALTIES == PENALTIES:
            return seat
    return -1


@inner
def update_standings(position: Position) -> None:
    """Set the standings as if the hand ended now. A Complex shooter takes its better option."""
    shooter = find_shooter(position)
    subtract = position.moon_subtracts != 0
    _write_standings(position, shooter, subtract)
    if shooter >= 0 and position.is_complex:
        kept = deficit(position, shooter)
        _write_standings(position, shooter, not subtract)
        if kept <= deficit(position, shooter):
            _write_standings(position, shooter, subtract)


@inner
def _write_standings(position: Position, shooter: int, subtract: bool) -> None:
    for seat in range(position.seats):
        total = position.totals[seat] + hand_score(position, seat, shooter, subtract)
        position.standings[seat] = standing(position, total)


@inner
def deficit(position: Position, seat: int) -> float:
    """How far a seat's standing is behind the average of the others."""
    theirs = 0.0
    for step in range(1, position.seats):
        theirs += position.standings[seat_after(position, seat, step)]
    behind: float = position.standings[seat] - theirs / (position.seats - 1)
    return behind


@inner
def cost(position: Position, seat: int, aims: Aims) -> float:
    """A seat's own standing, less what it gains by holding its rivals back."""
    if not aims.for_match:
        return deficit(position, seat)
    own: float = position.standings[seat]
    leader, worst = math.inf, own
    for step in range(1, position.seats):
        rival = position.standings[seat_after(position, seat, step)]
        leader, worst = min(leader, rival), max(worst, rival)
    swing = _swing(position, worst, aims)
    # A soft minimum: each rival counts as much as its chance of being the one to beat.
    threat = 0.0
    for step in range(1, position.seats):
        threat += math.exp((leader - position.standings[seat_after(position, seat, step)]) / swing)
    to_beat = leader - swing * math.log(threat / (position.seats - 1))
    chance_of_winning = 1 / (1 + threat * math.exp(min((own - leader) / swing, 50.0)))
    defeated = aims.hands_left < 0 and worst >= aims.limit and own > leader
    gains = to_beat + WIN_WORTH * chance_of_winning - aims.defeat * defeated
    return own - aims.aggression * gains


@inner
def _swing(position: Position, worst: float, aims: Aims) -> float:
    """How far a lead can still change, in points. It grows as the square root of the hands left."""
    scale = COMPLEX_SCALE if position.is_complex else 1.0
    if aims.hands_left >= 0:
        hands = float(aims.hands_left)
    else:
        pace = PACE * scale * 4 / position.seats
        hands = 0.0 if worst >= aims.limit else 1 + (aims.limit - worst) / pace
    return max(TIE_SWING, SWING * scale * math.sqrt(hands))
