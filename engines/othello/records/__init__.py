"""Games and positions as people and other programs write them. There is a module for each form."""

from contextlib import suppress
from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import pgn, plain, quest, sgf, wthor
from engines.othello.records.record import Record
from engines.othello.rules import BLACK, WHITE
from engines.text import Decoded, decode, normalised

__all__ = ["Record", "read_records", "readings", "text_of"]

_LOOK_ALIKES: Final = str.maketrans("“”„’−\r", '"""\'-\n')


def text_of(data: bytes, code_page: str) -> Decoded:
    """A file as text for `read_records`. Raises `NotText` or `BadRecord`."""
    games = wthor.as_pgn(data)
    return Decoded(games) if games else decode(data, code_page)


def readings(text: str) -> list[list[Record]]:
    """The one reading of a text, or Black's and White's if either could be to move on a board."""
    try:
        return [read_records(text)]
    except BadRecord as fault:
        found = []
        for seat in (BLACK, WHITE) if fault.kind is RecordError.NO_SIDE else ():
            with suppress(BadRecord):  # The moves after a board may be legal for only one side.
                found.append(read_records(text, seat))
        if not found:
            raise
        return found


def read_records(text: str, seat: int | None = None) -> list[Record]:
    """Every game and position in `text`, in order. Raises `BadRecord` unless all can be read.

    `seat` is to move on any board that does not say who is.
    """
    text = normalised(text).replace("\r\n", "\n").translate(_LOOK_ALIKES)
    try:
        records = _read(text, seat)
    except BadRecord as fault:
        raise fault if "\n" in text.strip() else fault.on_line(None) from None
    if not records:
        raise BadRecord(RecordError.NOTHING)
    return records


def _read(text: str, seat: int | None) -> list[Record]:
    if quest.SIGN.search(text):
        return quest.read(text)
    if sgf.OPENING.search(text):
        return sgf.read(text, seat)
    if pgn.TAG.search(text):
        return pgn.read(text, seat)
    return plain.read(text, seat)
