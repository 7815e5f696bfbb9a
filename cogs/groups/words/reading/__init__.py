"""Puts the table reader's refusals and assumptions into sentences."""

from collections.abc import Iterable
from typing import Final

from bot.words.text import Text, Value, Words, literal, markup
from cogs.groups.words.notation import some, typeset
from cogs.groups.words.reading.notes import NOTES
from cogs.groups.words.reading.refusals import REFUSALS, SOURCES
from engines.groups.errors import BadTable, TableProblem
from engines.groups.notes import Note
from engines.text import cut_short

_LONGEST_QUOTE: Final = 40
_MOST_LISTED: Final = 12
_MOST_UNREAD, _LONGEST_UNREAD = 4, 160


def refusal(error: BadTable) -> Text:
    """Say why a table could not be read. The person's own text in it is escaped."""
    if error.kind is TableProblem.UNREAD:
        question = REFUSALS[error.kind]({"lines": quoted(error.values["lines"])})
        reason = error.values["reason"]
        return markup("{} {}", question, refusal(reason)) if reason else question
    values = {name: _shown(value) for name, value in error.values.items() if name != "source"}
    if error.kind is TableProblem.OTHER_ELEMENTS:
        values["elements"] = literal(", ".join(error.values["elements"]))
    sentence = REFUSALS[error.kind](values)
    if source := error.values.get("source"):
        return markup("{}: {}", SOURCES[source](values), sentence)
    return sentence


def note(assumed: Note) -> Text:
    values = {
        name: literal(typeset(str(value))) if name == "rules" else _shown(value)
        for name, value in assumed.values
    }
    return NOTES[assumed.kind](values)


def quoted(lines: Iterable[str]) -> Words:
    each = (markup("“{}”", literal(cut_short(line, _LONGEST_UNREAD))) for line in lines)
    return some(each, _MOST_UNREAD)


def _shown(value: str | int | tuple[str, ...]) -> Value:
    if isinstance(value, int):
        return value
    if isinstance(value, tuple):
        return literal(", ".join(value[:_MOST_LISTED]) + (", …" if value[_MOST_LISTED:] else ""))
    return literal(cut_short(" ".join(value.split()), _LONGEST_QUOTE))
