"""Three million training games for a `tally` rookie, saved, beside a plain-Python loop.

python -m benchmarks.noughts_training
"""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.meters import mean_and_error
from cli.noughts import train_learner
from engines.noughts.board import EMPTY_BOARD
from storage.tables import noughts, servers
from tests.databases import in_database

GAMES = 3_000_000
RUNS = 6
SERVER = 1
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINES_THROUGH = [[line for line in LINES if cell in line] for cell in range(9)]
FIRST_MOVES = {
    "centre": ([4], 1 / 2),
    "corner": ([0, 2, 6, 8], 12 / 35),
    "edge": ([1, 3, 5, 7], 1 / 5),
}


def plain_python(games, rng):
    totals = Counter()
    for _ in range(games):
        board, played = EMPTY_BOARD, []
        for turn, cell in enumerate(rng.sample(range(9), 9)):
            played.append((board, cell))
            board = board[:cell] + "XO"[turn % 2] + board[cell + 1 :]
            if turn > 3 and any(
                board[a] == board[b] == board[c] for a, b, c in LINES_THROUGH[cell]
            ):
                for earlier, move in enumerate(played):
                    totals[move] += 1 if earlier % 2 == turn % 2 else -1
                break
    return totals


def trained_and_saved(seed):
    """The seconds taken, and the rows as read back from the disk."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        in_database(folder, servers.joined, [SERVER])
        in_database(folder, noughts.reset, SERVER, "tally")
        began = time.perf_counter()
        asyncio.run(train_learner(folder, SERVER, GAMES, Random(seed), lambda _: None))
        return time.perf_counter() - began, in_database(folder, noughts.learner, SERVER).rows


def main():
    first, rows = trained_and_saved(0)
    ours, error = mean_and_error([trained_and_saved(seed)[0] for seed in range(1, RUNS + 1)])
    slices = []
    for seed in range(RUNS):
        began = time.perf_counter()
        plain_python(GAMES // RUNS, Random(seed))
        slices.append((time.perf_counter() - began) * RUNS)
    plain, plain_error = mean_and_error(slices)
    print(f"Plain Python, not saved: {plain:.1f} ± {plain_error:.1f} s for {GAMES:,} games")
    print(f"Parlour, saved: {ours:.3f} ± {error:.3f} s (n={RUNS}), {plain / ours:.0f}× faster")
    print(f"A process's first run, which loads Numba: {first:.2f} s, {plain / first:.0f}× faster")
    for name, (cells, exact) in FIRST_MOVES.items():
        total = sum(rows[EMPTY_BOARD, cell] for cell in cells) / (GAMES * len(cells) / 9)
        print(f"{name}: {total:.4f} a game opened there; exactly {exact:.4f}")


if __name__ == "__main__":
    main()
