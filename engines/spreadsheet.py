"""CSV in which nobody's text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Final

_FORMULA_START: Final = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*+[-=+@＝＋－＠])')


def to_csv(rows: Iterable[Iterable[str | float]]) -> str:
    """Text is quoted and numbers are not, so pass a negative number as a number.

    An apostrophe goes before anything that a spreadsheet would run. In much of the world a
    spreadsheet splits on semicolons or tabs and so misses our quotes. A cell can then also begin
    after any semicolon, tab or line break in the text.
    """
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return file.getvalue()
