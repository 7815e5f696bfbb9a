"""The FFO endgame tests, checked against their published answers.

Each line of the file is: number, board, side, empty squares, best moves, exact score.
"""

from argparse import ArgumentParser
from pathlib import Path
from time import process_time

from engines.othello.fast.searcher import Team
from engines.othello.records.boards import read_position

SUMMED = range(40, 45)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--last", type=int, default=44, help="stop after this test")
    options = parser.parse_args()
    rows = [line.split() for line in options.file.read_text().splitlines() if line[:1].isdigit()]
    solver, wrong, nodes, seconds = Team(), 0, 0, 0.0
    rows = rows[: options.last]
    for number, board, side, empties, best_moves, score in rows:
        problem = read_position(f"{board} {side}")
        start = process_time()
        answer = solver.solve(problem)
        spent = process_time() - start
        right = answer.score == int(score) and answer.move in best_moves.split(",")
        wrong += not right
        print(
            f"{number:>2}: {empties} empty, {answer.move} {round(answer.score):+3d},"
            f" {answer.nodes:>13,} nodes, {spent:6.2f} s{'' if right else '  WRONG'}",
            flush=True,
        )
        if int(number) in SUMMED:
            nodes, seconds = nodes + answer.nodes, seconds + spent
    print(f"{len(rows) - wrong} of {len(rows)} right")
    if nodes:
        print(f"40-44: {nodes:,} nodes in {seconds:.1f} s, {nodes / seconds / 1e6:.0f}M a second")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
