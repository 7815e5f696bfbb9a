"""The Smart Game Format, and the Generic Game Format of NBoard and Edax, which borrows its syntax.

A game is `(;` and then names, each with values in brackets.
"""

import re
from dataclasses import dataclass, replace
from typing import Final

from engines.othello.bitboard import SQUARES, bits
from engines.othello.faults import BadRecord, ForbiddenMove, Illegal, RecordError
from engines.othello.records.boards import DISC_MARKS, find_board
from engines.othello.records.record import (
    START,
    Forfeit,
    Record,
    play_written,
    record_of,
    start_for,
)
from engines.othello.records.transcripts import remarks
from engines.othello.rules import BLACK, PASS, WHITE, Othello

OPENING: Final = re.compile(r"\(\s*;\s*(?=[A-Z]{1,2}\s*\[)")

_VALUE: Final = r"\[((?:[^]\\]|\\.)*+)\]"
_TOKEN: Final = re.compile(rf"(?P<name>[A-Z]{{1,9}})\s*(?:{_VALUE}\s*)+|[()[]", re.DOTALL)
_SEATS: Final = {"B": BLACK, "W": WHITE}
_PASSES: Final = ("", "pa", "ps", "pass", "tt", "--")
_CENTRE: Final = bits("d4 e4 d5 e5")


@dataclass(frozen=True, slots=True)
class GameTree:
    properties: list[tuple[str, str]]
    """Names and values, in order, along the main line."""

    variations: list[str]

    def get(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.properties if key == name]

    @property
    def turns(self) -> list[tuple[int, str]]:
        return [(_SEATS[key], value) for key, value in self.properties if key in _SEATS]


def read(text: str, seat: int | None) -> list[Record]:
    records, done, line = list[Record](), 0, 1
    while opening := OPENING.search(text, done):
        line += text.count("\n", done, opening.start())
        try:
            game, end = _parse(text, opening.end())
            # GGF has `GM[Othello]` or a board in `BO`, where SGF has a number, `GM[2]`.
            reader = _ggf if game.get("GM").isalpha() or game.get("BO") else _sgf
            record = reader(game, seat).named(game.get("PB"), game.get("PW"))
        except BadRecord as fault:
            raise fault.on_line(line) from None
        skipped = [*remarks(text[done : opening.start()]), *game.variations]
        if not OPENING.search(text, end):
            skipped += remarks(text[end:])
        records.append(replace(record, skipped=tuple(skipped), line=line).dated(game.get("DT")))
        line, done = line + text.count("\n", opening.start(), end), end
    return records


def _parse(text: str, start: int) -> tuple[GameTree, int]:
    """A game and where it ends. The main line takes the first branch, so the first `)` ends it."""
    properties, depth, main_line_end = list[tuple[str, str]](), 1, None
    for token in _TOKEN.finditer(text, start):
        if token[0] == "[":
            break
        if token["name"] and main_line_end is None:
            values = re.findall(_VALUE, token[0], re.DOTALL)
            properties += [(token["name"], re.sub(r"\\(.)", r"\1", one).strip()) for one in values]
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == ")":
            main_line_end = main_line_end or token.end()
            if depth == 0:
                variations = remarks(text[main_line_end : token.start()])
                return GameTree(properties, variations), token.end()
    raise BadRecord(RecordError.CUT_SHORT)


def _replay(start: Othello | None, turns: list[tuple[int, str]]) -> Record:
    """Play (seat, move) pairs, and check that each move was made in its seat's turn."""
    start = game = start or start_for(turns[0][1] if turns else None)
    for seat, move in turns:
        if move != PASS and game.turn == 1 - seat:
            why = ForbiddenMove(Illegal.OUT_OF_TURN, seat=game.turn)
            number = len(game.moves) + 1
            raise BadRecord(RecordError.ILLEGAL_MOVE, number=number, move=move[:12], why=why)
        game = play_written(game, [move])
    return record_of(start, game.moves)


def _ggf(game: GameTree, seat: int | None) -> Record:
    if game.get("GM").lower() not in ("", "othello", "reversi"):
        raise BadRecord(RecordError.OTHER_GAME, name=f"GM[{game.get('GM')}]")
    # `TY` is the board's size and letters for variants, as in `s8r18`. We refuse any size but 8,
    # and an `a` after it, which means that the fewest discs wins.
    if not re.fullmatch(r"(?:[b-z]*8(?!\d)[^a]*)?", game.get("TY").lower()):
        raise BadRecord(RecordError.OTHER_GAME, name=f"TY[{game.get('TY')}]")
    # A move may be followed by its score and the time that it took.
    moves = ((seat, move.partition("/")[0].strip().lower()) for seat, move in game.turns)
    start = _start(game.get("BO"), seat) if game.get("BO") else None
    turns = [(seat, PASS if move in ("pa", "ps") else move) for seat, move in moves]
    record = _replay(start, turns)
    forfeit = None if record.end.turn is None else _forfeit(game.get("RE"))
    return replace(record, forfeit=forfeit)


def _forfeit(result: str) -> Forfeit | None:
    """A result is Black's lead, followed by `:r` for a resignation or `:t` for a loss on time."""
    found = re.fullmatch(r"(-?)\+?[1-9][0-9.]*:([rt])", result)
    return found and Forfeit(BLACK if found[1] else WHITE, on_time=found[2] == "t")


def _start(written: str, told: int | None) -> Othello:
    size, *rows = written.split()
    if size != "8":
        raise BadRecord(RecordError.OTHER_GAME, name=f"BO[{size}]")
    board = find_board(" ".join(rows))
    if board is None:
        raise BadRecord(RecordError.BOARD_SIZE, count=len("".join(rows[:-1])))
    if (seat := DISC_MARKS.get(board.after.strip(), told)) is None:
        raise BadRecord(RecordError.NO_SIDE)
    return Othello.set_up(board.discs, seat)


def _sgf(game: GameTree, told: int | None) -> Record:
    for name, usual in (("GM", "2"), ("SZ", "8")):
        if game.get(name) not in ("", usual):
            raise BadRecord(RecordError.OTHER_GAME, name=f"{name}[{game.get(name)}]")
    turns = [(seat, _square(move)) for seat, move in game.turns]
    black, white = _placed(game, "AB"), _placed(game, "AW")
    if not black | white:
        return _replay(None, turns)
    if not (black | white) & _CENTRE:  # A handicap, given on top of the usual four discs.
        black, white = black | START.discs[BLACK], white | START.discs[WHITE]
    seats = {"B": BLACK, "1": BLACK, "W": WHITE, "2": WHITE}
    seat = seats.get(game.get("PL").upper(), turns[0][0] if turns else told)
    if seat is None:
        raise BadRecord(RecordError.NO_SIDE, sgf=True)
    return _replay(Othello.set_up((black & ~white, white), seat), turns)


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
