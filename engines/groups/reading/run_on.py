"""Splits equations that have only a space between them, as when a paste loses its line breaks."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import SUPERSCRIPTS, TIMES_IN_LETTERS
from engines.groups.reading.delimited import split_at

_GAP: Final = r"(?<=[\w)\]}'.]) (?=-?[\w(\[\\])"
"""Matches a space with no sign beside it, which either multiplies or ends an equation."""
_ONE_SYMBOL: Final = re.compile(r"-?(?:[^\W\d]|[0-9]+|\\[a-z]+)")
_CLOSE_PRODUCT: Final = re.compile(rf"[\w)}}][^\W\d_{SUPERSCRIPTS}]|[*·×∘+]")
_SPACED_ANYWAY: Final = re.compile(rf"(?:\^[-{{(]*[0-9]+[)}}]?|[{SUPERSCRIPTS}]|\\[a-z]+)$")
"""People who write ab may still leave a space after a power, and TeX needs one after a command."""


def separated(text: str) -> list[str]:
    """`aa = b bb = e` is two equations, and `a b = b a = e` is one.

    Raises `BadTable` for `a^2 = b b^2 = e`, which could be either.
    """
    if text.count("=") + text.count("≠") < 2:
        return [text]
    parts = re.split("( ?[=≠] ?)", " ".join(text.split()))
    first, *middle, last = (split_at(_GAP, side) for side in parts[::2])
    spaces_multiply = len(first) > 1 or len(last) > 1
    equations = [parts[0] + parts[1]]
    for (head, *tail), sign in zip(middle, parts[3::2], strict=True):
        if tail and _ends_equation(head, tail, spaces_multiply, text):
            equations[-1] += head.removesuffix(".")
            equations.append(" ".join(tail) + sign)
        else:
            equations[-1] += " ".join([head, *tail]) + sign
    equations[-1] += parts[-1]
    return equations


def _ends_equation(head: str, tail: list[str], spaces_multiply: bool, source: str) -> bool:
    is_short = len(tail) == 1 and _ONE_SYMBOL.fullmatch(tail[0])
    if len(tail) > 1 and tail[0] in ("e", "o") and not spaces_multiply:
        # These are "and" and "or" in other languages, as in "a² = b e b² = c".
        raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
    if tail[0] in ("or", "squared", "cubed") or (len(tail) > 1 and tail[0] in TIMES_IN_LETTERS):
        return False
    if head.endswith(".") or head in ("e", "1", "id"):
        # Nobody multiplies by the identity, except to say that a e = e a = a.
        return not (is_short and spaces_multiply)
    if spaces_multiply or is_short or len(tail) > 1:
        return False
    if _CLOSE_PRODUCT.search(f"{head} {tail[0]}") and not _SPACED_ANYWAY.search(head):
        return True
    raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
