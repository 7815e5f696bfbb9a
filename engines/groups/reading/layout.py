"""Decides which of a grid's cells are headers, and which are products. There are four layouts:

    corner      named rows     unnamed rows     no headers
    * e a       e a            e a              e a
    e e a       e e a          e a              a e
    a a e       a a e          a e

A cell that is no element is refused if `closed`, and is otherwise kept, to show that the set is not
closed. Where rows are not named it is always refused, since the layout may have been misjudged.
"""

import re
import unicodedata
from itertools import dropwhile
from typing import Final

from engines.groups.errors import BadTable, Source, TableProblem
from engines.groups.labels import LONGEST_LABEL, Alphabet, canonical, is_blank, loosely
from engines.groups.notes import Assumption, noted
from engines.groups.reading.blanks import with_plain_blanks, with_runs_counted
from engines.groups.reading.drafts import RawGrid, Row, TableDraft
from engines.groups.reading.numbered import numerical_labels
from engines.groups.table import Outside

_IDENTITY_NAME: Final = re.compile(r"e|i|id|ε|ι|[01]|r0|\(1?\)|\(0(,0)*\)|\[[01]\]")
_OPERATION: Final = re.compile(r"[xo]|op|.*mod.*|[*+×·∘⊕⊗x]\(?\d+\)?|[^\w()\[\]{}]*")
"""What people write in the corner: `x`, `op`, `+ mod 4`, `×5`, or any run of signs."""
_NUMBER: Final = re.compile(r"-?(?:[0-9]+(?:/[0-9]+)?|i)")


def read_grid(found: RawGrid, declared: Row | None, *, closed: bool) -> TableDraft:
    """`declared` is the elements, if the text lists them elsewhere. They may be the header."""
    rows, notes = with_runs_counted(with_plain_blanks(_trimmed(found.rows)))
    if declared and len(rows) == len(declared) == max(map(len, rows)):
        draft = _with_unnamed_rows(declared, rows)
    elif labels := numerical_labels(rows, is_bracketed=found.is_bracketed):
        draft = _with_unnamed_rows(labels, rows)
        draft.notes = [noted(Assumption.NUMERICAL_ORDER, first=labels[0], last=labels[-1])]
    else:
        draft = _by_first_row(rows, closed)
    draft.corner, draft.has_grid = found.corner or draft.corner, True
    draft.notes += notes
    return draft


def _by_first_row(rows: list[Row], closed: bool) -> TableDraft:
    header, *body = rows
    # In the group {+, -}, a row of minus signs is not a row of blanks.
    signs_are_labels = {"+", "-"} <= set(map(canonical, header[-2:]))
    filled = [row for row in body if not _is_empty(row) or (signs_are_labels and row[0])]
    if _has_corner(header, filled):
        draft = _with_named_rows(
            header[1:], filled, closed and not _is_all_numbers(header[1:], filled)
        )
        draft.corner = header[0]
        if not _OPERATION.fullmatch(loosely(canonical(header[0])).strip("_")):
            draft.notes.append(noted(Assumption.CORNER, text=header[0]))
        return draft
    order = len(header)
    if len(body) > order:
        body = [row for row in body if any(row)]
    starts = [loosely(canonical(row[0])) for row in filled]
    has_long_row = any(len(row) > order for row in body)
    # One row too few means no headers, unless the rows are named and one has been left out.
    if len(body) == order - 1 and not (has_long_row and loosely(canonical(header[0])) in starts):
        return _without_headers(header, body)
    if len(body) != order and not (has_long_row and len(filled) == order):
        raise BadTable(TableProblem.WRONG_ROW_COUNT, order=order, rows=len(body))
    # With no long row, short rows that all begin differently are named rows left unfinished.
    could_be_named = len(set(starts)) == order and not any(map(is_blank, starts))
    is_ragged = any(len(row) < order for row in body)
    if has_long_row or (could_be_named and is_ragged and header not in body):
        return _with_named_rows(header, filled, closed and not _is_all_numbers(header, filled))
    return _with_unnamed_rows(header, body)


def _fill(draft: TableDraft, number: int, row: Row, closed: bool = True) -> None:
    labels = draft.alphabet.labels
    for column, typed in enumerate(row):
        value = draft.alphabet.find(typed)
        if value is None and is_blank(canonical(typed)):
            continue
        where = {"row": labels[number], "text": typed}
        if column >= len(labels):
            raise BadTable(
                TableProblem.PAST_LAST_COLUMN, column=column + 1, order=len(labels), **where
            )
        if value is not None:
            draft.cells[number][column] = value
        elif closed:
            raise BadTable(
                TableProblem.UNKNOWN_CELL, column=labels[column], elements=labels, **where
            )
        else:
            draft.outside.append(Outside(number, column, canonical(typed)[:LONGEST_LABEL]))


def _is_all_numbers(header: Row, body: list[Row]) -> bool:
    """Whether the table is full and numeric. Then a number that is no element is not a typo."""
    is_full = len(body) == len(header) and all(len(row) == len(header) + 1 for row in body)
    cells = {cell for row in (header, *body) for cell in row}
    return is_full and all(_NUMBER.fullmatch(canonical(cell)) for cell in cells)


def _trimmed(rows: list[Row]) -> list[Row]:
    """Drop empty columns, empty rows at the top, empty ends of rows, and the colon of `a:`."""
    rows = [[cell.strip() for cell in row] for row in rows]
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    if not used:
        raise BadTable(TableProblem.EMPTY_TABLE)
    rows = [[cell for column, cell in enumerate(row) if column in used] or [""] for row in rows]
    rows = list(dropwhile(lambda row: not any(row), rows))
    names = set(map(canonical, rows[0][1:]))
    for row in rows:
        if canonical(row[0]) not in names:
            row[0] = row[0].removesuffix(":")
        while len(row) > 1 and not row[-1]:
            row.pop()
    return rows


def _is_empty(row: Row) -> bool:
    return all(is_blank(canonical(cell)) for cell in row)


def _has_corner(header: Row, body: list[Row]) -> bool:
    """Whether the first cell stands for the operation, and not for an element."""
    first, *labels = map(canonical, header)
    if not labels:
        return False
    if labels[0] == "*" and first.isalpha() and not any("*" in "".join(row) for row in body):
        raise BadTable(TableProblem.NOT_AN_ELEMENT, text=first)
    if is_blank(first) or first in (*labels, "*"):
        return True
    rows = [list(map(canonical, row)) for row in body]
    cells = {cell for row in rows for cell in row}
    if first in cells or loosely(first) in map(loosely, cells.difference(labels)):
        return False
    if _OPERATION.fullmatch(loosely(first)):
        return True
    if not _IDENTITY_NAME.fullmatch(loosely(first)) and _style(first) not in map(_style, labels):
        return True
    if len(rows) == len(labels) and any(row[0] in row[1:] for row in rows):
        raise BadTable(TableProblem.UNCLEAR_CORNER, text=first)
    return False


def _style(label: str) -> tuple[str, bool, bool]:
    """What sets a corner such as `Table` apart from labels: its case, script and length."""
    return unicodedata.category(label[:1] or " "), label[:1].isascii(), len(label) > 3


def _with_named_rows(header: Row, body: list[Row], closed: bool) -> TableDraft:
    draft = TableDraft(Alphabet(header, Source.HEADER))
    alphabet, seen = draft.alphabet, set()
    for place, (name, *row) in enumerate(body, start=1):
        number = alphabet.find(name)
        if number is None:
            raise BadTable(TableProblem.UNKNOWN_ROW, row=place, text=name, elements=alphabet.labels)
        if number in seen:
            raise BadTable(TableProblem.ROW_TWICE, row=place, text=name)
        seen.add(number)
        _fill(draft, number, row, closed)
    if missing := [label for number, label in enumerate(alphabet.labels) if number not in seen]:
        draft.notes.append(noted(Assumption.MISSING_ROWS, rows=", ".join(missing)))
    return draft


def _with_unnamed_rows(header: Row, body: list[Row]) -> TableDraft:
    draft = TableDraft(Alphabet(header, Source.HEADER), [noted(Assumption.UNNAMED_ROWS)])
    for number, row in enumerate(body):
        _fill(draft, number, row)
    return draft


def _without_headers(first_row: Row, body: list[Row]) -> TableDraft:
    """Take the first row and column as the identity's, so each can fill a gap in the other."""
    names = list(first_row)
    for place, row in enumerate(body, start=1):
        if is_blank(canonical(names[place])):
            names[place] = row[0]
        elif is_blank(canonical(row[0])):
            row[0] = names[place]
    Alphabet(names, Source.FIRST_ROW)  # Refuses a bad label as the first row's, not a header's.
    draft = _with_named_rows(names, [[row[0], *row] for row in (names, *body)], closed=True)
    if [draft.alphabet.find(row[0]) for row in body] != list(range(1, len(names))):
        draft.notes.append(noted(Assumption.ROWS_REORDERED))
    draft.notes.append(noted(Assumption.NO_HEADERS, identity=draft.alphabet.labels[0]))
    return draft
