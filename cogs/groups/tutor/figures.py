"""Builds the illustration of a table: its cells to draw, its alt text and its key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from bot.words.escaping import escape
from bot.words.text import Text, Words, joined, literal, plural, say
from cogs.groups.pages import Cell, Figure, Illustration
from cogs.groups.tutor.fitting import first_few
from cogs.groups.words.notation import Notation, quote, some, typeset
from engines.groups.export import as_text
from engines.groups.solver import TableVerdict
from engines.groups.table import BLANK, Grid, GroupTable

_MOST_ROWS_READ_OUT: Final = 16
_NUMBERING_ROOM: Final = 500

Cells = frozenset[tuple[int, int]]


def progress(
    verdict: TableVerdict, grid: Grid, marked: Cells = frozenset(), meaning: Words = ""
) -> Illustration:
    """Illustrate the person's table, filled in as `grid`. `meaning` explains the marked cells."""
    table = verdict.table
    outside = {product[:2]: product.value for product in table.outside}

    def kind(a: int, b: int) -> Cell:
        if grid[a][b] == BLANK:
            return Cell.OUTSIDE if (a, b) in outside else Cell.BLANK
        if grid[a][b] == table.cells[a][b]:
            return Cell.GIVEN
        return Cell.CHOSEN if verdict.forced[a][b] == BLANK else Cell.FILLED

    kinds = bytes(kind(a, b) for a in range(table.order) for b in range(table.order))
    return _illustration(table, grid, kinds, marked, meaning)


def as_written(table: GroupTable, marked: Cells = frozenset(), meaning: Words = "") -> Illustration:
    outside = {product[:2] for product in table.outside}
    kinds = bytes(
        Cell.GIVEN if value != BLANK else Cell.OUTSIDE if (a, b) in outside else Cell.BLANK
        for a, row in enumerate(table.cells)
        for b, value in enumerate(row)
    )
    return _illustration(table, table.cells, kinds, marked, meaning)


def attempted(
    puzzle: GroupTable, grid: Grid, marked: Cells = frozenset(), meaning: Words = ""
) -> Illustration:
    """Illustrate a puzzle, filled in as `grid`, with its clues told apart from the answers."""
    kinds = bytes(
        Cell.GIVEN if clue != BLANK else Cell.BLANK if value == BLANK else Cell.FILLED
        for clues, row in zip(puzzle.cells, grid, strict=True)
        for clue, value in zip(clues, row, strict=True)
    )
    if Cell.FILLED not in kinds:
        return _illustration(puzzle, grid, kinds, marked, meaning)
    picture = _illustration(puzzle, grid, kinds, marked, meaning, tells_clues=True)
    assert isinstance(picture.drawing, Figure)
    marks = _marks(picture.drawing, Notation(puzzle)) if marked else None
    return replace(
        picture,
        table=as_text(puzzle.labels, grid, clues=puzzle.cells),
        table_key=joined(" ", [say("Clues are in brackets."), marks]),
    )


def _illustration(
    table: GroupTable,
    grid: Grid,
    kinds: bytes,
    marked: Cells,
    meaning: Words,
    *,
    tells_clues: bool = False,
) -> Illustration:
    maths = Notation(table)
    values = bytes(max(value, 0) for row in grid for value in row)
    outside = tuple(typeset(product.value) for product in sorted(table.outside))
    figure = Figure(maths.labels, values, kinds, marked, outside)
    opening = [_overview(figure), _marks(figure, maths) if marked else None]
    rows = list(_rows(figure, tells_clues))
    return Illustration(
        figure,
        alt=joined(" ", [*opening, *rows]),
        key=joined(" ", [*_kinds_of_cell(kinds), meaning if marked else None]),
        numbering=numbering(maths.labels),
        table=as_text(table.labels, grid, table.outside),
        description=joined("\n", [*opening, *rows]) if len(rows) == table.order else "",
    )


def numbering(labels: Sequence[str]) -> Text:
    """The key for a picture with numbers in place of labels. No-break spaces hold each pair."""
    pairs = [f"{n} = {escape(label)}".replace(" ", "\xa0") for n, label in enumerate(labels, 1)]
    shown = first_few(pairs, len(pairs), _NUMBERING_ROOM)
    return say("The numbers in the picture stand for: {pairs}", pairs=joined("; ", shown))


def _overview(figure: Figure) -> Text:
    order, gaps = len(figure.labels), figure.kinds.count(Cell.BLANK)
    if not gaps:
        return say("A full table of order {order}.", order=order)
    return plural(
        "A table of order {order}, with {count} gap.",
        "A table of order {order}, with {count} gaps.",
        gaps,
        order=order,
    )


def _marks(figure: Figure, maths: Notation) -> Text:
    cells = (
        say("row {row}, column {column}", row=maths.element(a), column=maths.element(b))
        for a, b in sorted(figure.marked)
    )
    return say("Marked: {cells}.", cells=some(cells, maths.room_for(4), "; "))


def _rows(figure: Figure, tells_clues: bool) -> Iterator[Text]:
    labels, order, outside = figure.labels, len(figure.labels), iter(figure.outside)

    def cell(place: int) -> Words:
        if figure.kinds[place] == Cell.BLANK:
            return say("blank")
        is_outside = figure.kinds[place] == Cell.OUTSIDE
        name = quote(next(outside) if is_outside else labels[figure.values[place]])
        is_clue = tells_clues and figure.kinds[place] == Cell.GIVEN
        return say("{element} (clue)", element=name) if is_clue else name

    for row, label in enumerate(labels[: _MOST_ROWS_READ_OUT**2 // order]):
        cells = joined(", ", map(cell, range(row * order, (row + 1) * order)))
        yield say("Row {row}: {cells}.", row=literal(label), cells=cells)


def _kinds_of_cell(kinds: bytes) -> Iterator[Text]:
    if Cell.GIVEN in kinds and (Cell.FILLED in kinds or Cell.CHOSEN in kinds):
        yield say("Solid cells were given.")
    if Cell.FILLED in kinds:
        is_partly_chosen = Cell.CHOSEN in kinds
        yield (
            say("Outlined cells are forced.")
            if is_partly_chosen
            else say("Outlined cells were filled in.")
        )
    if Cell.CHOSEN in kinds:
        yield say("Round cells are this example's own choice.")
    if Cell.OUTSIDE in kinds:
        yield say("Red cells are not in the set.")
