"""What the worker process hands back to the cog: small values, ready to show."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class View(StrEnum):
    """These values are in the ids of buttons, so they cannot change."""

    ANSWER = "answer"
    EXPLAIN = "explain"
    HINT = "hint"
    ABOUT = "about"
    EXPORT = "export"
    PUZZLE = "puzzle"


@dataclass(frozen=True, slots=True)
class Place:
    view: View
    example: int = 0
    page: int = 0


class Kind(IntEnum):
    """Where a cell's value came from."""

    BLANK = 0
    GIVEN = 1
    FILLED = 2
    CHOSEN = 3
    """Other completions may differ here."""


@dataclass(frozen=True, slots=True)
class Figure:
    labels: tuple[str, ...]
    values: bytes
    kinds: bytes
    """Like `values`, a byte for each cell, row by row."""
    marked: frozenset[tuple[int, int]] = frozenset()
    marked_as: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    place: Place
    """Where this is, which may be short of the place that was asked for."""
    text: str
    """Markdown, with people's labels escaped."""
    figure: Figure | None = None
    table: str = ""
    """The figure as text."""
    given: str = ""
    """The given cells as text, for where there is no picture to tell them apart."""
    files: tuple[tuple[str, str], ...] = ()
    pages: int = 1
    examples: int = 0
    is_wrong: bool = False
