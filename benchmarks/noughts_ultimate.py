"""How Ultimate's learner grows, against plain UCT and against its younger self.

    python -m benchmarks.noughts_ultimate [--runs 5] [--most 10000] [--keep FOLDER]

Each run starts empty, and learns from its own games against a mix of random play and UCT with 30,
100 and 300 playouts. Exits with 1 if a target is missed.
"""

import argparse
import pickle
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.sampling import standard_error
from engines.noughts.learner import warm_up_ultimate
from engines.noughts.ultimate.memory import UltimateMemory
from engines.noughts.ultimate.yardstick import Uct, play_game, score

TEACHERS = [Uct(playouts) for playouts in (0, 30, 100, 300)]
STAGES = {0: 100, 3: 100, 10: 100, 30: 100, 100: 100, 1000: 1000, 10_000: 10_000}
"""Games learned from, and the playouts of the UCT that it is then measured against."""
POISONED_AT, POISON_GAMES = 1000, 1000

TARGETS = {
    "0 games against UCT 100": (0, 40),
    "100 games against UCT 100": (70, 100),
    "1,000 games against UCT 1,000": (65, 100),
    "10,000 games against UCT 10,000": (55, 100),
    "100 games against itself at 10": (60, 100),
    "1,000 games against itself at 100": (60, 100),
    "10,000 games against itself at 1,000": (60, 100),
    "Change after random games": (-5, 100),
    "Change after thrown games": (-5, 100),
    "Change after one thrown game, repeated": (-5, 100),
    "Longest move, ms": (0, 100),
    "Longest lesson, ms": (0, 1000),
}


class Thrower:
    """Plays the worst that it can find of a few moves, by the victim's own judgement."""

    def __init__(self, victim):
        self._victim = victim

    def choose(self, state, rng):
        moves = rng.choices(state.choices(), k=3)
        return min(moves, key=lambda move: self._victim.prospects(state, move))


class Stopwatch:
    """A player, with the longest processor time that it has taken over a move."""

    def __init__(self, player):
        self._player, self.longest = player, 0.0

    def choose(self, state, rng):
        began = time.thread_time()
        move = self._player.choose(state, rng)
        self.longest = max(self.longest, time.thread_time() - began)
        return move


@dataclass
class Run:
    memory: UltimateMemory
    rng: Random
    past: dict = field(default_factory=dict)
    figures: dict = field(default_factory=lambda: defaultdict(float))

    def grow_to(self, games):
        while self.memory.games < games:
            player = Stopwatch(self.memory.player)
            sides = [player, self.rng.choice(TEACHERS)]
            self.rng.shuffle(sides)
            game = play_game(*sides, self.rng)
            began = time.thread_time()
            self.memory = self.memory.having_learned(game)
            self._note_time("Longest lesson, ms", time.thread_time() - began)
            self._note_time("Longest move, ms", player.longest)
        self.past[games] = self.memory.player

    def _note_time(self, name, seconds):
        self.figures[name] = max(self.figures[name], 1000 * seconds)

    def measure(self):
        games, player = self.memory.games, self.memory.player
        playouts = STAGES[games]
        name = f"{games:,} games against UCT {playouts:,}"
        self.figures[name] = percent(player, Uct(playouts), 200 if playouts < 10_000 else 100)
        if games >= 100:
            younger = f"{games:,} games against itself at {games // 10:,}"
            self.figures[younger] = percent(player, self.past[games // 10], 200)
        if games == POISONED_AT:
            for poison, memory in poisoned(self.memory, Random(self.memory.seed)):
                change = percent(memory.player, Uct(playouts), 200) - self.figures[name]
                self.figures[f"Change after {poison}"] = change


def percent(player, opponent, games):
    rng = Random(games + int(abs(player.weights).sum()))
    return 100 * fmean(score(player, game % 2, opponent, rng) for game in range(games))


def poisoned(memory, rng):
    def thrown():
        sides = [Thrower(memory.player), Uct(0)]
        rng.shuffle(sides)
        return play_game(*sides, rng)

    one_game = thrown()
    poisons = {
        "random games": lambda: play_game(Uct(0), Uct(0), rng),
        "thrown games": thrown,
        "one thrown game, repeated": lambda: one_game,
    }
    for name, game in poisons.items():
        victim = memory
        for _ in range(POISON_GAMES):
            victim = victim.having_learned(game())
        yield name, victim


def figures_of(seed, most, folder):
    """One run's figures. With a folder, it is saved at each stage and resumed from there."""
    kept = folder and folder / f"run-{seed}.pickle"
    fresh = Run(UltimateMemory.blank(seed), Random(seed))
    run = pickle.loads(kept.read_bytes()) if kept and kept.exists() else fresh
    for games in STAGES:
        if games <= most and games not in run.past:
            run.grow_to(games)
            run.measure()
            if kept:
                kept.write_bytes(pickle.dumps(run))
    return run.figures


def main():
    parser = argparse.ArgumentParser(description="Ultimate's learner against its targets.")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--most", type=int, default=max(STAGES), help="games to learn from")
    parser.add_argument("--keep", type=Path, help="a folder for checkpoints")
    arguments = parser.parse_args()
    if arguments.runs < 2:
        parser.error("a standard error needs --runs of 2 or more")
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)

    warm_up_ultimate()
    runs = [figures_of(seed, arguments.most, arguments.keep) for seed in range(arguments.runs)]
    missed = False
    for name in runs[0]:
        # Checkpoints may hold stages that only some runs have reached.
        figures = [run[name] for run in runs if name in run]
        if len(figures) < len(runs):
            continue
        lowest, highest = TARGETS.get(name, (0, 100))
        met = lowest <= fmean(figures) <= highest
        missed |= not met
        spread = f"{min(figures):.1f} to {max(figures):.1f}"
        print(f"{name}: {fmean(figures):.1f} ± {standard_error(figures):.1f} ({spread})", end="")
        print("" if met else f"  MISSED: {lowest} to {highest}")
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
