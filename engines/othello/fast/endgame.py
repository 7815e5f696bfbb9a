"""The exact endgame solver, for the last dozen or so squares. It never uses the evaluation.

All searches but `solve_exact` use a null window: they ask only whether the score is above `alpha`.
They fail soft, so a result above `alpha` is a lower bound, and any other is an upper bound.
"""

from typing import Final

import numpy as np

from engines.othello.fast.board import (
    CORNERS,
    DISC,
    INFINITY,
    NEIGHBOURS,
    WIPEOUT,
    X_SQUARES,
    count_empties,
    final_score,
    flips,
    legal,
    score_ceiling,
    signed,
)
from engines.othello.fast.context import CERTAIN, CONTEXT, Context
from engines.othello.fast.intrinsics import INT, compiled, first_square, popcount
from engines.othello.fast.moves import FIRST, NO_MOVE, new_move_list, next_best, pack_move
from engines.othello.fast.table import entry_for, matches, prefetch_entry, store

_FEW: Final = 6
"""With this many empty squares or fewer, sorting moves costs more than it saves."""

_QUADRANTS: Final = np.array([signed(0x0F0F0F0F << shift) for shift in (0, 4, 32, 36)])


@compiled(INT(INT), inline=True)
def odd_quadrants(empty: int) -> int:
    """Parity: the quadrants with an odd number of empty squares, where I can hope to move last."""
    odd = 0
    for quarter in range(4):
        odd |= _QUADRANTS[quarter] & -(popcount(empty & _QUADRANTS[quarter]) & 1)
    return odd


@compiled(INT(INT, INT, INT), inline=True)
def stability_bound(mine: int, theirs: int, alpha: int) -> int:
    """An upper bound from their stable discs, or `WIPEOUT` if they have too few for a cutoff."""
    if WIPEOUT - 2 * DISC * popcount(theirs) > alpha:
        return WIPEOUT
    return score_ceiling(mine, theirs)


@compiled(INT(CONTEXT, INT, INT, INT), inline=True)
def _last_square(context: Context, mine: int, theirs: int, square: int) -> int:
    context.nodes += 1
    lead = 2 * popcount(mine) - 63
    flipped = flips(mine, theirs, square)
    if flipped:
        return DISC * (lead + 1 + 2 * popcount(flipped))
    flipped = flips(theirs, mine, square)
    if flipped:
        return DISC * (lead - 1 - 2 * popcount(flipped))
    return DISC * (lead + 1 if lead > 0 else lead - 1)


@compiled(INT(CONTEXT, INT, INT, INT), inline=True)
def _move_in_last_two(context: Context, mine: int, theirs: int, alpha: int) -> int:
    """My best score with two squares left, or minus infinity if I have no move."""
    context.nodes += 1
    empty = ~(mine | theirs)
    one, other = first_square(empty), first_square(empty & empty - 1)
    best = -INFINITY
    flipped = flips(mine, theirs, one)
    if flipped:
        best = -_last_square(context, theirs ^ flipped, mine | flipped | 1 << one, other)
    if best > alpha:
        return best
    flipped = flips(mine, theirs, other)
    if flipped:
        best = max(best, -_last_square(context, theirs ^ flipped, mine | flipped | 1 << other, one))
    return best


@compiled(INT(CONTEXT, INT, INT, INT), inline=True)
def _last_two(context: Context, mine: int, theirs: int, alpha: int) -> int:
    score = _move_in_last_two(context, mine, theirs, alpha)
    if score == -INFINITY:
        score = -_move_in_last_two(context, theirs, mine, -alpha - 1)
    return final_score(mine, theirs) if score == INFINITY else score


@compiled(INT(CONTEXT, INT, INT, INT))
def _last_few(context: Context, mine: int, theirs: int, alpha: int) -> int:
    context.nodes += 1
    squares = legal(mine, theirs)
    if not squares:
        if not legal(theirs, mine):
            return final_score(mine, theirs)
        return -_last_few(context, theirs, mine, -alpha - 1)
    empty = ~(mine | theirs)
    empties = popcount(empty)
    ceiling = stability_bound(mine, theirs, alpha) if empties > 3 else WIPEOUT
    if ceiling <= alpha:
        return ceiling

    odd = odd_quadrants(empty)
    best = -INFINITY
    while squares:
        promising = squares & odd or squares
        square = first_square(promising & CORNERS or promising & ~X_SQUARES or promising)
        squares ^= 1 << square
        flipped = flips(mine, theirs, square)
        after = mine | flipped | 1 << square
        if empties == 3:
            best = max(best, -_last_two(context, theirs ^ flipped, after, -alpha - 1))
        else:
            best = max(best, -_last_few(context, theirs ^ flipped, after, -alpha - 1))
        if best > alpha:
            break
    return best


@compiled(INT(INT, INT), inline=True)
def mobility(mine: int, theirs: int) -> int:
    """My number of moves, with corners counted twice."""
    squares = legal(mine, theirs)
    return popcount(squares) + popcount(squares & CORNERS)


@compiled(INT(INT, INT, INT, INT), inline=True)
def _priority(mine: int, theirs: int, square: int, odd: int) -> int:
    """The move ordering score of the move that led here. Few replies make for a small tree."""
    return (
        -8 * mobility(theirs, mine)
        + 8 * (CORNERS >> square & 1)
        - 4 * (X_SQUARES >> square & 1)
        + 3 * (odd >> square & 1)
        + 4 * (not NEIGHBOURS[square] & ~(mine | theirs))
    )


@compiled(INT(CONTEXT, INT, INT, INT))
def solve_bound(context: Context, mine: int, theirs: int, alpha: int) -> int:
    empties = count_empties(mine, theirs)
    if empties <= _FEW:
        return _last_few(context, mine, theirs, alpha)
    context.nodes += 1
    ceiling = stability_bound(mine, theirs, alpha)
    if ceiling <= alpha:
        return ceiling
    squares = legal(mine, theirs)
    if not squares:
        if not legal(theirs, mine):
            return final_score(mine, theirs)
        return -solve_bound(context, theirs, mine, -alpha - 1)

    best_move = NO_MOVE
    entry = entry_for(context, mine, theirs)
    if matches(context, entry, mine, theirs):
        best_move = entry.move
        if entry.depth == empties and entry.confidence == CERTAIN:
            if entry.lower > alpha:
                return int(entry.lower)
            if entry.upper <= alpha:
                return int(entry.upper)

    moves, count = new_move_list(), popcount(squares)
    odd = odd_quadrants(~(mine | theirs))
    for index in range(count):
        square = first_square(squares)
        squares &= squares - 1
        flipped = flips(mine, theirs, square)
        after = mine | flipped | 1 << square
        if empties > _FEW + 1:
            prefetch_entry(context, theirs ^ flipped, after)
        priority = _priority(after, theirs ^ flipped, square, odd)
        moves[index] = pack_move(square, FIRST if square == best_move else priority)

    best = -INFINITY
    for tried in range(count):
        square = next_best(moves, tried, count)
        flipped = flips(mine, theirs, square)
        score = -solve_bound(context, theirs ^ flipped, mine | flipped | 1 << square, -alpha - 1)
        if score > best:
            best, best_move = score, square
            if best > alpha:
                break
    store(context, mine, theirs, empties, CERTAIN, alpha, alpha + 1, best, best_move)
    return best


@compiled(INT(CONTEXT, INT, INT, INT, INT))
def solve_exact(context: Context, mine: int, theirs: int, alpha: int, beta: int) -> int:
    """The exact score, or a bound outside the window, by null-window searches as in MTD(f)."""
    lower, upper = -WIPEOUT, WIPEOUT
    score = 0
    while lower < upper and lower < beta and upper > alpha:
        threshold = max(alpha, lower, min(score, beta - 1, upper - 1))
        score = solve_bound(context, mine, theirs, threshold)
        if score > threshold:
            lower = score
        else:
            upper = score
    return upper if upper <= alpha else lower
