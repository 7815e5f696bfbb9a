"""Escapes people's own text, so that it cannot format a message or mention anyone."""

import re
import unicodedata

_MARKDOWN = re.compile(r"([\\*_~`|<>\[\]#:@])|^([-+])|(?<=\d)(\.)(?=\s)")
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def plain(text: str) -> str:
    """Someone's text on one line, for a label or menu, where Markdown means nothing."""
    if text.isascii():
        return " ".join(text.split())
    text = " ".join(text.translate(_DIRECTION_CONTROLS).split())
    # Unless it is isolated, a right-to-left name moves the score after it to its other side.
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"{_ISOLATE}{text}{_END_ISOLATE}"
    return text


def escape(text: str) -> str:
    """Someone's text for a message, unable to format, link or mention anything."""
    escaped = _MARKDOWN.sub(lambda mark: "\\" + mark[0], plain(text))
    return escaped.replace("@", "@\u200b")
