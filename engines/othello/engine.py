"""The entry point to the compiled search. Numba is loaded by the first search, not on import."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final

from engines.othello.faults import ForbiddenMove, Illegal
from engines.othello.limits import Limits, SearchResult
from engines.othello.rules import Othello

if TYPE_CHECKING:
    from engines.othello.fast.searcher import Searcher

TABLE_BITS: Final = 19
"""The transposition table has 2 ** this entries, which is 12 MB for each search under way."""

SHALLOW_DEPTH: Final = 4
SHALLOW_TABLE_BITS: Final = 15

_idle: "defaultdict[int, deque[Searcher]]" = defaultdict(deque)


def analyse(
    view: Othello,
    limits: Limits,
    *,
    among: Sequence[str] | None = None,
    bias: Mapping[str, float] | None = None,
) -> SearchResult:
    """The best move, or the best `among` some. Any number of threads may call this at once.

    `bias` makes moves seem that many discs better than they are.
    """
    from engines.othello.fast.knowledge import shipped
    from engines.othello.fast.searcher import Searcher

    choices = view.choices
    if not choices:
        raise ForbiddenMove(Illegal.GAME_OVER)
    if among is not None and not (among and set(among) <= set(choices)):
        raise ValueError(f"The legal moves are {', '.join(choices)}.")
    bits = SHALLOW_TABLE_BITS if limits.depth <= SHALLOW_DEPTH else TABLE_BITS
    try:
        searcher = _idle[bits].pop()
    except IndexError:
        searcher = Searcher(shipped(), bits)
    try:
        return searcher.search(view, limits, among or choices, bias or {})
    finally:
        _idle[bits].append(searcher)
