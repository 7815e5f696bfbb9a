"""Boards drawn on eight lines, with or without coordinates and a frame."""

import re
from itertools import groupby, pairwise
from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records.boards import DISC_MARKS, MARK

_GAP: Final = r"[ \t|,;/]*+"
_CELL: Final = rf"(?:{_GAP}{MARK})"
_FRAME: Final = re.compile(r"[+|](?:[-=]{2,}[+|])+|\+(?:-\+){8}|[\u2500-\u257f ]+")
_LETTERS: Final = re.compile(rf"\b{_GAP.join('abcdefgh')}\b", re.IGNORECASE)
_BACKWARDS: Final = re.compile(rf"\b{_GAP.join('hgfedcba')}\b", re.IGNORECASE)
_NUMBERED_ROW: Final = re.compile(
    rf"(?<!\w)([1-8])(?:[:)]|\.(?= {_CELL}{{8}}))?({_CELL}{{8}})(?!{MARK}|{_CELL}{{8}})"
)
_BARE_ROW: Final = re.compile(
    rf"[ \t>`\"]*+({_CELL}{{8}})(?!{MARK}|[^\W\d]|{_CELL}{{2}}(?![^\W\d]{{2}}))(.*)"
)
_NEARLY_A_ROW: Final = re.compile(rf"[ \t]*+[1-8]?({_CELL}{{6,10}}){_GAP}[1-8]?[ \t]*")
_BY_POSITION: Final = r"(  (?:[*XO ] ){8}|[*XO ]{0,18}$)"
_ZEBRA: Final = re.compile(
    r"(?m)(?<!\S)"
    + "".join(rf"(?>{n}{_BY_POSITION}(.{{0,80}}?\n? *+)(?<!\S)(?={n + 1}\s))" for n in range(1, 8))
    + rf"8{_BY_POSITION}(.*)"
)
"""Zebra leaves empty squares blank, so its rows are read by position. Each has a margin."""
_END_OF_BOARD: Final = " ¦"
"""Keeps a mark in the margin from being taken for the side to move."""


def flatten(text: str) -> str:
    """The text with each diagram's marks on one line, and what stood beside them after it.

    Later lines keep their numbers.
    """
    lines = [_without_frame(line) for line in _ZEBRA.sub(_from_zebra, text).split("\n")]
    _check_rows(lines)
    text = _flatten_bare(_flatten_numbered("\n".join(lines)))
    if stray := next((row for row in _NUMBERED_ROW.finditer(text) if _has_disc(row[2])), None):
        raise BadRecord(RecordError.ROW_COUNT).on_line(text.count("\n", 0, stray.start()) + 1)
    return _BACKWARDS.sub("", _LETTERS.sub("", text))


def _from_zebra(diagram: re.Match[str]) -> str:
    rows = [row.ljust(18) for row in diagram.groups()[::2]]
    marks, margins = "".join(row[2::2] for row in rows), "".join(diagram.groups()[1::2])
    if " " not in marks or not marks.strip() or any((row[0] + row[1::2]).strip() for row in rows):
        return diagram[0]
    # Zebra marks the side to move with (*) or (O). The moves in its margin have been played.
    if side := re.search(r"\(([*O])\)", margins):
        return marks.replace(" ", "-") + f" {side[1]}" + "\n" * margins.count("\n")
    margins = re.sub(r"(?:Black|White)(?! to |'s)", "", margins)
    return marks.replace(" ", "-") + _END_OF_BOARD + margins


def _marks(row: str) -> str:
    return "".join(re.findall(MARK, row))


def _has_disc(row: str) -> bool:
    return any(mark in DISC_MARKS for mark in row) and set(_marks(row)) != {"*"}


def _without_frame(line: str) -> str:
    """In a ruled grid or a spreadsheet's row, a blank cell is an empty square."""
    if _FRAME.fullmatch(line.strip()):
        return ""
    line = re.sub("[│┃║]", "|", line)
    if line.count("|") >= 9:
        return re.sub(r"\| +(?=\|)", "|-", line)
    cells = [cell.strip(' "') or "-" for cell in re.split("[,;\t]", line)]
    squares = cells[cells[0].isdigit() :]
    is_row = len(squares) == 8 and re.fullmatch(f"{MARK}{{8}}", "".join(squares))
    return " ".join(cells) if is_row else line


def _check_rows(lines: list[str]) -> None:
    """Only the eighth row of a board may have a ninth mark, which is the side to move."""
    above = 0
    for number, line in enumerate(lines, start=1):
        if row := _NEARLY_A_ROW.fullmatch(line):
            count = len(_marks(row[1]))
            if count != 8 and (count, above % 8) != (9, 7) and _has_disc(row[1]):
                raise BadRecord(RecordError.ROW_SIZE, count=count).on_line(number)
            above += 1
        elif line.strip():
            above = 0


def _flatten_numbered(text: str) -> str:
    """Find boards by their row numbers, since a slash command's option loses line breaks."""
    rows, pieces, done, at = list(_NUMBERED_ROW.finditer(text)), [], 0, 0
    while len(eight := rows[at : at + 8]) == 8:
        if "".join(row[1] for row in eight) not in ("12345678", "87654321"):
            at += 1
            continue
        heading = text[done : eight[0].start()]
        step = -1 if _BACKWARDS.search(heading) else 1
        marks = "".join(_marks(row[2])[::step] for row in sorted(eight, key=lambda row: row[1]))
        # Our own diagrams star a better move, where other programs mean a black disc.
        if "·" in marks and "x" in marks.lower():
            marks = marks.replace("*", "+")
        margins = (text[_end(row) : below.start()] for row, below in pairwise(eight))
        pieces += [heading, marks, _END_OF_BOARD, *margins]
        done, at = _end(eight[-1]), at + 8
    return "".join(pieces) + text[done:]


def _end(row: re.Match[str]) -> int:
    """Where a row ends, counting its number if that is repeated on the right."""
    label = re.compile(rf"[ \t|]*{row[1]}(?![\d.])").match(row.string, row.end())
    return (label or row).end()


def _flatten_bare(text: str) -> str:
    lines = text.split("\n")
    filled = [(at, _BARE_ROW.fullmatch(line)) for at, line in enumerate(lines) if line.strip()]
    for _, group in groupby(filled, key=lambda pair: pair[1] is not None):
        rows = [(at, row) for at, row in group if row]
        if not any(_has_disc(row[1]) for _, row in rows):
            continue
        if len(rows) % 8:
            raise BadRecord(RecordError.ROW_COUNT).on_line(rows[0][0] + 1)
        for at, row in rows:
            lines[at] = row[2]
        for first in range(0, len(rows), 8):
            top, marks = rows[first][0], (_marks(row[1]) for _, row in rows[first : first + 8])
            lines[top] = "".join(marks) + _END_OF_BOARD + lines[top]
    return "\n".join(lines)
