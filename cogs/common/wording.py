"""Putting people's own text, and numbers, into messages."""

import re
import unicodedata
from collections.abc import Iterable

_MARKDOWN = re.compile(r"([\\*_~`|<>\[\]#:@])|^([-+])|(?<=\d)(\.)(?=\s)")
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def plain(text: str) -> str:
    """Someone's text on one line, for a label or menu, where Markdown means nothing."""
    text = " ".join(text.translate(_DIRECTION_CONTROLS).split())
    # Left loose, a right-to-left name would drag the score that follows it to its other side.
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"{_ISOLATE}{text}{_END_ISOLATE}"
    return text


def escape(text: str) -> str:
    """Someone's text for a message, unable to format, link or mention anything."""
    escaped = _MARKDOWN.sub(lambda mark: "\\" + mark[0], plain(text))
    return escaped.replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def duration(seconds: int) -> str:
    """In the largest unit that fits it exactly."""
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds, "second")


def progress_bar(share: float) -> str:
    filled = round(10 * share)
    return "▰" * filled + "▱" * (10 - filled)
