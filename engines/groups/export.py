"""Writes a table as text, CSV or LaTeX that the reader can read back, with labels escaped."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from engines.groups.factors import SUPERSCRIPTS
from engines.groups.labels import ACCENTS, GREEK, SUBSCRIPTS, SYMBOLS
from engines.groups.table import BLANK, Grid, Outside
from engines.spreadsheet import to_csv

_LATEX: Final = {
    **{character: f"\\{name} " for name, character in (GREEK | SYMBOLS).items()},
    **{character: f"\\{character}" for character in "#%&_{}"},
    # TeX reads ^^5c as a backslash.
    "$": r"\$",
    "~": r"\text{\textasciitilde}",
    "^": r"\text{\^{}}",
    " ": r"\ ",
}
_LATIN_LOOKALIKES: Final = "ΑΒΕΖΗΙΚΜΝΡΤΧ"
"""Greek capitals for which LaTeX has no command."""
_TO_DIGITS: Final = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, "0123456789-0123456789")


def as_text(
    labels: Sequence[str], grid: Grid, outside: Iterable[Outside] = (), clues: Grid = ()
) -> str:
    """Cells that are filled in `clues` are put in brackets."""
    rows = _with_headers(labels, grid, outside, "*", "?", _as_typed)
    if clues:
        for a, row in enumerate(rows):
            for b, cell in enumerate(row[1:]):
                row[b + 1] = f"[{cell}]" if a and clues[a - 1][b] != BLANK else f" {cell}"
    width = max(_width(cell) for row in rows for cell in row)
    # Spaces alone cannot separate labels that hold a space, a comma or half a bracket, or
    # that are only signs.
    is_simple = all(
        re.fullmatch(r"(?:[^\s,()\[\]{}^$&]|\([^()]*\)|\[\w*\])+", label) for label in labels
    )
    is_simple &= all(re.search(r"[\w(]", label) for label in labels)
    separator = " " if is_simple else " | "
    lines = []
    for row in rows:
        name, *cells = (cell + " " * (width - _width(cell)) for cell in row)
        lines.append(f"{name} | {separator.join(cells)}".rstrip())
    length = len(labels) * (width + len(separator)) - len(separator)
    lines.insert(1, "-" * (width + 1) + "+" + "-" * (length + 1))
    # A > at the start of a line would be read as the mark of a quotation.
    return "\n".join(" " * (">" in labels) + line for line in lines)


def as_csv(labels: Sequence[str], grid: Grid, outside: Iterable[Outside] = ()) -> str:
    return to_csv(_with_headers(labels, grid, outside, "*", "", _as_cell))


def as_latex(labels: Sequence[str], grid: Grid, outside: Iterable[Outside] = ()) -> str:
    header, *rows = (
        " & ".join(row) for row in _with_headers(labels, grid, outside, r"\cdot", "", _latex)
    )
    return "\n".join(
        [
            rf"\begin{{array}}{{c|{'c' * len(labels)}}}",
            rf"{header} \\ \hline",
            *(rf"{row} \\" for row in rows),
            r"\end{array}",
        ]
    )


def _with_headers(
    labels: Sequence[str],
    grid: Grid,
    outside: Iterable[Outside],
    corner: str,
    blank: str,
    escape: Callable[[str], str],
) -> list[list[str]]:
    names = list(map(escape, labels))
    rows = [[blank if value == BLANK else names[value] for value in row] for row in grid]
    for left, right, text in outside:
        rows[left][right] = escape(text)
    return [[corner, *names], *([name, *row] for name, row in zip(names, rows, strict=True))]


def _width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)


def _as_typed(label: str) -> str:
    """Escape dollars, since the reader would take a pair of them for TeX's delimiters."""
    return label.replace("$", r"\$") if label.count("$") > 1 else label


def _as_cell(label: str) -> str:
    """An apostrophe keeps a spreadsheet from taking (12) for the number -12."""
    # A true minus sign starts no formula, so the rows of a matrix need no apostrophe.
    label = label.replace("; -", "; \N{MINUS SIGN}")
    return _as_typed(label if label[0].isalnum() or label[0] in "[{" else f"'{label}")


def _latex(label: str) -> str:
    text = "".join(c if c in _LATIN_LOOKALIKES else _LATEX.get(c, c) for c in label)
    for mark, digits in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS)):
        text = re.sub(f"(?<=.)([{digits}]*[{digits[:10]}])", mark + r"{\1}", text)
    text = re.sub(r"[\^_]\{[^{}]*\}", lambda run: run[0].translate(_TO_DIGITS), text)
    for command, accent in ACCENTS.items():
        text = re.sub(rf"(\d+){accent}", rf"\\{command}{{\1}}", text).strip()
    # After the \\ that ends a row, TeX would take [ or * as part of that command.
    # A > at the start of a line would be read as the mark of a quotation.
    return f"{{{text}}}" if text[0] in "[*>" else text
