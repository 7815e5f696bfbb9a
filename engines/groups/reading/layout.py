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
from engines.groups.labels import (
    LONGEST_LABEL,
    NAMED_BLANKS,
    Alphabet,
    canonical,
    is_blank,
    loosely,
)
from engines.groups.reading.delimited import with_plain_blanks
from engines.groups.reading.drafts import TABLE_HERE, RawGrid, Row, TableDraft
from engines.groups.table import Assumption, Note, Outside, noted

_IDENTITY_NAME: Final = re.compile(r"e|i|id|ε|ι|[01]|r0|\(1?\)|\(0(,0)*\)|\[[01]\]")
_OPERATION: Final = re.compile(r"[xo]|op|.*mod.*|[*+×·∘⊕⊗x]\(?\d+\)?|[^\w()\[\]{}]*")
"""What people write in the corner: `x`, `op`, `+ mod 4`, `×5`, or any run of signs."""
_NUMBER: Final = re.compile(r"-?(?:[0-9]+(?:/[0-9]+)?|i)")
_NUMERAL: Final = re.compile(r"([0-9]{1,3})(?:\.0*)?")


def read_grid(found: RawGrid, declared: Row | None, *, closed: bool) -> TableDraft:
    """`declared` is the elements, if the text lists them elsewhere. They may be the header."""
    rows, notes = _with_runs_counted(with_plain_blanks(_names_first(_trimmed(found.rows))))
    if declared and len(rows) == len(declared) == max(map(len, rows)):
        draft = _with_unnamed_rows(declared, rows)
    elif labels := _numerical_labels(rows, is_bracketed=found.is_bracketed):
        draft = _with_unnamed_rows(labels, rows)
        draft.notes = [noted(Assumption.NUMERICAL_ORDER, first=labels[0], last=labels[-1])]
    else:
        is_wider = all(len(row) > len(found.rows[0]) for row in found.rows[1:])
        draft = _by_first_row(rows, closed, is_wider)
        _check_signs(draft, rows)
    draft.corner, draft.has_grid = found.corner or draft.corner, True
    draft.notes += notes
    return draft


def _check_signs(draft: TableDraft, rows: list[Row]) -> None:
    """Refuse an operation's sign that was taken for an element, though no row uses it."""
    labels = draft.alphabet.labels
    used = {canonical(cell) for row in rows if row != rows[0] for cell in row}
    signs = list(filter(_OPERATION.fullmatch, labels))
    styles = set(map(_style, used.intersection(labels).difference(signs)))
    for sign in signs if styles else []:
        if sign not in used and (sign == draft.corner or _style(sign) not in styles):
            raise BadTable(TableProblem.STRAY_SIGN, text=sign)


def _repeats_name(row: Row) -> bool:
    """Whether it starts as a named row does when the identity's column comes first."""
    first, *rest = (loosely(canonical(cell)) for cell in row[:2])
    return rest == [first] and not is_blank(first)


def _lacks_names(labels: Row, body: list[Row]) -> bool:
    """Whether the rows are a square of products. Raises `BadTable` if they could well be named."""
    if {len(body), *map(len, body)} != {len(labels)} or any(map(_repeats_name, body)):
        return False
    if labels in body or sorted(row[0] for row in body) != sorted(labels):
        return True
    # Whoever leaves out the blanks at the end of a row does not type the one before them.
    if any(_is_empty(row[-1:]) for row in body) and not all(_is_empty(row[1:]) for row in body):
        raise BadTable(TableProblem.UNCLEAR_NAME, line=" ".join(body[0]))
    return False


def _by_first_row(rows: list[Row], closed: bool, is_wider: bool) -> TableDraft:
    """`is_wider` is whether each row was longer than the first, before empty columns were cut."""
    header, *body = rows
    # In the group {+, -}, a row of minus signs is not a row of blanks.
    signs_are_labels = {"+", "-"} <= set(map(canonical, header[-2:]))
    filled = [row for row in body if not _is_empty(row) or (signs_are_labels and row[0])]
    if _has_corner(header, filled):
        labels = header[1:]
        square = body if len(body) == len(labels) else list(filter(any, body))
        if _lacks_names(labels, square):
            draft = _with_unnamed_rows(labels, square)
        else:
            draft = _with_named_rows(labels, filled, closed and not _is_all_numbers(labels, filled))
        draft.corner = header[0]
        if not _OPERATION.fullmatch(loosely(canonical(header[0])).strip("_")):
            draft.notes.append(noted(Assumption.CORNER, text=header[0]))
        return draft
    order = len(header)
    is_padded = order > 2 and [row[0] for row in rows] == [*header, ""]
    if len(body) > order or is_padded:
        body = [row for row in body if any(row)]
    starts = [loosely(canonical(row[0])) for row in filled]
    has_long_row = any(len(row) > order for row in body if any(row))
    # One row too few means no headers, unless the rows are named and one has been left out.
    if len(body) == order - 1 and not (has_long_row and loosely(canonical(header[0])) in starts):
        return _without_headers(header, body)
    if len(body) != order and not (has_long_row and len(filled) == order):
        raise BadTable(TableProblem.WRONG_ROW_COUNT, order=order, rows=len(body))
    # With no long row, short rows that all begin differently are named rows left unfinished.
    could_be_named = len(set(starts)) == order and not any(map(is_blank, starts))
    is_ragged = any(
        len(row) < order or (not row[-1] and (is_wider or _repeats_name(row))) for row in body
    )
    if has_long_row or (could_be_named and is_ragged and header not in body):
        # If most rows are as wide as the header, a longer one may just have a cell too many.
        whole = [row for row in filled if len(row) == order and row[-1] and not _repeats_name(row)]
        if 2 * len(whole) > order and not is_wider:
            raise BadTable(TableProblem.UNCLEAR_NAME, line=" ".join(whole[0]))
        return _with_named_rows(header, filled, closed and not _is_all_numbers(header, filled))
    return _with_unnamed_rows(header, body)


def _fill(draft: TableDraft, number: int, row: Row, closed: bool = True) -> None:
    labels = draft.alphabet.labels
    for column, typed in enumerate(row):
        value = draft.alphabet.find(typed)
        # A blank past the last column shows that a cell before it may be out of place.
        is_spare = typed and column >= len(labels) and not _is_empty(row)
        if value is None and is_blank(canonical(typed)) and not is_spare:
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
    """Drop empty columns, empty rows at the top, a right-hand border, and the colon of `a:`."""
    rows = [[cell.strip() for cell in row] for row in rows]
    while all(row[1:] and not row[-1] for row in rows):
        for row in rows:
            row.pop()
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    if not used:
        raise BadTable(TableProblem.EMPTY_TABLE)
    rows = [[cell for column, cell in enumerate(row) if column in used] or [""] for row in rows]
    rows = list(dropwhile(lambda row: not any(row), rows))
    names = set(map(canonical, rows[0][1:]))
    for row in rows:
        if canonical(row[0]) not in names:
            row[0] = row[0].removesuffix(":")
    while rows[0][1:] and not rows[0][-1]:
        rows[0].pop()
    return rows


def _names_first(rows: list[Row]) -> list[Row]:
    """Move the rows' names to the front, if they are in the last column."""
    filled = list(filter(any, rows))
    header, *body = ([loosely(canonical(cell)) for cell in row] for row in filled)
    if len(header) == len(body) + 2 > 3 and all(row[0] == row[-1] for row in (header, *body)):
        is_named_twice = not header[0].isalnum() and len(set(map(len, filled))) == 1
        return [row[:-1] for row in filled] if is_named_twice else rows
    labels, corner = header[: len(body)], header[len(body) :]
    is_square = len(body) > 1 and all(len(row) == len(labels) + 1 for row in body)
    if not is_square or corner[1:] or sorted(row[-1] for row in body) != sorted(labels):
        slips = _misnamed(header, body) if len(header) == len(body) > 2 else []
        if len(slips) == 1 and not is_blank(slips[0][-1]) and _ends_in_names(header, body):
            raise BadTable(TableProblem.UNCLEAR_SIDE)
        return rows
    # A table with no headers has the same shape, but its last element starts a row.
    strays = {row[0] for row in body}.difference(labels)
    is_last = _OPERATION.fullmatch(corner[0]) if corner else strays or _ends_in_names(labels, body)
    if not is_last or not all(map(is_blank, strays)):
        return rows
    top = rows[0] if corner else [*rows[0], "*"]
    return [[row[-1], *row[:-1]] for row in (top, *filled[1:])]


def _misnamed(header: Row, body: list[Row]) -> list[Row]:
    """The rows that do not end in their names, if those come last and in the header's order."""
    return [row for row, name in zip(body, header, strict=True) if row[len(header) :] != [name]]


def _ends_in_names(header: Row, body: list[Row]) -> bool:
    """Judge a table with no corner, whose first and last columns could both be names.

    The identity's row repeats the header, and names usually come in the header's order. But a
    cyclic group's table is a group from either side, so `BadTable` is raised if neither is clear.
    """
    first, *_, last = map(_IDENTITY_NAME.fullmatch, header)
    if last and not first and [row[0] for row in body] == header:
        return False
    fits_first = header in (row[1:] for row in body)
    fits_last = header in (row[:-1] for row in body)
    if fits_last and not fits_first and not any(is_blank(cell) for row in body for cell in row):
        return True
    pairs = zip(body[0], header, strict=False)
    could_fit = first and all(cell == name or is_blank(cell) for cell, name in pairs)
    if fits_last or ((could_fit or not fits_first) and len(_misnamed(header, body)) < 2):
        raise BadTable(TableProblem.UNCLEAR_SIDE)
    return False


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
    if _OPERATION.fullmatch(loosely(first)) and (first, labels[0]) != ("x", "y"):
        return True
    if not _IDENTITY_NAME.fullmatch(loosely(first)) and _style(first) not in map(_style, labels):
        return True
    if len(rows) == len(labels) and any(row[0] in row[1:] and not is_blank(row[0]) for row in rows):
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
    _check_names(header, body)
    if missing := [label for number, label in enumerate(alphabet.labels) if number not in seen]:
        draft.notes.append(noted(Assumption.MISSING_ROWS, rows=", ".join(missing)))
    return draft


def _check_names(header: Row, body: list[Row]) -> None:
    """Ask about a row that is one cell short, if the other rows suggest that it lacks its name."""
    short = [row for row in body if len(row) == len(header) > 2 and not _repeats_name(row)]
    alike = len(short) if header in short else 0
    if 2 * max(alike, sum(map(_repeats_name, body))) > len(header):
        for row in short:
            if not is_blank(canonical(row[1])):
                raise BadTable(TableProblem.UNCLEAR_NAME, line=" ".join(row))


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


def _numerical_labels(rows: list[Row], *, is_bracketed: bool) -> Row | None:
    """Return the labels, or None if the first row and column can be headers or the identity's."""
    order = len(rows)
    if max(map(len, rows)) != order or (order < 2 and not is_bracketed):
        return None
    top = [_number(cell) for cell in rows[0]] + [None] * (order - len(rows[0]))
    side = [_number(row[0]) if row else None for row in rows]
    cells = {cell for row in rows for cell in row if not is_blank(canonical(cell))}
    values = set(map(_number, cells))
    has_corner = top[0] is None or top[0] in top[1:]
    if None in values or (has_corner and _are_headers(top[1:], side[1:], values)):
        return None
    # Under a header that lacks its corner, the rows' names make the table seem one larger.
    names = set(side[1:])
    header = set(top) - {None}
    if top[0] in names and 1 < len(names) == order - 1 and names in (values, header):
        return None
    # If either edge lists every number in use, the other is a header too, with a slip in it.
    is_headed = 1 < len(values) == order - 1 and values in (names, header) and not is_bracketed
    are_short = all(len(row) < order for row in rows[1:])
    if is_headed and (top[0] is None or len(rows[0]) < order) and (None not in names or are_short):
        return None
    differ = any(a != b and None not in (a, b) for a, b in zip(top, side, strict=True))
    named = [number for number in top[1:] if number is not None]
    if not (is_bracketed or differ or len(set(named)) < len(named)):
        return None
    fitting = [first for first in (0, 1) if values <= set(range(first, first + order))]
    if len(fitting) > 1:
        raise BadTable(TableProblem.UNCLEAR_NUMBERING, order=order)
    return [str(first + place) for first in fitting for place in range(order)] or None


def square_of_numbers(lines: list[str]) -> RawGrid | None:
    """Find a square of numbers. `find_block` would skip a first row with repeats, such as 0 0 0."""
    rows = [re.split(r" *[,;|\t] *| ", re.sub(" +", " ", line).strip(" |")) for line in lines]
    places = [n for n, row in enumerate(rows) if len(row) > 1 and all(map(_is_cell, row))]
    if not places or places[-1] - places[0] + 1 != len(places):
        return None
    start, end = places[0], places[-1] + 1
    has_header = start and sum(_number(cell) is not None for cell in rows[start - 1]) > 1
    square = rows[start:end]
    if has_header or any(len(row) != len(square) for row in square):
        return None
    square = [["?" if cell in NAMED_BLANKS else cell or "?" for cell in row] for row in square]
    is_numbered = _numerical_labels(square, is_bracketed=False)
    return RawGrid(square, [*lines[:start], TABLE_HERE, *lines[end:]]) if is_numbered else None


def _are_headers(top: list[int | None], side: list[int | None], values: set[int | None]) -> bool:
    return len(set(top)) == len(top) > 0 and set(top) == set(side) == values


def _is_cell(text: str) -> bool:
    return _number(text) is not None or is_blank(text) or text in NAMED_BLANKS


def _number(text: str) -> int | None:
    match = _NUMERAL.fullmatch(canonical(text))
    return int(match[1]) if match else None


def _with_runs_counted(rows: list[Row]) -> tuple[list[Row], list[Note]]:
    """Read `??` as one blank in a full row, and as two where that makes a short row full."""
    width, counted, notes = max(map(len, rows)), [], []
    for row in rows:
        is_filled = [not is_blank(canonical(cell)) for cell in row]
        last = max((place for place, filled in enumerate(is_filled) if filled), default=0)
        marks = [canonical(row[place]) for place in range(1, last) if not is_filled[place]]
        runs = [mark for mark in marks if len(mark) > 1 or mark == "…"]
        if len(row) < width and runs:
            longer = [one for cell in row for one in (cell if set(cell) == {"?"} else [cell])]
            if len(longer) != width:
                raise BadTable(TableProblem.UNCLEAR_BLANKS, line=" ".join(row), text=runs[0])
            notes.append(noted(Assumption.RUN_OF_BLANKS, text=runs[0], blanks=len(runs[0])))
            row = longer
        elif len(row) < width and any(marks) and row is not rows[0]:
            notes.append(noted(Assumption.SHORT_ROW, line=" ".join(row)))
        counted.append(row)
    return counted, notes
