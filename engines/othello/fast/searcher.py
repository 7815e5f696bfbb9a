"""Runs a compiled search from Python: on one thread within limits, or on several to the end."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Timer
from typing import Final

import numpy as np

from engines.othello.bitboard import NAMES, SQUARES, bits
from engines.othello.fast.abdada import SLOTS
from engines.othello.fast.board import DISC, signed
from engines.othello.fast.context import CERTAIN, CONTEXT_FIELDS, Context
from engines.othello.fast.deepening import deepen
from engines.othello.fast.knowledge import Knowledge, shipped
from engines.othello.fast.table import BUCKET_SIZE, ENTRY_FIELDS, LAST_GENERATION
from engines.othello.limits import Limits, SearchResult
from engines.othello.rules import PASS, Othello

CONFIDENCE: Final = 12
"""ProbCut believes a probe that is this many tenths of a spread outside the window."""

_ENDLESS: Final = 1 << 62
_TEAM_TABLE_BITS: Final = 22
"""The threads' own tables come to about this between them: 100 MB, touched only as needed."""
_LEAST_TABLE_BITS: Final = 18
_SHARED_TABLE_BITS: Final = 20
_LEAST_EMPTIES: Final = 17
"""With fewer, one thread has finished before the others could help."""
_REPORT_SECONDS: Final = 0.25


class Searcher:
    """A context and the arrays that it points to. For one thread at a time."""

    def __init__(self, knowledge: Knowledge, table_bits: int) -> None:
        """The table has 2 ** `table_bits` entries of 24 bytes."""
        self._knowledge = knowledge
        self._table = np.zeros(1 << table_bits, ENTRY_FIELDS)
        self._generation = 0

    def fresh_context(self) -> Context:
        """A context that remembers nothing of earlier searches, which must all have ended."""
        if self._generation == LAST_GENERATION:
            self._table["generation"] = self._generation = 0
        self._generation += 1
        self.stop = np.zeros(1, np.int64)

        context = np.zeros(1, CONTEXT_FIELDS)[0]
        context["weights"] = self._knowledge.slots.ctypes.data
        context["spreads"] = self._knowledge.spreads.ctypes.data
        context["table"] = self._table.ctypes.data
        context["stop"] = self.stop.ctypes.data
        context["bucket_mask"] = len(self._table) // BUCKET_SIZE - 1
        context["generation"] = self._generation
        return context

    def search(
        self, game: Othello, limits: Limits, among: Sequence[str], bias: Mapping[str, float]
    ) -> SearchResult:
        context = self.fresh_context()
        for move, discs in bias.items():
            context["bias"][SQUARES[move]] = round(discs * DISC)
        # Compiled code has no portable clock, so another thread watches the time for it.
        timer = None if limits.seconds is None else Timer(limits.seconds, self.stop.fill, [True])
        if timer:
            timer.start()
        try:
            _search(context, game, limits, among)
        finally:
            if timer:
                timer.cancel()
        return _result(context)


class Team:
    """Solves endgames, with far larger tables than play can afford. `abdada.py` has the method."""

    def __init__(self, threads: int = 1) -> None:
        table_bits = max(_LEAST_TABLE_BITS, _TEAM_TABLE_BITS - (threads - 1).bit_length())
        self._members = [Searcher(shipped(), table_bits) for _ in range(threads)]
        self._shared = Searcher(shipped(), _SHARED_TABLE_BITS)

    def solve(
        self, game: Othello, report: Callable[[SearchResult], None] = lambda _: None
    ) -> SearchResult:
        """The answer for the `stated_seat`, which may be a pass. `report` gets the best so far."""
        if game.turn is None:
            return SearchResult(PASS, game.lead(game.stated_seat), depth=0, exact=True, nodes=0)
        members = self._members if game.empties >= _LEAST_EMPTIES else self._members[:1]
        team = self._shared.fresh_context()
        locks, busy = np.zeros((2, SLOTS), np.int64)
        team["locks"], team["busy"] = locks.ctypes.data, busy.ctypes.data
        contexts = [member.fresh_context() for member in members]
        for context in contexts:
            context["team"] = team.base.ctypes.data if len(members) > 1 else 0

        moves = sorted(game.choices, key=SQUARES.__getitem__)
        with ThreadPoolExecutor(len(members)) as pool:
            try:
                searches = [pool.submit(_search, one, game, Limits(), moves) for one in contexts]
                while not wait(searches, _REPORT_SECONDS, FIRST_COMPLETED).done:
                    report(_furthest(contexts, game))
            finally:
                for member in members:
                    member.stop.fill(True)
        for search in searches:
            search.result()
        return _furthest(contexts, game)


def _search(context: Context, game: Othello, limits: Limits, moves: Sequence[str]) -> None:
    context["move"] = SQUARES[moves[0]]
    context["node_budget"] = _ENDLESS if limits.nodes is None else limits.nodes
    mine, theirs, allowed = map(signed, (*game.sides, bits(" ".join(set(moves)))))
    confidence = CONFIDENCE if limits.probcut else CERTAIN
    deepen(context, mine, theirs, allowed, limits.depth, game.empties <= limits.exact, confidence)


def _result(context: Context) -> SearchResult:
    return SearchResult(
        move=NAMES[context["move"]],
        score=int(context["score"] - context["bias"][context["move"]]) / DISC,
        depth=int(context["depth"]),
        exact=bool(context["exact"]),
        nodes=int(context["nodes"]),
    )


def _furthest(contexts: list[Context], game: Othello) -> SearchResult:
    leader = max(
        contexts, key=lambda one: (one["exact"], one["confidence"] == CERTAIN, one["depth"])
    )
    found = replace(_result(leader), nodes=sum(int(one["nodes"]) for one in contexts))
    return found if game.passed is None else replace(found, move=PASS, score=-found.score)
