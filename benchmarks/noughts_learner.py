"""How fast the shared learner learns, and whether it can be poisoned.

    python -m benchmarks.noughts_learner

Against perfect play, the baseline is the same learner without its regression. Exits with 1 if a
target is missed.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from random import Random
from statistics import fmean, median
from unittest.mock import patch

from benchmarks import noughts_arena as arena
from engines.noughts.board import legal_cells
from engines.noughts.learners import judgement
from engines.noughts.learners.memory import LearningRule
from engines.noughts.learners.quick import QuickRule
from engines.noughts.rules import Noughts
from engines.noughts.solver import best_cells, losing_chances

GAMES = 1000


def watch(shortlist: arena.Shortlist, memory: LearningRule, rng: Random) -> None:
    """Games between a random player and one that picks from `shortlist`."""
    one, other = arena.picking_from(shortlist, rng), arena.picking_from(legal_cells, rng)
    for game in range(GAMES):
        memory.absorb(memory.lesson(Noughts.replay(arena.play_out(one, game % 2, other)[0])))


def meet(shortlist: arena.Shortlist, memory: LearningRule, rng: Random) -> None:
    for game in range(GAMES):
        arena.loses_to(shortlist, memory, game % 2, rng)


POISONS: dict[str, Callable[[LearningRule, Random], None]] = {
    "random games, watched": partial(watch, legal_cells),
    "random games, played": partial(meet, legal_cells),
    "thrown games, watched": partial(watch, arena.worst_cells),
    "thrown games, played": partial(meet, arena.worst_cells),
}
PERFECT = f"Losses in {GAMES:,} games against perfect play"
ADVERSARY = "Losses to the adversary until unbeatable"
TARGETS = {PERFECT: 25, ADVERSARY: 40} | dict.fromkeys(POISONS, 2)


def one_run(seed: int) -> dict[str, int]:
    rng = Random(seed)
    grown_up = QuickRule()
    losses = {
        PERFECT: sum(arena.against_perfect(QuickRule(), GAMES, rng)),
        ADVERSARY: arena.losses_until_unbeatable(grown_up, rng),
    }
    for name, poison in POISONS.items():
        # A shallow copy is a whole one, since a memory replaces what it knows and never edits it.
        victim = copy(grown_up)
        poison(victim, rng)
        losses[name] = arena.losses_until_unbeatable(victim, rng)
    return losses


@contextmanager
def without_regression() -> Iterator[None]:
    """So strong a ridge makes every guess 0."""
    judgement.judge.cache_clear()
    with patch.object(judgement, "RIDGE", 1e30):
        yield
    judgement.judge.cache_clear()


def repeats(seed: int) -> list[float]:
    """The chance that the same taps win again, after each loss of a learner that starts empty."""
    rng, memory, chances = Random(seed), QuickRule(), []
    for game in range(100):
        opponent = arena.picking_from(rng.choice([best_cells, legal_cells]), rng)
        moves, winner = arena.play_out(partial(memory.choose, rng=rng), game % 2, opponent)
        memory.absorb(memory.lesson(Noughts.replay(moves), game % 2))
        if winner == 1 - game % 2:
            chances.append(arena.chance_of_same_taps(memory, winner, moves[winner::2]))
    return chances


def costs() -> dict[str, list[float]]:
    """Seconds of CPU for what the bot does after a game, while random games fill a memory."""
    rng = Random(0)
    memory, player = QuickRule(), arena.picking_from(legal_cells, rng)
    refits, checks = [], []
    for _ in range(GAMES):
        known, moves = memory.positions_known, arena.play_out(player, 0, player)[0]
        start = time.thread_time()
        memory.absorb(memory.lesson(Noughts.replay(moves)))
        refitted = time.thread_time()
        if memory.positions_known > known:
            losing_chances(memory.policy)
            refits.append(refitted - start)
            checks.append(time.thread_time() - refitted)
    return {"Learning a game": refits, "Working out whether it can be beaten": checks}


def main() -> int:
    parser = argparse.ArgumentParser(description="The shared learner against its targets.")
    parser.add_argument("--runs", type=int, default=20)
    seeds = range(parser.parse_args().runs)
    if len(seeds) < 2:
        parser.error("a standard error needs --runs of 2 or more")

    runs = [one_run(seed) for seed in seeds]
    for name, target in TARGETS.items():
        label = f"More losses after {GAMES:,} {name}" if name in POISONS else name
        print(f"{label}: {arena.summary([run[name] for run in runs])}, target {target}")
    again = [chance for seed in seeds for chance in repeats(seed)]
    print(f"The same taps win again: at worst {max(again):.0%}, of {len(again)} losses, target 5%")
    with without_regression():
        baseline = [sum(arena.against_perfect(QuickRule(), GAMES, Random(seed))) for seed in seeds]
    print(f"{PERFECT}, without the regression: {arena.summary(baseline)}")
    for name, seconds in costs().items():
        print(
            f"{name}: median {median(seconds) * 1000:.1f} ms, "
            f"longest {max(seconds) * 1000:.1f} ms, of {len(seconds)}"
        )
    missed = any(fmean(run[name] for run in runs) > target for name, target in TARGETS.items())
    return missed or max(again) > 0.05


if __name__ == "__main__":
    raise SystemExit(main())
