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
    """What a page shows. A button's id holds the value."""

    ANSWER = "answer"
    EXPLAIN = "explain"
    HINT = "hint"
    ABOUT = "about"
    EXPORT = "export"
    SHOW = "show"
    COSETS = "cosets"
    CAYLEY = "cayley"
    LATTICE = "lattice"


@dataclass(frozen=True, slots=True)
class Address:
    """Which of a table's pages."""

    kind: PageKind
    example: int = 0
    """Which completion of the table, where several groups fit it."""
    page: int = 0
    subgroup: int = 0


class CellKind(IntEnum):
    """Where a cell's value came from."""

    BLANK = 0
    GIVEN = 1
    FILLED = 2
    CHOSEN = 3
    """Other completions may differ here."""
    OUTSIDE = 4
    """The value that was typed is not one of the table's elements."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A table to draw."""

    labels: tuple[str, ...]
    values: bytes
    kinds: bytes
    """A `CellKind` for each cell, row by row like `values`."""
    marked: frozenset[tuple[int, int]] = frozenset()
    outside: tuple[str, ...] = ()
    """The text of each `OUTSIDE` cell, row by row."""
    coset_size: int = 0
    """If it is given, each run of this many elements is set apart and shares a colour."""
    hand: tuple[int, int] | None = None
    """The cell that is being filled."""


class Node(NamedTuple):
    label: str
    x: float
    y: float
    """`x` and `y` run from 0 to 1, from the top left."""
    is_highlighted: bool = True
    """True for the identity in a Cayley diagram, and for a normal subgroup in a lattice."""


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
    """In a Cayley diagram, the node that each style of edge multiplies by."""
    levels: tuple[tuple[float, int], ...] = ()
    """In a lattice, each row's `y`, and the order of its subgroups."""
    is_crowded: bool = False
    """Whether nodes show numbers, because their labels would leave the edges no room."""


@dataclass(frozen=True, slots=True)
class Illustration:
    drawing: Figure | Diagram
    alt: Words
    legend: Words = ""
    """How to read the picture, which has no words of its own."""
    numbering: Words = ""
    """Added to the legend if the labels cannot be drawn, and numbers stand for them."""
    table: str = ""
    """A figure as text."""
    description: Words = ""
    """All that the picture says, in sentences."""
    table_legend: Words = ""
    """How to read `table`."""


@dataclass(frozen=True, slots=True)
class Page:
    address: Address
    """The page that is shown: the last one, if the request was for a page past the end."""
    text: Words
    illustrations: tuple[Illustration, ...] = ()
    given: str = ""
    """The given cells as text, for where there is no picture to tell them apart."""
    files: tuple[tuple[str, str | bytes], ...] = ()
    pages: int = 1
    examples: int = 0
    """How many completions there are for `Address.example` to choose among."""
    subgroups: tuple[Choice, ...] = ()
    diagrams: tuple[PageKind, ...] = ()
    """The diagrams to offer, which are those small enough for a phone's screen."""
    is_wrong: bool = False
    judged: tuple[GroupTable, ...] = ()
    """The tables that the page gives answers about, for the fair-play check."""


def possible_puzzles(tables: Iterable[GroupTable | None]) -> tuple[GroupTable, ...]:
    """Keep only small, unnamed tables, as bare labels and cells. A named group is no secret."""
    small = (one for one in tables if one and not one.name and one.order <= LARGEST_PUZZLE)
    return tuple({GroupTable(one.labels, one.cells) for one in small})
