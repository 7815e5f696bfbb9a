"""Strips the prompts and commands from a table copied out of a console, such as GAP's or R's."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem

_PROMPT: Final = re.compile(
    r" {0,8}(?:gap>|sage:|julia>|octave(?::\d+)?>|In ?\[\d+\]:=?"
    # Discord quotes a block with >>> too, so code has to follow it.
    r"|>>>?(?= (?:[\w.]+(?:[(\[]| ?=|;?$)|import |from |for |\[))) ?"
)
_CONTINUATION: Final = re.compile(r" {0,8}(?:\.{3,4}:|\.{3}(?= ))")
_DECORATION: Final = re.compile(
    r"(?m)^ {0,8}(?:Out ?\[\d+\](?://\w+)?[=:]|\w+ = *+$(?=\s{1,40}+[-\dN])"
    r"|\d+[×x]\d+ (?:\w*(?:Matrix|Array)\{.*\}:|\w+ matrix)$|\[\d+,\](?= ))"
    r"|^ *+(?:\[,\d+\] *+)++$"
)
_NUMBERS: Final = re.compile(r"(?:[\s\d]|NaN|NA|missing)++")
_TABLE: Final = re.compile(r"\n|\[ ?\[|\{\{")


def without_console(text: str) -> tuple[str, list[str]]:
    """Return the output that holds the table, and the commands and output that were dropped."""
    if "&" not in text:
        # GAP breaks a long line with a backslash.
        text = re.sub(r"(?<=[^\\\s])\\\n", "", text)
    commands, (title, *printed) = _dialogue(text)
    if not commands:
        return title.removeprefix(">>> "), []
    tables = {"".join(one.split()): one for one in printed if _TABLE.search(one)}
    if len(tables) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=len(tables))
    # A command that spells the table out counts only where nothing was printed.
    table = max(tables.values() or filter(None, printed), key=len, default=max(commands, key=len))
    skipped = [one for one in (*commands, *printed) if one.strip() and one != table]
    return f"{title}\n{table}".strip("\n"), skipped


def _dialogue(text: str) -> tuple[list[str], list[str]]:
    """Return the commands, and the text before the first command and after each."""
    commands: list[list[str]] = []
    outputs: list[list[str]] = [[]]
    depth = 0
    for line in text.split("\n"):
        more = _CONTINUATION.match(line) if commands and not outputs[-1] else None
        if prompt := _PROMPT.match(line):
            commands.append([])
            outputs.append([])
            depth, more = 0, prompt
        if more or depth > 0:
            code = line[more.end() if more else 0 :]
            commands[-1].append(code)
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        else:
            outputs[-1].append(line)
    return list(map("\n".join, commands)), [_undecorated("\n".join(lines)) for lines in outputs]


def _undecorated(output: str) -> str:
    """Drop labels such as `Out[1]`, and bracket a bare matrix so that it reads as a list."""
    bare, decorations = _DECORATION.subn("", output)
    return f"[{bare.strip()}]" if decorations and _NUMBERS.fullmatch(bare) else bare.strip("\n")
