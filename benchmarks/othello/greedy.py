"""The engine against the player that flips most discs."""

from random import Random

from benchmarks.othello.arena import engine, level, match

if __name__ == "__main__":
    match("10 ms against greedy", engine(10), level("greedy", Random(0)), games=200)
