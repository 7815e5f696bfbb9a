"""Finding one's way about a game, and along a line that branches from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engines.othello.records import Record
from engines.othello.rules import Othello


@dataclass(frozen=True)
class Cursor:
    game: Record
    at: int = 0
    """How many moves of `line` have been played."""

    branch: int = 0
    variation: tuple[str, ...] = ()
    """Moves that take the place of the game's own, after its first `branch`."""

    @cached_property
    def line(self) -> Record:
        """What there is to step through."""
        if not self.variation:
            return self.game
        moves = self.game.moves[: self.branch] + self.variation
        drawn = min(self.game.drawn, self.branch)
        return Record(self.game.start, moves, drawn=drawn, continued=self.game.continued)

    @property
    def position(self) -> Othello:
        return self.line.positions[self.at]

    @property
    def so_far(self) -> Record:
        return Record(self.game.start, self.line.moves[: self.at])

    @property
    def off_the_game(self) -> bool:
        return bool(self.variation) and self.at > self.branch

    @property
    def played_in_game(self) -> str | None:
        """The move that the game went on with from here."""
        upcoming = () if self.off_the_game else self.game.moves[self.at :]
        return upcoming[0] if upcoming else None

    def to(self, at: int) -> Self:
        return replace(self, at=max(0, min(at, len(self.line.moves))))

    def play(self, move: str) -> Self:
        """One move on. What lies ahead is kept if this is the next move, and otherwise replaced."""
        if self.line.moves[self.at : self.at + 1] == (move,):
            return self.to(self.at + 1)
        if move == self.played_in_game:
            return type(self)(self.game, self.at + 1)
        branch = self.branch if self.off_the_game else self.at
        variation = (*self.line.moves[branch : self.at], move)
        return type(self)(self.game, self.at + 1, branch, variation)

    def back_to_game(self) -> Self:
        return type(self)(self.game, min(self.at, self.branch) if self.variation else self.at)
