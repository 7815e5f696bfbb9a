"""Trains a learner in bulk, on games between two random players.

The whole game tree is numbered only so that `fast/loops.py` can play games quickly. A learner gets
the same rows as from watching those games one by one, except that `quick` skips its replays.
"""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import chain, product
from math import factorial
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import CELLS, EMPTY_BOARD, after, legal_cells, winner
from engines.noughts.learners.memory import LearningRule, Rows
from engines.noughts.learners.menace import MenaceRule, full_box
from engines.noughts.rules import BoardMove

ORDERS: Final = factorial(CELLS)
"""The number of orders in which cells can be filled. One order, cut off at a win, is one game."""

_GAMES_AT_ONCE: Final = 16_384
"""Few enough to stay in the processor's cache between being played and being learned from."""

Numbers = NDArray[np.int32]


def train_batch(memory: LearningRule, games: int, rng: Random) -> Rows:
    """The rows that `games` random games teach. Absorb them before asking for the next batch."""
    generator = np.random.default_rng(rng.getrandbits(128))
    return lesson_of_orders(memory, generator.integers(ORDERS, size=games, dtype=np.int32))


def lesson_of_orders(memory: LearningRule, orders: Numbers) -> Rows:
    """The rows taught by the games that `orders` stand for, each a number below `ORDERS`."""
    from engines.noughts.fast.loops import move_beads, play

    moves, first_reply, wins = _tree()
    positions, credits = _credits(type(memory))
    # Beads cannot be counted in bulk, since a loss takes one only if there is one to take.
    if isinstance(memory, MenaceRule):
        full, beads = _by_cell(positions, full_box), _by_cell(positions, memory.box)
    counts = np.zeros(3 * len(moves), np.int64)
    for start in range(0, len(orders), _GAMES_AT_ONCE):
        events = play(orders[start : start + _GAMES_AT_ONCE], first_reply, wins, counts)
        if isinstance(memory, MenaceRule):
            move_beads(events, credits, full, beads)

    event, position, cell, amount = credits[counts[credits[:, 0]] > 0].T
    gains = np.zeros((len(positions), CELLS), np.int64)
    if isinstance(memory, MenaceRule):
        gains = beads - full - [memory.amounts(one) for one in positions]
    else:
        np.add.at(gains, (position, cell), counts[event] * amount)
    # A row whose gains and losses cancel is kept: its position has still been seen.
    taught = gains != 0
    taught[position, cell] = True
    rows = ((positions[at], cell) for at, cell in np.argwhere(taught).tolist())
    return dict(zip(rows, gains[taught].tolist(), strict=True))


@cache
def _tree() -> tuple[list[BoardMove], Numbers, Numbers]:
    """Every move from every board, the first reply to each, and 1 for each that wins."""
    moves: list[BoardMove] = []
    first_move = {}
    boards = {EMPTY_BOARD}
    while boards:
        start = len(moves)
        for board in sorted(boards):
            first_move[board] = len(moves) if legal_cells(board) else 0
            moves += [BoardMove(board, cell) for cell in legal_cells(board)]
        boards = {after(*move) for move in moves[start:]}
    reached = [after(*move) for move in moves]
    first_reply = np.array([first_move[board] for board in reached], np.int32)
    return moves, first_reply, np.array([winner(board) is not None for board in reached], np.int32)


@cache
def _credits(rule: type[LearningRule]) -> tuple[list[str], Numbers]:
    """A rule's positions, and a row for each credit: its event, position, cell and amount."""
    numbers: dict[str, int] = {}
    credits = (
        (event, numbers.setdefault(position, len(numbers)), cell, amount)
        for event, (move, result) in enumerate(product(_tree()[0], (-1, 0, 1)))
        for (position, cell), amount in rule.credit(move, result).items()
    )
    table = np.fromiter(chain.from_iterable(credits), np.int32).reshape(-1, 4)
    return list(numbers), table


def _by_cell(positions: list[str], box_of: Callable[[str], Mapping[int, int]]) -> NDArray[np.int64]:
    boxes = map(box_of, positions)
    return np.array([[box.get(cell, 0) for cell in range(CELLS)] for box in boxes], np.int64)
