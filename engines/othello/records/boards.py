"""A board on one line: 64 marks from a1 to h8, or Forsyth-Edwards notation as Edax writes it."""

import re
from dataclasses import dataclass
from typing import Final

from engines.othello.bitboard import legal
from engines.othello.faults import BadRecord, RecordError
from engines.othello.rules import BLACK, WHITE, Othello

DISC_MARKS: Final = dict.fromkeys("Xx*Bb●⚫", BLACK) | dict.fromkeys("OoWw○◯⚪", WHITE)
MARK: Final = f"[{''.join(DISC_MARKS)}\\-._·・+□🟩🟢]"

_WORD: Final = rf"(?<![^\W_])(?<!{MARK}){MARK}++(?![^\W_])"
_STRETCH: Final = re.compile(rf"{_WORD}(?:[ \t|/,]+{_WORD})*")
_FEN: Final = re.compile(r"(?<![\w/])(?:[pP1-8]{1,8}/){7}[pP1-8]{1,8}(?![\w/])")
_MOST_OF_A_BOARD: Final = 24


@dataclass(frozen=True, slots=True)
class Board:
    discs: tuple[int, int]
    before: str
    after: str
    """The rest of its line."""

    seat: int | None
    """The side to move, if the board gives it away by marking the legal moves."""


def find_board(line: str) -> Board | None:
    """Raises `BadRecord` if the line holds something that is nearly a board."""
    if fen := _FEN.search(line):
        rows = [re.sub(r"\d", lambda gap: "-" * int(gap[0]), row) for row in fen[0].split("/")]
        if wrong := [row for row in rows if len(row) != 8]:
            raise BadRecord(RecordError.ROW_SIZE, count=len(wrong[0]))
        marks = "".join(reversed(rows)).replace("p", "X").replace("P", "O")
        return _board(marks, line[: fen.start()], line[fen.end() :])
    line = _mend(line)
    stretch = max(_STRETCH.finditer(line), key=lambda found: len(found[0]), default=None)
    words = list(re.finditer(f"{MARK}+", stretch[0])) if stretch else []
    if stretch and _is_meant_for_a_board("".join(word[0] for word in words), stretch[0], line):
        marks, start, end = _squares_among(words)
        return _board(marks, line[: stretch.start() + start], line[stretch.start() + end :])
    for word in line.split():
        strangers = re.sub(MARK, "", word)
        if len(word) >= 60 and 0 < len(strangers) <= len(word) // 2 and _has_discs(word):
            raise BadRecord(RecordError.STRANGE_MARK, mark=strangers[0])
    return None


def write_board(position: Othello, marks: str = "XO-") -> str:
    black, white = position.discs
    return "".join(marks[0 if black >> at & 1 else 1 if white >> at & 1 else 2] for at in range(64))


def write_position(position: Othello) -> str:
    """The board and the side to move, as in an OBF file."""
    return f"{write_board(position)} {'XO'[position.stated_seat]}"


def read_position(written: str) -> Othello:
    """The reverse of `write_position`."""
    marks, side = written.split()
    return Othello.set_up(_board(marks, "", "").discs, DISC_MARKS[side])


def _mend(line: str) -> str:
    """Undo a phone's joining of two hyphens, and part a board from what is written against it."""
    if len(re.findall(f"{MARK}|[–—]", line)) >= _MOST_OF_A_BOARD:
        line = line.replace("—", "--").replace("–", "-")
    glued = rf"(?<!{MARK})({MARK}{{64}})(black|white|[xo*bw](?=[a-h][1-8]|(?!\w|\s*{MARK})))"
    return re.sub(glued, r"\1 \2 ", line, flags=re.IGNORECASE)


def _has_discs(marks: str) -> bool:
    """Whether there is a disc and some other mark. A line of hyphens or of stars is no board."""
    return len(set(marks)) > 1 and any(mark in DISC_MARKS for mark in marks)


def _is_meant_for_a_board(marks: str, stretch: str, line: str) -> bool:
    if len(marks) >= _MOST_OF_A_BOARD:
        return _has_discs(marks) or (len(marks) in (64, 65) and marks[0] in "XxOo")
    alone = stretch == line.strip()
    return alone and len(marks) > 2 and _has_discs(marks) and not set(marks) & set("BbWw")


def _squares_among(words: list[re.Match[str]]) -> tuple[str, int, int]:
    """The 64 marks and their place. A mark before or after them, the side to move, is left."""
    if whole := next((word for word in words if len(word[0]) == 64), None):
        return whole[0], whole.start(), whole.end()
    if any(len(word[0]) > 1 for word in words):
        words = [word for word in words if len(word[0]) > 1]
    elif len(words) == 65:
        words = words[:64]
    marks = "".join(word[0] for word in words)
    if len(marks) != 64:
        raise BadRecord(RecordError.BOARD_SIZE, count=len(marks))
    if len(words) == 8 and (wrong := [word[0] for word in words if len(word[0]) != 8]):
        raise BadRecord(RecordError.ROW_SIZE, count=len(wrong[0]))
    return marks, words[0].start(), words[-1].end()


def _board(marks: str, before: str, after: str) -> Board:
    def where(wanted: str) -> int:
        return sum(1 << square for square, mark in enumerate(marks) if mark in wanted)

    black, white = (
        where("".join(mark for mark, owner in DISC_MARKS.items() if owner == seat))
        for seat in (BLACK, WHITE)
    )
    hinted = where("+") or (where(".") if "-" in marks else 0)
    choices = legal(black, white), legal(white, black)
    seat = choices.index(hinted) if hinted and choices.count(hinted) == 1 else None
    return Board((black, white), before, after, seat)
