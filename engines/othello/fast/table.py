"""The transposition table: bounds on the scores of positions already searched.

An entry holds the whole position, so an exact result never rests on a lucky hash. Entries of an
earlier generation count as empty, which makes each search repeatable without clearing anything.
"""

from typing import Any, Final

import numba
import numpy as np

from engines.othello.fast.board import INFINITY, signed
from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.intrinsics import INT, compiled, pointer_cast, prefetch
from engines.othello.fast.moves import NO_MOVE

Entry = Any
ENTRY_FIELDS: Final = np.dtype(
    [
        ("mine", np.int64),
        ("theirs", np.int64),
        ("lower", np.int16),
        ("upper", np.int16),
        ("depth", np.uint8),
        ("confidence", np.uint8),
        ("move", np.uint8),
        ("generation", np.uint8),
    ],
    align=True,
)
ENTRY: Final = numba.from_dtype(ENTRY_FIELDS)
BUCKET_SIZE: Final = 2
LAST_GENERATION: Final = 255

_ENTRY_BYTES: Final = ENTRY_FIELDS.itemsize
_SCRAMBLE_MINE: Final = signed(0x9E3779B97F4A7C15)
_SCRAMBLE_THEIRS: Final = signed(0xC2B2AE3D27D4EB4F)
_entry_at: Final = pointer_cast(ENTRY)


@compiled(INT(CONTEXT, INT, INT), inline=True)
def bucket_of(context: Context, mine: int, theirs: int) -> int:
    key = (mine ^ mine >> 29) * _SCRAMBLE_MINE + (theirs ^ theirs >> 31) * _SCRAMBLE_THEIRS
    return int(key >> 36 & context.bucket_mask)


@compiled(INT(CONTEXT, INT, INT), inline=True)
def _address(context: Context, mine: int, theirs: int) -> int:
    return int(context.table + bucket_of(context, mine, theirs) * BUCKET_SIZE * _ENTRY_BYTES)


@compiled(numba.none(CONTEXT, INT, INT), inline=True)
def prefetch_entry(context: Context, mine: int, theirs: int) -> None:
    """Start fetching a position's bucket from memory."""
    address = _address(context, mine, theirs)
    prefetch(address)
    prefetch(address + BUCKET_SIZE * _ENTRY_BYTES - 1)


@compiled(numba.boolean(CONTEXT, ENTRY, INT, INT), inline=True)
def matches(context: Context, entry: Entry, mine: int, theirs: int) -> bool:
    return bool(
        entry.mine == mine and entry.theirs == theirs and entry.generation == context.generation
    )


@compiled(ENTRY(CONTEXT, INT, INT), inline=True)
def entry_for(context: Context, mine: int, theirs: int) -> Entry:
    """The entry that `matches` a position, or else the one that it would replace."""
    address = _address(context, mine, theirs)
    first, second = _entry_at(address), _entry_at(address + _ENTRY_BYTES)
    if matches(context, first, mine, theirs) or first.generation != context.generation:
        return first
    if matches(context, second, mine, theirs) or second.generation != context.generation:
        return second
    return first if first.depth < second.depth else second


@compiled(numba.none(CONTEXT, INT, INT, INT, INT, INT, INT, INT, INT))
def store(
    context: Context,
    mine: int,
    theirs: int,
    depth: int,
    confidence: int,
    alpha: int,
    beta: int,
    score: int,
    move: int,
) -> None:
    """Record what a search with the window from `alpha` to `beta` found."""
    entry = entry_for(context, mine, theirs)
    known = matches(context, entry, mine, theirs)
    if not known:
        entry.mine, entry.theirs, entry.generation = mine, theirs, context.generation
        entry.move = NO_MOVE
    elif entry.depth > depth:
        return
    if not known or entry.depth != depth or entry.confidence != confidence:
        entry.depth, entry.confidence = depth, confidence
        entry.lower, entry.upper = -INFINITY, INFINITY
    # ProbCut can contradict an earlier bound, and then the newer bound replaces it.
    if score > alpha:
        entry.lower, entry.upper = score, entry.upper if entry.upper >= score else INFINITY
    if score < beta:
        entry.lower, entry.upper = entry.lower if entry.lower <= score else -INFINITY, score
    if score > alpha or entry.move == NO_MOVE:
        entry.move = move
