"""The search's result for one move. It is apart from `search.py` so that it needs no Numba."""

from typing import NamedTuple


class Prospect(NamedTuple):
    behind: float
    """How much worse than the best move it is, in points, counting the rivals and the match too."""

    points: float
    """The seat's expected points for the hand; in Complex Hearts, the change in its standing."""

    own_moon: float
    rival_moon: float
    """The chances that the seat, or another, shoots the moon."""
