"""A table in MediaWiki's markup, which is read by turning it into HTML."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.drafts import RawGrid
from engines.groups.reading.html_tables import html_table

_START: Final = re.compile(r"(?m)^[ :]{0,9}\{\|")
_TEMPLATE: Final = re.compile(r"\{\{([\w ]{1,20})\|(?:1=)?([^{}]{0,80})\}\}")
_LINK: Final = re.compile(r"\[\[(?:[^\[\]|]{0,100}\|)?([^\[\]|]{0,100})\]\]")
_EMPHASIS: Final = re.compile(r"(?<![\w'])('{5}|'{3}|'')([^'].{0,80}?)\1(?!')")
_ATTRIBUTES: Final = re.compile(r"\s*+([\w-]++ ?=[^|]*+)\|")


def wiki_table(text: str) -> RawGrid | None:
    before, *tables = _START.split(text)
    if not tables:
        return None
    if len(tables) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=len(tables))
    body, _, after = _plain(tables[0]).partition("|}")
    if "\n" not in body.strip():
        body = re.sub(r"(?<=[^|!]) (?=\|[-+] |[|!] )", "\n", body)
    rows, prose = [""], [_plain(before), after]
    for line in map(str.strip, body.split("\n")[1:]):
        if line.startswith("|+"):
            prose.append(_tag("p", line[2:]))
        elif line.startswith("|-"):
            rows.append("")
        elif line.startswith(("|", "!")):
            rows[-1] += "".join(_tag("td", cell) for cell in re.split(r"\|\||!!", line[1:]))
        else:
            prose.append(line)
    grid = "".join(f"<tr>{row}</tr>" for row in rows)
    return html_table("\n".join([f"<table>{grid}</table>", *prose])) or RawGrid([])


def _plain(text: str) -> str:
    """Without links, italics, and templates such as {{math|a}}, which may be one in another."""
    text = _LINK.sub(r"\1", text)
    for _ in range(2):
        text = _TEMPLATE.sub(
            lambda found: (
                f"<{found[1]}>{found[2]}</{found[1]}>" if found[1] in ("sup", "sub") else found[2]
            ),
            text,
        )
    return _EMPHASIS.sub(r"\2", text)


def _tag(name: str, cell: str) -> str:
    if attributes := _ATTRIBUTES.match(cell):
        return f"<{name} {attributes[1]}>{cell[attributes.end() :]}</{name}>"
    return f"<{name}>{cell}</{name}>"
