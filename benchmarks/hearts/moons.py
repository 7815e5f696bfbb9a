"""Moons conceded to three moon-hungry samplers. `python -m benchmarks.hearts.moons`"""

import statistics

import typer

from benchmarks.hearts.arena import (
    Level,
    edges,
    one_against_the_rest,
    sampler,
    summary,
    this_hand_only,
)
from engines.hearts.fast.position import HUNGRY, PLAIN
from engines.hearts.search import Method
from engines.hearts.warm import warm_up

moon_hungry = sampler(Method(infer=False, styles=(PLAIN, HUNGRY), deals=100))
"""It tries each move plainly and as a moon attempt, and assumes that nobody blocks."""


def main(deals: int = 200, effort: float = 1.0) -> None:
    warm_up()
    conceded = {}
    players = {"yardstick": this_hand_only, "medium": Level("medium")}
    for level, player in (players | {"expert": Level("expert", {"effort": effort})}).items():
        results = one_against_the_rest(player, moon_hungry, range(deals))
        conceded[level] = [
            sum(hand.shooter not in (None, seat) for seat, hand in enumerate(hands))
            for hands in results
        ]
        print(
            f"{level} conceded {sum(conceded[level])} moons in {4 * deals} hands, "
            f"with an edge of {summary(edges(results))} points a hand"
        )
    base = conceded.pop("yardstick")
    for level, counts in conceded.items():
        # The delta method, on pairs of results from the same deal.
        ratio = sum(counts) / sum(base)
        residuals = [ours - ratio * theirs for ours, theirs in zip(counts, base, strict=True)]
        error = statistics.stdev(residuals) / statistics.mean(base) / deals**0.5
        print(f"{level} concedes {ratio:.2f} ± {error:.2f} as many as the yardstick")


if __name__ == "__main__":
    typer.run(main)
