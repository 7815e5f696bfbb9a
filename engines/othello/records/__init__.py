"""Games and positions as people and other programs write them. There is a module for each form."""

from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import ggf, pgn, plain, properties, quest, sgf, wthor
from engines.othello.records.record import Record
from engines.text import Decoded, decode, normalised

__all__ = ["Record", "read_records", "text_of"]

_LOOK_ALIKES: Final = str.maketrans("“”„’−\r", '"""\'-\n')


def text_of(data: bytes, code_page: str) -> Decoded:
    """A file as text for `read_records`. Raises `NotText` or `BadRecord`."""
    games = wthor.as_pgn(data)
    return Decoded(games) if games else decode(data, code_page)


def read_records(text: str) -> list[Record]:
    """Every game and position in `text`, in order. Raises `BadRecord` unless all can be read."""
    text = normalised(text).replace("\r\n", "\n").translate(_LOOK_ALIKES)
    try:
        records = _read(text)
    except BadRecord as fault:
        raise fault if "\n" in text.strip() else fault.on_line(None) from None
    if not records:
        raise BadRecord(RecordError.NOTHING)
    return records


def _read(text: str) -> list[Record]:
    if quest.SIGN.search(text):
        return quest.read(text)
    if properties.OPENING.search(text):
        return properties.read(text, lambda game: (ggf if ggf.is_ggf(game) else sgf).read(game))
    if pgn.TAG.search(text):
        return pgn.read(text)
    return plain.read(text)
