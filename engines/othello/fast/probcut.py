"""The depths and margins for Multi-ProbCut, which `search.py` applies.

A shallow search, the probe, predicts a deep one. Training measures its RMS error, the spread, for
each depth and number of empty squares. When the probe lands far enough outside the window, the deep
search is skipped.
"""

from typing import Final

from numba import types

from engines.othello.fast.context import CONTEXT, Context
from engines.othello.fast.intrinsics import INT, compiled, pointer_cast
from engines.othello.fast.knowledge import SPREADS_SHAPE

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
