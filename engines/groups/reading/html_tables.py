"""A table in HTML, or in a forum's BBCode.

lxml parses it directly. Through Beautiful Soup the largest table takes over ten times as long.
"""

import re
from typing import Final

from lxml import etree, html

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.drafts import RawGrid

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
    etree.strip_elements(page, "td", "th", with_tail=False)
    prose = (" ".join(line.split()) for line in page.text_content().split("\n"))
    return RawGrid(list(filter(None, rows)), [*filter(None, prose), *captions])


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
