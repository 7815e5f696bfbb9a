"""Reads blanks that are written as words or runs: `None`, `NaN`, and `??` for two cells."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical, is_blank, is_numbered
from engines.groups.notes import Assumption, Note, noted
from engines.groups.reading.drafts import Row

NAMED_BLANKS: Final = frozenset(
    re.findall(
        r"\S+",
        "None none null Null NULL nil NaN nan NAN np.nan NA N/A n/a #N/A <NA> missing Missing "
        "Missing[] nothing Nothing undefined fail blank empty",
    )
)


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


def with_runs_counted(rows: list[Row]) -> tuple[list[Row], list[Note]]:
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
        elif len(row) < width and any(marks) and is_filled[-1] and row is not rows[0]:
            notes.append(noted(Assumption.SHORT_ROW, line=" ".join(row)))
        counted.append(row)
    return counted, notes
