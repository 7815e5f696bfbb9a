"""Reads a table in a LaTeX `array`, `tabular` or matrix."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.drafts import TABLE_HERE, RawGrid

_GROUP: Final = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_BEGIN: Final = re.compile(
    rf"\\begin\s*\{{(?:(?:tabularx|tabular\*)\}}\s*{_GROUP}|(?:array|tabular|longtable)\}})"
    rf"\s*+(?:\[\w\])?\s*+(?:{_GROUP})?"
    r"|\\begin\s*\{(?:[pbvBV]|small)?matrix\}"
)
_END: Final = re.compile(r"\\end\s*\{[\w*]*\}")
_RULE: Final = re.compile(
    r"\\(?:hline|hdashline|toprule|midrule|bottomrule|vline)"
    rf"|\\(?:cline|hhline|noalign|cmidrule(?:\(\w*\))?){_GROUP}|\\rule(?:\[[^]]*\])?{_GROUP}{_GROUP}"
)
_ROW_END: Final = re.compile(
    r"(?:\\\\|\\cr\b|\\tabularnewline|\\newline)(?:\s*+\[-?[\d.]++\s*+[a-z]{2}\])?"
    # Markdown turns a doubled backslash into a single one when a post is copied.
    r"|\\[ \t]*+$|\\ (?=\s*+\\hline)",
    re.MULTILINE,
)
_SCAFFOLDING: Final = re.compile(
    rf"\\(?:begin|end|caption|label|usepackage|documentclass|renewcommand|setlength)\*?"
    rf"(?:\[[^]\n]{{0,40}}\]|{_GROUP}|\\[a-z]++)*|\\centering|\\[\[\]()]|\$"
)
_SMALL_MATRIX: Final = re.compile(
    r"(?:\\(?:left|bigl?) ?[(\[] ?)?"
    r"\\begin ?\{(?:[pbB]?(?:small)?matrix\}|(?<=[(\[]\\begin\{)array\}\{\w+\})"
    r"([^{}]{1,120}?)\\end ?\{\w+\}(?: ?\\(?:right|bigr?) ?[)\]])?"
)


def with_matrices_inline(text: str) -> str:
    """Matrices that are labels, in a table or a set, are rewritten as [1 0; 0 1]."""

    def inline(matrix: re.Match[str]) -> str:
        rows = ([cell.strip() for cell in row.split("&")] for row in matrix[1].split("\\\\"))
        return "[" + "; ".join(" ".join(row) for row in rows if any(row)) + "]"

    rewritten, count = _SMALL_MATRIX.subn(inline, text)
    return rewritten if count > 1 and re.search(r"[{|\t]", rewritten) else text


def latex_table(text: str) -> RawGrid | None:
    if not (_BEGIN.search(text) or _has_bare_rows(text)):
        return None
    text = re.sub(r"(?<!\\)%.*", "", text).replace("&amp;", "&")
    before, *tables = _BEGIN.split(text)
    if len(tables) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=len(tables))
    if not tables:
        before, tables = "", [text]
    body, *after = _END.split(tables[0], maxsplit=1)
    lines = _ROW_END.split(body) if _ROW_END.search(body.strip()) else body.split("\n")
    rows = [re.split(r"(?<!\\)&", _RULE.sub("", line)) for line in lines]
    cells = [list(map(_bare, row)) for row in rows if len(row) > 1 or row[0].strip()]
    return RawGrid(cells, [*_prose(before), TABLE_HERE, *_prose("".join(after))])


def _has_bare_rows(text: str) -> bool:
    """Whether & separates cells, and is not a label or part of a title."""
    if "&" in text and "\\\\" in text:
        return True
    lines = [line for line in text.split("\n") if line.strip()]
    rows = [line for line in lines if "&" in line]
    if " & " not in text or "," in text or 2 * len(rows) < len(lines) or "|" in rows[0]:
        return False
    cells = [cell.split() for cell in rows[0].split("&")]
    return len(cells) > 2 or all(len(cell) == 1 for cell in cells)


def _bare(cell: str) -> str:
    cell = re.sub(rf"^\\multicolumn\s*\{{1\}}\s*{_GROUP}\s*", "", cell.strip())
    # Sage starts each row with an empty group.
    cell = cell.removeprefix("{}")
    return cell[1:-1] if re.fullmatch(_GROUP, cell) else cell


def _prose(text: str) -> list[str]:
    captions = re.sub(rf"\\caption ?({_GROUP})", lambda found: f"\n{found[1][1:-1]}\n", text)
    return [line for line in _SCAFFOLDING.sub("", captions).split("\n") if line.strip(" \t{}.,")]
