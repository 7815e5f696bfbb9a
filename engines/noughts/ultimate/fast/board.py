"""Ultimate's rules on bit masks. A set of cells, or of small boards, is nine bits."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.jit import jit
from engines.noughts.board import LINES

Position = NDArray[np.int32]
"""`side * STRIDE + board` indexes a side's cells in a small board. The other slots are below."""

Moves = NDArray[np.int32]

Rng = NDArray[np.uint64]
"""The one word of a random generator's state."""

BOARDS: Final = 9
ALL: Final = 0b111_111_111
MOST_MOVES: Final = 81

STRIDE: Final = 10
WON: Final = 9
"""`side * STRIDE + WON` indexes the set of small boards that a side has won."""
CLOSED: Final = 20
"""The boards that are won or full."""
PLAYABLE: Final = 21
"""The boards in which the next move may be made: none once the game is over."""
SIDE: Final = 22
SLOTS: Final = 24

_LINE_MASKS = [sum(1 << cell for cell in line) for line in LINES]
_MEMBERS = [[bit for bit in range(9) if mask >> bit & 1] for mask in range(ALL + 1)]

HAS_LINE: Final = np.array(
    [any(mask & line == line for line in _LINE_MASKS) for mask in range(ALL + 1)]
)
COUNT: Final = np.array([len(members) for members in _MEMBERS], np.uint8)
MEMBER: Final = np.array([members + [0] * (9 - len(members)) for members in _MEMBERS], np.uint8)
"""`MEMBER[mask, n]` is the mask's nth member, for each n below `COUNT[mask]`."""

# Without Numba's reference counting, which costs more than these functions' own work.
inner = jit(_nrt=False, fastmath=True, error_model="numpy", forceinline=True)


@jit()
def position_after(moves: Moves) -> Position:
    position = np.zeros(SLOTS, np.int32)
    position[PLAYABLE] = ALL
    for move in moves:
        play(position, move // 9, move % 9)
    return position


@inner
def copy(source: Position, target: Position) -> None:
    for slot in range(SLOTS):
        target[slot] = source[slot]


@inner
def free_cells(position: Position, board: int) -> int:
    return int(ALL ^ (position[board] | position[STRIDE + board]))


@inner
def play(position: Position, board: int, cell: int) -> None:
    own = position[SIDE] * STRIDE
    position[own + board] |= 1 << cell
    position[SIDE] ^= 1
    if HAS_LINE[position[own + board]]:
        position[own + WON] |= 1 << board
        position[CLOSED] |= ALL if HAS_LINE[position[own + WON]] else 1 << board
    elif not free_cells(position, board):
        position[CLOSED] |= 1 << board
    still_open = ALL ^ position[CLOSED]
    position[PLAYABLE] = still_open & 1 << cell or still_open


@inner
def just_won(position: Position) -> bool:
    """Whether the side that has just moved has three boards in a line."""
    return bool(HAS_LINE[position[(1 - position[SIDE]) * STRIDE + WON]])


@inner
def random_below(rng: Rng, sides: int) -> int:
    """A number below `sides`, from the top bits of Knuth's 64-bit congruential generator."""
    rng[0] = rng[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(rng[0] >> np.uint64(32)) * sides >> 32)


@inner
def shuffled_moves(position: Position, moves: Moves, rng: Rng) -> int:
    """Write the legal moves, shuffled, at the start of `moves`, and return how many there are."""
    count, playable = 0, position[PLAYABLE]
    for board in MEMBER[playable, : COUNT[playable]]:
        free = free_cells(position, board)
        for cell in MEMBER[free, : COUNT[free]]:
            place = random_below(rng, count + 1)
            moves[count] = moves[place]
            moves[place] = 9 * board + cell
            count += 1
    return count


@inner
def random_move(position: Position, rng: Rng) -> tuple[int, int]:
    """A board and a cell, with every legal move as likely as any other."""
    playable = position[PLAYABLE]
    while True:
        board = MEMBER[playable, random_below(rng, COUNT[playable])]
        free = free_cells(position, board)
        # Rejection sampling picks among several boards in proportion to their free cells.
        nth = random_below(rng, COUNT[free] if COUNT[playable] == 1 else 9)
        if nth < COUNT[free]:
            return board, MEMBER[free, nth]
