"""Portable Game Notation: tags in square brackets, and then numbered moves."""

import re
from dataclasses import replace
from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import plain, transcripts
from engines.othello.records.record import MIRRORED_START, Forfeit, Record
from engines.othello.rules import BLACK, WHITE, Othello

TAG: Final = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\\n]|\\.){0,255}|[^\n\[\]]{0,255})"\s*\]')

_TAGS: Final = re.compile(rf"(?:{TAG.pattern}\s*)+")
_BOARD_TAGS: Final = ("fen", "board", "position")
_MOVE_TAGS: Final = ("moves", "transcript")
_OTHER_RULES: Final = re.compile(r"anti|reverse\b|\b(?!8)(\d+) ?x ?\1\b", re.IGNORECASE)
_RESULT: Final = re.compile(r"(?:\d+-\d+|1/2-1/2|\*)")
RESIGNED, ON_TIME = "resignation", "time forfeit"
_LOSERS: Final = {"0-64": BLACK, "64-0": WHITE}


def read(text: str, seat: int | None) -> list[Record]:
    headers = list(_TAGS.finditer(text))
    records = plain.read(text[: headers[0].start()], seat)
    ends = [header.start() for header in headers[1:]] + [len(text)]
    line, counted = 1, 0
    for header, end in zip(headers, ends, strict=True):
        line, counted = line + text.count("\n", counted, header.end()), header.end()
        # A game with no moves runs into the next one's tags, which then replace its own.
        tags = {
            name.lower(): re.sub(r"\\(.)", r"\1", value) for name, value in TAG.findall(header[0])
        }
        try:
            records += _games(tags, text[header.end() : end], line, seat)
        except BadRecord as fault:
            raise fault if fault.line else fault.on_line(line) from None
    return records


def _games(tags: dict[str, str], body: str, line: int, seat: int | None) -> list[Record]:
    if _OTHER_RULES.search(variant := tags.get("variant", "")):
        raise BadRecord(RecordError.OTHER_GAME, name=variant)
    start = None
    if board := next((tags[name] for name in _BOARD_TAGS if name in tags), None):
        try:
            start = _start(board, seat)
        except BadRecord as fault:
            raise fault.on_line(line) from None
    # In PGN a semicolon starts a comment, but people also put one after each move.
    body = re.sub(r";(?![\W\d]{0,8}[a-hA-H][1-8])([^\n{}]+)", r"{\1}", body)
    games = transcripts.read(body, line, start)
    if not games:
        games = transcripts.read(" ".join(tags.get(name, "") for name in _MOVE_TAGS), line)
    if not games:
        return []
    game = games[0].named(tags.get("black", ""), tags.get("white", ""))
    drawn = tags.get("randommoves") or tags.get("givenmoves", "")
    game = replace(
        game.dated(tags.get("date", "")),
        continued="givenmoves" in tags,
        forfeit=None if game.end.turn is None else _forfeit(tags),
        drawn=min(int(drawn), len(game.moves)) if re.fullmatch(r"[0-9]{1,2}", drawn) else 0,
        skipped=tuple(piece for piece in game.skipped if not _RESULT.fullmatch(piece)),
    )
    return [game, *games[1:]]


def _forfeit(tags: dict[str, str]) -> Forfeit | None:
    loser, how = _LOSERS.get(tags.get("result", "")), tags.get("termination", "").lower()
    if loser is None or how not in (RESIGNED, ON_TIME):
        return None
    return Forfeit(loser, on_time=how == ON_TIME)


def _start(board: str, seat: int | None) -> Othello:
    records = plain.read(board, seat)
    if len(records) != 1 or records[0].moves:
        raise BadRecord(RecordError.BOARD_SIZE, count=0)
    return MIRRORED_START if records[0].mirrored else records[0].start
