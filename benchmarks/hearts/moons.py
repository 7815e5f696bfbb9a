"""Moons conceded to three moon-hungry samplers. `python -m benchmarks.hearts.moons`"""

import math
import statistics
from random import Random

import typer

from benchmarks.hearts.arena import Level, edges, one_against_three, summary
from engines.hearts.fast.position import HUNGRY, PLAIN
from engines.hearts.search import Method, Search
from engines.hearts.view import View
from engines.hearts.warm import warm_up

MOON_HUNGRY = Method(infer=False, styles=(PLAIN, HUNGRY), for_match=False, deals=100)
"""`medium`, but it also tries each move as a moon attempt, and assumes that nobody blocks."""


def moon_hungry(view: View, rng: Random) -> str:
    if len(view.legal) == 1:
        return view.legal[0]
    search = Search(view, MOON_HUNGRY, 0, rng)
    search.run(MOON_HUNGRY.deals, math.inf)
    return next(iter(search.ranking()))


def main(deals: int = 200, effort: float = 1.0) -> None:
    warm_up()
    conceded = {}
    for player in (Level("medium"), Level("expert", {"effort": effort})):
        level = player.name
        results = one_against_three(player, moon_hungry, range(deals))
        conceded[level] = [
            sum(hand.shooter not in (None, seat) for seat, hand in enumerate(hands))
            for hands in results
        ]
        print(
            f"{level} conceded {sum(conceded[level])} moons in {4 * deals} hands, "
            f"with an edge of {summary(edges(results))} points a hand"
        )
    # The delta method, on pairs of results from the same deal.
    medium, expert = conceded["medium"], conceded["expert"]
    ratio = sum(expert) / sum(medium)
    residuals = [ours - ratio * theirs for ours, theirs in zip(expert, medium, strict=True)]
    error = statistics.stdev(residuals) / statistics.mean(medium) / deals**0.5
    print(f"expert concedes {ratio:.2f} ± {error:.2f} as many as medium")


if __name__ == "__main__":
    typer.run(main)
