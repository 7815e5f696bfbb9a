"""How many mistakes get a reason, and whether the reasons account for the loss.

FILE holds whole games. The rules were tuned on its first, third, fifth... games, so the two halves
are reported apart. Reviewing takes most of the time, and `--cache` keeps the reviews between runs.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.sampling import standard_error
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.reasons import Contrast, Motif
from engines.othello.records import read_records
from engines.othello.review import ENDGAME, LEAST_MISTAKE, Assessment, chosen, judge

BIG_MISTAKE = 6
SCORING = Limits(depth=14, exact=ENDGAME.exact)


def reviews(games, cache):
    kept = json.loads(cache.read_text()) if cache and cache.exists() else {}
    for game in games:
        if (key := game.end.transcript) not in kept:
            kept[key] = [judge(game, number) for number in chosen(game)]
            if cache:
                cache.write_text(json.dumps(kept))
    return {game: [Assessment(*row) for row in kept[game.end.transcript]] for game in games}


def percent(hits):
    return f"{100 * fmean(hits):.1f} ± {100 * standard_error(hits):.1f}%"


def coverage(name, games, reviewed):
    """The baseline swaps the moves, and so asks for a reason that ought not to exist."""
    causes, swapped = [], []
    for game in games:
        for move in (one for one in reviewed[game] if one.loss >= BIG_MISTAKE):
            before = game.positions[move.number - 1]
            causes.append(Contrast(before, move.played, move.best, move.loss).cause)
            swapped.append(Contrast(before, move.best, move.played, move.loss).cause)
    print(f"{name}: {len(causes)} mistakes of {BIG_MISTAKE} discs or more")
    print(f"  With a reason: {percent([cause is not None for cause in causes])}")
    print(f"  With the moves swapped: {percent([cause is not None for cause in swapped])}")
    kinds = Counter(cause.motif for cause in causes if cause)
    print("  " + ", ".join(f"{kind} {n / kinds.total():.0%}" for kind, n in kinds.most_common()))


def blind_pairs(games, count, rng):
    """Finds the facts in random pairs of moves, not told which is better, and then scores them.

    A fact that meant nothing would blame the worse move half the time, and go with a loss of 0.
    """
    positions = [one for game in games for one in game.positions[4:] if len(one.choices) > 1]
    found = defaultdict(list)
    for position in rng.sample(positions, count):
        pair = rng.sample(position.choices, 2)
        scores = {move: analyse(position, SCORING, among=[move]).score for move in pair}
        for blamed, other in (pair, pair[::-1]):
            worths = {}
            for fact in Contrast(position, blamed, other, 0).facts():
                if fact.worth >= LEAST_MISTAKE:
                    worths.setdefault(fact.motif, fact.worth)
            for motif, worth in (worths or {"no fact": 0}).items():
                found[motif].append((worth, scores[other] - scores[blamed]))
    print(f"{count} random pairs of moves, each taken both ways")
    print(f"  {'Fact':<14}{'Times':>6}{'Move is worse':>16}{'Price':>7}{'Loss':>14}")
    for motif in (one for one in (*Motif, "no fact") if len(found[one]) > 1):
        worths, losses = zip(*found[motif], strict=True)
        worse = percent([0.5 if loss == 0 else float(loss > 0) for loss in losses])
        lost = f"{fmean(losses):.1f} ± {standard_error(losses):.1f}"
        print(f"  {motif:<14}{len(losses):>6}{worse:>16}{fmean(worths):>7.1f}{lost:>14}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--pairs", type=int, default=600)
    options = parser.parse_args()
    games = read_records(options.file.read_text())
    reviewed = reviews(games, options.cache)
    coverage("Games used for tuning", games[::2], reviewed)
    coverage("The other games", games[1::2], reviewed)
    blind_pairs(games[1::2], options.pairs, Random(0))
