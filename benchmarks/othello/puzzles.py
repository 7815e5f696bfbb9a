"""Whether a puzzle's estimated grade means anything: the share that each level solves, by grade.

The baseline picks a legal move at random. Each level tries each puzzle several times, and the
standard errors are over puzzles. A deeper search than the maker's checks the middle-game answers.
"""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.othello.reasons import percent
from benchmarks.sampling import standard_error
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.players import LEVELS, choose
from engines.othello.puzzles import graded_puzzle
from engines.othello.review import ENDGAME
from engines.othello.warm import warm_up

GRADES = (700, 1100, 1500, 1850, 2200)
TRIES = {"2": 40, "4": 40, "6": 20}
DEEPER = Limits(depth=16, exact=0)


def solved(level, line, rng):
    """Without its limit on time, a level plays the same however busy the machine is."""
    limits = replace(LEVELS[level].limits, seconds=None)
    moves = [choose(line.start, level, rng, limits=limits) for _ in range(TRIES[level])]
    return fmean(move == line.moves[0] for move in moves)


def measure(wanted, count, rng):
    made, seconds = [], []
    for _ in range(count):
        start = process_time()
        made.append(graded_puzzle(wanted, rng))
        seconds.append(process_time() - start)
    lines = [contrast.better for contrast, _, _ in made]
    middle = [line for line in lines if line.start.empties > ENDGAME.exact]
    upheld = sum(analyse(line.start, DEEPER).move == line.moves[0] for line in middle)
    themes = Counter(theme for _, theme, _ in made)
    print(f"Grade {fmean(grade for _, _, grade in made):.0f}: {count} puzzles")
    print(f"  Made in {fmean(seconds):.2f} ± {standard_error(seconds):.2f} s of processor time")
    print(f"  {len(middle)} are middle games, and {upheld} of those hold at depth {DEEPER.depth}")
    print("  " + ", ".join(f"{theme} {n}" for theme, n in themes.most_common()))
    print(f"  At random: {percent([1 / len(line.start.choices) for line in lines])}")
    for level in TRIES:
        print(f"  Level {level}: {percent([solved(level, line, rng) for line in lines])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=40, help="at each grade")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    for grade in GRADES:
        measure(grade, options.puzzles, Random(options.seed + grade))
