"""Counting every line of play: compiled move generation against plain Python bitboards.

A pass is a ply, and a finished game is one leaf. Both count the last ply without playing it.
"""

from collections.abc import Callable
from statistics import fmean
from time import process_time

import numba

from benchmarks.sampling import standard_error
from engines.othello import bitboard
from engines.othello.fast import board
from engines.othello.fast.intrinsics import first_square, popcount
from engines.othello.rules import Othello

PUBLISHED = {9: 3_005_288, 11: 212_258_800}
RUNS = 5


def count_plain(mine: int, theirs: int, depth: int) -> int:
    squares = bitboard.legal(mine, theirs)
    if depth == 1:
        return squares.bit_count() or 1
    if not squares:
        return count_plain(theirs, mine, depth - 1) if bitboard.legal(theirs, mine) else 1
    total = 0
    for square in bitboard.squares(squares):
        flipped = bitboard.flips(mine, theirs, square)
        total += count_plain(theirs ^ flipped, mine | flipped | 1 << square, depth - 1)
    return total


@numba.njit("int64(int64, int64, int64)")  # type: ignore[untyped-decorator]
def count_compiled(mine: int, theirs: int, depth: int) -> int:
    squares = board.legal(mine, theirs)
    if depth == 1:
        return popcount(squares) or 1
    if not squares:
        return count_compiled(theirs, mine, depth - 1) if board.legal(theirs, mine) else 1
    total = 0
    while squares:
        square = first_square(squares)
        squares &= squares - 1
        flipped = board.flips(mine, theirs, square)
        total += count_compiled(theirs ^ flipped, mine | flipped | 1 << square, depth - 1)
    return total


def speed(name: str, count: Callable[[int, int, int], int], depth: int) -> float:
    rates = []
    for _ in range(RUNS):
        start = process_time()
        leaves = count(*Othello().sides, depth)
        rates.append(leaves / (process_time() - start) / 1e6)
        if leaves != PUBLISHED[depth]:
            raise SystemExit(f"{name} counted {leaves:,}, not {PUBLISHED[depth]:,}.")
    error = standard_error(rates)
    print(f"{name}, depth {depth}: {leaves:,} at {fmean(rates):.2f} ± {error:.2f} million a second")
    return fmean(rates)


if __name__ == "__main__":
    print(f"{speed('Compiled', count_compiled, 11) / speed('Plain', count_plain, 9):.0f}× as fast")
