"""Finding the header among lines of text, and cutting it and the rows below it into cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.labels import (
    GAP_IDENTITY,
    NAMED_BLANKS,
    canonical,
    is_blank,
    is_numbered,
    loosely,
)
from engines.groups.reading.drafts import TABLE_HERE, RawGrid, Row
from engines.groups.sheets import is_row
from engines.groups.time_limit import TimeLimit

Splitter = Callable[[str], list[str]]

MOST_TITLE_LINES: Final = 12
_ROWS_SAMPLED: Final = 6
_SKIPPED_COLUMN: Final = 3
"""The fewest spaces that an empty cell leaves between its neighbours."""
_WRAPPED: Final = (
    rf'{GAP_IDENTITY}|"[^"]{{0,60}}"|\\\((?:[^\\]|\\[^()]){{0,60}}+\\\)|(?<!\\)\$[^$]{{0,60}}\$'
    r"|\((?:[^()]|\([^()]{0,40}+\)){0,40}+\)"
    r"|\[(?:[^\[\]]|\[[^\[\]]{0,40}+\]){0,40}+\]"
    r"|\{(?:[^{}]|\{[^{}]{0,40}+\}){0,40}+\}"
)
"""Matches quotes, maths and brackets. A delimiter inside them does not separate cells."""
_MODULAR: Final = r"(?:[^\w\s(] ?|x )?(?:mod ?\d+|\(mod ?\d+\))"
_WORD: Final = re.compile(rf"{_MODULAR}|(?:{_WRAPPED}| ?\^ ?|\S)+")
_BORDER: Final = re.compile(r"^( *\|.*)\| *$")
"""A row between pipes. The last one does not start another cell."""
_BLANKS: Final = set(map(loosely, NAMED_BLANKS))
_SENTENCE: Final = re.compile(r"(?i)\b(?:the|(?<!> )of|for|with|under)\b")


def words(line: str) -> list[str]:
    return _WORD.findall(line.replace("|", " "))


def split_at(delimiter: str, line: str) -> list[str]:
    cells, start = [], 0
    for match in re.finditer(f"{_WRAPPED}|({delimiter})", line):
        if match[1]:
            cells.append(line[start : match.start()])
            start = match.end()
    return [*cells, line[start:]]


def _delimited(delimiter: str, line: str) -> list[str]:
    """Split at the delimiter. A pipe is taken as a border, at the edge or after the row's name."""
    line = line.strip(" ")
    if line.count("|") > 1:
        line = line.strip("|")
    return split_at(delimiter, re.sub(rf"{delimiter}?\|{delimiter}?", delimiter, line))


_SPLITTERS: Final[tuple[Splitter, ...]] = (
    partial(str.split, sep="|"),
    *(partial(_delimited, delimiter) for delimiter in "\t;,"),
    words,
)


def sheets(lines: list[str], limit: TimeLimit) -> Iterator[list[list[str]]]:
    """The lines as cells, for each separator that they may use."""
    for mark in filter("".join(lines).__contains__, "\t|;,"):
        yield [split_at(re.escape(mark), _BORDER.sub(r"\1", line)) for line in lines]
        limit.check()
    if not re.search(r"   |\t|\| *\|", "".join(lines)):  # Otherwise `words` could lose empty cells.
        yield list(map(words, lines))


def find_block(lines: list[str], limit: TimeLimit, *, insist: bool) -> RawGrid | None:
    """Find the header, which is the first line that names most of the cells below it, and its rows.

    With `insist`, the likeliest line is used, so that a table full of typos gets a useful error.
    """
    likeliest, best = None, 0.0
    for top in range(min(len(lines) - 1, MOST_TITLE_LINES)):
        for split in _SPLITTERS:
            limit.check()
            share = _share_explained(lines[top : top + _ROWS_SAMPLED + 1], split)
            if share > 0.5:
                return _block(lines, top, split)
            if share > best:
                likeliest, best = (top, split), share
    return _block(lines, *likeliest) if insist and likeliest else None


def _share_explained(lines: list[str], split: Splitter) -> float:
    header = split(lines[0])
    names = _names(header)
    if len(header) < 2 or not names:
        return 0
    # A pipe after each row's name does not make the rest of the row one cell.
    if (
        len(names) <= 2
        and split is not words
        and len(_names(words(re.sub("[,;]", " ", lines[0])))) > len(names)
    ):
        return 0
    rows = with_plain_blanks([header, *map(split, lines[1:])])[1:]
    below = set().union(*map(_names, rows[: max(1, len(names) - 1)])) - (_BLANKS - names)
    if _SENTENCE.search(lines[0]) or (not below and re.fullmatch(r"\w\w.*:", header[0])):
        return 0
    if not below:
        return float(len(names) > 1 and len(rows[0]) > 1)
    return len(names & below) / len(below)


def _names(cells: list[str]) -> set[str]:
    tokens = (canonical(cell).removesuffix(":") for cell in cells)
    return {loosely(token) for token in tokens if not is_blank(token)}


def _block(lines: list[str], top: int, split: Splitter) -> RawGrid:
    header = split(lines[top])
    check_order(sum(bool(cell.strip()) for cell in header[1:]))
    names = _names(header)
    end = len(lines)
    while end > top + 1 and not is_row(split(lines[end - 1]), names | _BLANKS):
        end -= 1
    table, corner = lines[top:end], ""
    before, *after = table[0].strip("| ").split("|")
    # Whatever stands before the border is the corner, unless the rows' names come last.
    if split is words and len(after) == 1 and (len(table) <= 2 or len(words(after[0])) > 1):
        corner = before
        table[0] = table[0].replace(corner, "*".ljust(len(corner)), 1)
    rows = _aligned(table) if split is words else list(map(split, table))
    return RawGrid(rows, [*lines[:top], TABLE_HERE, *lines[end:]], corner.strip())


def _aligned(lines: list[str]) -> list[list[str]]:
    """Split at spaces. A short row with wide gaps is lined up with the header's columns."""
    lines = [line.expandtabs() for line in lines]
    header, *body = (list(_WORD.finditer(line.replace("|", " "))) for line in lines)
    columns = [word.span() for word in header]
    rows = [[word[0] for word in header]]
    if body and all(row and row[0].end() <= header[0].start() for row in body):
        columns.insert(0, (0, header[0].start()))
        rows[0].insert(0, "")
    elif body and all(len(row) == len(header) + 1 for row in body):
        # The header has no corner, but a border may show on which side the rows' names are.
        if all(re.match(r" *[^ |]+ ?[|:][^|]*$", line) for line in lines[1:]):
            rows[0].insert(0, "")
        elif all(re.fullmatch(r"[^|]*\| ?[^ |]+ *", line) for line in lines[1:]):
            rows[0].append("*")
    for line, row in zip(lines[1:], body, strict=True):
        cells = [word[0] for word in row]
        spaces = (line[a.end() : b.start()] for a, b in pairwise(row))
        gaps = [len(space.rpartition("|")[2]) for space in spaces]
        if row and row[0].start() >= columns[0][1] + 1:
            gaps.append(_SKIPPED_COLUMN)
        if len(row) < len(columns) and max(gaps, default=0) >= _SKIPPED_COLUMN:
            cells = _under_columns(row, columns, line)
        rows.append(cells)
    return rows


def _under_columns(
    row: list[re.Match[str]], columns: list[tuple[int, int]], line: str
) -> list[str]:
    cells = [""] * len(columns)
    for place, word in enumerate(row):
        distances = [max(start - word.end(), word.start() - end) for start, end in columns]
        column = distances.index(min(distances))
        overlaps = sum(distance < 0 for distance in distances)
        if cells[column] or (overlaps != 1 and column != place):
            raise BadTable(TableProblem.UNCLEAR_COLUMN, line=line, text=word[0])
        cells[column] = word[0]
    return cells


def with_plain_blanks(rows: list[Row]) -> list[Row]:
    """Replace words such as `none`, and numbers such as ①, with ?, unless they are labels."""
    header = [cell.strip('" ') for cell in rows[0]]
    starts = [row[0].strip('" ') for row in rows if row]
    others = [cell for cell in header[1:] if cell not in NAMED_BLANKS] or header[:1]
    are_words = all(len(cell) > 2 and cell[0].isalpha() for cell in others)
    blanks = {
        word
        for word in NAMED_BLANKS
        if not (are_words and header.count(word) == 1 and word in starts)
    }
    if not any(re.match(r"[(\[]", cell) or is_numbered(cell) for cell in header[1:]):
        cells = {cell.strip('" ') for row in rows[1:] for cell in row[1:]}
        blanks.update(filter(is_numbered, cells.difference(starts)))
    return [["?" if cell.strip('" ') in blanks else cell for cell in row] for row in rows]
