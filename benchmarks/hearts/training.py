"""Trains a playout network by self-play: `python -m benchmarks.hearts.training FOLDER HANDS`.

It carries on from the installed network for standard Hearts for four, or with `--from-noise` from
nothing. `--rules` and `--players` adapt that to another kind of table.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, get_args

import numpy as np
from numpy.typing import NDArray

from engines.hearts.encoding import (
    blank_networks,
    empty_table,
    network_file,
    network_of,
    trained_weights,
)
from engines.hearts.fast.learning import self_play
from engines.hearts.fast.position import MOST_SEATS
from engines.hearts.options import TABLE_SIZES, Rules, Variant

HANDS_A_STEP: Final = 1000
LEARNING_RATE: Final = 0.004
WEIGHT_DECAY: Final = 0.005
CRITIC_STEPS: Final = 200
"""The critic is not stored, so at first it learns alone: for this long, or a tenth of the run."""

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
        if step < min(CRITIC_STEPS, steps // 10):
            gradients[:1].view(np.float32)[:] = 0
        # The small constants keep unused weights' averages from decaying into slow denormals.
        momentum += 0.1 * (gradient + 1e-20 - momentum)
        mean_square += max(0.002, 1 / (step + 1)) * (gradient * gradient + 1e-4 - mean_square)
        rate = LEARNING_RATE * (1 - step / steps)
        weights += rate * (momentum / np.sqrt(mean_square) - WEIGHT_DECAY * weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the network")
    parser.add_argument("hands", type=int)
    parser.add_argument("--rules", choices=get_args(Variant), default="standard")
    parser.add_argument("--players", type=int, choices=TABLE_SIZES, default=4)
    parser.add_argument("--from-noise", action="store_true")
    asked, rng = parser.parse_args(), np.random.default_rng(0)
    asked.folder.mkdir(parents=True, exist_ok=True)
    networks = untrained(rng)
    if not asked.from_noise:
        networks[0] = network_of(trained_weights("standard", 4))
    train(networks, Rules(asked.rules, players=asked.players), asked.hands, rng)
    weights = networks[:1].view(np.float32).astype(np.float16)
    np.save(asked.folder / network_file(asked.rules, asked.players), weights)


if __name__ == "__main__":
    main()
