"""What the solving process hands back to the cog: small values, ready to show."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.screens.screen import Choice
from bot.words.text import Words
from engines.groups.table import GroupTable

LARGEST_PUZZLE = 16


class PageKind(StrEnum):
    """These values are in the ids of buttons."""

    ANSWER = "answer"
    EXPLAIN = "explain"
    HINT = "hint"
    ABOUT = "about"
    EXPORT = "export"
    PUZZLE = "puzzle"
    SHOW = "show"
    COSETS = "cosets"
    CAYLEY = "cayley"
    LATTICE = "lattice"


@dataclass(frozen=True, slots=True)
class Address:
    """Which of a table's pages."""

    kind: PageKind
    example: int = 0
    page: int = 0
    subgroup: int = 0


class Cell(IntEnum):
    """Where a cell's value came from."""

    BLANK = 0
    GIVEN = 1
    FILLED = 2
    CHOSEN = 3
    """Other completions may differ here."""
    OUTSIDE = 4
    """It is not one of the elements."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A table to draw."""

    labels: tuple[str, ...]
    values: bytes
    kinds: bytes
    """A `Cell` for each cell, row by row like `values`."""
    marked: frozenset[tuple[int, int]] = frozenset()
    outside: tuple[str, ...] = ()
    """What stands in each cell of that kind, in turn."""
    coset_size: int = 0
    """If it is given, each run of this many elements is set apart and shares a colour."""


class Node(NamedTuple):
    label: str
    x: float
    y: float
    """Both from 0 to 1, from the top left."""
    solid: bool = True


class Edge(NamedTuple):
    start: int
    end: int
    style: int = 0
    """In a Cayley diagram, which generator it stands for."""
    arrow: bool = False


@dataclass(frozen=True, slots=True)
class Diagram:
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    generators: tuple[int, ...] = ()
    """For a Cayley diagram's key: the node that each style of edge multiplies by."""
    levels: tuple[tuple[float, int], ...] = ()
    """For a lattice: each row's `y`, and the order of its subgroups."""
    is_crowded: bool = False
    """Whether it was laid out for numbers, because the labels would leave the lines no room."""


@dataclass(frozen=True, slots=True)
class Illustration:
    drawing: Figure | Diagram
    alt: Words
    key: Words = ""
    """How to read the picture, which has no words of its own."""
    numbering: Words = ""
    """Added to the key if the labels cannot be drawn, and numbers stand for them."""
    table: str = ""
    """A figure as text."""
    description: Words = ""
    """All that the picture says, in sentences."""
    table_key: Words = ""
    """How to read `table`."""


@dataclass(frozen=True, slots=True)
class Page:
    address: Address
    """Where this is, which may be short of the page that was asked for."""
    text: Words
    illustrations: tuple[Illustration, ...] = ()
    given: str = ""
    """The given cells as text, for where there is no picture to tell them apart."""
    files: tuple[tuple[str, str | bytes], ...] = ()
    pages: int = 1
    examples: int = 0
    subgroups: tuple[Choice, ...] = ()
    diagrams: tuple[PageKind, ...] = ()
    """Those that would fit a phone."""
    is_wrong: bool = False
    judged: tuple[GroupTable, ...] = ()
    """The tables that it gives answers about, for the fair-play check."""


def judged(tables: Iterable[GroupTable | None]) -> tuple[GroupTable, ...]:
    """The labels and cells of those that could be puzzles. A named group is common knowledge."""
    small = (one for one in tables if one and not one.name and one.order <= LARGEST_PUZZLE)
    return tuple({GroupTable(one.labels, one.cells) for one in small})
