"""Do plain players solve fewer puzzles as the grade rises? `python -m benchmarks.hearts.problems`

`medium`'s card is part of the estimate, so only the other solvers test it.
"""

from collections import Counter
from random import Random
from statistics import mean
from time import thread_time

import typer

from benchmarks.hearts.arena import Level, stop_the_clock, summary
from benchmarks.hearts.populations import JUNK, POPULATIONS
from engines.hearts.problems import set_problem
from engines.hearts.reasons import NEGLIGIBLE
from engines.hearts.review import searched
from engines.hearts.warm import warm_up

TRIES = 5
SOLVERS = {
    "random": JUNK["random"],
    "timid": POPULATIONS["timid"][0],
    "voider": POPULATIONS["voiders"][0],
    "medium": Level("medium"),
    "hasty expert": Level("expert", {"effort": 0.01}),
}


def holds_up(problem, rng):
    """Whether, in many other deals, every right card beats every wrong one."""
    outs = searched(problem.view, 300, rng).play_outs(problem.view.legal, 2000)
    costs = {card: one.costs.mean() for card, one in outs.items()}
    return max(map(costs.get, problem.right)) + NEGLIGIBLE < min(map(costs.get, problem.wrong))


def main(puzzles: int = 40) -> None:
    stop_the_clock()
    warm_up()
    merits, rng = Counter(), Random(0)
    for grade in (500, 800, 1000, 1300, 1650):
        started = thread_time()
        made = [set_problem(grade, Random(grade + seed)) for seed in range(puzzles)]
        seconds = (thread_time() - started) / puzzles
        miss = mean(abs(estimate - grade) for _, estimate in made)
        print(
            f"Grade {grade} (off by {miss:.0f}): {seconds:.2f} s to make one. Solved, of {puzzles}:"
        )
        for name, solver in SOLVERS.items():
            solved = [
                100 * mean(solver(one.view, rng) in one.right for _ in range(TRIES))
                for one, _ in made
            ]
            print(f"  {name} {summary(solved, 0)}%", end="")
        print(f"\n  {sum(holds_up(one, rng) for one, _ in made)} hold up in 2,000 other deals")
        merits.update(next(iter(one.wrong.values())).merit.value for one, _ in made)
    print(dict(merits.most_common()))


if __name__ == "__main__":
    typer.run(main)
