"""Standard input, for the commands that answer it a line at a time."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Final

from cli.exits import fail
from engines.text import NotText, decode, system_code_page

LONGEST_LINE: Final = 65_536
_UTF16_START: Final = re.compile(rb"(\xff\xfe|\xfe\xff)\0{0,2}([\t-~]\0|\0[\t-~])")


class BadLineLimit:
    """Ends a command that is being fed the wrong file, instead of refusing every line of it."""

    def __init__(self, lines: int) -> None:
        self._limit, self._wasted = lines, 0

    def note(self, *, was_used: bool) -> None:
        self._wasted = 0 if was_used else self._wasted + 1
        if self._wasted == self._limit:
            fail(f"Stopped after {self._limit:,} lines in a row that could not be used.")


def input_lines() -> Iterator[str | ValueError]:
    """Each line as soon as it arrives, or why it cannot be read."""
    stream, room = sys.stdin.buffer, LONGEST_LINE + len(BOM_UTF8 + b"\r\n")
    line = stream.readline(room)
    if _UTF16_START.match(line):
        # PowerShell saves UTF-16, whose lines cannot be found before all of it is decoded.
        yield from _decoded(line + stream.read())
        return
    while line:
        if len(line.removeprefix(BOM_UTF8).removesuffix(b"\n").removesuffix(b"\r")) <= LONGEST_LINE:
            yield from _decoded(line)
        else:
            while line and not line.endswith(b"\n"):
                line = stream.readline(room)
            yield ValueError(f"The line is longer than {LONGEST_LINE:,} bytes.")
        line = stream.readline(room)


def _decoded(data: bytes) -> Iterator[str | ValueError]:
    try:
        yield from decode(data, system_code_page()).text.removesuffix("\n").split("\n")
    except NotText:
        yield ValueError("The line is not text. Send it as UTF-8.")
