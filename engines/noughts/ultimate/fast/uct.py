"""Plain UCT with random playouts (Kocsis and Szepesvári): the fixed opponent of `yardstick.py`."""

from math import log, sqrt
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.jit import jit
from engines.noughts.ultimate.fast.board import (
    MOST_MOVES,
    PLAYABLE,
    SIDE,
    Moves,
    Position,
    Rng,
    copy,
    inner,
    just_won,
    play,
    random_move,
    shuffled_moves,
)

EXPLORATION: Final = sqrt(2)
"""The constant of UCB1, for results from -1 to 1."""

Tree = NDArray[np.int32]
"""A row for each node, with the root first and each node's children together."""

MOVE: Final = 0
VISITS: Final = 1
TOTAL: Final = 2
"""Wins less losses, for the side that made the move."""
FIRST_CHILD: Final = 3
CHILDREN: Final = 4

_NODES_FOR_A_PLAYOUT: Final = 12
"""About four times the usual need. A tree that fills up just stops growing."""


@jit()
def uct_move(root: Position, playouts: int, rng: Rng) -> int:
    """The move that was visited most. With no playouts, it is a random one."""
    tree = np.empty((playouts * _NODES_FOR_A_PLAYOUT + 2 * MOST_MOVES, 5), np.int32)
    tree[0] = 0
    position = root.copy()
    path, moves = np.zeros(MOST_MOVES + 1, np.int32), np.empty(MOST_MOVES, np.int32)
    size = _expand(tree, 0, 1, root, moves, rng)
    for _ in range(playouts):
        copy(root, position)
        node = depth = 0
        while position[PLAYABLE] and (node == 0 or tree[node, VISITS]):
            if not tree[node, CHILDREN]:
                if size + MOST_MOVES > len(tree):
                    break
                size = _expand(tree, node, size, position, moves, rng)
            node = _most_promising(tree, node)
            play(position, tree[node, MOVE] // 9, tree[node, MOVE] % 9)
            depth += 1
            path[depth] = node
        result = _play_out(position, rng)
        for step in range(depth, -1, -1):
            tree[path[step], VISITS] += 1
            tree[path[step], TOTAL] += result
            result = -result
    best = 1
    for child in range(2, 1 + tree[0, CHILDREN]):
        if (tree[child, VISITS], tree[child, TOTAL]) > (tree[best, VISITS], tree[best, TOTAL]):
            best = child
    return int(tree[best, MOVE])


@inner
def _expand(tree: Tree, node: int, size: int, position: Position, moves: Moves, rng: Rng) -> int:
    """Give the node its children in a random order, and return the tree's new size."""
    count = shuffled_moves(position, moves, rng)
    tree[node, FIRST_CHILD], tree[node, CHILDREN] = size, count
    for move in moves[:count]:
        tree[size, MOVE] = move
        tree[size, VISITS] = tree[size, TOTAL] = tree[size, CHILDREN] = 0
        size += 1
    return size


@inner
def _most_promising(tree: Tree, node: int) -> int:
    first, visits = int(tree[node, FIRST_CHILD]), tree[node, VISITS]
    best, highest = first, -np.inf
    exploration = EXPLORATION * sqrt(log(max(visits, 1)))
    for child in range(first, first + tree[node, CHILDREN]):
        tried = tree[child, VISITS]
        if not tried:
            return child
        bound = (tree[child, TOTAL] + exploration * sqrt(tried)) / tried
        if bound > highest:
            best, highest = child, bound
    return best


@inner
def _play_out(position: Position, rng: Rng) -> int:
    """Play on at random. The result is for the side that had just moved."""
    side = position[SIDE]
    while position[PLAYABLE]:
        board, cell = random_move(position, rng)
        play(position, board, cell)
    if not just_won(position):
        return 0
    return 1 if position[SIDE] == side else -1
