"""The languages that Parlour speaks: English, and one for each catalogue in `bot/locales`."""

import gettext
import io
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Final

from babel import Locale

from bot.words import catalogues

LOCALES = Path(__file__).parents[1] / "locales"


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    """Discord's code for the language, such as `de` or `pt-BR`."""
    locale: Locale = field(compare=False)
    """How the language writes numbers, dates and lists."""
    catalogue: gettext.NullTranslations = field(compare=False)

    @property
    def name(self) -> str:
        """The language's name in that language."""
        name = self.locale.get_language_name() or self.code
        return name[0].upper() + name[1:]


ENGLISH: Final = Language("en-GB", Locale("en", "GB"), gettext.NullTranslations())


@cache
def spoken() -> dict[str, Language]:
    """Every language, by its code."""
    # A wheel holds compiled catalogues, and a checkout holds their sources. If there are both, as
    # after saving in Poedit, the source is used.
    files = {file.stem: file for kind in ("*.mo", "*.po") for file in LOCALES.glob(kind)}
    translated = (_load(files[code]) for code in sorted(files))
    return {language.code: language for language in (ENGLISH, *translated)}


def nearest(code: str | None) -> Language | None:
    """This code's language, or else another region's form of it, as `es-ES` is for `es-419`."""
    if not code:
        return None
    languages, base = spoken(), code.partition("-")[0]
    relatives = (one for one in languages.values() if one.code.partition("-")[0] == base)
    return languages.get(code) or next(relatives, None)


def _load(file: Path) -> Language:
    compiled = file.read_bytes() if file.suffix == ".mo" else catalogues.compiled(file)
    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
    return Language(file.stem, catalogues.locale_of(file), catalogue)
