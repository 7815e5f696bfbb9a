"""Trains the network on a finished game, and on self-play games that start from its positions.

Each position's value is moved towards the result of a short search, by TD(λ). As in Watkins's Q(λ),
the trace is cut at any move that the search would not have made. So a game decides which positions
are studied, but one that is lost on purpose cannot teach that a blunder is good.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.jit import jit
from engines.noughts.symmetry import SYMMETRIES
from engines.noughts.ultimate.fast.board import (
    MOST_MOVES,
    PLAYABLE,
    SLOTS,
    Moves,
    Position,
    Rng,
    copy,
    inner,
    play,
    position_after,
    random_below,
    shuffled_moves,
)
from engines.noughts.ultimate.fast.network import Network, update
from engines.noughts.ultimate.fast.search import Stack, best_of, new_stack

DEPTH: Final = 2
LAMBDA: Final = 0.7
EXPLORE_ONE_IN: Final = 10
"""In self-play, one move in this many is random."""

_TURNED: Final = np.array(
    [[9 * board + cell for board in turn for cell in turn] for turn in SYMMETRIES], np.int32
)
"""Each move under each rotation and reflection. Every game is seen in one of them, at random."""


class Trajectory(NamedTuple):
    """The game being learned from, with a row for each move."""

    positions: NDArray[np.int32]
    values: NDArray[np.float64]
    agreed: NDArray[np.bool_]
    """Whether the move made was the one that the search preferred."""
    choices: Moves
    """Room for one position's legal moves."""


@jit()
def study(network: Network, game: Moves, practice_games: int, rate: float, rng: Rng) -> None:
    """Train `network` in place on one finished game. `rate` scales every gradient step."""
    stack = new_stack()
    path = Trajectory(
        np.zeros((MOST_MOVES, SLOTS), np.int32),
        np.zeros(MOST_MOVES),
        np.zeros(MOST_MOVES, np.bool_),
        np.zeros(MOST_MOVES, np.int32),
    )
    for practice in range(practice_games + 1):
        moves = _TURNED[random_below(rng, len(_TURNED))][game]
        # Pass 0 follows the real game. The others are self-play from its first four fifths.
        start = random_below(rng, len(moves) * 4 // 5) if practice else 0
        script = moves[:0] if practice else moves
        length = _play_through(network, stack, path, position_after(moves[:start]), script, rng)
        _learn_backwards(network, stack, path, length, rate)


@inner
def _play_through(
    network: Network, stack: Stack, path: Trajectory, position: Position, script: Moves, rng: Rng
) -> int:
    """Play `script`, or self-play if it is empty, into `path`. Returns the number of moves."""
    length = 0
    while position[PLAYABLE]:
        choices = path.choices[: shuffled_moves(position, path.choices, rng)]
        best, value = best_of(network, stack, position, DEPTH, choices, 0.0, rng)
        own_move = best if random_below(rng, EXPLORE_ONE_IN) else choices[0]
        move = script[length] if len(script) else own_move
        copy(position, path.positions[length])
        path.values[length], path.agreed[length] = np.tanh(value), move == best
        play(position, move // 9, move % 9)
        length += 1
    return length


@inner
def _learn_backwards(
    network: Network, stack: Stack, path: Trajectory, length: int, rate: float
) -> None:
    target = 0.0
    for step in range(length - 1, -1, -1):
        value, followed = path.values[step], path.agreed[step] and step < length - 1
        target = value + LAMBDA * (-target - value) if followed else value
        update(network, path.positions[step], target, rate, stack.sums[0])
