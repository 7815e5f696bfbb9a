"""Text as editors and spreadsheets really save it, and as people paste it."""

import codecs
import re
import unicodedata

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

# Normalising a run of accents takes quadratic time, so it is done in pieces. A cut before an ASCII
# character never changes the result.
_PIECE = re.compile(r".{1,500}[^\x00-\x7f]{0,500}", re.DOTALL)


class NotText(ValueError):
    """The bytes are not text in any encoding that we read."""


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with lines ending in LF."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise NotText("This is not a text file. Save it as plain text or CSV, in UTF-8.")


def normalised(text: str) -> str:
    """With wide or styled letters made plain, and without the marks that a paste brings unseen."""
    pieces = _PIECE.findall(_INVISIBLE.sub("", text))
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 gives itself away: mostly Latin text has a zero in every other byte.
    if data[1::2].count(0) > len(data) / 4:
        return ("utf-16-le",)
    if data[::2].count(0) > len(data) / 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
