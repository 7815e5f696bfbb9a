"""Plain alpha-beta for the last few plies, where a table would cost more than it saves."""

from engines.othello.fast.board import CORNERS, INFINITY, X_SQUARES, final_score, flips, legal
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.evaluation import evaluate
from engines.othello.fast.intrinsics import INT, compiled, first_square
from engines.othello.fast.moves import MOVE_LIST, MoveList, new_move_list, next_best, pack_move


@compiled(INT(CONTEXT, INT, INT, INT, INT), inline=True)
def _one_ply(context: Context, mine: int, theirs: int, squares: int, beta: int) -> int:
    best = -INFINITY
    for group in (CORNERS, ~(CORNERS | X_SQUARES), X_SQUARES):
        left = squares & group
        while left:
            square = first_square(left)
            left &= left - 1
            flipped = flips(mine, theirs, square)
            best = max(best, -evaluate(context, theirs ^ flipped, mine | flipped | 1 << square))
            if best >= beta:
                return best
    return best


@compiled(INT(CONTEXT, INT, INT, INT, MOVE_LIST))
def list_by_evaluation(
    context: Context, mine: int, theirs: int, squares: int, moves: MoveList
) -> int:
    """Fill `moves` from `squares`, and return how many there are."""
    count = 0
    while squares:
        square = first_square(squares)
        squares &= squares - 1
        flipped = flips(mine, theirs, square)
        score = -evaluate(context, theirs ^ flipped, mine | flipped | 1 << square)
        moves[count] = pack_move(square, score)
        count += 1
    return count


@compiled(INT(CONTEXT, INT, INT, INT, INT, INT))
def alpha_beta(context: Context, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
    """The score `depth` moves on, or a bound on it that lies outside the window."""
    if depth == 0:
        return evaluate(context, mine, theirs)
    context.nodes += 1
    squares = legal(mine, theirs)
    if not squares:
        if not legal(theirs, mine):
            return final_score(mine, theirs)
        return -alpha_beta(context, theirs, mine, depth, -beta, -alpha)
    if depth == 1:
        return _one_ply(context, mine, theirs, squares, beta)

    moves = new_move_list()
    count = list_by_evaluation(context, mine, theirs, squares, moves)
    best = -INFINITY
    for tried in range(count):
        square = next_best(moves, tried, count)
        flipped = flips(mine, theirs, square)
        after = mine | flipped | 1 << square
        score = -alpha_beta(context, theirs ^ flipped, after, depth - 1, -beta, -max(alpha, best))
        best = max(best, score)
        if best >= beta:
            break
    return best
