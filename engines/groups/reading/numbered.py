"""Reads a grid with no headers whose elements are 0 to n−1, or 1 to n, in numerical order."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical, is_blank
from engines.groups.reading.blanks import NAMED_BLANKS
from engines.groups.reading.drafts import TABLE_HERE, RawGrid, Row

_NUMERAL: Final = re.compile(r"([0-9]{1,3})(?:\.0*)?")


def numerical_labels(rows: list[Row], *, is_bracketed: bool) -> Row | None:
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
    is_numbered = numerical_labels(square, is_bracketed=False)
    return RawGrid(square, [*lines[:start], TABLE_HERE, *lines[end:]]) if is_numbered else None


def _are_headers(top: list[int | None], side: list[int | None], values: set[int | None]) -> bool:
    return len(set(top)) == len(top) > 0 and set(top) == set(side) == values


def _is_cell(text: str) -> bool:
    return _number(text) is not None or is_blank(text) or text in NAMED_BLANKS


def _number(text: str) -> int | None:
    match = _NUMERAL.fullmatch(canonical(text))
    return int(match[1]) if match else None
