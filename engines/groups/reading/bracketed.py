"""Reads a table printed as lists, as in `[[0, 1], [1, 0]]` or `[1 2; 2 1]`, or in JSON."""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.reading.delimited import MOST_TITLE_LINES, split_at, words
from engines.groups.reading.drafts import TABLE_HERE, RawGrid, Row
from engines.groups.reading.element_lists import declaration
from engines.groups.reading.sentences import is_statement

_OPENING: Final = re.compile(
    r"[ \t]{0,40}(?:(?P<variable>[^\n=]{1,60}?) ?(?::?=|<-) {0,9}"
    r"|(?P<prose>[A-Za-z][\w' ,()]{2,100}?[:?.]? ))?"
    r"(?:[A-Za-z][\w.]{1,30}(?:\(|\[(?=\{))(?:\w{1,20}(?:\(\d+\))?, ?){0,3}\s{0,20}){0,3}(?=[\[{(])"
)
_CLOSING: Final = re.compile(
    r"(?:[ \t)\];,.]|\n(?= *[)\]])|(?:\s*dtype|Frame) ?(?:=|->) ?[\w.'<\"]+|// ?\w+)*+"
)
_QUOTED: Final = r"""(?<![\w')\]])(?:'(?:[^'\\\n]|\\.){0,60}+'|"(?:[^"\\\n]|\\.){0,60}+")"""
_TOKEN: Final = re.compile(rf"{_QUOTED}|[\[\]{{}}()]")
_COMMENT: Final = re.compile(r"(?m)(?<=[\]},\[{;]) {1,20}(?:#|//|%) [^\n\[\]{}]*$")
_TALL_BRACKETS: Final = str.maketrans("⎡⎢⎣⎤⎥⎦", "[[[]]]")
_MOST_ROWS: Final = 1000
_OWN_FIELDS: Final = ("status", "completions", "group", "reading", "title", "explanation")
_ROW_END: Final = r";\s*|\n"


@dataclass
class _List:
    bracket: str
    start: int
    end: int = 0
    inner: list["_List"] = field(default_factory=list)


def bracketed_table(text: str) -> RawGrid | None:
    text = re.sub(r"(?m)^ *⎢ *⎥\n", "", text).translate(_TALL_BRACKETS)
    text, start = _COMMENT.sub("", text), 0
    for line in text.split("\n", MOST_TITLE_LINES)[:MOST_TITLE_LINES]:
        if (opening := _OPENING.match(text, start)) and (found := _table_at(text, opening)):
            return found
        # Brackets that were not a table are labels, and so are any below them.
        if re.search(r"[\[{]|\(.*\(", line) and not declaration(line):
            return None
        start += len(line) + 1
    return None


def _table_at(text: str, opening: re.Match[str]) -> RawGrid | None:
    lists = _side_by_side(text, opening.end())
    rows = _rows(text, lists) if lists else None
    if not rows:
        return None
    closing = _CLOSING.match(text, lists[-1].end)
    after = text[closing.end() if closing else lists[-1].end :].split("\n")
    if after[0] and not (is_statement(after[0]) or re.search("[a-z]{2} [a-z]", after[0])):
        return None
    # A variable called Z4 is a title, and one called table is not.
    variable = re.fullmatch(r"[A-Z]\w*\(?\d+\)?", opening["variable"] or "")
    title = opening["prose"] or (variable[0] if variable else "")
    prose = [*text[: opening.start()].split("\n"), title, TABLE_HERE, *after]
    return RawGrid(rows, list(filter(str.strip, prose)), is_bracketed=True)


def _side_by_side(text: str, start: int) -> list[_List]:
    """Parse adjacent lists from `start`, two levels deep, until other text comes between them."""
    lists: list[_List] = []
    stack: list[_List] = []
    for token in _TOKEN.finditer(text, start):
        if (
            not stack
            and lists
            and (text[lists[-1].end : token.start()].strip(", \t\n") or token[0] not in "[{(")
        ):
            break
        if token[0] in "[{(":
            stack.append(_List(token[0], token.start()))
        elif token[0] in "]})":
            closed = stack.pop()
            closed.end = token.end()
            if len(stack) < 2:
                (stack[0].inner if stack else lists).append(closed)
        if len(lists) > _MOST_ROWS:
            return []
    return [] if stack else lists


def _rows(text: str, lists: list[_List]) -> list[Row] | None:
    if len(lists) > 1:
        return _loose_rows(text, lists)
    outer = lists[0]
    inside = text[outer.start + 1 : outer.end - 1]
    edges = [
        outer.start + 1,
        *(n for one in outer.inner for n in (one.start, one.end)),
        outer.end - 1,
    ]
    between = "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    if outer.inner and re.fullmatch(r"[\s,]*+(?:\.\.\.|…)[\s,]*", between) and outer.bracket == "[":
        raise BadTable(TableProblem.ABRIDGED)
    if outer.inner and not between.strip(", \t\n"):
        rows = [_cells(text[one.start + 1 : one.end - 1]) for one in outer.inner]
        return rows if _is_table(outer.bracket + outer.inner[0].bracket, rows) else None
    is_matlab = outer.bracket == "[" or (outer.bracket == "{" and "';" in inside)
    if is_matlab and not re.search(r", *\n", inside):
        rows = [_cells(row) for row in split_at(_ROW_END, inside) if row.strip()]
        return rows if len(rows) > 1 and len(rows[0]) > 1 else None
    return None


def _loose_rows(text: str, lists: list[_List]) -> list[Row] | None:
    """Read each list as a row, unless the lists are labels such as (1 2)."""
    insides = [text[one.start + 1 : one.end - 1] for one in lists]
    rows = list(map(_cells, insides))
    if len(rows[0]) < 2 or any(";" in inside or inside.lstrip()[:1] == "[" for inside in insides):
        return None
    is_one_a_line = all("\n" in text[a.end : b.start] for a, b in pairwise(lists))
    if lists[0].bracket == "[":
        return rows if is_one_a_line or len(rows) - len(rows[0]) in (0, 1) else None
    return rows if is_one_a_line and all(len(row) == len(rows) for row in rows) else None


def _is_table(brackets: str, rows: list[Row]) -> bool:
    """Tell a table from a set of elements, such as {(0,1), (1,0)} or {{1}, {2}, {1,2}}."""
    if brackets == "[[":
        return True
    if brackets == "{{":
        has_twins = len(set(map(frozenset, rows))) < len(rows)
        return has_twins or (len(rows) > 1 and all(len(row) == len(rows) for row in rows))
    return brackets[0] != "{" and len(rows) > 1 and all(len(row) == len(rows) for row in rows)


def _cells(row: str) -> Row:
    row = re.sub(r"np\.\w{1,9}\(([^()]{0,60})\)", r"\1", " ".join(row.split()))
    row = re.sub(_QUOTED, _requoted, row)
    cells = split_at(",", row)
    if len(cells) == 1:
        cells = words(row)
    elif not cells[-1].strip():
        cells.pop()
    return [re.sub(r"^(\d+)\.0*$", r"\1", cell.strip(' "')) or "?" for cell in cells]


def _requoted(string: re.Match[str]) -> str:
    """Undo a string's escapes, and put it in double quotes so that it stays one cell."""
    text = re.sub(
        r"\\u(?!d[89a-f])([0-9a-f]{4})",
        lambda code: chr(int(code[1], 16)),
        string[0][1:-1],
        flags=re.I,
    )
    return '"' + re.sub(r"\\(['\\])", r"\1", text).replace('"', "") + '"'


def json_table(text: str) -> RawGrid | None:
    """Our own `elements` and `table`, or an object for each row."""
    try:
        data = json.loads(text) if text.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return None
    prose = []
    match data:
        case {"elements": [*names], "table": [*rows], **rest} if len(rows) == len(names):
            prose = [f"{key}: {value}" for key, value in rest.items() if key not in _OWN_FIELDS]
            if not all(isinstance(row, list) for row in rows):
                return None
        case dict() if data and all(isinstance(row, dict) for row in data.values()):
            check_order(len(data))
            # A key that is no element becomes a cell past the last column, and is refused there.
            names = list(data)
            rows = [
                [*map(row.get, names), *(key for key in row if key not in data)]
                for row in data.values()
            ]
        case _:
            return None
    grid = [["*", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]
    return RawGrid([["?" if cell is None else str(cell) for cell in row] for row in grid], prose)
