"""The four rules' learning curves against perfect play, beside a player that never learns.

python -m benchmarks.noughts_curves --chart docs/images/noughts-curves.png
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks import noughts_arena as arena
from bot.screens.drawing import MUTED, SERIES
from bot.screens.plotting import chart_png, new_chart
from engines.noughts.board import legal_cells
from engines.noughts.learners import RULES
from engines.noughts.solver import best_cells

GAMES = 1000
BASELINE = "random"


def games_lost(name: str, seed: int) -> list[bool]:
    rng = Random(seed)
    if name in RULES:
        return arena.against_perfect(RULES[name](), GAMES, rng)
    aimless, perfect = arena.picking_from(legal_cells, rng), arena.picking_from(best_cells, rng)
    return [arena.play_out(aimless, game % 2, perfect)[1] is not None for game in range(GAMES)]


def chart(curves: dict[str, NDArray[np.float64]]) -> bytes:
    axes = new_chart("Games lost to perfect play", "Games played", "", height=3.4)
    colours = dict(zip(RULES, SERIES, strict=True))
    label_height = -np.inf
    for name, curve in sorted(curves.items(), key=lambda item: item[1][-1]):
        colour = colours.get(name, MUTED)
        style = {"linestyle": ":", "linewidth": 1.5} if name == BASELINE else {"linewidth": 2.5}
        axes.plot(range(1, GAMES + 1), curve, color=colour, **style)
        # Lines that end together still need a label each.
        label_height = max(curve[-1], label_height + 0.08 * GAMES)
        label = f"{name} {curve[-1]:.0f}"
        axes.text(GAMES * 1.02, label_height, label, color=colour, fontsize=12, va="center")
    axes.set(xlim=(0, GAMES), ylim=(-0.02 * GAMES, GAMES))
    return chart_png(axes)


def main() -> None:
    parser = argparse.ArgumentParser(description="The four rules' learning curves.")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--chart", type=Path, help="where to save the chart, as a PNG")
    arguments = parser.parse_args()
    if arguments.runs < 2:
        parser.error("a standard error needs --runs of 2 or more")

    print(f"Games lost of the first {GAMES:,}, and of the last 100; {arguments.runs} runs")
    curves = {}
    for name in (*RULES, BASELINE):
        lost = np.array([games_lost(name, seed) for seed in range(arguments.runs)])
        curves[name] = lost.cumsum(axis=1).mean(axis=0)
        in_all, lately = lost.sum(axis=1).tolist(), lost[:, -100:].sum(axis=1).tolist()
        print(f"{name:8}{arena.summary(in_all):28}{arena.summary(lately)}")
    if arguments.chart:
        arguments.chart.write_bytes(chart(curves))


if __name__ == "__main__":
    main()
