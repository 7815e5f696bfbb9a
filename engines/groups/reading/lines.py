"""Cleans pasted text, and reads the form that has one cell on each line."""

import re
import unicodedata
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.reading.delimited import split_at
from engines.groups.reading.drafts import RawGrid

_BORDERS: Final = str.maketrans("│┃║¦｜，；“”", '|||||,;""')
_RULE: Final = re.compile(r"[-=+|:_—–─-╿ \t]*")
_RUN: Final = re.compile(r"[-=_—–]{3}|[─-╿]|-[+:]|[+:]-|^[|]?(?:-+[|])+-*$|^--+$")
_DEGREE_SIGN: Final = re.compile(r"(?<=[\w)\]'°])(?!(?<=\b[Nn]).\d)( ?)[°º˚]\1(?=-?[\w(\[])")
"""Keyboards have ° and lack ∘. In 90° and in "n°3" it is no operation."""
_MATHS: Final = re.compile(
    r"\$\$|(?<![\w\\$])\$(?:[^\s$,;\"](?:[^$\"]{0,200}[^\s$,;\"])?| [^$|\"]{1,200} )\$(?!\w)"
)


def cleaned(text: str) -> str:
    """Drop code fences, quote marks, colour codes and invisible characters. Normalise spaces."""
    text = "\n".join(re.sub(r"\x1b\[[\d;]{0,20}m", "", text).splitlines())
    replacements: dict[int, str] = {}
    for character in set(text) - set("\n\t"):
        category = unicodedata.category(character)
        if category == "Zs" or category in ("Cc", "Cf", "Cs", "Co") or character == "\ufe0f":
            replacements[ord(character)] = " " if category == "Zs" else ""
    text = text.translate(replacements).translate(_BORDERS)
    text = re.sub(r"(?m)^ *(?:```|~~~)[a-z]{2,10} *$|^ *~~~ *$|`|^>(?: |$)|^sep=.$", "", text)
    text = _DEGREE_SIGN.sub(r"\1∘\1", text) if "=" in text else text
    return _with_dollars_escaped(text.strip("\n"))


def _with_dollars_escaped(text: str) -> str:
    """Escape the dollars if several rows have an unpaired one, since they are then in labels."""
    if "$" not in text or re.search(r"\\[a-z({]", text):
        return text
    rows = re.split("[\n;]", text)
    is_label = sum(bool(re.search(r"(?<!\\)\$", _MATHS.sub("", row))) for row in rows) > 1
    is_label &= "=" not in text or "\n" in text
    return re.sub(r"(?<!\\)\$", r"\\$", text) if is_label else text


def is_rule(line: str) -> bool:
    """Whether the line is a horizontal rule. A row of blanks written as dashes is not."""
    return bool(_RULE.fullmatch(line) and _RUN.search(line.strip()))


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
