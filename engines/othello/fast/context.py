"""The state of one search, as a record that is passed to every compiled function."""

from typing import Any, Final

import numba
import numpy as np

from engines.othello.fast.intrinsics import atomic_load, compiled

Context = Any
CONTEXT_FIELDS: Final = np.dtype(
    [
        # Addresses of arrays that the Searcher keeps alive. One pointer is far cheaper to hand
        # down a recursion than several arrays, each of which is seven words.
        ("weights", np.int64),
        ("spreads", np.int64),
        ("table", np.int64),
        ("stop", np.int64),
        # For abdada.py: the address of the shared context, and in that one, of its two arrays.
        ("team", np.int64),
        ("locks", np.int64),
        ("busy", np.int64),
        ("bucket_mask", np.int64),
        ("generation", np.int64),
        ("confidence", np.int64),
        ("nodes", np.int64),
        ("node_budget", np.int64),
        ("stopped", np.int64),
        # Added to the score of each move at the root. It is how weaker levels misjudge.
        ("bias", np.int64, 64),
        # The best that is known so far about the root.
        ("move", np.int64),
        ("score", np.int64),
        ("depth", np.int64),
        ("exact", np.int64),
    ],
    align=True,
)
CONTEXT: Final = numba.from_dtype(CONTEXT_FIELDS)

CERTAIN: Final = 255
"""The `confidence` that turns ProbCut off. Lower ones are its margin, in tenths of a spread."""


@compiled(numba.boolean(CONTEXT), inline=True)
def must_stop(context: Context) -> bool:
    """Whether time or nodes have run out. From then on, scores that come back mean nothing."""
    if context.nodes > context.node_budget or atomic_load(context.stop):
        context.stopped = True
    return bool(context.stopped)
