"""Compiling a translator's `.po` file. The wheel's build runs this too, with only Babel at hand."""

import io
from collections.abc import Sequence
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def locale_of(file: Path) -> Locale:
    """A catalogue is named by Discord's code for its language: `de.po`, `pt-BR.po`."""
    return Locale.parse(file.stem, sep="-")


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, locale_of(file))


def compiled(file: Path) -> bytes:
    """The catalogue in gettext's `.mo` format, without fuzzy or unusable messages.

    Those are shown in English.
    """
    catalogue = read(file)
    for message in list(catalogue):
        if message.id and not is_usable(message.id, message.string):
            catalogue.delete(message.id, message.context)
    target = io.BytesIO()
    write_mo(target, catalogue)
    return target.getvalue()


def is_usable(english: str | Sequence[str], translated: str | Sequence[str] | None) -> bool:
    """Whether every form of a translation is there, and asks only for values that it will get."""
    if not translated or not all(forms(translated)):
        return False
    try:
        return placeholders(translated) <= placeholders(english)
    except ValueError:  # A brace is not closed.
        return False


def forms(message: str | Sequence[str]) -> Sequence[str]:
    return [message] if isinstance(message, str) else message


def placeholders(message: str | Sequence[str]) -> set[tuple[str, str | None, str | None]]:
    fields = (field for form in forms(message) for field in Formatter().parse(form))
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}
