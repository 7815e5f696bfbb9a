"""Finds the rows of a table that has no line breaks, or has one after every cell."""

import re
from contextlib import suppress
from math import isqrt
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.labels import canonical, is_blank
from engines.groups.reading.cleaning import is_rule
from engines.groups.reading.delimited import split_at, words
from engines.groups.reading.descriptions import is_sentence
from engines.groups.reading.drafts import RawGrid
from engines.groups.reading.element_lists import declaration
from engines.groups.reading.sentences import is_statement

_MOST_LINES: Final = 20
_QUOTIENT: Final = re.compile(r"[A-Zℤ][^\s,;/]{0,8}[0-9₀-₉][)}]? ?/ ?(?:[{<⟨][^/;]*|[^\s/;]+)")
"""The slash in Z6/{0, 3} does not end a row."""


def with_rows_unfolded(lines: list[str]) -> list[str]:
    """The table may be the only line, or have a title above it and conditions below."""
    filled = [line.strip(" ") for line in lines if line.strip()]
    if len(filled) == 1:
        return _unfolded(filled[0])
    found = {}
    for line in filled if len(filled) <= _MOST_LINES else []:
        with suppress(BadTable):
            top, *rest = rows = _unfolded(line)
            # "e; a; b" is a list of elements, and "a a ? ?" is one row.
            is_table = rest and (";" in line or (rest[1:] and not is_sentence(rest[-1])))
            is_header = re.search(r"[\s,;|]", top) and not (is_statement(top) or is_sentence(top))
            if is_table and is_header:
                found[line] = rows
    seen = {cell for line in filled if line not in found for cell in re.split(r"[\s,|]", line)}
    if len(found) != 1 or all(is_blank(x) or x in seen for x in re.split(r"[\s,|]", min(found))):
        return lines
    return [row for line in filled for row in found.get(line, [line])]


def _unfolded(line: str) -> list[str]:
    if _QUOTIENT.fullmatch(line):
        raise BadTable(TableProblem.UNKNOWN_GROUP, text=line)
    if rows := _markdown(line) or _delimited(line):
        return rows
    for separator in (r"\\n(?![a-z])|\\n(?=[a-z][ ,|])", " //? ", ";"):
        if len(rows := split_at(separator, line)) > 1:
            return [row.strip(" ") for row in rows]
    if declaration(line):
        return [line]
    cells = [word for word in words(line) if not is_rule(word)]
    if len(rows := split_at("/", line)) > 1 and not _has_fractions(cells):
        return [row.strip(" ") for row in rows]
    if is_statement(line) or len(set(map(canonical, cells))) == len(cells) or "," in cells[0][-1]:
        return [line]
    side = isqrt(len(cells) + 1)
    if cells[0] == str(side) and len(cells) == 1 + side + side * side:
        return cells
    if side * side == len(cells) + 1:
        cells.insert(0, "*")
    if side * side != len(cells):
        raise BadTable(TableProblem.UNCLEAR_ROWS)
    return [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def _markdown(line: str) -> list[str] | None:
    """Split a Markdown table. Where two rows meet, their pipes look like an empty cell."""
    if not (line.startswith("|") and line.endswith("|")):
        return None
    cells = line[1:-1].split("|")
    width = next((n for n, cell in enumerate(cells) if n and not cell.strip()), 0)
    if width < 2 or (len(cells) + 1) % (width + 1) or "".join(cells[width :: width + 1]).strip():
        return None
    starts = range(0, len(cells), width + 1)
    return ["|" + "|".join(cells[start : start + width]) + "|" for start in starts]


def _delimited(line: str) -> list[str] | None:
    """Split CSV whose line breaks became spaces, so that one field holds the ends of two rows."""
    for delimiter in "\t;,":
        fields = split_at(delimiter, line)
        sizes = (len(words(field)) for field in fields)
        stride = next((n for n, size in enumerate(sizes) if size > 1), 0)
        if not stride or (len(fields) - 1) % stride or (len(fields) - 1) // stride <= stride - 1:
            continue
        rows = [[fields[0]]]
        for place, field in enumerate(fields[1:], start=1):
            parts = words(field)
            is_joint = place % stride == 0 and place < len(fields) - 1
            if len(parts) > 1 + is_joint or (is_joint and (" " not in field or not parts)):
                break
            rows[-1].append("".join(parts[:-1] if is_joint else parts))
            if is_joint:
                rows.append(parts[-1:])
        else:
            if {canonical(row[0]) for row in rows[1:]} <= set(map(canonical, rows[0])):
                return [delimiter.join(row) for row in rows]
    return None


def _has_fractions(cells: list[str]) -> bool:
    """Whether each slash is inside a label such as 1/x, and does not end a row."""
    if all(cell.endswith(",") for cell in cells[:-1]):
        return len(cells) > 1
    reciprocals = [cell for cell in cells if re.match(r"-?1/(?!1\b)[\w(]", cell)]
    if len(set(cells)) == len(cells) and len(reciprocals) == "".join(cells).count("/"):
        return True
    side = isqrt(len(cells) + 1)
    header = set(cells[:side])
    is_square = len(cells) in (side * side, side * side - 1)
    return (
        is_square
        and all(cell in header or is_blank(cell) for cell in cells if "/" in cell)
        and sum("/" in cell for cell in cells) > sum("/" in cell for cell in header)
    )


def one_cell_a_line(lines: list[str]) -> RawGrid | None:
    """The grid, if the lines are the order, then the elements, then the cells row by row."""
    is_header = len(re.findall("[0-9]+", lines[0])) > 2
    title = lines[:1] if re.match(r"[^\W\d_].{3}", lines[0]) and not is_header else []
    lines = lines[len(title) :]
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) < 2 or not re.fullmatch("[0-9]{1,9}", filled[0]):
        return None
    if any(len(split_at(r"[,;|\s]", line)) > 1 for line in filled[1:3] if "\\" not in line):
        return None
    order = int(filled[0])
    check_order(order)
    names, cells = filled[1 : order + 1], filled[order + 1 :]
    if len(cells) < order * order and len(names) == order:
        last_name = [place for place, line in enumerate(lines) if line.strip()][order]
        spaced = [line.strip() for line in lines[last_name + 1 :]]
        # Empty lines are empty cells, and those at the very end do not survive pasting.
        if "" in spaced or not spaced:
            cells = spaced + [""] * (order * order - len(spaced))
    if not order or len(names) < order or len(cells) != order * order:
        raise BadTable(TableProblem.WRONG_LINE_COUNT, order=order, lines=len(filled) - 1)
    rows = ([name, *cells[n * order : (n + 1) * order]] for n, name in enumerate(names))
    return RawGrid([["*", *names], *rows], title)
