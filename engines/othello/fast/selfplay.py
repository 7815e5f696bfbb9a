"""The compiled loop of training: it plays games against itself, and learns from them by TD(λ)."""

from typing import Any, Final

from numba import types
from numpy.typing import NDArray

from engines.othello.fast.board import (
    DISC,
    INFINITY,
    count_empties,
    final_score,
    flips,
    legal,
)
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.endgame import solve_exact
from engines.othello.fast.evaluation import (
    CENTRES,
    MY_MOBILITY,
    PARITY,
    PATTERNS,
    PHASES,
    THEIR_MOBILITY,
    WEIGHT_OF_SLOT,
    pattern_codes,
    phase_of,
)
from engines.othello.fast.intrinsics import INT, compiled, popcount, stack_array, unpack_codes
from engines.othello.fast.moves import new_move_list, next_best
from engines.othello.fast.shallow import alpha_beta, list_by_evaluation

LAMBDA: Final = 0.7
BEST_MOVE: Final = -1
"""The pick that plays the search's move. Any other pick is a random number that selects a move."""

_BLACK: Final = 0x0000000810000000
_WHITE: Final = 0x0000001008000000
_FEATURES: Final = PATTERNS + 3
_WEIGHTS: Final = types.float32[:, ::1]
_new_features: Final = stack_array(_FEATURES)


@compiled(types.none(_WEIGHTS, INT, INT, types.float64, types.float64))
def _learn(weights: NDArray[Any], mine: int, theirs: int, target: float, rate: float) -> None:
    """One gradient step towards `target`, in this phase and at half rate in the adjacent ones."""
    empties = count_empties(mine, theirs)
    codes = unpack_codes(pattern_codes(mine, theirs))
    features = _new_features()
    for pattern in range(PATTERNS):
        features[pattern] = WEIGHT_OF_SLOT[CENTRES[pattern] + codes[pattern]]
    features[PATTERNS] = WEIGHT_OF_SLOT[MY_MOBILITY + popcount(legal(mine, theirs))]
    features[PATTERNS + 1] = WEIGHT_OF_SLOT[THEIR_MOBILITY + popcount(legal(theirs, mine))]
    features[PATTERNS + 2] = WEIGHT_OF_SLOT[PARITY + (empties & 1)]

    home = phase_of(empties)
    for phase in range(max(home - 1, 0), min(home + 2, PHASES)):
        error = target
        for feature in range(_FEATURES):
            error -= weights[phase, features[feature]]
        nudge = error * (rate if phase == home else rate / 2)
        for feature in range(_FEATURES):
            weights[phase, features[feature]] += nudge


@compiled(types.UniTuple(INT, 2)(CONTEXT, INT, INT, INT, INT, INT))
def _choose(
    context: Context, mine: int, theirs: int, depth: int, exact: int, pick: int
) -> tuple[int, int]:
    """The move to play, and the score of the best move, whether or not they are the same."""
    moves = new_move_list()
    count = list_by_evaluation(context, mine, theirs, legal(mine, theirs), moves)
    best, choice = -INFINITY, 0
    for tried in range(count):
        square = next_best(moves, tried, count)
        flipped = flips(mine, theirs, square)
        after = mine | flipped | 1 << square
        if count_empties(mine, theirs) <= exact:
            score = -solve_exact(context, theirs ^ flipped, after, -INFINITY, -best)
        else:
            score = -alpha_beta(context, theirs ^ flipped, after, depth - 1, -INFINITY, -best)
        if score > best:
            best, choice = score, tried
    if pick != BEST_MOVE:
        choice = pick % count
    return next_best(moves, choice, count), best


@compiled(types.float64(CONTEXT, _WEIGHTS, INT[::1], INT, INT, INT, INT, types.float64))
def _play_on(
    context: Context,
    weights: NDArray[Any],
    picks: NDArray[Any],
    mine: int,
    theirs: int,
    depth: int,
    exact: int,
    rate: float,
) -> float:
    """Finish a game, learn from each position on the way back, and return this one's λ-return."""
    if not legal(mine, theirs):
        if not legal(theirs, mine):
            return final_score(mine, theirs) / DISC
        target = -_play_on(context, weights, picks, theirs, mine, depth, exact, rate)
    else:
        empties = count_empties(mine, theirs)
        square, score = _choose(context, mine, theirs, depth, exact, picks[empties])
        flipped = flips(mine, theirs, square)
        after = mine | flipped | 1 << square
        later = -_play_on(context, weights, picks, theirs ^ flipped, after, depth, exact, rate)
        target = score / DISC
        # The result after a random move says nothing about the position before it.
        if picks[empties] == BEST_MOVE and empties > exact:
            target += LAMBDA * (later - target)
    _learn(weights, mine, theirs, target, rate)
    return target


@compiled(types.none(CONTEXT, _WEIGHTS, INT[:, ::1], INT, INT, types.float64))
def play_and_learn(
    context: Context,
    weights: NDArray[Any],
    picks: NDArray[Any],
    depth: int,
    exact: int,
    rate: float,
) -> None:
    """Play a game for each row of `picks`, which has a pick for each number of empty squares.

    Moves are chosen with the context's weights. Only `weights`, which are in discs, are updated.
    """
    for game in range(len(picks)):
        _play_on(context, weights, picks[game], _BLACK, _WHITE, depth, exact, rate)
