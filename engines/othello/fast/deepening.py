"""Iterative deepening: ever longer searches of the root, until a limit is reached."""

from typing import Final

import numpy as np
from numba import types

from engines.othello.fast.abdada import next_free
from engines.othello.fast.board import DISC, count_empties, flips
from engines.othello.fast.context import CERTAIN, CONTEXT, Context
from engines.othello.fast.intrinsics import INT, compiled
from engines.othello.fast.moves import new_move_list
from engines.othello.fast.ordering import order_moves
from engines.othello.fast.search import search

_NO_SCORE: Final = -(1 << 20)
_SOLVE_GAP: Final = 10
"""Searching to the end costs about as much as stopping this many moves short of it."""

_LONG_SOLVE: Final = 16
_ENDGAME_CONFIDENCES: Final = np.array([10, 18])
"""Solving with ProbCut first is quick, and fills the table with good moves for the exact search."""


@compiled(INT(CONTEXT, INT, INT, INT, INT, INT, INT))
def _search_root(
    context: Context, mine: int, theirs: int, squares: int, depth: int, alpha: int, beta: int
) -> int:
    """Like `search`, but each move that proves better is at once recorded in the context."""
    moves, square = new_move_list(), context.move
    best, tried, count = _NO_SCORE, 0, 0
    while True:
        flipped = flips(mine, theirs, square)
        after, left = mine | flipped | 1 << square, theirs ^ flipped
        bias, floor = context.bias[square], max(alpha, best)
        ceiling = beta if tried == 0 else floor + 1
        score = bias - search(context, left, after, depth - 1, bias - ceiling, bias - floor)
        if ceiling <= score < beta:
            score = bias - search(context, left, after, depth - 1, bias - beta, bias - floor)
        if context.stopped:
            return best
        if score > floor:
            context.move, context.score = square, score
        best = max(best, score)
        if best >= beta:
            return best
        if tried == 0:
            others = squares ^ 1 << square
            count = order_moves(context, mine, theirs, others, depth, best, moves)
        if tried == count:
            return best
        square = next_free(context, mine, theirs, depth, moves, tried, count)
        tried += 1


@compiled(types.boolean(CONTEXT, INT, INT, INT, INT, INT))
def _iterate(
    context: Context, mine: int, theirs: int, squares: int, depth: int, confidence: int
) -> bool:
    """Search in an aspiration window round the last score, widened as needed. False if stopped."""
    context.confidence = confidence
    guess, width = context.score, 2 * DISC
    if depth == count_empties(mine, theirs):
        # Final scores are even, so this window holds exactly one of them.
        guess, width = (guess + DISC) // (2 * DISC) * (2 * DISC), DISC
    alpha, beta = guess - width, guess + width
    while True:
        score = _search_root(context, mine, theirs, squares, depth, alpha, beta)
        if context.stopped:
            return False
        if alpha < score < beta:
            context.depth = depth
            return True
        if score <= alpha:
            alpha = score - width
        else:
            beta = score + width
        width += width // 2


@compiled(types.none(CONTEXT, INT, INT, INT, INT, types.boolean, INT))
def deepen(
    context: Context, mine: int, theirs: int, squares: int, depth: int, solve: bool, confidence: int
) -> None:
    """Find the best of `squares`, looking `depth` moves ahead, or to the end if told to `solve`.

    The answer is left in the context, whose `move` must start as one of `squares`. One move ahead
    is always searched in full, however little time there is.
    """
    empties = count_empties(mine, theirs)
    last = max(1, empties - _SOLVE_GAP) if solve else min(depth, empties)
    # An iteration costs about as much as all before it, so a late start would only be cut short.
    last_start = context.node_budget // 2
    for step in range(1, last + 1):
        if not _iterate(context, mine, theirs, squares, step, confidence):
            return
        if context.nodes > last_start:
            return
    if not solve:
        return
    if confidence != CERTAIN and empties >= _LONG_SOLVE:
        for level in _ENDGAME_CONFIDENCES:
            if not _iterate(context, mine, theirs, squares, empties, level):
                return
    context.exact = _iterate(context, mine, theirs, squares, empties, CERTAIN)
