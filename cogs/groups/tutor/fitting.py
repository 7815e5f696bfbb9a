"""Fitting text into messages.

Lines are measured in English, with room left for a longer language. So a page holds the same lines
in every language, and a button can name it by its number.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Final

from bot.words.languages import ENGLISH
from bot.words.text import Text, Words, markup, plural, resolve, say

PAGE_ROOM: Final = 2600
"""A page's share of a message's 4,000 characters. The rest is for headings, notes and keys."""
_LONGER_BY: Final = 1.5


def room_taken(words: Words) -> int:
    """The length to allow for the words in any language, in UTF-16 units as Discord may count."""
    length = len(resolve(words, ENGLISH).encode("utf-16-le", "replace")) // 2
    return length if isinstance(words, str) else ceil(length * _LONGER_BY)


def spans(lines: Iterable[Words], most_lines: int, room: int = PAGE_ROOM) -> list[slice]:
    """Split lines into pages, and return the slice of lines for each page."""
    found, start, end, used = [], 0, 0, 0
    for line in lines:
        size = room_taken(line) + 1
        if end - start == most_lines or (used + size > room and end > start):
            found.append(slice(start, end))
            start, used = end, 0
        end, used = end + 1, used + size
    return [*found, slice(start, end)]


def first_few(lines: Sequence[Words], most_lines: int, room: int) -> list[Words]:
    """Return as many lines as fit, followed by a count of those that were left out."""
    shown = spans(lines[:most_lines], most_lines, room)[0].stop
    if shown == len(lines):
        return list(lines)
    rest = plural("… and {count} more.", "… and {count} more.", len(lines) - shown)
    return [*lines[:shown], rest]


def within(number: int, length: int) -> int:
    return max(0, min(number, length - 1))


def page_number(page: int, pages: int) -> Text | None:
    return say("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def subheading(title: Words) -> Text:
    return markup("\n**{}**", title)


def bullet(words: Words) -> Text:
    return markup("- {}", words)
