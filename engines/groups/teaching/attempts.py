"""Reading an attempt at a puzzle.

The general reader has to guess a table's elements and headers. A puzzle's elements are known, and
each is one letter, so here the shape of the rows settles the layout. The solution plays no part in
reading, or a refusal would be a free check of an answer.
"""

import re
from collections.abc import Iterator
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_size
from engines.groups.group import is_completion
from engines.groups.labels import NAMED_BLANKS, canonical, is_blank, loosely
from engines.groups.reading.bracketed import json_table
from engines.groups.reading.cleaning import cleaned, is_rule
from engines.groups.reading.drafts import Row
from engines.groups.reading.html_tables import html_table, wiki_table
from engines.groups.reading.latex import latex_table
from engines.groups.table import BLANK, Grid, GroupTable, Product, grid_of, products

_CELL: Final = re.compile(r"[^\s|,;:=&()\[\]{}\"']+")
_EQUATION: Final = re.compile(
    r"(?<![^\s,;{])([a-z]) ?(?:[*·×∘.]? ?([a-z])|\^2|²) ?= ?([a-z])(?= ?(?:[,;.]|$))", re.I | re.M
)
_WORD: Final = re.compile(r"\w{3}|[^\W\d]\d")


def read_attempt(text: str, puzzle: GroupTable) -> Grid:
    """Return the typed cells in the puzzle's layout. Raises `BadTable`."""
    check_size(len(text))
    reader, text = _AttemptReader(puzzle), cleaned(text)
    grids, refusals = [], []
    for rows, equations in reader.cuttings(text):
        try:
            grids.append(reader.grid(rows, equations))
        except BadTable as refusal:
            refusals.append(refusal)
    if not grids:
        raise refusals[0]
    fitting = [grid for grid in dict.fromkeys(grids) if not changed_clues(grid, puzzle)]
    if len(fitting) > 1:
        raise BadTable(TableProblem.UNCLEAR_LAYOUT, order=puzzle.order)
    return (fitting or grids)[0]


def changed_clues(typed: Grid, puzzle: GroupTable) -> frozenset[tuple[int, int]]:
    return frozenset(
        (a, b) for a, b, clue in products(puzzle.cells) if typed[a][b] not in (clue, BLANK)
    )


class _AttemptReader:
    def __init__(self, puzzle: GroupTable) -> None:
        self._puzzle, self._order, self._labels = puzzle, puzzle.order, list(puzzle.labels)
        self._known = {*puzzle.labels, "?"}

    def cuttings(self, text: str) -> Iterator[tuple[list[Row], list[Row]]]:
        """Yield each way to split the text into rows, with any equations such as a*b = c."""
        for form in (json_table, html_table, wiki_table, latex_table):
            if found := form(text):
                yield [list(map(_plain, row)) for row in found.rows], []
                return
        equations = [[a, b or a, c] for a, b, c in _EQUATION.findall(text.lower())]
        lines = [row for line in _EQUATION.sub("", text).split("\n") for row in self._split(line)]
        lines = [line for line in lines if not is_rule(line) and self._is_row(self._cells(line))]
        rows = list(map(self._cells, lines))
        yield rows, equations
        if len(rows) == 1:
            yield from ((cut, equations) for cut in self._unfolded(rows[0]))
        # In CSV or Markdown an empty field is a blank, and the header shows where the columns are.
        fields = [re.split(r"[|,;\t]", re.sub(r"^ *\|(.*)\| *$", r"\1", line)) for line in lines]
        if fields and {len(row) for row in fields} == {self._order + 1}:
            spaced = [list(map(_plain, row)) for row in fields]
            if spaced[0][0] not in self._labels:
                yield spaced, equations

    def grid(self, rows: list[Row], equations: list[Row]) -> Grid:
        labels, order = self._labels, self._order
        if not rows and not equations:
            raise BadTable(TableProblem.OTHER_ELEMENTS, elements=self._puzzle.labels)
        rows = [row for row in rows if row]
        top = rows[0] if rows else labels
        has_corner = top[0] not in self._known or (top[0] == "?" and len(top) == order + 1)
        if has_corner or self._is_bare_header(rows, equations):
            header, body = top[has_corner:], rows[1:]
            if sorted(header) != sorted(labels):
                raise BadTable(TableProblem.OTHER_ELEMENTS, elements=self._puzzle.labels)
        else:
            header, body = labels, rows
            # A finished table may list its identity first, so that it is its own header.
            if self._is_own_header(rows):
                own = self._laid_out(top, self._named(top, rows))
                if is_completion(own, self._puzzle):
                    return own
        return self._laid_out(header, self._named(header, body), equations)

    def _split(self, line: str) -> list[str]:
        """A semicolon or slash ends a row, unless each piece is a single cell."""
        pieces = re.split(r"[;/]|\\n", line)
        return pieces if any(len(self._cells(piece)) > 1 for piece in pieces) else [line]

    def _cells(self, line: str) -> Row:
        cells: Row = []
        for word in _CELL.findall(line):
            if is_rule(word):
                continue
            # On a phone it is quicker to leave out the spaces: abcd, or a??d.
            word = word.strip(".") or word
            letters = list(map(_plain, word))
            is_run = len(word) >= self._order or "?" in word
            cells += letters if is_run and self._known.issuperset(letters) else [_plain(word)]
        return cells

    def _is_row(self, cells: Row) -> bool:
        """A title or greeting is not a row. A row with a typo is, so the typo is reported."""
        is_prose = any(map(_WORD.search, cells))
        known = sum(cell in self._known for cell in cells)
        return bool(cells) and (not is_prose or 2 * known > len(cells))

    def _unfolded(self, cells: Row) -> Iterator[list[Row]]:
        """Yield each table shape with this many cells, for text that has lost its line breaks."""
        order = self._order
        for top in (0, order, order + 1):
            for width in (order, order + 1):
                if len(cells) == top + order * width:
                    body = [cells[start : start + width] for start in range(top, len(cells), width)]
                    yield [cells[:top], *body] if top else body

    def _is_bare_header(self, rows: list[Row], equations: list[Row]) -> bool:
        """Whether the first line is a header with no corner, and not the first row."""
        if not rows or sorted(rows[0]) != sorted(self._labels):
            return False
        if len(rows) == 1:
            return bool(equations)
        are_named = all(len(row) == self._order + 1 for row in rows[1:])
        return len(rows) > self._order or (are_named and rows[0] == self._labels)

    def _is_own_header(self, rows: list[Row]) -> bool:
        is_square = {len(row) for row in rows} == {len(rows)} == {self._order}
        side = [row[0] for row in rows]
        return is_square and side == rows[0] and set(side) == set(self._labels)

    def _named(self, header: Row, body: list[Row]) -> list[Row]:
        """Start each row with its name. A short row is refused, since its columns are unknown."""
        order = self._order
        if len(body) == order and all(len(row) == order for row in body):
            return [[name, *row] for name, row in zip(header, body, strict=True)]
        lengths = [len(row) for row in body]
        width = order + 1 if lengths.count(order + 1) >= lengths.count(order) else order
        for row in body:
            if len(row) != width and not (len(row) == 1 and width > order):
                raise BadTable(TableProblem.ROW_LENGTH, line=" ".join(row), order=order)
        if width == order:
            raise BadTable(TableProblem.UNCLEAR_LAYOUT, order=order)
        return body

    def _laid_out(self, header: Row, body: list[Row], equations: list[Row] | None = None) -> Grid:
        labels, seen, cells = self._puzzle.labels, set(), list(equations or [])
        for place, (name, *row) in enumerate(body, start=1):
            if name not in labels:
                raise BadTable(TableProblem.UNKNOWN_ROW, row=place, text=name, elements=labels)
            if name in seen:
                raise BadTable(TableProblem.ROW_TWICE, row=place, text=name)
            seen.add(name)
            cells += ([name, *pair] for pair in zip(header, row, strict=False) if pair[1] != "?")
        for left, right, value in cells:
            if stray := next((one for one in (value, left, right) if one not in labels), None):
                where = {"row": left, "column": right}
                raise BadTable(TableProblem.UNKNOWN_CELL, text=stray, elements=labels, **where)
        typed = {Product(*map(labels.index, cell)) for cell in cells}
        if len({cell[:2] for cell in typed}) < len(typed):
            raise BadTable(TableProblem.UNCLEAR_LAYOUT, order=self._order)
        return grid_of(self._order, typed)


def _plain(cell: str) -> str:
    """A label in lower case, or ? for any kind of blank."""
    text = canonical(cell)
    return "?" if is_blank(text) or text in NAMED_BLANKS else loosely(text)
