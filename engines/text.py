"""Text as editors and spreadsheets really save it, and as people paste it."""

import locale
import logging
import os
import re
import sys
import unicodedata
from typing import Final, NamedTuple

WESTERN: Final = "cp1252"
_CODE_PAGES: Final = {
    "cp874": "th",
    "cp932": "ja",
    "cp936": "zh",
    "cp949": "ko",
    "cp950": "zh-HK zh-TW",
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
_BY_LANGUAGE: Final = {one: page for page, users in _CODE_PAGES.items() for one in users.split()}
_LOCALE_VARIABLES: Final = ("LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG", "LANGUAGE")

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

# Normalising a run of accents takes quadratic time, so it is done in pieces. A cut before an ASCII
# character never changes the result.
_PIECE = re.compile(r".{1,500}[^\x00-\x7f]{0,500}", re.DOTALL)

# Beautiful Soup logs a warning for each file that `decode` then refuses in its own words.
logging.getLogger("bs4").setLevel(logging.ERROR)


class NotText(ValueError):
    """The bytes are not text in any encoding that we read."""


class Decoded(NamedTuple):
    text: str
    """The file's text, with every line ending in LF."""
    code_page: str | None = None
    """Such as Windows-1251, if the file was not in Unicode. It is assumed, so tell the sender."""


def decode(data: bytes, code_page: str) -> Decoded:
    """Read the bytes as their byte-order mark says, or as UTF-8, or else in `code_page`.

    The code page comes from the sender's language, because a small table has too few letters for
    its encoding to be detected.
    """
    from bs4 import UnicodeDammit  # It is slow to import, and most commands read no file.

    found = UnicodeDammit(
        data, user_encodings=["utf-8", code_page], exclude_encodings=["windows-1252"]
    )
    text = found.unicode_markup or ""
    if "\0" in text or (text and found.contains_replacement_characters):
        raise NotText("This is not a text file. Save it as plain text or CSV, in UTF-8.")
    used = str(found.original_encoding)
    assumed = None if used.startswith("utf") else used.replace("cp", "Windows-")
    return Decoded(re.sub("\r\n?", "\n", text), assumed)


def code_page_of(language: str) -> str:
    """The code page in which Windows saves text for a language, such as `ru` or `zh_TW.UTF-8`."""
    code = language.replace("_", "-")
    return _BY_LANGUAGE.get(code[:5]) or _BY_LANGUAGE.get(re.split(r"\W", code)[0], WESTERN)


def system_code_page() -> str:
    """The code page for the language of this machine's locale."""
    if sys.platform == "win32":
        return locale.getencoding()
    # Python sets LC_CTYPE to C.UTF-8 if the locale is not installed, and that names no language.
    values = (os.environ.get(name, "") for name in _LOCALE_VARIABLES)
    return code_page_of(next((value for value in values if value[:2].islower()), ""))


def normalised(text: str) -> str:
    """Make wide or styled letters plain, and drop the invisible marks that a paste brings."""
    pieces = _PIECE.findall(_INVISIBLE.sub("", text))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)


def cut_short(text: str, most: int) -> str:
    """At most so many characters, ending in … if any were left out."""
    return text if len(text) <= most else text[: most - 1] + "…"
