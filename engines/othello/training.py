"""Trains the evaluation by self-play, from zero weights. Importing this loads Numba.

The same seed and scale give the same weights, however often the run is interrupted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Final
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from engines.othello.fast.board import DISC
from engines.othello.fast.knowledge import SPREADS_SHAPE, Knowledge
from engines.othello.fast.patterns import PHASES, WEIGHTS
from engines.othello.fast.selfplay import BEST_MOVE, play_and_learn
from engines.othello.fast.workspace import Workspace
from engines.othello.files import replacing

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

    # This import compiles the whole search, which only the last step needs.
    from engines.othello.calibration import calibrated

    return calibrated(_rounded(weights), report, seed=seed, scale=scale)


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
    workspace = Workspace(_rounded(weights), table_bits=12)
    play_and_learn(workspace.fresh_context(), weights, picks, depth, EXACT_EMPTIES, rate)
    # Weights are stored as bytes. Clipping them now lets training adjust the others to make up.
    weights.clip(-_MAX_WEIGHT, _MAX_WEIGHT, out=weights)


def _rounded(weights: NDArray[np.float32]) -> Knowledge:
    return Knowledge(np.rint(weights * DISC).astype(np.int8), np.zeros(SPREADS_SHAPE, np.int16))
