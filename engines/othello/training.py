"""Trains the evaluation by self-play, from zero weights. Importing this loads Numba.

The same seed and scale give the same weights, however often the run is interrupted.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Final
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from engines.othello.fast.board import DISC
from engines.othello.fast.evaluation import PHASES, WEIGHTS
from engines.othello.fast.knowledge import SPREADS_SHAPE, Knowledge
from engines.othello.fast.search import LEAST_DEPTH, SOLVER_EMPTIES, probe_depth
from engines.othello.fast.searcher import Searcher
from engines.othello.fast.selfplay import BEST_MOVE, play_and_learn
from engines.othello.files import replacing
from engines.othello.limits import Limits
from engines.othello.rules import Othello

Report = Callable[[str, int, int], None]
"""A progress callback. It gets the name of a stage, the amount done and the total."""


@dataclass(frozen=True, slots=True)
class TrainingStage:
    games: int
    depth: int
    first_rate: float
    last_rate: float


STAGES: Final = (
    TrainingStage(games=1_400_000, depth=2, first_rate=0.006, last_rate=0.0012),
    TrainingStage(games=400_000, depth=4, first_rate=0.0012, last_rate=0.0004),
)
EXACT_EMPTIES: Final = 10
RANDOM_OPENING: Final = range(2, 14)
RANDOM_MOVE_CHANCE: Final = 0.025
"""Random moves after the opening supply the bad positions that a search also has to evaluate."""

BATCH: Final = 2000
"""The players switch to the newly learned weights after this many games."""

BATCHES_PER_CHECKPOINT: Final = 10
_MAX_WEIGHT: Final = np.iinfo(np.int8).max / DISC

PROBCUT_GAMES: Final = 60
"""The last step measures, in this many games, how well ProbCut's probes predict."""
DEEPEST: Final = 9
"""The deepest search measured. Deeper ones reuse its spread, as their probes are deeper too."""

DEEPEST_SOLVE: Final = 19
_NEARBY: Final = 2
"""Positions within this many moves of each other are pooled."""

_Misses = dict[tuple[int, int], list[float]]
"""By empty squares and depth: each probe's error, in discs."""


class UnusableCheckpoint(ValueError):
    """The checkpoint is damaged, or belongs to another run."""


def train(checkpoint: Path, report: Report, *, seed: int = 0, scale: float = 1.0) -> Knowledge:
    """Play `scale` times each stage's games, resuming from `checkpoint` if it exists."""
    weights, batches_done = _resume(checkpoint, seed, scale)
    batch = 0
    for stage in STAGES:
        games = max(1, round(stage.games * scale))
        for played in range(0, games, BATCH):
            batch += 1
            count = min(BATCH, games - played)
            if batch > batches_done:
                rate = stage.first_rate * (stage.last_rate / stage.first_rate) ** (played / games)
                _play_batch(weights, _random_picks(count, [seed, batch]), stage.depth, rate)
                if batch % BATCHES_PER_CHECKPOINT == 0 or played + count == games:
                    with replacing(checkpoint) as file:
                        np.savez(file, weights=weights, batches=batch, seed=seed, scale=scale)
            report(f"Games at depth {stage.depth}", played + count, games)
    return _calibrated(_rounded(weights), report, seed, scale)


def _resume(checkpoint: Path, seed: int, scale: float) -> tuple[NDArray[np.float32], int]:
    blank = np.zeros((PHASES, WEIGHTS), np.float32)
    if not checkpoint.exists():
        return blank, 0
    try:
        with np.load(checkpoint) as file:
            weights, batches = file["weights"], int(file["batches"])
            its_seed, its_scale = int(file["seed"]), float(file["scale"])
        blank[:] = weights
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        raise UnusableCheckpoint(f"{checkpoint} is damaged. Delete it to start again.") from None
    if (its_seed, its_scale) != (seed, scale):
        raise UnusableCheckpoint(
            f"{checkpoint} is from a run with seed {its_seed} and scale {its_scale:g}. "
            "Give those to go on with it, or delete it to start again."
        )
    return blank, batches


def _random_picks(games: int, seed: list[int]) -> NDArray[np.int64]:
    """For each game and number of empty squares, a number that picks a move, or `BEST_MOVE`."""
    rng = np.random.default_rng(seed)
    moves_made = 60 - np.arange(61)
    is_random = moves_made < rng.choice(RANDOM_OPENING, (games, 1))
    is_random |= rng.random(is_random.shape) < RANDOM_MOVE_CHANCE
    return np.where(is_random, rng.integers(1 << 30, size=is_random.shape), BEST_MOVE)


def _play_batch(
    weights: NDArray[np.float32], picks: NDArray[np.int64], depth: int, rate: float
) -> None:
    searcher = Searcher(_rounded(weights), table_bits=12)
    play_and_learn(searcher.fresh_context(), weights, picks, depth, EXACT_EMPTIES, rate)
    # Weights are stored as bytes. Clipping them now lets training adjust the others to make up.
    weights.clip(-_MAX_WEIGHT, _MAX_WEIGHT, out=weights)


def _rounded(weights: NDArray[np.float32]) -> Knowledge:
    return Knowledge(np.rint(weights * DISC).astype(np.int8), np.zeros(SPREADS_SHAPE, np.int16))


def _calibrated(knowledge: Knowledge, report: Report, seed: int, scale: float) -> Knowledge:
    """A copy of `knowledge` with ProbCut's spreads measured for its weights."""
    searcher, rng = Searcher(knowledge, table_bits=19), Random(seed)
    misses: _Misses = {}
    games = max(1, round(PROBCUT_GAMES * min(scale, 1)))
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
            game = game.then(searcher.search(game, limits, game.choices, {}).move)


def _probe_misses(searcher: Searcher, position: Othello) -> Iterator[tuple[int, float]]:
    empties = position.empties
    depths = list(range(LEAST_DEPTH, min(DEEPEST + 1, empties)))
    if SOLVER_EMPTIES < empties <= DEEPEST_SOLVE:
        depths.append(empties)
    scores = {}
    for depth in {*depths, *(probe_depth(empties, depth) for depth in depths)}:
        limits = Limits(depth=depth, exact=depth, probcut=False)
        scores[depth] = searcher.search(position, limits, position.choices, {}).score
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
