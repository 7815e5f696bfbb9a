"""Parallel search by ABDADA: how the threads of a `Team` share work and results.

Every thread searches the whole tree, with a transposition table of its own. In a deep position they
all try the first move together. After that, each puts off any move that another is busy with, and
by the time it comes back to that move the answer is usually waiting in the shared table.

`context.team` points to a shared context, of which only the table, `locks` and `busy` are used.
"""

from typing import Final

from numba import types

from engines.othello.fast.board import INFINITY, flips
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.intrinsics import (
    INT,
    atomic_exchange,
    compiled,
    first_square,
    pointer_cast,
)
from engines.othello.fast.moves import MOVE_LIST, MoveList, next_best, pack_move
from engines.othello.fast.table import bucket_of, entry_for, matches, store

SHARED_DEPTH: Final = 12
"""A shallower search is over too soon to be worth telling the others about."""

SLOTS: Final = 1 << 14
"""The length of the team's `locks` and of its `busy` marks."""

_PUT_OFF: Final = 1 << 20
_context_at: Final = pointer_cast(CONTEXT)
_integers_at: Final = pointer_cast(types.CPointer(INT))


@compiled(types.boolean(CONTEXT, INT), inline=True)
def is_shared(context: Context, depth: int) -> bool:
    return bool(context.team != 0 and depth >= SHARED_DEPTH)


@compiled(types.none(CONTEXT, CONTEXT, INT, INT), inline=True)
def _copy(source: Context, target: Context, mine: int, theirs: int) -> None:
    """Copy a position's entry, unless the target's has the same depth and more confidence."""
    new, old = entry_for(source, mine, theirs), entry_for(target, mine, theirs)
    if not matches(source, new, mine, theirs):
        return
    if (
        matches(target, old, mine, theirs)
        and old.depth == new.depth
        and old.confidence > new.confidence
    ):
        return
    depth, confidence, lower, upper = new.depth, new.confidence, new.lower, new.upper
    if lower > -INFINITY:
        store(target, mine, theirs, depth, confidence, lower - 1, lower, lower, new.move)
    if upper < INFINITY:
        store(target, mine, theirs, depth, confidence, upper, upper + 1, upper, new.move)


@compiled(types.none(CONTEXT, INT, INT, types.boolean))
def _copy_locked(context: Context, mine: int, theirs: int, to_team: bool) -> None:
    """Copy an entry to or from the shared table. If it is locked, skip it: that costs only time."""
    team = _context_at(context.team)
    lock = team.locks + 8 * (bucket_of(team, mine, theirs) % SLOTS)
    if atomic_exchange(lock, 1):
        return
    if to_team:
        _copy(context, team, mine, theirs)
    else:
        _copy(team, context, mine, theirs)
    atomic_exchange(lock, 0)


@compiled(types.none(CONTEXT, INT, INT), inline=True)
def tell_team(context: Context, mine: int, theirs: int) -> None:
    _copy_locked(context, mine, theirs, True)


@compiled(types.none(CONTEXT, INT, INT), inline=True)
def ask_team(context: Context, mine: int, theirs: int) -> None:
    _copy_locked(context, mine, theirs, False)


@compiled(types.none(CONTEXT, INT, INT, INT))
def ask_about_moves(context: Context, mine: int, theirs: int, squares: int) -> None:
    while squares:
        square = first_square(squares)
        squares &= squares - 1
        flipped = flips(mine, theirs, square)
        ask_team(context, theirs ^ flipped, mine | flipped | 1 << square)


@compiled(types.boolean(CONTEXT, INT, INT), inline=True)
def is_busy(context: Context, mine: int, theirs: int) -> bool:
    """Whether another thread seems to be searching a position. A wrong answer only costs time."""
    team = _context_at(context.team)
    return bool(_integers_at(team.busy)[bucket_of(team, mine, theirs) % SLOTS] == mine)


@compiled(types.none(CONTEXT, INT, INT, types.boolean), inline=True)
def mark_busy(context: Context, mine: int, theirs: int, busy: bool) -> None:
    team = _context_at(context.team)
    atomic_exchange(team.busy + 8 * (bucket_of(team, mine, theirs) % SLOTS), mine if busy else 0)


@compiled(INT(CONTEXT, INT, INT, INT, MOVE_LIST, INT, INT), inline=True)
def next_free(
    context: Context, mine: int, theirs: int, depth: int, moves: MoveList, tried: int, count: int
) -> int:
    """Like `next_best`, but in a team it puts off the moves that others are busy with."""
    if is_shared(context, depth - 1):
        for index in range(tried, count):
            square = moves[index] & 63
            flipped = flips(mine, theirs, square)
            if is_busy(context, theirs ^ flipped, mine | flipped | 1 << square):
                moves[index] -= pack_move(0, _PUT_OFF)
    return next_best(moves, tried, count)
