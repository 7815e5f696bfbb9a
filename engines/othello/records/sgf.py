"""The Smart Game Format, in which Othello is game 2."""

import re
from typing import Final

from engines.othello.bitboard import SQUARES, bits
from engines.othello.faults import BadRecord, RecordError
from engines.othello.records.properties import GameTree, replay
from engines.othello.records.record import START, Record
from engines.othello.rules import BLACK, PASS, WHITE, Othello

_PASSES: Final = ("", "pa", "ps", "pass", "tt", "--")
_CENTRE: Final = bits("d4 e4 d5 e5")


def read(game: GameTree, told: int | None) -> Record:
    for name, usual in (("GM", "2"), ("SZ", "8")):
        if game.get(name) not in ("", usual):
            raise BadRecord(RecordError.OTHER_GAME, name=f"{name}[{game.get(name)}]")
    turns = [(seat, _square(move)) for seat, move in game.turns]
    black, white = _placed(game, "AB"), _placed(game, "AW")
    if not black | white:
        return replay(None, turns).dated(game.get("DT"))
    if not (black | white) & _CENTRE:  # A handicap, given on top of the usual four discs.
        black, white = black | START.discs[BLACK], white | START.discs[WHITE]
    seats = {"B": BLACK, "1": BLACK, "W": WHITE, "2": WHITE}
    seat = seats.get(game.get("PL").upper(), turns[0][0] if turns else told)
    if seat is None:
        raise BadRecord(RecordError.NO_SIDE, sgf=True)
    return replay(Othello.set_up((black & ~white, white), seat), turns).dated(game.get("DT"))


def _square(written: str) -> str:
    """Some programs give the row as a letter, as in Go."""
    written = written.lower()
    if re.fullmatch("[a-h]{2}", written):
        return f"{written[0]}{'abcdefgh'.index(written[1]) + 1}"
    return PASS if written in _PASSES else written


def _placed(game: GameTree, name: str) -> int:
    squares = {_square(value) for value in game.all(name) if value}
    if wrong := sorted(squares - SQUARES.keys()):
        raise BadRecord(RecordError.STRANGE_MARK, mark=wrong[0][:12])
    return bits(" ".join(squares))
