"""Ultimate's learner as immutable values: a player that picks moves, and a memory that learns.

Compiled code is imported where it is used, so that a program can start without waiting for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt, tanh
from random import Random
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from engines.noughts.ultimate.rules import Ultimate

SEARCH_DEPTH: Final = 4
"""In plies, counting the learner's own move."""

PRACTICE_GAMES: Final = 10
"""The self-play games that follow each real one. With many more, a newcomer could never win."""

_NOISE: Final = 0.3
"""The most noise added to a first move's raw value. It shrinks as the game goes on, and stops a
person from winning again by repeating the same moves."""

_STORED_AS: Final = np.dtype("<f4")


@dataclass(frozen=True, slots=True, eq=False)
class NetworkPlayer:
    """A snapshot of the network that plays. Its methods must not be given a finished game."""

    weights: NDArray[np.float32]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        from engines.noughts.ultimate.fast.network import WEIGHTS

        # Compiled code checks no bounds, so weights of another size must never reach it.
        if len(data) != WEIGHTS * _STORED_AS.itemsize:
            size = f"{len(data):,} bytes"
            raise ValueError(f"A memory has {WEIGHTS:,} weights, but this one is {size}.")
        return cls(np.frombuffer(data, _STORED_AS).astype(np.float32))

    def to_bytes(self) -> bytes:
        return self.weights.astype(_STORED_AS).tobytes()

    def choose(self, state: Ultimate, rng: Random) -> int:
        from engines.noughts.ultimate.fast import board, network, search

        noise = _NOISE / (1 + len(state.moves))
        position = board.position_after(as_array(state.moves))
        return search.best_move(
            network.network_in(self.weights), position, SEARCH_DEPTH, noise, compiled_rng(rng)
        )

    def prospects(self, state: Ultimate, move: int) -> float:
        """The score that it expects for whoever makes `move`: 1 for a win, and ½ for a draw."""
        from engines.noughts.ultimate.fast import board, network, search

        position = board.position_after(as_array(state.moves))
        value = search.value_of_move(network.network_in(self.weights), position, SEARCH_DEPTH, move)
        return (1 + tanh(value)) / 2


@dataclass(frozen=True, slots=True, eq=False)
class UltimateMemory:
    """The learner's whole state. The same games in the same order give the same memory."""

    games: int
    player: NetworkPlayer
    """Plays with a running average of `draft`, which is steadier and so stronger."""
    draft: NetworkPlayer
    """The network that training updates directly."""
    seed: int = 0

    @classmethod
    def blank(cls, seed: int = 0) -> Self:
        from engines.noughts.ultimate.fast.network import blank_weights

        blank = NetworkPlayer(blank_weights(seed))
        return cls(0, blank, blank, seed)

    def having_learned(self, game: Ultimate) -> Self:
        from engines.noughts.ultimate.fast.network import network_in
        from engines.noughts.ultimate.fast.study import study

        games, draft = self.games + 1, self.draft.weights.copy()
        rng = compiled_rng(Random(f"{self.seed} {games}"))
        study(network_in(draft), as_array(game.moves), PRACTICE_GAMES, _learning_rate(games), rng)
        average = self.player.weights + (draft - self.player.weights) * _averaging_rate(games)
        return type(self)(games, NetworkPlayer(average), NetworkPlayer(draft), self.seed)


def _learning_rate(games: int) -> float:
    """The rate decays with the number of games learned, to a floor of a tenth."""
    return max(1 / sqrt(1 + games / 5000), 0.1)


def _averaging_rate(games: int) -> float:
    """The draft's weight in the average, which spans about a tenth of the games, up to 1,000."""
    return max(1 / (1 + games / 10), 0.001)


def as_array(moves: Sequence[int]) -> NDArray[np.int32]:
    return np.array(moves, np.int32)


def compiled_rng(rng: Random) -> NDArray[np.uint64]:
    return np.array([rng.getrandbits(64)], np.uint64)
