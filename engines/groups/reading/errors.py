"""How the reader refuses."""

from typing import Final

from engines.groups.table import MAX_BYTES, MAX_ORDER

_LONGEST_QUOTE: Final = 40


class Unreadable(ValueError):
    """The message says where and why. It quotes the person's text, so escape it for display."""


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + '…'}”"


def check_order(order: int) -> None:
    if order > MAX_ORDER:
        raise Unreadable(f"This table has {order:,} elements. The most I can take is {MAX_ORDER}.")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"This is larger than {MAX_BYTES // 1024} KB, the most I can read.")
