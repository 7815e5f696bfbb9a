"""Each level against the one below, and level 1 against greedy."""

from argparse import ArgumentParser
from itertools import pairwise
from random import Random

from benchmarks.othello.arena import level, match
from engines.othello.players import LEVELS

GAMES = {"6": 200, "7": 160, "8": 24}
USUAL_GAMES = 1000

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="only these")
    parser.add_argument("--games", type=int, help="for each level")
    options = parser.parse_args()
    for lower, upper in pairwise(LEVELS):
        if upper in options.levels or not options.levels:
            rng, games = Random(upper), options.games or GAMES.get(upper, USUAL_GAMES)
            match(f"Level {upper} against {lower}", level(upper, rng), level(lower, rng), games)
