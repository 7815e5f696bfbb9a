"""The two stages between text and a `GroupTable`: a grid of strings, and then a draft."""

from dataclasses import dataclass, field
from typing import Final

from engines.groups.errors import Source
from engines.groups.labels import Alphabet
from engines.groups.table import (
    BLANK,
    Assumption,
    Condition,
    Grid,
    GroupTable,
    Note,
    Outside,
    Relation,
    TitleClaim,
    Unread,
    freeze,
    noted,
)

Row = list[str]

TABLE_HERE: Final = "\ue000"
"""Stands for the table among the lines around it. `cleaned` drops it from people's text."""
_MOST_NOTES: Final = 5
_MINOR: Final = (Assumption.SKIPPED_LINE, Assumption.NEAR_MISS)


@dataclass(frozen=True, slots=True)
class RawGrid:
    """The cells of a table as they were typed, in whichever format it came."""

    rows: list[Row]
    """The header first, if there is one."""
    prose: list[str] = field(default_factory=list)
    """The lines above the table, `TABLE_HERE`, and the lines below."""
    corner: str = ""
    """The text of the top left cell, if `rows` has a * in its place."""
    is_bracketed: bool = False
    """Whether it was a program's list, whose rows and columns are numbered by their places."""


@dataclass
class TableDraft:
    """A table that is being read. Equations and titles add to it, and `table` freezes it."""

    alphabet: Alphabet
    notes: list[Note] = field(default_factory=list)
    cells: list[list[int]] = field(init=False)
    relations: list[Relation] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    outside: list[Outside] = field(default_factory=list)
    claim: TitleClaim | None = None
    corner: str = ""
    name: str = ""
    sign: str = "·"
    literal: bool = False
    has_grid: bool = False
    unread: list[Unread] = field(default_factory=list)
    bare_cells: Grid = ()

    def __post_init__(self) -> None:
        self.cells = [[BLANK] * len(self.alphabet) for _ in self.alphabet.labels]

    @classmethod
    def of(cls, table: GroupTable) -> "TableDraft":
        """Make a draft of a finished table, so that further sentences can add to it."""
        draft = cls(Alphabet(table.spellings, Source.LIST), list(table.notes))
        draft.cells, draft.outside = list(map(list, table.cells)), list(table.outside)
        draft.name, draft.sign, draft.literal = table.name, table.sign, table.literal
        return draft

    def table(self) -> GroupTable:
        left = [noted(Assumption.UNREAD, line=one.line) for one in self.unread]
        notes = list(dict.fromkeys([*left, *self.notes, *self.alphabet.notes]))
        if len(notes) > _MOST_NOTES:
            notes.sort(key=lambda note: note.kind in _MINOR)
            notes[_MOST_NOTES - 1 :] = [noted(Assumption.MORE, notes=len(notes) - _MOST_NOTES + 1)]
        return GroupTable(
            labels=self.alphabet.labels,
            cells=freeze(self.cells),
            relations=tuple(dict.fromkeys(self.relations)),
            spellings=self.alphabet.spellings,
            notes=tuple(notes),
            conditions=tuple(dict.fromkeys(self.conditions)),
            outside=tuple(dict.fromkeys(self.outside)),
            claim=self.claim,
            name=self.name,
            sign=self.sign,
            literal=self.literal,
            unread=tuple(self.unread),
            bare_cells=self.bare_cells if self.unread else (),
        )
