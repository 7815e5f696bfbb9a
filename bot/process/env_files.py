r"""Reads a `.env` file as people write it and as their editors save it.

pydantic-settings cannot do this alone. It turns the \b and \n of "C:\bots\new" into control
characters, cannot open the UTF-16 that PowerShell writes, and starts with the default for a setting
whose line has an unclosed quote.
"""

import io
import re
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from engines.text import decode, system_code_page

_SHELL_WORD = re.compile(r"^\s*(?:export\s+|set\s+|\$env:)?", re.IGNORECASE)
_QUOTED = re.compile(r"""(\w+\s*=\s*)(["'])(.*?)\2\s*(?:#.*)?""")
_QUOTES = ('""', "''", "“”", "‘’")


class BadLine(Exception):
    """The message gives the line's number and not its text, which may be a secret."""


def read_env_file(path: Path, ours: tuple[str, ...]) -> dict[str, str]:
    """The values, by names in capitals. An empty value never hides one that is filled in.

    A line that begins with one of `ours` must set something. Others may be another program's.
    """
    lines = []
    text = decode(path.read_bytes(), system_code_page()).text
    for number, typed in enumerate(text.split("\n"), 1):
        line = _keeping_backslashes(_SHELL_WORD.sub("", typed))
        binding = next(parse_stream(io.StringIO(line)), None)
        if binding and binding.key and binding.value is not None:
            lines += [line] if binding.value else []
        elif line.upper().startswith(ours):
            raise BadLine(f"line {number} is not of the form NAME=value, or has an unclosed quote.")
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    return {name.upper(): value for name, value in values.items() if value}


def unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] + value[-1] in _QUOTES else value


def _keeping_backslashes(line: str) -> str:
    r"""In quotes, dotenv reads the \n of "C:\new" as a line break. So double each backslash,
    unless the writer has doubled them all.
    """
    quoted = _QUOTED.fullmatch(line)
    if not quoted or "\\" not in quoted[3].replace("\\\\", ""):
        return line
    start, quote, value = quoted.groups()
    return start + quote + value.replace("\\", "\\\\") + quote
