"""Principal variation search, with a transposition table and Multi-ProbCut.

A `depth` equal to the number of empty squares reaches the end of the game. A pass costs no depth.
Everything that recurses is in the one function, so that Numba need not compile a cycle of calls.

In ProbCut a shallow search, the probe, predicts a deep one. Training measures its RMS error, the
spread, and when the probe lands far enough outside the window, the deep search is skipped.
"""

from typing import Final

from numba import types

from engines.othello.fast.abdada import (
    ask_about_moves,
    ask_team,
    is_shared,
    mark_busy,
    next_free,
    tell_team,
)
from engines.othello.fast.board import INFINITY, count_empties, final_score, flips, legal
from engines.othello.fast.context import CERTAIN, CONTEXT, Context, must_stop
from engines.othello.fast.endgame import solve_exact, stability_bound
from engines.othello.fast.evaluation import evaluate
from engines.othello.fast.intrinsics import INT, compiled, pointer_cast, popcount
from engines.othello.fast.knowledge import SPREADS_SHAPE
from engines.othello.fast.moves import NO_MOVE, new_move_list, next_best
from engines.othello.fast.ordering import best_stored_bound, order_moves
from engines.othello.fast.shallow import alpha_beta
from engines.othello.fast.table import entry_for, matches, store

SOLVER_EMPTIES: Final = 11
"""From here down, the endgame solver is quicker than ordering moves by the evaluation."""

_TABLE_CUTOFF_DEPTH: Final = 6
"""From this depth up, it pays to look for every move in the table before searching any."""

LEAST_DEPTH: Final = 3
_DEPTHS: Final = SPREADS_SHAPE[1]
_spreads_at: Final = pointer_cast(types.CPointer(types.int16))


@compiled(INT(INT, INT), inline=True)
def probe_depth(empties: int, depth: int) -> int:
    """The probe keeps the parity of `depth`, because whoever moved last always looks better off."""
    share = 8 if depth == empties else 4
    return depth // share * 2 + depth % 2


@compiled(INT(CONTEXT, INT, INT), inline=True)
def margin(context: Context, empties: int, depth: int) -> int:
    """How far outside the window a probe must land to be believed."""
    return int(_spreads_at(context.spreads)[empties * _DEPTHS + depth] * context.confidence // 10)


@compiled(INT(CONTEXT, INT, INT, INT, INT, INT))
def search(context: Context, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
    """The score `depth` moves on, or a bound on it that lies outside the window."""
    empties = count_empties(mine, theirs)
    if depth == empties:
        if empties <= SOLVER_EMPTIES:
            return solve_exact(context, mine, theirs, alpha, beta)
        ceiling = stability_bound(mine, theirs, alpha)
        if ceiling <= alpha:
            return ceiling
    elif depth < LEAST_DEPTH:
        return alpha_beta(context, mine, theirs, depth, alpha, beta)
    if must_stop(context):
        return alpha
    context.nodes += 1
    squares = legal(mine, theirs)
    if not squares:
        if not legal(theirs, mine):
            return final_score(mine, theirs)
        return -search(context, theirs, mine, depth, -beta, -alpha)

    shared = is_shared(context, depth)
    if shared:
        ask_team(context, mine, theirs)
    table_move = NO_MOVE
    entry = entry_for(context, mine, theirs)
    if matches(context, entry, mine, theirs):
        table_move = entry.move
        if entry.depth >= depth and entry.confidence >= context.confidence:
            if entry.lower >= beta or entry.lower == entry.upper:
                return int(entry.lower)
            if entry.upper <= alpha:
                return int(entry.upper)

    if is_shared(context, depth - 1):
        ask_about_moves(context, mine, theirs, squares)
    if depth >= _TABLE_CUTOFF_DEPTH:
        known = best_stored_bound(context, mine, theirs, squares, depth)
        if known >= beta > -INFINITY:
            return known

    if context.confidence != CERTAIN and beta == alpha + 1:
        probe, slack = probe_depth(empties, depth), margin(context, empties, depth)
        high, low = beta + slack, alpha - slack
        # A probe that the bare evaluation gives little hope is not worth its cost.
        guess = evaluate(context, mine, theirs)
        if beta <= guess and search(context, mine, theirs, probe, high - 1, high) >= high:
            return beta
        if guess <= alpha and search(context, mine, theirs, probe, low, low + 1) <= low:
            return alpha

    moves, count = new_move_list(), popcount(squares)
    if shared:
        mark_busy(context, mine, theirs, True)
    best, best_move = -INFINITY, NO_MOVE
    sorted_from = int(table_move != NO_MOVE)
    for tried in range(count):
        if tried < sorted_from:
            square = table_move
            squares ^= 1 << square
        else:
            # The table's move often causes a cutoff, so the rest are ordered only if it fails.
            if tried == sorted_from:
                order_moves(context, mine, theirs, squares, depth, alpha, moves)
            at, listed = tried - sorted_from, count - sorted_from
            square = (
                next_free(context, mine, theirs, depth, moves, at, listed)
                if tried
                else next_best(moves, at, listed)
            )
        flipped = flips(mine, theirs, square)
        after, left = mine | flipped | 1 << square, theirs ^ flipped
        floor = max(alpha, best)
        ceiling = beta if tried == 0 else floor + 1
        score = -search(context, left, after, depth - 1, -ceiling, -floor)
        if ceiling <= score < beta:
            score = -search(context, left, after, depth - 1, -beta, -floor)
        if context.stopped:
            return alpha
        if score > best:
            best, best_move = score, square
            if best >= beta:
                break
    store(context, mine, theirs, depth, context.confidence, alpha, beta, best, best_move)
    if shared:
        tell_team(context, mine, theirs)
        mark_busy(context, mine, theirs, False)
    return best
