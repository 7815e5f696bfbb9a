"""Makes puzzles: endgames in which exactly one move wins, and graded positions with one best move.

A grade estimates how hard the move is to find, on the scale of ratings from about 600 to 2200.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import log2
from random import Random
from typing import Final, NamedTuple

from engines.othello.areas import CORNERS, moves_of, safe_moves_of
from engines.othello.bitboard import bits
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.players import choose
from engines.othello.reasons import Contrast, Motif
from engines.othello.review import ENDGAME
from engines.othello.rules import Othello
from engines.puzzle_trees import Tree

CLEAR_LEAD: Final = 6
"""In the middle game the best move leads by this many discs. In an ending it alone wins."""
MOST_CHOICES: Final = 20
FEWEST_CHOICES: Final = 4

_EXACT: Final = Limits(probcut=False)
_SHALLOW: Final = Limits(depth=1, exact=0)
_GLANCE: Final = Limits(depth=2, exact=0)
_PROOF: Final = Limits(depth=13, exact=ENDGAME.exact)
_SHALLOW_DEPTHS: Final = (8, 6, 4, 3, 2, 1)
_OPENING: Final = 10
_LONG_ENDING: Final = range(14, ENDGAME.exact + 1)
"""These are costly to solve, and seldom have a lone winning move unless they look close."""
_GRADE_PER_DEPTH: Final = 300
_GRADE_PER_EMPTY: Final = 110
"""An ending has to be counted out, so a long one is set only at a high grade."""


class Find(NamedTuple):
    best: str
    runner_up: str
    lead: float
    grade: float


def graded_puzzle(wanted: float, rng: Random) -> tuple[Contrast, Motif, int]:
    """A puzzle's second-best move against its best, its theme, and a grade near `wanted`."""
    positions = (
        position
        for position in _close_games(rng)
        if len(position.moves) >= _OPENING and 2 < len(position.choices) <= MOST_CHOICES
        if not wanted / _GRADE_PER_EMPTY < position.empties <= ENDGAME.exact
    )
    # A shallow search finds an easy puzzle's answer, so it can screen positions cheaply.
    screening = replace(_PROOF, depth=max(1, round(wanted / _GRADE_PER_DEPTH)))
    reach = 75
    while True:
        if not (found := _clear_best(position := next(positions), screening)):
            continue
        reach += 1  # This ends the search even for a grade that no puzzle has.
        if abs(found.grade - wanted) > reach:
            continue
        if position.empties > ENDGAME.exact and not (found := _clear_best(position, _PROOF)):
            continue
        contrast = Contrast(position, found.runner_up, found.best, found.lead)
        cause = contrast.cause
        # Whoever solves it by taking a corner would be puzzled by any other theme.
        if cause and bits(found.best) & CORNERS in (0, cause.area):
            # A reason is harder to see if it takes many moves to show, or has to be counted.
            grade = found.grade + 40 * (min(cause.step, 8) - 3) + 100 * any(cause.counted)
            if abs(grade - wanted) <= reach:
                return contrast, cause.motif, round(grade)


def _close_games(rng: Random) -> Iterator[Othello]:
    """The positions of endless games that stay close, as whoever is ahead plays like a novice."""
    while True:
        position = Othello()
        while position.turn is not None:
            yield position
            found = analyse(position, _GLANCE)
            careless = found.score > 0 or len(position.moves) < _OPENING // 2
            position = position.then(choose(position, "2", rng) if careless else found.move)


def _clear_best(position: Othello, limits: Limits) -> Find | None:
    if position.empties in _LONG_ENDING and abs(analyse(position, _GLANCE).score) > 10:
        return None
    best = analyse(position, limits)
    if not (0 if best.exact else -10) < best.score < 40:
        return None
    second = analyse(position, limits, among=[one for one in position.choices if one != best.move])
    lead = best.score - second.score
    if second.score > 0 if best.exact else lead < CLEAR_LEAD:
        return None
    return Find(best.move, second.move, lead, _grade(position, best.move, lead))


def _grade(position: Othello, best: str, lead: float) -> float:
    """Each doubling of something that hides the best move adds a fixed amount."""
    looks = _rules_of_thumb(position)
    plausible = sum(look[:2] >= looks[best][:2] for look in looks.values())
    as_attractive = sum(look >= looks[best] for look in looks.values())
    fooled = (
        depth
        for depth in _SHALLOW_DEPTHS
        if analyse(position, Limits(depth=depth, exact=0)).move != best
    )
    return (
        350
        + 90 * log2(len(looks))
        + 130 * log2(plausible)
        + 150 * log2(as_attractive)
        + 170 * log2(1 + next(fooled, 0))
        + 120 * log2(max(1, 32 / lead))
    )


def _rules_of_thumb(position: Othello) -> dict[str, tuple[bool, bool, int]]:
    """How the lessons rank each move: take a corner, risk none, and leave few replies."""
    seat = position.turn
    assert seat is not None
    safe = safe_moves_of(position, seat)
    return {
        move: (
            bool(bits(move) & CORNERS),
            bool(bits(move) & safe),
            -moves_of(position.then(move), 1 - seat).bit_count(),
        )
        for move in position.choices
    }


def make_puzzle(empties: int, random: Random) -> tuple[Othello, Tree]:
    """A puzzle and its tree. The winning move is never the one that a one-ply search prefers."""
    positions = _close_games(random)
    while True:
        position = next(positions)
        if position.empties != empties or len(position.choices) < FEWEST_CHOICES:
            continue
        winning = [move for move in position.choices if _wins(position, move)]
        if len(winning) == 1 and analyse(position, _SHALLOW).move not in winning:
            return position, _tree(position)


def _wins(position: Othello, move: str) -> bool:
    return analyse(position, _EXACT, among=[move]).score > 0


def _tree(position: Othello) -> Tree:
    tree: Tree = {}
    for move in position.choices:
        after, replies = position.then(move), []
        while after.turn not in (position.turn, None):
            replies.append(analyse(after, _EXACT).move)
            after = after.then(replies[-1])
        tree[move] = replies, _tree(after) if _wins(position, move) else None
    return tree
