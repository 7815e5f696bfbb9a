"""Unpacks a class's tables from files and zips, with limits that stop a zip bomb."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import Final, NamedTuple

from engines.groups.documents import ZIP_ERRORS, format_of
from engines.groups.errors import BadTable, TableProblem
from engines.groups.table import MAX_BYTES
from engines.text import WESTERN, NotText, decode

MOST_TABLES: Final = 200
MOST_BYTES: Final = 4 * 1024 * 1024
"""The limit on the total size, both packed and unpacked."""

_MOST_EACH: Final = 10
_LONGEST_PATH: Final = 500
_CLUTTER: Final = frozenset(["__MACOSX", "Thumbs.db", "desktop.ini"])
_MOODLE: Final = re.compile(
    r"(?:^|/)([^/]+)_([0-9]+)_assignsubmission_(?:file|onlinetext)[_/]*(.*)"
)
"""Moodle puts the student's name and a number before each file's name, as a folder or not."""
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DOS_CODE_PAGES: Final = {
    "cp1250": "cp852", "cp1251": "cp866", "cp1252": "cp850", "cp1253": "cp737", "cp1254": "cp857"
}  # fmt: skip
"""Windows writes the names in a zip in the code page that DOS had for the language."""


class Paper(NamedTuple):
    name: str
    data: bytes
    """An oversized file is cut one byte past the reader's limit, so that the reader refuses it."""


def unpack(files: Iterable[tuple[str, bytes]], code_page: str = WESTERN) -> list[Paper]:
    papers: list[Paper] = []
    size = 0
    for name, data in files:
        for paper in _papers_in(name, data, code_page):
            papers.append(paper)
            size += len(paper.data)
            if len(papers) > MOST_TABLES:
                raise BadTable(TableProblem.TOO_MANY_PAPERS)
            if size > MOST_BYTES:
                raise BadTable(TableProblem.PAPERS_TOO_LARGE)
    if not papers:
        raise BadTable(TableProblem.NO_PAPERS)
    return papers


def student_of(name: str) -> tuple[str, str, str] | None:
    """If the path is from Moodle, its student's name and number, and the file's own name."""
    found = _MOODLE.search(name[-_LONGEST_PATH:].replace("\\", "/"))
    return found and (found[1], found[2], found[3])


def _papers_in(name: str, data: bytes, code_page: str, *, nested: bool = False) -> Iterator[Paper]:
    if format_of(data) != "zip":
        yield Paper(name, data[: MAX_BYTES + 1])
        return
    if len(data) > MOST_BYTES:
        raise BadTable(TableProblem.PAPERS_TOO_LARGE)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            name_of = partial(_name_of, code_page)
            for member in sorted(filter(_is_wanted, archive.infolist()), key=name_of):
                path, content = name_of(member), _content(name, archive, member)
                if nested:
                    yield Paper(f"{name}/{path}", content)
                else:
                    yield from _own_files(path, content, code_page)
    except BadTable:
        raise
    except ZIP_ERRORS as error:
        raise BadTable(TableProblem.DAMAGED_ZIP, name=name) from error


def _own_files(name: str, data: bytes, code_page: str) -> Iterator[Paper]:
    """Open a student's own zip. One that is bad stays one paper, so that the rest are marked."""
    papers = []
    with suppress(BadTable):
        papers = list(islice(_papers_in(name, data, code_page, nested=True), _MOST_EACH + 1))
    yield from papers if 0 < len(papers) <= _MOST_EACH else [Paper(name, data)]


def _content(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise BadTable(TableProblem.LOCKED_ZIP, name=name)
    # With other methods, zipfile may unpack far more than it is asked to read.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadTable(TableProblem.ODD_COMPRESSION, name=name)
    with archive.open(member) as file:
        return file.read(MAX_BYTES + 1)


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    is_folder = member.filename.endswith(("/", "\\"))
    return not (is_folder or path.name.startswith((".", "~$")) or _CLUTTER.intersection(path.parts))


def _name_of(code_page: str, member: zipfile.ZipInfo) -> str:
    """Unless a name is flagged as UTF-8, zipfile reads it as cp437, which gives its bytes back."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(NotText):
            dos = _DOS_CODE_PAGES.get(code_page, code_page)
            return decode(member.filename.encode("cp437"), dos).text
    return member.filename
