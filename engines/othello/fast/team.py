"""Starts and watches the threads of a parallel exact search. `abdada.py` has the method."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import Final

import numpy as np

from engines.othello.bitboard import NAMES, legal, squares
from engines.othello.fast.abdada import SLOTS
from engines.othello.fast.board import DISC, signed
from engines.othello.fast.context import CERTAIN, Context
from engines.othello.fast.deepening import deepen
from engines.othello.fast.knowledge import Knowledge
from engines.othello.fast.searcher import CONFIDENCE, ENDLESS
from engines.othello.fast.workspace import Workspace
from engines.othello.limits import SearchResult

_SHARED_TABLE_BITS: Final = 20
_LEAST_TABLE_BITS: Final = 18
_LEAST_EMPTIES: Final = 17
"""With fewer, one thread has finished before the others could help."""

_REPORT_SECONDS: Final = 0.25


class Team:
    def __init__(self, knowledge: Knowledge, table_bits: int, threads: int) -> None:
        """The threads' own tables have about 2 ** `table_bits` entries between them."""
        bits = max(_LEAST_TABLE_BITS, table_bits - (threads - 1).bit_length())
        self._members = [Workspace(knowledge, bits) for _ in range(threads)]
        self._shared = Workspace(knowledge, _SHARED_TABLE_BITS)

    def solve(self, sides: tuple[int, int], report: Callable[[SearchResult], None]) -> SearchResult:
        """A best move and its exact score. `report` is called regularly with the best so far."""
        mine, theirs = sides
        empties, moves = 64 - (mine | theirs).bit_count(), legal(mine, theirs)
        members = self._members if empties >= _LEAST_EMPTIES else self._members[:1]
        team = self._shared.fresh_context()
        locks, busy = np.zeros((2, SLOTS), np.int64)
        team["locks"], team["busy"] = locks.ctypes.data, busy.ctypes.data
        contexts = [member.fresh_context() for member in members]
        for context in contexts:
            context["move"], context["node_budget"] = next(squares(moves)), ENDLESS
            context["team"] = team.base.ctypes.data if len(members) > 1 else 0

        task = signed(mine), signed(theirs), signed(moves), empties, True, CONFIDENCE
        with ThreadPoolExecutor(len(members)) as pool:
            try:
                searches = [pool.submit(deepen, context, *task) for context in contexts]
                while not wait(searches, _REPORT_SECONDS, FIRST_COMPLETED).done:
                    report(_furthest(contexts))
            finally:
                for member in members:
                    member.stop.fill(True)
        for search in searches:
            search.result()
        return _furthest(contexts)


def _furthest(contexts: list[Context]) -> SearchResult:
    leader = max(
        contexts, key=lambda one: (one["exact"], one["confidence"] == CERTAIN, one["depth"])
    )
    return SearchResult(
        move=NAMES[leader["move"]],
        score=int(leader["score"]) / DISC,
        depth=int(leader["depth"]),
        exact=bool(leader["exact"]),
        nodes=sum(int(context["nodes"]) for context in contexts),
    )
