"""Reads a table from a file: text, a spreadsheet or a Word document. Other formats are named."""

import io
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from time import thread_time
from typing import Any, Final

import filetype

from engines.groups import workbooks
from engines.groups.errors import BadTable, TableProblem, check_size
from engines.groups.reading.reader import SECONDS, read
from engines.groups.table import MAX_BYTES, Assumption, GroupTable, noted
from engines.groups.time_limit import OutOfTime, TimeLimit
from engines.text import Decoded, NotText, decode

ZIP_ERRORS: Final = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)

_MOST_UNPACKED: Final = 8 * 2**20
_MOST_TAGS: Final = 400_000
"""A Word table of the largest order has about 200,000."""
_PARTS: Final = {
    "word/document": "docx",
    "xl/workbook": "workbook",
    "opendocument.text": "odt",
    "opendocument.presentation": "odp",
    "content.xml": "workbook",
    "ppt/presentation": "pptx",
    "Index/Document.iwa": "Numbers/Pages",
}
"""Office documents are zips. Each kind has a part with this name, or begins with this type."""
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
_ARCHIVES: Final = ("zip", "rar", "7z", "gz", "tar", "bz2", "xz")
_WORD: Final = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS: Final = {"superscript": "^", "sup": "^", "subscript": "_", "sub": "_"}


def read_file(data: bytes, code_page: str, *, marking: bool = False) -> GroupTable:
    text, assumed = text_of(data, code_page)
    table = read(text, marking=marking)
    notes = [noted(Assumption.CODE_PAGE, code_page=assumed)] if assumed else []
    return replace(table, notes=(*notes, *table.notes))


def text_of(data: bytes, code_page: str) -> Decoded:
    """A file's text, with tabs between the cells of its tables. Raises `BadTable`."""
    kind = format_of(data)
    if kind in (None, "zip", "workbook", "docx"):
        check_size(len(data))
    if kind in _ARCHIVES:
        raise BadTable(TableProblem.ARCHIVE, format=kind.upper())
    if kind in ("workbook", "docx"):
        return Decoded(_workbook(data) if kind == "workbook" else _word(data))
    if kind:
        raise BadTable(TableProblem.OTHER_FORMAT, format=kind.upper())
    try:
        return decode(data, code_page)
    except NotText as error:
        raise BadTable(TableProblem.NOT_TEXT) from error


def format_of(data: bytes) -> str | None:
    """The usual extension of the data's format, or `workbook`. None for text and the unknown."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        try:
            names = zipfile.ZipFile(io.BytesIO(data)).namelist()
        except ZIP_ERRORS:
            return "zip"
        # An OpenDocument file begins with its type, uncompressed.
        names.append(data[30:100].decode("latin-1").removeprefix("mimetypeapplication/vnd.oasis."))
        return next((_PARTS[part] for part in _PARTS for n in names if n.startswith(part)), "zip")
    if data.startswith(_OLD_OFFICE):
        return "doc" if "WordDocument".encode("utf-16-le") in data else "workbook"
    kind: str | None = filetype.guess_extension(data or b" ")
    # Some signatures are only two letters, with which a table might begin too.
    return kind if b"\0" in data or kind in ("pdf", "rtf") else None


def _workbook(data: bytes) -> str:
    command = [sys.executable, "-P", workbooks.__file__, str(MAX_BYTES + 1)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=2 * SECONDS)
    except subprocess.TimeoutExpired:
        raise BadTable(TableProblem.TOO_SLOW) from None
    if done.returncode == workbooks.DAMAGED:
        raise BadTable(TableProblem.DAMAGED)
    if done.returncode or len(done.stdout) > MAX_BYTES:
        raise BadTable(TableProblem.TOO_MUCH_INSIDE)
    return done.stdout.decode()


def _word(data: bytes) -> str:
    import docx  # It is slow to import.

    try:
        body = docx.Document(_unpacked(data)).element.body
        return "\n".join(_lines(body, TimeLimit(SECONDS, thread_time)))
    except OutOfTime:
        raise BadTable(TableProblem.TOO_SLOW) from None
    except BadTable:
        raise
    except Exception as error:  # python-docx has no exception of its own for a bad file.
        raise BadTable(TableProblem.DAMAGED) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy of the zip with no compression, because python-docx would unpack any amount."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for part in old.infolist():
            room = _MOST_UNPACKED - copy.tell()
            if part.file_size > room or part.compress_type > zipfile.ZIP_DEFLATED:
                raise BadTable(TableProblem.TOO_MUCH_INSIDE)
            new.writestr(part.filename, old.open(part).read(part.file_size))
    if copy.getvalue().count(b"<") > _MOST_TAGS:
        raise BadTable(TableProblem.TOO_MUCH_INSIDE)
    return copy


def _lines(node: Any, limit: TimeLimit) -> Iterator[str]:
    """A line for each paragraph and each row. A row that holds a table is only a frame for it."""
    if node.tag == f"{_WORD}p":
        yield _inline(node, limit)
    elif node.tag == f"{_WORD}tr" and node.find(f"{_WORD}tc/{_WORD}tbl") is None:
        cells = [" ".join(_inline(cell, limit).split()) for cell in node.iter(f"{_WORD}tc")]
        if len(cells) > 1 and node.xpath(".//w:gridSpan[@w:val > 1] or .//w:vMerge"):
            raise BadTable(TableProblem.MERGED_CELLS, line=" ".join(cells))
        yield "\t".join(cells)
    else:
        for child in node:
            limit.check()
            yield from _lines(child, limit)


def _inline(node: Any, limit: TimeLimit) -> str:
    """The text under a node. python-docx's own `text` leaves out equations, and flattens r²."""
    limit.check()
    name = str(node.tag).rpartition("}")[2]
    if name in ("del", "Fallback") or name.endswith("Pr"):
        return ""
    parts = [_inline(child, limit) for child in node]
    text = {"t": node.text or "", "tab": "\t", "br": "\n", "noBreakHyphen": "-"}.get(name)
    raised = node.find(f"{_WORD}rPr/{_WORD}vertAlign") if name == "r" and parts else None
    if mark := _MARKS.get(name if raised is None else "".join(raised.values())):
        return f"{mark}{{{''.join(parts)}}}"
    return text or "".join(parts)
