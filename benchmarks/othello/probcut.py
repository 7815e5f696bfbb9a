"""What ProbCut is worth: the engine with it against the engine without, at equal time."""

from argparse import ArgumentParser

from benchmarks.othello.arena import engine, match

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--ms", type=float, default=10)
    parser.add_argument("--games", type=int, default=400)
    options = parser.parse_args()
    without = engine(options.ms, probcut=False)
    match(
        f"ProbCut on against off at {options.ms:g} ms", engine(options.ms), without, options.games
    )
