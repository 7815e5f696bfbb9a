"""Strips what a paste brings with it: fences, rules, and a console's prompts and commands."""

import re
import unicodedata
from typing import Final

from engines.groups.errors import BadTable, TableProblem

_PLAIN_SIGNS: Final = str.maketrans("│┃║¦｜，、；“”＝＊＾｛｝", '|||||,,;""=*^{}')
_RULE: Final = re.compile(r"[-=+|:_—–─-╿ \t]*")
_RUN: Final = re.compile(r"[-=_—–]{3}|[─-╿]|-[+:]|[+:]-|^[|]?(?:-+[|])+-*$|^--+$")
_DEGREE_SIGN: Final = re.compile(r"(?<=[\w)\]'°])(?!(?<=\b[Nn]).\d)( ?)[°º˚]\1(?=-?[\w(\[])")
"""Keyboards have ° and lack ∘. In 90° and in "n°3" it is no operation."""
_MATHS: Final = re.compile(
    r"\$\$|(?<![\w\\$])\$(?:[^\s$,;\"](?:[^$\"]{0,200}[^\s$,;\"])?| [^$|\"]{1,200} )\$(?!\w)"
)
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


def cleaned(text: str) -> str:
    """Drop code fences, quote marks, colour codes and invisible characters. Normalise spaces."""
    text = "\n".join(re.sub(r"\x1b\[[\d;]{0,20}m", "", text).splitlines())
    replacements: dict[int, str] = {}
    for character in set(text) - set("\n\t"):
        category = unicodedata.category(character)
        if category == "Zs" or category in ("Cc", "Cf", "Cs", "Co") or character == "\ufe0f":
            replacements[ord(character)] = " " if category == "Zs" else ""
    text = text.translate(replacements).translate(_PLAIN_SIGNS)
    text = re.sub(r"(?m)^ *(?:```|~~~)[a-z]{2,10} *$|^ *~~~ *$|`|^>(?: |$)|^sep=.$", "", text)
    text = _DEGREE_SIGN.sub(r"\1∘\1", text) if "=" in text else text
    return _with_dollars_escaped(text.strip("\n"))


def _with_dollars_escaped(text: str) -> str:
    """Escape the dollars if several rows have an unpaired one, since they are then in labels."""
    if "$" not in text or re.search(r"\\[a-z({]", text):
        return text
    rows = re.split("[\n;]", text)
    is_label = sum(bool(re.search(r"(?<!\\)\$", _MATHS.sub("", row))) for row in rows) > 1
    is_label &= "=" not in text or "\n" in text
    return re.sub(r"(?<!\\)\$", r"\\$", text) if is_label else text


def is_rule(line: str) -> bool:
    """Whether the line is a horizontal rule. A row of blanks written as dashes is not."""
    return bool(_RULE.fullmatch(line) and _RUN.search(line.strip()))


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
