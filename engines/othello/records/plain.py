"""Plain text: any mixture of boards and lists of moves."""

import re
from dataclasses import dataclass, field, replace
from typing import Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import transcripts
from engines.othello.records.boards import DISC_MARKS, Board, find_board
from engines.othello.records.diagrams import flatten
from engines.othello.records.record import MIRRORED_START, START, Record
from engines.othello.records.runs import SQUARE
from engines.othello.rules import BLACK, Othello

_FLAGS: Final = re.IGNORECASE | re.MULTILINE
_COLOUR: Final = rf"(?<![\w*])(?:black|white|[{''.join(DISC_MARKS)}])(?![\w*])"
_SIDE: Final = f"(?P<side>{_COLOUR})"
_TO_MOVE: Final = r"(?:(?: is)? to (?:move|play)|'s (?:turn|move))\b"
_NOT_THE_MOVER: Final = rf"""
      [ \t]* [:=] [ \t]* (?! {SQUARE} | pass | \d+[.)] ) \w    # Black: Eve
    | [ \t]+ \d+ \W+ {_COLOUR} \W+ \d                          # Black 20, White 25
    | (?: (?!{SQUARE}) . )*? {_COLOUR} (?-x:{_TO_MOVE})        # Black passed, White to move
"""
"""What shows, when it follows a colour, that the colour was named for some other reason."""

_BESIDE_THE_BOARD: Final = re.compile(
    rf"\A[ \t,:\"'(|]*{_SIDE}(?:{_TO_MOVE}|(?!(?x:{_NOT_THE_MOVER})))", _FLAGS
)
_BEFORE_THE_BOARD: Final = re.compile(rf"^[ \t]*{_SIDE}[ \t:,]+\Z", _FLAGS)
_ABOVE_THE_BOARD: Final = re.compile(rf"^[ \t]*{_SIDE}\s*\Z", _FLAGS)
_BELOW_THE_BOARD: Final = re.compile(rf"\A[\W]*?{_SIDE}(?=[ \t]*(?:$|[];`]|{SQUARE}))", _FLAGS)
_PHRASES: Final = [
    re.compile(phrase, _FLAGS)
    for phrase in (
        rf"{_SIDE}(?: \(.\))?{_TO_MOVE}",
        rf"\b(?:to move|to play|next(?: move| player)?|turn|side(?: to move)?) ?[:=] ?{_SIDE}",
        r"^(?P<side>[⚫⚪]) [^⚫⚪\n]{1,60} to move\b",
    )
]
_ANSWERS: Final = re.compile(rf"\b{SQUARE}(?:,{SQUARE})*[: \t]+[-+]\d+\b(?!\.\d)", _FLAGS)
_COMMENT_LINE: Final = re.compile(r"^[ \t]*[#%;].*", re.MULTILINE)


@dataclass(slots=True)
class _Section:
    """A board and the lines up to the next one. The first section has no board."""

    line: int
    board: Board | None
    lines: list[str] = field(default_factory=list)


def read(text: str, seat: int | None = None) -> list[Record]:
    """The records in a text. `seat` is to move on any board that does not say who is."""
    first, *sections = _sections(text)
    texts = ["\n".join(section.lines) for section in (first, *sections)]
    starts = []
    for at, section in enumerate(sections):
        start, texts[at], texts[at + 1] = _set_up(section, texts[at], texts[at + 1], seat)
        starts.append(start)
    records = transcripts.read(texts[0])
    heading = [] if records else transcripts.remarks(_COMMENT_LINE.sub("", texts[0]))
    for section, start, after in zip(sections, starts, texts[1:], strict=True):
        # A list of problems gives each one's answers beside it, which are not moves played.
        own, newline, below = after.partition("\n")
        own = _ANSWERS.sub(r"{\g<0>}", own) + newline
        position, *games = transcripts.read(own + _COMMENT_LINE.sub("", below), section.line, start)
        records.append(replace(position, skipped=(*heading, *position.skipped)))
        records += games
        heading = []
    return records


def _sections(text: str) -> list[_Section]:
    sections = [_Section(1, None)]
    for number, line in enumerate(flatten(text).split("\n"), start=1):
        try:
            board = None if _COMMENT_LINE.match(line) else find_board(line)
        except BadRecord as fault:
            raise fault.on_line(number) from None
        if board:
            sections[-1].lines.append(board.before)
            sections.append(_Section(number, board))
        sections[-1].lines.append(re.split("[;#%]", board.after)[0] if board else line)
    return sections


def _set_up(
    section: _Section, above: str, below: str, told: int | None
) -> tuple[Othello, str, str]:
    """A board's position, and the text around it without the words that say who is to move."""
    assert section.board is not None
    discs, texts = section.board.discs, [above, below]
    searches = [(1, _BESIDE_THE_BOARD), (0, _BEFORE_THE_BOARD)]
    searches += [(side, phrase) for side in (0, 1) for phrase in _PHRASES]
    for at, pattern in [*searches, (0, _ABOVE_THE_BOARD), (1, _BELOW_THE_BOARD)]:
        if found := pattern.search(texts[at]):
            texts[at] = pattern.sub("\n" * found[0].count("\n") or " ", texts[at], count=1)
            return Othello.set_up(discs, DISC_MARKS[found["side"][0]]), texts[0], texts[1]
    seat = BLACK if discs in (START.discs, MIRRORED_START.discs) else section.board.seat
    if seat is None and (seat := told) is None:
        raise BadRecord(RecordError.NO_SIDE).on_line(section.line)
    return Othello.set_up(discs, seat), above, below
