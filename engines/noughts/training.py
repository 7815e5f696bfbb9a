"""Trains a learner in bulk, on games between two random players.

The whole game tree is numbered only so that `fast/loops.py` can play games quickly. A learner gets
the same rows as from watching those games one by one, except that `quick` skips its replays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, compress
from math import factorial
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.noughts.board import CELLS, EMPTY_BOARD, after, legal_cells, winner
from engines.noughts.games import BoardMove
from engines.noughts.learners.memory import CountingRule, LearningRule, Row
from engines.noughts.learners.menace import REWARDS, MenaceRule, first_beads
from engines.noughts.symmetry import distinct_moves, folded_move

ORDERS: Final = factorial(CELLS)
"""The number of orders in which cells can be filled. One order, cut off at a win, is one game."""

LARGEST_BATCH: Final = 10_000_000

_GAMES_AT_ONCE: Final = 16_384
"""Few enough to stay in the processor's cache between being played and being learned from."""

_RESULTS: Final = (-1, 0, 1)
"""In the order of the compiled loops' LOSS, DRAW and WIN."""

Numbers = NDArray[np.int32]


def train_batch(memory: LearningRule, games: int, rng: Random) -> dict[Row, int]:
    """The rows that `games` random games teach. Absorb them before asking for the next batch."""
    if not 0 <= games <= LARGEST_BATCH:
        raise ValueError(f"A batch is from 0 to {LARGEST_BATCH:,} games, not {games:,}.")
    generator = np.random.default_rng(rng.getrandbits(128))
    return lesson_of_orders(memory, generator.integers(ORDERS, size=games, dtype=np.int32))


def lesson_of_orders(memory: LearningRule, orders: Numbers) -> dict[Row, int]:
    """The rows taught by the games that `orders` stand for, each a number below `ORDERS`."""
    if isinstance(memory, MenaceRule):
        return _bead_lesson(memory, orders)
    assert isinstance(memory, CountingRule)
    return _counted_lesson(type(memory), orders)


@dataclass(frozen=True, slots=True)
class _Tree:
    """Every move from every board, in the numbering of the compiled loops."""

    moves: list[BoardMove]
    first_reply: Numbers
    wins: NDArray[np.bool_]


@cache
def _tree() -> _Tree:
    from engines.noughts.fast.loops import OVER

    moves: list[BoardMove] = []
    first_move = {}
    boards = {EMPTY_BOARD}
    while boards:
        start = len(moves)
        for board in sorted(boards):
            first_move[board] = len(moves) if legal_cells(board) else OVER
            moves += [BoardMove(board, cell) for cell in legal_cells(board)]
        boards = {after(*move) for move in moves[start:]}
    reached = [after(*move) for move in moves]
    return _Tree(
        moves,
        first_reply=np.array([first_move[board] for board in reached], np.int32),
        wins=np.array([winner(board) is not None for board in reached]),
    )


def _played(orders: Numbers) -> Iterator[Numbers]:
    from engines.noughts.fast.loops import play

    for start in range(0, len(orders), _GAMES_AT_ONCE):
        yield play(orders[start : start + _GAMES_AT_ONCE], _tree().first_reply)


@cache
def _credits(rule: type[CountingRule]) -> tuple[list[Row], Numbers]:
    """A rule's rows, and all its credits as columns of move, result, row and amount."""
    numbers: dict[Row, int] = {}
    credits = (
        (move_number, result_number, numbers.setdefault(row, len(numbers)), amount)
        for move_number, move in enumerate(_tree().moves)
        for result_number, result in enumerate(_RESULTS)
        for row, amount in rule.credit(move, result).items()
    )
    columns = np.fromiter(chain.from_iterable(credits), np.int32).reshape(-1, 4).T
    return list(numbers), columns


def _counted_lesson(rule: type[CountingRule], orders: Numbers) -> dict[Row, int]:
    from engines.noughts.fast.loops import count_results

    counts = np.zeros((len(_tree().moves), len(_RESULTS)), np.int64)
    for games in _played(orders):
        count_results(games, _tree().wins, counts)
    rows, (move, result, row, amount) = _credits(rule)
    times = counts[move, result]
    totals = np.zeros(len(rows), np.int64)
    np.add.at(totals, row, times * amount)
    # A row whose gains and losses cancel is kept: its position has still been seen.
    taught = np.zeros(len(rows), np.bool_)
    taught[row[times > 0]] = True
    return _selected(rows, totals, taught)


@dataclass(frozen=True, slots=True)
class _Matchboxes:
    """Every distinct move of every position, in the numbering of the compiled loops."""

    colours: list[Row]
    colour_of_move: Numbers
    box_of_colour: Numbers
    first_beads: Numbers


@cache
def _matchboxes() -> _Matchboxes:
    folded = [folded_move(*move) for move in _tree().moves]
    colours = sorted(set(folded))
    numbers = {colour: number for number, colour in enumerate(colours)}
    boxes = [
        [numbers[position, cell] for cell in distinct_moves(position).values()]
        for position, _ in colours
    ]
    return _Matchboxes(
        colours,
        colour_of_move=np.array([numbers[colour] for colour in folded], np.int32),
        box_of_colour=np.array([(min(box), max(box) + 1) for box in boxes], np.int32),
        first_beads=np.array([first_beads(position) for position, _ in colours], np.int32),
    )


def _bead_lesson(memory: MenaceRule, orders: Numbers) -> dict[Row, int]:
    """Beads cannot be counted in bulk, since a loss takes one only if there is one to take."""
    from engines.noughts.fast.loops import move_beads

    boxes = _matchboxes()
    colours = boxes.colours
    stored = np.array([memory.stored_beads(position)[cell] for position, cell in colours], np.int64)
    beads = np.array([memory.box(position)[cell] for position, cell in colours], np.int64)
    rewards = np.array([REWARDS[result] for result in _RESULTS], np.int32)
    played = np.zeros(len(colours), np.bool_)
    for games in _played(orders):
        move_beads(
            games,
            _tree().wins,
            boxes.colour_of_move,
            boxes.box_of_colour,
            boxes.first_beads,
            rewards,
            beads,
            played,
        )
    return _selected(colours, beads - stored, played | (beads != stored))


def _selected(
    rows: list[Row], amounts: NDArray[np.int64], wanted: NDArray[np.bool_]
) -> dict[Row, int]:
    return dict(compress(zip(rows, amounts.tolist(), strict=True), wanted.tolist()))
