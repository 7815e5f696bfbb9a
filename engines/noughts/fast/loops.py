"""The loops that run once for every training game.

`training.py` numbers every move of the game tree, with the moves from one board consecutive.
`first_reply[move]` is the first move of the board that it leads to, so a game needs no board: each
turn adds a random offset to that number.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from engines.jit import jit

Numbers = NDArray[np.int32]
Amounts = NDArray[np.int64]

LONGEST_GAME: Final = 9
OVER: Final = -1
"""Takes the place of a move's number once the game has ended."""

LOSS: Final = 0
DRAW: Final = 1
WIN: Final = 2
"""How a game ended for the maker of a move, as an index."""


@jit()
def play(orders: Numbers, first_reply: Numbers) -> Numbers:
    """A row of moves for each of `orders`: numbers below 9! that say in what order cells fill."""
    games = np.full((len(orders), LONGEST_GAME), OVER, np.int32)
    for game in range(len(orders)):
        order = np.uint32(orders[game])
        first_move = 0
        for turn in range(LONGEST_GAME):
            choices = np.uint32(LONGEST_GAME - turn)
            move = first_move + int(order % choices)
            order = np.uint32(order // choices)
            games[game, turn] = move
            first_move = first_reply[move]
            if first_move == OVER:
                break
    return games


@jit()
def _ending(moves: Numbers, wins: NDArray[np.bool_]) -> tuple[int, int]:
    """The game's last turn, and how it ended for whoever moved then."""
    last = LONGEST_GAME - 1
    while moves[last] == OVER:
        last -= 1
    return last, WIN if wins[moves[last]] else DRAW


@jit()
def _for_the_other_side(result: int) -> int:
    return WIN + LOSS - result


@jit()
def count_results(games: Numbers, wins: NDArray[np.bool_], counts: Amounts) -> None:
    """Add 1 to `counts[move, result]` for every move made."""
    for moves in games:
        last, result = _ending(moves, wins)
        for turn in range(last, -1, -1):
            counts[moves[turn], result] += 1
            result = _for_the_other_side(result)


@jit()
def move_beads(
    games: Numbers,
    wins: NDArray[np.bool_],
    colour_of_move: Numbers,
    box_of_colour: Numbers,
    first_beads: Numbers,
    rewards: Numbers,
    beads: Amounts,
    played: NDArray[np.bool_],
) -> None:
    """Apply MENACE's rewards to both sides of each game, in `beads`, and mark the colours `played`.

    A bead's colour stands for one distinct move in one box. `box_of_colour` holds the start and the
    end of the range of colours in the same box.
    """
    for moves in games:
        last, result = _ending(moves, wins)
        for turn in range(last, -1, -1):
            colour = colour_of_move[moves[turn]]
            played[colour] = True
            beads[colour] = max(beads[colour] + rewards[result], 0)
            if beads[colour] == 0:
                start, end = box_of_colour[colour]
                if not beads[start:end].any():
                    beads[start:end] = first_beads[colour]
            result = _for_the_other_side(result)
