"""The colours, lettering and file format that all pictures share.

Every picture paints its own dark background, so it looks the same in light and dark themes. A phone
shows it about 300 points wide: lettering under 1/28 of the picture's width is too small there.
"""

import io
import struct
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from isal import isal_zlib
from PIL import Image, ImageFont

GROUND: Final = "#1e2327"
PANEL: Final = "#2f363d"
BAIZE: Final = "#1f7a4d"
PAPER: Final = "#f7f4ec"
INK: Final = "#16181b"
MUTED: Final = "#a9b4bd"
GOLD: Final = "#ffc94a"
RED: Final = "#d1342f"
SERIES: Final = ("#56b4e9", "#e69f00", "#2fc49a", "#e58fc0")
"""Colours for seats and chart lines, which stay distinct with any common colour blindness."""

_PNG_SIGNATURE: Final = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _INDEXED_COLOUR = 8, 3


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """DejaVu Sans from Matplotlib's data, found without the cost of importing Matplotlib."""
    spec = find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(spec.origin).parent / "mpl-data/fonts/ttf" / name, size)


@lru_cache(4096)
def drawable(text: str) -> str:
    """The text without the symbols that the font lacks, or nothing if it lacks a letter."""
    text = unicodedata.normalize("NFKC", text)
    if any(char.isalnum() and not _in_font(char) for char in text):
        return ""
    return " ".join("".join(filter(_in_font, text)).split())


@lru_cache(4096)
def _in_font(char: str) -> bool:
    # Pillow may lack the library that orders and joins right-to-left letters.
    if unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char)[0] in "CM":
        return False
    shape, missing = (bytes(font(12, bold=True).getmask(one)) for one in (char, "\uffff"))
    return shape != missing


def png(image: Image.Image) -> bytes:
    """Encode for speed, since a picture is drawn for every move and replaced by the next."""
    if image.mode == "P" and not image.has_transparency_data:
        return _palette_png(image)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _palette_png(image: Image.Image) -> bytes:
    """Encode a palette image, as boards are. ISA-L is five times as fast as Pillow at this."""
    # Each row begins with the number of its filter. Zero, which pads the row before, is none.
    rows = b"\0" + image.tobytes("raw", "P", image.width + 1)[:-1]
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *image.size, _BITS_A_PIXEL, _INDEXED_COLOUR),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks.items()
    )
