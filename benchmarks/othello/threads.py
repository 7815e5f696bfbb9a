"""How much sooner several threads solve one endgame: FFO 45 to 49. Run it on an idle machine.

The file is the same as for the `ffo` benchmark.
"""

from argparse import ArgumentParser
from pathlib import Path
from statistics import fmean
from time import perf_counter

from benchmarks.sampling import standard_error
from engines.othello.fast.searcher import Team
from engines.othello.records.boards import read_position

TESTS = ("45", "46", "47", "48", "49")


def timed(solver: Team, row: list[str]) -> float:
    number, board, side, _, best_moves, score = row
    start = perf_counter()
    answer = solver.solve(read_position(f"{board} {side}"))
    if answer.score != int(score) or answer.move not in best_moves.split(","):
        raise SystemExit(f"FFO {number} is wrong: {answer}")
    return perf_counter() - start


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    rows = [line.split() for line in options.file.read_text().splitlines() if line[:2] in TESTS]
    alone, together = Team(1), Team(options.threads)
    ratios = []
    for _ in range(options.runs):
        times = [(timed(alone, row), timed(together, row)) for row in rows]
        one, many = map(sum, zip(*times, strict=True))
        ratios.append(one / many)
        each = ", ".join(f"{slow / fast:.2f}" for slow, fast in times)
        print(f"{one:.1f} s with 1 thread, {many:.1f} s with {options.threads}: {each}", flush=True)
    print(f"{fmean(ratios):.2f} ± {standard_error(ratios):.2f} times as fast, {len(ratios)} runs")


if __name__ == "__main__":
    main()
