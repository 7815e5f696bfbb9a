"""The public learners, for use outside the bot: the `quick` rule, and Ultimate's network."""

from collections.abc import Iterable
from functools import cache
from random import Random

from engines.noughts.board import CELLS, FREE, LINES, MARKS, seat_to_move
from engines.noughts.learners.quick import QuickRule
from engines.noughts.rules import Noughts
from engines.noughts.ultimate.memory import UltimateMemory
from engines.noughts.ultimate.rules import Ultimate
from engines.noughts.ultimate.yardstick import Uct, play_game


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
        return self._memory.policy(_read_board(board))

    def learn(self, moves: Iterable[int]) -> None:
        """Learn from both sides of one game, given as its cells in order.

        Raises `ValueError`, and learns nothing, if the game is illegal or unfinished.
        """
        self._memory.absorb(self._memory.lesson(Noughts.replay(moves, to_the_end=True)))


class UltimateLearner:
    """A player of Ultimate that starts with no values, and learns from the games it is shown.

    A move is 9 × board + cell, each 0 to 8 row by row, and X starts. With a `seed`, it plays and
    learns the same way every time.

    >>> learner = UltimateLearner()
    >>> learner.choose([40]) // 9  # The centre cell of the centre board sends it there too.
    4
    """

    def __init__(self, seed: int | None = None) -> None:
        warm_up_ultimate()  # Or else its first move would wait for the compiler.
        self._rng = Random(seed)
        self._memory = UltimateMemory.blank(self._rng.getrandbits(32))

    def choose(self, moves: Iterable[int]) -> int:
        """The learner's reply to `moves`. Raises `ValueError` if that game is illegal or over."""
        state = Ultimate.replay(moves)
        if not state.playable:
            raise ValueError("The game is over, so there is no move to choose.")
        return self._memory.player.choose(state, self._rng)

    def learn(self, moves: Iterable[int]) -> None:
        """Learn from both sides of one game.

        Raises `ValueError`, and learns nothing, if the game is illegal or unfinished.
        """
        self._memory = self._memory.having_learned(Ultimate.replay(moves, to_the_end=True))


@cache
def warm_up_ultimate() -> None:
    memory = UltimateMemory.blank()
    memory.having_learned(play_game(memory.player, Uct(1), Random()))
    memory.player.prospects(Ultimate(), 0)


def _read_board(text: str) -> str:
    """The board in `text`, whatever its case and spacing."""
    if not isinstance(text, str):
        raise ValueError(f"A board is a string, not {type(text).__name__}.")
    board = "".join(text.removeprefix("\N{BYTE ORDER MARK}").split()).upper()
    if len(board) != CELLS or not set(board) <= {*MARKS, FREE}:
        raise ValueError(f"A board is nine of X, O and -, row by row, not {text!r:.40}.")
    crosses, noughts = map(board.count, MARKS)
    if crosses - noughts not in (0, 1):
        raise ValueError(
            f"{board} has {crosses} X and {noughts} O, but X starts and the sides take turns."
        )
    to_move = MARKS[seat_to_move(board)]
    if any(board[one] == board[two] == board[three] == to_move for one, two, three in LINES):
        raise ValueError(f"{board} has a move made after {to_move} had won.")
    return board
