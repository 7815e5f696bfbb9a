"""What training produces and the search uses: the weights, and ProbCut's spreads."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from engines.othello.fast.evaluation import WEIGHT_OF_SLOT
from engines.othello.files import WEIGHTS_FILE, replacing

SPREADS_SHAPE: Final = (64, 64)


@dataclass(frozen=True)
class Knowledge:
    weights: NDArray[np.int8]
    """By phase and weight, in eighths of a disc."""

    spreads: NDArray[np.int16]
    """By empty squares and depth: the RMS error of ProbCut's probe, in eighths of a disc."""

    @cached_property
    def slots(self) -> NDArray[np.int8]:
        """The weights with their mirror images written out, as the evaluation reads them."""
        return self.weights.take(WEIGHT_OF_SLOT, axis=1)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file["weights"], file["spreads"])

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            np.savez_compressed(file, weights=self.weights, spreads=self.spreads)


@cache
def shipped() -> Knowledge:
    return Knowledge.load(WEIGHTS_FILE)
