"""The Generic Game Format, as the Generic Game Server, NBoard and Edax write it."""

import re
from dataclasses import replace

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records.boards import DISC_MARKS, find_board, write_board
from engines.othello.records.properties import GameTree, replay
from engines.othello.records.record import Forfeit, Record, turns
from engines.othello.rules import BLACK, PASS, WHITE, Othello


def is_ggf(game: GameTree) -> bool:
    """GGF has `GM[Othello]` or a board in `BO`, where SGF has a number, `GM[2]`."""
    return game.get("GM").isalpha() or bool(game.get("BO"))


def read(game: GameTree, seat: int | None) -> Record:
    if game.get("GM").lower() not in ("", "othello", "reversi"):
        raise BadRecord(RecordError.OTHER_GAME, name=f"GM[{game.get('GM')}]")
    # `TY` is the board's size and letters for variants, as in `s8r18`. We refuse any size but 8,
    # and an `a` after it, which means that the fewest discs wins.
    if not re.fullmatch(r"(?:[b-z]*8(?!\d)[^a]*)?", game.get("TY").lower()):
        raise BadRecord(RecordError.OTHER_GAME, name=f"TY[{game.get('TY')}]")
    # A move may be followed by its score and the time that it took.
    moves = ((seat, move.partition("/")[0].strip().lower()) for seat, move in game.turns)
    start = _start(game.get("BO"), seat) if game.get("BO") else None
    record = replay(start, ((seat, PASS if move in ("pa", "ps") else move) for seat, move in moves))
    forfeit = None if record.end.turn is None else _forfeit(game.get("RE"))
    return replace(record, forfeit=forfeit).dated(game.get("DT"))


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


def write(record: Record) -> str:
    result = f"{record.result[0] - record.result[1]:+.3f}" if record.result else "?"
    if record.forfeit:
        result += ":t" if record.forfeit.on_time else ":r"
    date = f"DT[{record.date}]" if record.date else ""
    marks = write_board(record.start, "*O-")
    rows = " ".join(marks[at : at + 8] for at in range(0, 64, 8))
    # GGF has no way to escape a bracket.
    names = [name.translate(str.maketrans("[]\\", "()/")) or "?" for name in record.names]
    moves = (f"{'BW'[seat]}[{'PA' if move == PASS else move}]" for seat, move in turns(record))
    return (
        f"(;GM[Othello]PC[Parlour]{date}PB[{names[0]}]PW[{names[1]}]RE[{result}]TI[0]TY[8]"
        f"BO[8 {rows} {'*O'[record.start.stated_seat]}]{''.join(moves)};)\n"
    )
