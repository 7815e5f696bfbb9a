"""A table in HTML, or in a forum's BBCode."""

import html
import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.drafts import RawGrid, Row

_STRUCTURE: Final = re.compile(r"(?i)<(/?)(table|caption|tr|td|th)\b([^<>]*)>")
_BBCODE: Final = re.compile(r"(?i)\[(/?(?:table|tr|td|th|sup|sub))\]")
_HIDDEN: Final = re.compile(r"(?is)<!--|<(style|script|head|annotation)\b")
MERGED: Final = re.compile(r"(?i)(?:col|row)span ?= ?[\"']?(?:[2-9]|1[0-9])")


def html_table(text: str) -> RawGrid | None:
    text = _BBCODE.sub(r"<\1>", text)
    if not (re.search(r"(?i)<tr[\s>]", text) and re.search(r"(?i)<t[dh][\s>]", text)):
        return None
    if (tables := len(re.findall(r"(?i)<table[\s>]", text))) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=tables)
    before, *pieces = _STRUCTURE.split(_visible(text))
    rows: list[list[tuple[str, str]]] = [[]]
    prose = [before]
    for closes, tag, attributes, content in zip(*[iter(pieces)] * 4, strict=True):
        if tag.lower() in ("td", "th") and not closes:
            rows[-1].append((attributes, content))
            continue
        prose.append(content)
        if tag.lower() == "tr":
            rows.append([])
    cells, captions = without_captions(rows)
    lines = re.split(r"(?i)\n|<(?:br|/p|/div|/h\d)\b[^<>]*>", "\n".join(prose))
    return RawGrid(cells, [*filter(None, map(inline_text, lines)), *captions])


def without_captions(rows: list[list[tuple[str, str]]]) -> tuple[list[Row], list[str]]:
    """Each cell comes with its attributes. One that spans a row of its own is a caption."""
    cells, captions = [], []
    for row in filter(None, rows):
        texts = [inline_text(content) for _, content in row]
        if not any(MERGED.search(attributes) for attributes, _ in row):
            cells.append(texts)
        elif len(row) == 1:
            captions += texts
        else:
            raise BadTable(TableProblem.MERGED_CELLS, line=" ".join(texts))
    return cells, captions


def inline_text(markup: str) -> str:
    text = re.sub(
        r"(?i)<(su[pb])\b[^<>]*>", lambda tag: "^{" if tag[1].lower() == "sup" else "_{", markup
    )
    text = re.sub(r"</?[a-zA-Z!][^<>]*>", "", re.sub(r"(?i)</su[pb]>", "}", text))
    return " ".join(html.unescape(re.sub(r"&#[0-9]{9,}", "", text)).split())


def _visible(text: str) -> str:
    kept, start = [], 0
    while hidden := _HIDDEN.search(text, start):
        kept.append(text[start : hidden.start()])
        closing = re.compile(f"(?i)</{hidden[1]}>" if hidden[1] else "-->").search(
            text, hidden.end()
        )
        start = closing.end() if closing else len(text)
    return "".join(kept) + text[start:]
