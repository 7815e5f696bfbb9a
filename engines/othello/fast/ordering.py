"""Move ordering for deep searches, and the enhanced transposition cutoff."""

from typing import Final

from engines.othello.fast.board import DISC, INFINITY, count_empties, flips
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.endgame import mobility
from engines.othello.fast.intrinsics import INT, compiled, first_square
from engines.othello.fast.moves import MOVE_LIST, MoveList, pack_move
from engines.othello.fast.shallow import alpha_beta
from engines.othello.fast.table import entry_for, matches, prefetch_entry

# The depth from which moves are ordered by a shallow search, and the penalty for each reply.
_MIDGAME: Final = (10, DISC // 2)
_ENDGAME: Final = (16, 2 * DISC)
_MAX_ORDERING_DEPTH: Final = 6
_HOPELESS: Final = 8 * DISC
"""Moves this far below `alpha` need no exact score, as their order hardly matters."""


@compiled(INT(CONTEXT, INT, INT, INT, INT, INT, MOVE_LIST))
def order_moves(
    context: Context, mine: int, theirs: int, squares: int, depth: int, alpha: int, moves: MoveList
) -> int:
    """Fill `moves` from `squares`, each with its priority, and return how many there are.

    Any move that causes a cutoff ends the search of a position, so the best to try first is one
    that both scores well and leaves few replies.
    """
    search_from, reply_cost = _ENDGAME if depth == count_empties(mine, theirs) else _MIDGAME
    sort_depth = max(0, min(1 + (depth - search_from) // 3, _MAX_ORDERING_DEPTH))
    count = 0
    while squares:
        square = first_square(squares)
        squares &= squares - 1
        flipped = flips(mine, theirs, square)
        after, left = mine | flipped | 1 << square, theirs ^ flipped
        prefetch_entry(context, left, after)
        score = -alpha_beta(context, left, after, sort_depth, -INFINITY, _HOPELESS - alpha)
        moves[count] = pack_move(square, score - reply_cost * mobility(left, after))
        count += 1
    return count


@compiled(INT(CONTEXT, INT, INT, INT, INT))
def best_stored_bound(context: Context, mine: int, theirs: int, squares: int, depth: int) -> int:
    """The best lower bound that the transposition table holds for any of these moves."""
    best = -INFINITY
    while squares:
        square = first_square(squares)
        squares &= squares - 1
        flipped = flips(mine, theirs, square)
        after, left = mine | flipped | 1 << square, theirs ^ flipped
        entry = entry_for(context, left, after)
        deep_enough = entry.depth >= depth - 1 and entry.confidence >= context.confidence
        if deep_enough and matches(context, entry, left, after):
            best = max(best, -entry.upper)
    return best
