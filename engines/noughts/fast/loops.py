"""The loops that run once for every training game.

`training.py` numbers every move of the game tree, with the moves from one board consecutive.
`first_reply[move]` is the first move of the board that it leads to, or 0 if it ends the game. So a
game needs no board: each turn adds a random offset to that number.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.jit import jit

Array = NDArray[Any]


@jit()
def play(orders: Array, first_reply: Array, wins: Array, counts: Array) -> Array:
    """Play a game for each of `orders`: numbers below 9! that say in what order the cells fill.

    Returns an event for each move made: 3 × the move, plus 0, 1 or 2 if its maker went on to lose,
    draw or win. Each event also adds 1 to its place in `counts`.
    """
    events, end = np.empty(9 * len(orders), np.uint16), 0
    for game in range(len(orders)):
        order, start, first_move = np.uint32(orders[game]), end, 0
        for turn in range(9):
            choices = np.uint32(9 - turn)
            move = first_move + int(order % choices)
            order = np.uint32(order // choices)
            events[end], end = 3 * move + 1, end + 1
            first_move = first_reply[move]
            if not first_move:
                break
        result = wins[move]
        for event in range(end - 1, start - 1, -1):
            events[event] += result
            counts[events[event]] += 1
            result = -result
    return events[:end]


@jit()
def move_beads(events: Array, credits: Array, full_boxes: Array, beads: Array) -> None:
    """Apply MENACE's reward for each event to `beads`, which has a row for each box."""
    for event in events:
        box, cell = np.uint32(credits[event, 1]), np.uint32(credits[event, 2])
        beads[box, cell] = max(beads[box, cell] + credits[event, 3], 0)
        if not beads[box, cell] and not beads[box].any():
            beads[box] = full_boxes[box]
