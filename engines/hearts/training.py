"""Trains the playout networks by self-play: `python -m engines.hearts.training FOLDER`.

For four players the standard network starts from noise, and each other variant carries on from the
one before it. With `--players 3` or `5`, each carries on from the four-player network in use.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engines.hearts.encoding import blank_networks, empty_table, network_file, trained_network
from engines.hearts.fast.learning import self_play
from engines.hearts.fast.position import MOST_SEATS
from engines.hearts.options import TABLE_SIZES, Rules, Variant

HANDS: Final[dict[Variant, int]] = {
    "standard": 11_000_000,
    "omnibus": 800_000,
    "complex": 2_000_000,
}
HANDS_TO_ADAPT: Final = 1_000_000
"""The number of hands that adapt a four-player network to three or five players."""

HANDS_A_STEP: Final = 500
LEARNING_RATE: Final = 0.005
WEIGHT_DECAY: Final = 0.01
STYLE_SHARES: Final = (0.65, 0.2, 0.15)
"""How often a seat is careful, hungry or plain. The mixture teaches blocking and shooting."""

TOTALS_SPREAD: Final = 22
"""The standard deviation of each part of the Complex totals that training hands start from."""


def untrained(rng: np.random.Generator) -> NDArray[Any]:
    """A policy and its critic."""
    networks = blank_networks(2)
    weights = networks.view(np.float32)
    weights[:] = rng.normal(0, 0.05, len(weights))
    return networks


def train(networks: NDArray[Any], rules: Rules, hands: int, rng: np.random.Generator) -> None:
    """Improve the networks in place, with Adam and a learning rate that falls to zero."""
    gradients = blank_networks(len(networks))
    weights, gradient = networks.view(np.float32), gradients.view(np.float32)
    momentum, mean_square = np.zeros_like(weights), np.zeros_like(weights)
    kinds = np.concatenate(
        [
            empty_table(replace(rules, ten_doubles=doubles), direction)
            for doubles in (False, False, False, True)
            for direction in rules.directions
        ]
    )
    steps = hands // HANDS_A_STEP
    for step in range(steps):
        tables = rng.choice(kinds, HANDS_A_STEP)
        shape = (HANDS_A_STEP, MOST_SEATS)
        tables["styles"] = rng.choice(len(STYLE_SHARES), shape, p=STYLE_SHARES)
        if rules.is_complex:
            real, imaginary = rng.normal(0, TOTALS_SPREAD, (2, *shape)).round()
            tables["totals"] = real + 1j * imaginary
        gradient[:] = 0
        self_play(networks, gradients, tables, int(rng.integers(2**32)))
        # The small constants keep unused weights' averages from decaying into slow denormals.
        momentum += 0.1 * (gradient + 1e-20 - momentum)
        mean_square += max(0.002, 1 / (step + 1)) * (gradient * gradient + 1e-4 - mean_square)
        rate = LEARNING_RATE * (1 - step / steps)
        weights += rate * (momentum / np.sqrt(mean_square) - WEIGHT_DECAY * weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the networks")
    parser.add_argument("--players", type=int, choices=TABLE_SIZES, default=4)
    arguments = parser.parse_args()
    folder, players = arguments.folder, arguments.players
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    networks = untrained(rng)
    for variant in HANDS:
        hands = HANDS[variant] if players == 4 else HANDS_TO_ADAPT
        if players != 4:
            networks[0] = trained_network(variant, 4)
        train(networks, Rules(variant, players=players), hands, rng)
        weights = networks[:1].view(np.float32).astype(np.float16)
        np.save(folder / network_file(variant, players), weights)
        print(f"Trained {variant} for {players} on {hands:,} hands.", flush=True)


if __name__ == "__main__":
    main()
