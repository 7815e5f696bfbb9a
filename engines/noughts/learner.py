"""The public `Learner` class: the `quick` rule, for use outside the bot."""

from collections.abc import Iterable

from engines.noughts.games import read_board
from engines.noughts.learners.quick import QuickRule


class Learner:
    """A player that starts out knowing nothing, and learns from the finished games it is shown.

    >>> learner = Learner()
    >>> learner.learn([0, 3, 1, 4, 2])
    >>> learner.policy("XX-OO----")[2]
    1.0
    """

    def __init__(self) -> None:
        self._memory = QuickRule()

    def policy(self, board: str) -> dict[int, float]:
        """The probability of playing each free cell, 0 to 8; empty if the game is over.

        `board` is nine of `X`, `O` and `-`, row by row, and X starts. Raises `ValueError` for a
        board that no game can reach.
        """
        return self._memory.policy(read_board(board))

    def learn(self, moves: Iterable[int]) -> None:
        """Learn from both sides of one game, given as its cells in order.

        Raises `ValueError`, and learns nothing, if the game is illegal or unfinished.
        """
        self._memory.absorb(self._memory.lesson(moves))
