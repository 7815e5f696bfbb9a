"""A table in HTML. A forum's BBCode and MediaWiki's markup are turned into HTML first.

lxml parses it directly. Through Beautiful Soup the largest table takes over ten times as long.
"""

import re
from typing import Final

from lxml import etree, html

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.drafts import TABLE_HERE, RawGrid

_BBCODE: Final = re.compile(r"(?i)\[(/?(?:table|tr|td|th|sup|sub))\]")
_HIDDEN: Final = (etree.Comment, "style", "script", "head", "annotation")
_REWRITES: Final = (
    (r"<(?![!?]|/?[a-z][^<>]*>)", "&lt;"),
    (r"</(?:body|html)>", ""),  # The parser would drop whatever is typed below a pasted page.
    (r"<sup\b[^<>]*>", "^{"),
    (r"<sub\b[^<>]*>", "_{"),
    (r"</su[pb]>", "}"),
    (r"(?=</?(?:br|p|div|li|pre|caption|table|tr|h\d)[\s/>])", "\n"),
)
_WIKI_TABLE: Final = re.compile(r"(?m)^[ :]{0,9}\{\|")
_TEMPLATE: Final = re.compile(r"\{\{([\w ]{1,20})\|(?:1=)?([^{}]{0,80})\}\}")
_LINK: Final = re.compile(r"\[\[(?:[^\[\]|]{0,100}\|)?([^\[\]|]{0,100})\]\]")
_EMPHASIS: Final = re.compile(r"(?<![\w'])('{5}|'{3}|'')([^'].{0,80}?)\1(?!')")
_ATTRIBUTES: Final = re.compile(r"\s*+([\w-]++ ?=[^|]*+)\|")


def html_table(text: str) -> RawGrid | None:
    text = _BBCODE.sub(r"<\1>", text)
    if not (re.search(r"(?i)<tr[\s>]", text) and re.search(r"(?i)<t[dh][\s>]", text)):
        return None
    page = _parsed(text)
    if (tables := len(page.findall(".//table"))) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=tables)
    rows, captions = [], []
    for row in page.iter("tr"):
        cells = list(row.iter("td", "th"))
        texts = [" ".join(cell.text_content().split()) for cell in cells]
        if not row.xpath("*[@colspan > 1 or @rowspan > 1]"):
            rows.append(texts)
        elif len(cells) == 1:  # A cell that spans a row of its own is a caption.
            captions += texts
        else:
            raise BadTable(TableProblem.MERGED_CELLS, line=" ".join(texts))
        row.text = f"\n{TABLE_HERE}\n"
    etree.strip_elements(page, "td", "th", with_tail=False)
    prose = (" ".join(line.split()) for line in page.text_content().split("\n"))
    return RawGrid(list(filter(None, rows)), [*filter(None, prose), *captions])


def without_html(text: str) -> str:
    """The lines of a page that has no table, as when one is typed into a course site's editor."""
    is_page = re.search(r"(?i)</(?:p|div|pre|body)>|<br ?/?>", text)
    has_table = re.search(r"(?i)[<\[]tr\b", text) or _WIKI_TABLE.search(text)
    return _parsed(text).text_content() if is_page and not has_table else text


def _parsed(markup: str) -> html.HtmlElement:
    """The visible part, with powers and subscripts in LaTeX and a line break around each block."""
    for pattern, replacement in _REWRITES:
        markup = re.sub(pattern, replacement, markup, flags=re.IGNORECASE)
    parser = html.HTMLParser()
    page = html.document_fromstring(f"<html>{markup}", parser)
    if parser.error_log.filter_from_fatals():  # It gives up on tags that nest hundreds deep.
        raise BadTable(TableProblem.NO_TABLE)
    etree.strip_elements(page, *_HIDDEN, with_tail=False)
    return page


def wiki_table(text: str) -> RawGrid | None:
    before, *tables = _WIKI_TABLE.split(text)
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
