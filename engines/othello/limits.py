"""The input and output of a search: its limits, and its result."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Limits:
    """A search ends at whichever limit comes first. Without `seconds` it is repeatable."""

    depth: int = 60
    exact: int = 60
    """With this many empty squares or fewer, ignore `depth` and search to the end."""

    nodes: int | None = None
    seconds: float | None = None
    probcut: bool = True

    def scaled(self, effort: float) -> Self:
        """These limits with the time and nodes multiplied by `effort`."""
        return replace(
            self,
            nodes=None if self.nodes is None else round(self.nodes * effort),
            seconds=None if self.seconds is None else self.seconds * effort,
        )


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The best move that a search found."""

    move: str
    score: float
    """By how many discs the player to move should win."""

    exact: bool
    """Whether the score is proven."""

    depth: int = 0
    """The deepest search that was finished."""

    nodes: int = 0
