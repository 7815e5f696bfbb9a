"""The last step of training: measuring how well ProbCut's probes predict deeper searches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.othello.fast.board import DISC
from engines.othello.fast.knowledge import SPREADS_SHAPE, Knowledge
from engines.othello.fast.probcut import LEAST_DEPTH, probe_depth
from engines.othello.fast.search import SOLVER_EMPTIES
from engines.othello.fast.searcher import Searcher
from engines.othello.limits import Limits
from engines.othello.rules import Othello

GAMES: Final = 60
DEEPEST: Final = 9
"""The deepest search measured. Deeper ones reuse its spread, as their probes are deeper too."""

DEEPEST_SOLVE: Final = 19
_NEARBY: Final = 2
"""Positions within this many moves of each other are pooled."""

_Misses = dict[tuple[int, int], list[float]]
"""By empty squares and depth: each probe's error, in discs."""


def calibrated(
    knowledge: Knowledge, report: Callable[[str, int, int], None], *, seed: int, scale: float
) -> Knowledge:
    """A copy of `knowledge` with ProbCut's spreads measured for its weights."""
    searcher, rng = Searcher(knowledge, table_bits=19), Random(seed)
    misses: _Misses = {}
    games = max(1, round(GAMES * min(scale, 1)))
    for game in range(games):
        for position in _sample_game(searcher, rng):
            for depth, miss in _probe_misses(searcher, position):
                misses.setdefault((position.empties, depth), []).append(miss)
        report("Fitting ProbCut", game + 1, games)
    return replace(knowledge, spreads=_spreads(misses))


def _sample_game(searcher: Searcher, rng: Random) -> Iterator[Othello]:
    """A sensible game with the odd blunder, like the lines that a search looks at."""
    game = Othello()
    while game.turn is not None:
        yield game
        if len(game.moves) < 6 or rng.random() < 0.05:
            game = game.then(rng.choice(game.choices))
        else:
            limits = Limits(depth=2, exact=0, probcut=False)
            game = game.then(searcher.search(game.sides, game.choices, limits, {}).move)


def _probe_misses(searcher: Searcher, position: Othello) -> Iterator[tuple[int, float]]:
    empties = position.empties
    depths = list(range(LEAST_DEPTH, min(DEEPEST + 1, empties)))
    if SOLVER_EMPTIES < empties <= DEEPEST_SOLVE:
        depths.append(empties)
    scores = {}
    for depth in {*depths, *(probe_depth(empties, depth) for depth in depths)}:
        limits = Limits(depth=depth, exact=depth, probcut=False)
        scores[depth] = searcher.search(position.sides, position.choices, limits, {}).score
    for depth in depths:
        yield depth, scores[depth] - scores[probe_depth(empties, depth)]


def _spreads(misses: _Misses) -> NDArray[np.int16]:
    # Where nothing was measured, a spread as wide as the board turns ProbCut off.
    spreads = np.full(SPREADS_SHAPE, 64 * DISC, np.int16)
    for empties in range(61):
        for depth in range(LEAST_DEPTH, empties + 1):
            centre = min(empties, DEEPEST_SOLVE) if depth == empties else empties
            pool = [
                miss
                for near in range(centre - _NEARBY, centre + _NEARBY + 1)
                for miss in misses.get(
                    (near, near if depth == empties else min(depth, DEEPEST)), ()
                )
            ]
            if pool:
                spreads[empties, depth] = np.ceil(DISC * np.sqrt(np.mean(np.square(pool))))
    return spreads
