"""Builds the illustration of a table: its cells to draw, its alt text and its key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from bot.words.escaping import escape
from bot.words.text import Text, Words, joined, literal, plural, say
from cogs.groups.pages import CellKind, Figure, Illustration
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
    return illustration(verdict.table, marked, meaning, grid=grid, forced=verdict.forced)


def attempted(
    puzzle: GroupTable, grid: Grid, marked: Cells = frozenset(), meaning: Words = ""
) -> Illustration:
    """Illustrate a puzzle, filled in as `grid`, with its clues told apart from the answers."""
    if grid == puzzle.cells:
        return illustration(puzzle, marked, meaning)
    picture = illustration(puzzle, marked, meaning, grid=grid, tells_clues=True)
    return replace(
        picture,
        table=as_text(puzzle.labels, grid, clues=puzzle.cells),
        table_legend=joined(" ", [say("Clues are in brackets."), _marks(marked, Notation(puzzle))]),
    )


def illustration(
    table: GroupTable,
    marked: Cells = frozenset(),
    meaning: Words = "",
    *,
    grid: Grid = (),
    forced: Grid = (),
    tells_clues: bool = False,
    coset_size: int = 0,
) -> Illustration:
    """Illustrate the table as it is written, or filled in as `grid`."""
    maths, grid = Notation(table), grid or table.cells
    outside = {product[:2]: typeset(product.value) for product in sorted(table.outside)}

    def kind(a: int, b: int) -> CellKind:
        if grid[a][b] == BLANK:
            return CellKind.OUTSIDE if (a, b) in outside else CellKind.BLANK
        if grid[a][b] == table.cells[a][b]:
            return CellKind.GIVEN
        return CellKind.CHOSEN if forced and forced[a][b] == BLANK else CellKind.FILLED

    kinds = bytes(kind(a, b) for a in range(table.order) for b in range(table.order))
    values = bytes(max(value, 0) for row in grid for value in row)
    figure = Figure(maths.labels, values, kinds, marked, tuple(outside.values()), coset_size)
    opening = [_overview(figure), _marks(marked, maths)]
    rows = list(_rows(figure, tells_clues))
    return Illustration(
        figure,
        alt=joined(" ", [*opening, *rows]),
        legend=joined(" ", [*_kinds_of_cell(kinds), meaning if marked else None]),
        numbering=numbering(maths.labels),
        table=as_text(table.labels, grid, table.outside),
        description=joined("\n", [*opening, *rows]) if len(rows) == table.order else "",
    )


def captioned(picture: Illustration, key: Text) -> Illustration:
    return replace(picture, alt=joined(" ", [key, picture.alt]), legend=key)


def numbering(labels: Sequence[str]) -> Text:
    """The key for a picture with numbers in place of labels. No-break spaces hold each pair."""
    pairs = [f"{n} = {escape(label)}".replace(" ", "\xa0") for n, label in enumerate(labels, 1)]
    shown = first_few(pairs, len(pairs), _NUMBERING_ROOM)
    return say("The numbers in the picture stand for: {pairs}", pairs=joined("; ", shown))


def _overview(figure: Figure) -> Text:
    order, gaps = len(figure.labels), figure.kinds.count(CellKind.BLANK)
    if not gaps:
        return say("A full table of order {order}.", order=order)
    return plural(
        "A table of order {order}, with {count} gap.",
        "A table of order {order}, with {count} gaps.",
        gaps,
        order=order,
    )


def _marks(marked: Cells, maths: Notation) -> Text | None:
    cells = (
        say("row {row}, column {column}", row=maths.element(a), column=maths.element(b))
        for a, b in sorted(marked)
    )
    return say("Marked: {cells}.", cells=some(cells, maths.room_for(4), "; ")) if marked else None


def _rows(figure: Figure, tells_clues: bool) -> Iterator[Text]:
    labels, order, outside = figure.labels, len(figure.labels), iter(figure.outside)

    def cell(place: int) -> Words:
        if figure.kinds[place] == CellKind.BLANK:
            return say("blank")
        is_outside = figure.kinds[place] == CellKind.OUTSIDE
        name = quote(next(outside) if is_outside else labels[figure.values[place]])
        is_clue = tells_clues and figure.kinds[place] == CellKind.GIVEN
        return say("{element} (clue)", element=name) if is_clue else name

    for row, label in enumerate(labels[: _MOST_ROWS_READ_OUT**2 // order]):
        cells = joined(", ", map(cell, range(row * order, (row + 1) * order)))
        yield say("Row {row}: {cells}.", row=literal(label), cells=cells)


def _kinds_of_cell(kinds: bytes) -> Iterator[Text]:
    if CellKind.GIVEN in kinds and (CellKind.FILLED in kinds or CellKind.CHOSEN in kinds):
        yield say("Solid cells were given.")
    if CellKind.FILLED in kinds:
        is_partly_chosen = CellKind.CHOSEN in kinds
        yield (
            say("Outlined cells are forced.")
            if is_partly_chosen
            else say("Outlined cells were filled in.")
        )
    if CellKind.CHOSEN in kinds:
        yield say("Round cells are this example's own choice.")
    if CellKind.OUTSIDE in kinds:
        yield say("Red cells are not in the set.")
