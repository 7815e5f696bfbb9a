"""Runs a compiled search from Python, on one thread, within limits of depth, nodes and time."""

from collections.abc import Iterable, Mapping
from threading import Timer
from typing import Final

from engines.othello.bitboard import NAMES, SQUARES
from engines.othello.fast.board import DISC, signed
from engines.othello.fast.context import CERTAIN
from engines.othello.fast.deepening import deepen
from engines.othello.fast.workspace import Workspace
from engines.othello.limits import Limits, SearchResult

CONFIDENCE: Final = 12
"""ProbCut believes a probe that is this many tenths of a spread outside the window."""

ENDLESS: Final = 1 << 62


class Searcher(Workspace):
    def search(
        self,
        sides: tuple[int, int],
        moves: Iterable[str],
        limits: Limits,
        bias: Mapping[str, float],
    ) -> SearchResult:
        """The best of `moves`, all legal, once each has had its `bias` in discs added."""
        context = self.fresh_context()
        squares = [SQUARES[move] for move in moves]
        context["move"] = squares[0]
        context["node_budget"] = ENDLESS if limits.nodes is None else limits.nodes
        for move, discs in bias.items():
            context["bias"][SQUARES[move]] = round(discs * DISC)
        mine, theirs = sides
        solve = 64 - (mine | theirs).bit_count() <= limits.exact
        allowed = signed(sum(1 << square for square in set(squares)))
        confidence = CONFIDENCE if limits.probcut else CERTAIN

        # Compiled code has no portable clock, so another thread watches the time for it.
        timer = None if limits.seconds is None else Timer(limits.seconds, self.stop.fill, [True])
        if timer:
            timer.start()
        try:
            deepen(context, signed(mine), signed(theirs), allowed, limits.depth, solve, confidence)
        finally:
            if timer:
                timer.cancel()
        return SearchResult(
            move=NAMES[context["move"]],
            score=int(context["score"] - context["bias"][context["move"]]) / DISC,
            depth=int(context["depth"]),
            exact=bool(context["exact"]),
            nodes=int(context["nodes"]),
        )
