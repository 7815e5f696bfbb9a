"""A game as a PGN or GGF file."""

import re
import textwrap

from engines.othello.records.boards import write_board
from engines.othello.records.pgn import ON_TIME, RESIGNED
from engines.othello.records.record import START, Record
from engines.othello.rules import PASS, Othello


def write_pgn(record: Record) -> str:
    result = "{}-{}".format(*record.result) if record.result else "*"
    date = record.date + "????.??.??"[len(record.date) :]
    tags = {"Event": "Othello", "Site": "?", "Date": date, "Round": "-"}
    tags |= {"Black": record.names[0] or "?", "White": record.names[1] or "?", "Result": result}
    if record.forfeit:
        tags["Termination"] = ON_TIME if record.forfeit.on_time else RESIGNED
    if record.start != START:
        tags |= {"SetUp": "1", "FEN": _fen(record.start)}
    if record.drawn:
        tags["GivenMoves" if record.continued else "RandomMoves"] = str(record.drawn)
    header = "".join(f'[{name} "{_quoted(value)}"]\n' for name, value in tags.items())
    done = _turns(record)
    moves = [".."] * (done[0][0] if done else 0) + [move for _, move in done]
    pairs = (f"{at // 2 + 1}. {' '.join(moves[at : at + 2])}" for at in range(0, len(moves), 2))
    lines = textwrap.wrap(
        " ".join([*(pair.replace(" ", "_") for pair in pairs), result]), 79, break_on_hyphens=False
    )
    return header + "\n" + "\n".join(lines).replace("_", " ") + "\n"


def _quoted(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", value)


def write_ggf(record: Record) -> str:
    result = f"{record.result[0] - record.result[1]:+.3f}" if record.result else "?"
    if record.forfeit:
        result += ":t" if record.forfeit.on_time else ":r"
    date = f"DT[{record.date}]" if record.date else ""
    marks = write_board(record.start, "*O-")
    rows = " ".join(marks[at : at + 8] for at in range(0, 64, 8))
    # GGF has no way to escape a bracket.
    names = [name.translate(str.maketrans("[]\\", "()/")) or "?" for name in record.names]
    moves = (f"{'BW'[seat]}[{'PA' if move == PASS else move}]" for seat, move in _turns(record))
    return (
        f"(;GM[Othello]PC[Parlour]{date}PB[{names[0]}]PW[{names[1]}]RE[{result}]TI[0]TY[8]"
        f"BO[8 {rows} {'*O'[record.start.stated_seat]}]{''.join(moves)};)\n"
    )


def _turns(record: Record) -> list[tuple[int, str]]:
    """Who did what, with the passes written out, as files need it."""
    done = []
    for before, move in zip(record.positions, record.moves, strict=False):
        assert before.turn is not None
        if before.passed is not None:
            done.append((before.passed, PASS))
        done.append((before.turn, move))
    return done


def _fen(position: Othello) -> str:
    marks = write_board(position, "pP-")
    rows = "/".join(marks[at : at + 8] for at in range(56, -1, -8))
    return f"{re.sub('-+', lambda gap: str(len(gap[0])), rows)} {'bw'[position.stated_seat]}"
