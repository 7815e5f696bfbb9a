"""Text that has yet to be put into a language.

    say("{name} played {move}.", name=bold(player.name), move="f5")
    plural("{count} game", "{count} games", 3)
    markup("### {} · {}", title, opening)

A `Text` is a plain value: it can be compared, hashed and sent to another process. It becomes a
string only in `resolve`, when it is known who will read it. A `str` among the words is shown as it
is, so it is for moves, numbers and markup, and never for English.

`make words` finds the messages in the source, so the English given to `say`, `say_as` and `plural`
must be written in the call. Give translators whole sentences, and never build one from clauses. A
one-line comment just above the call that begins "Translators:" is passed on to them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import NoReturn, TypeAlias

from babel.dates import format_date, format_skeleton, get_day_names
from babel.lists import format_list
from babel.numbers import format_decimal

from bot.words.escaping import escape, plain
from bot.words.languages import ENGLISH, Language


class Text(ABC):
    __slots__ = ()

    @abstractmethod
    def resolve(self, language: Language, markdown: bool) -> str: ...

    def __str__(self) -> NoReturn:
        raise TypeError(f"In an f-string this would never be translated. Use `markup`: {self!r}")


Words: TypeAlias = str | Text
Value: TypeAlias = Words | int


def resolve(words: Value, language: Language, *, markdown: bool = True) -> str:
    """Put words into a language. Labels, alt text and terminals need `markdown=False`."""
    return str(words) if isinstance(words, (str, int)) else words.resolve(language, markdown)


def english(words: Words) -> str:
    """Words as English text, for the command line and the log."""
    return resolve(words, ENGLISH, markdown=False)


def say(message: str, /, **values: Value) -> Text:
    return _Message(None, message, tuple(values.items()))


def say_as(context: str, message: str, /, **values: Value) -> Text:
    """`say`, for a word with several meanings, such as "Pass". `context` tells translators."""
    return _Message(context, message, tuple(values.items()))


def with_values(message: Text, /, **values: Value) -> Text:
    """Fill in a message from a table, where it was written with `say` and no values."""
    assert isinstance(message, _Message)
    return _Message(message.context, message.message, tuple(values.items()))


def plural(one: str, many: str, count: int, /, **values: Value) -> Text:
    """A message whose form depends on a number, which it may show as `{count}`."""
    return _Plural(one, many, count, (("count", number(count)), *values.items()))


def markup(template: str, *parts: Value) -> Text:
    """Markdown or symbols around words, with `{}` for each part. The template has no English."""
    return _Markup(template, parts)


def joined(separator: str, parts: Iterable[Words | None]) -> Words:
    """Separate sentences or items, leaving out any that is None or empty."""
    present = tuple(part for part in parts if part)
    texts = [part for part in present if isinstance(part, str)]
    return separator.join(texts) if len(texts) == len(present) else _Joined(separator, present)


def lines(*parts: Words | None) -> Words:
    return joined("\n", parts)


def listing(items: Iterable[Words]) -> Text:
    """A list in the reader's language, such as "A, B and C"."""
    return _Listing(tuple(items))


def literal(words: Words) -> Text:
    """Someone's name, or mathematics, kept to one line and unable to format or mention anything."""
    return _Literal(words)


def bold(words: Words) -> Text:
    return _Literal(words, bold=True)


def heading(*parts: Words | None) -> Text:
    return markup("### {}", joined(" · ", parts))


def small(words: Words) -> Text:
    return markup("-# {}", words)


def number(value: float, decimals: int = 0) -> Text:
    """A number with the language's separators: 1,234.5 or 1.234,5."""
    return _Formatted(_digits, (value, decimals))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def day(timestamp: float) -> Text:
    """A date in UTC, for menus, where Discord's own timestamps do not work."""
    return _Formatted(_day, (timestamp,))


def month_name(year: int, month: int) -> Text:
    """A month and year, such as January 2030."""
    return _Formatted(_month, (year, month))


def weekday(number: int) -> Text:
    """A day of the week, where Monday is 0."""
    return _Formatted(_weekday, (number,))


def duration(seconds: int) -> Text:
    """A length of time, in the largest unit that divides it exactly."""
    if seconds % 86400 == 0:
        return plural("{count} day", "{count} days", seconds // 86400)
    if seconds % 3600 == 0:
        return plural("{count} hour", "{count} hours", seconds // 3600)
    if seconds % 60 == 0:
        return plural("{count} minute", "{count} minutes", seconds // 60)
    return plural("{count} second", "{count} seconds", seconds)


def code_page_note(code_page: Words) -> Text:
    """Tells the sender of a file which code page it was read in."""
    return say(
        "The file is not in UTF-8, so I read it as {encoding}. If any letters look wrong, save it "
        "as UTF-8.",
        encoding=code_page,
    )


_Values: TypeAlias = tuple[tuple[str, Value], ...]


# The classes below are never changed. They are not `frozen`, since that triples the cost of making
# one, and a click makes a hundred.


def _filled(template: str, values: _Values, language: Language, markdown: bool) -> str:
    return template.format_map(
        {name: resolve(value, language, markdown=markdown) for name, value in values}
    )


@dataclass(slots=True, unsafe_hash=True)
class _Message(Text):
    context: str | None
    message: str
    values: _Values

    def resolve(self, language: Language, markdown: bool) -> str:
        if self.context is None:
            template = language.catalogue.gettext(self.message)
        else:
            template = language.catalogue.pgettext(self.context, self.message)
        return _filled(template, self.values, language, markdown)


@dataclass(slots=True, unsafe_hash=True)
class _Plural(Text):
    one: str
    many: str
    count: int
    values: _Values

    def resolve(self, language: Language, markdown: bool) -> str:
        template = language.catalogue.ngettext(self.one, self.many, self.count)
        return _filled(template, self.values, language, markdown)


@dataclass(slots=True, unsafe_hash=True)
class _Markup(Text):
    template: str
    parts: tuple[Value, ...]

    def resolve(self, language: Language, markdown: bool) -> str:
        parts = (resolve(part, language, markdown=markdown) for part in self.parts)
        return self.template.format(*parts)


@dataclass(slots=True, unsafe_hash=True)
class _Joined(Text):
    separator: str
    parts: tuple[Words, ...]

    def resolve(self, language: Language, markdown: bool) -> str:
        parts = (resolve(part, language, markdown=markdown) for part in self.parts)
        return self.separator.join(parts)


@dataclass(slots=True, unsafe_hash=True)
class _Listing(Text):
    items: tuple[Words, ...]

    def resolve(self, language: Language, markdown: bool) -> str:
        items = [resolve(item, language, markdown=markdown) for item in self.items]
        return items[0] if len(items) == 1 else format_list(items, locale=language.locale)


@dataclass(slots=True, unsafe_hash=True)
class _Literal(Text):
    words: Words
    bold: bool = False

    def resolve(self, language: Language, markdown: bool) -> str:
        text = resolve(self.words, language, markdown=False)
        if not markdown:
            return plain(text)
        return f"**{escape(text)}**" if self.bold else escape(text)


@dataclass(slots=True, unsafe_hash=True)
class _Formatted(Text):
    """A number or a date, as each language writes it."""

    write: Callable[..., str]
    values: tuple[float, ...]

    def resolve(self, language: Language, markdown: bool) -> str:
        return self.write(language, *self.values)


@lru_cache(1024)  # Babel is slow, and every board shows the same few scores.
def _digits(language: Language, value: float, decimals: int) -> str:
    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    return format_decimal(value, pattern, language.locale).replace("-", "−")


def _day(language: Language, timestamp: float) -> str:
    return format_date(datetime.fromtimestamp(timestamp, UTC), locale=language.locale)


def _weekday(language: Language, number: int) -> str:
    return str(get_day_names("wide", "stand-alone", language.locale)[number])


def _month(language: Language, year: int, month: int) -> str:
    return format_skeleton("yMMMM", datetime(year, month, 1, tzinfo=UTC), locale=language.locale)
