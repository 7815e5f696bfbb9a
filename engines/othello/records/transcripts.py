"""Lists of moves, with whatever people write around them.

A `Run` of two or more squares is always read as moves, which must be legal. A lone square among
words is doubtful: it is a name in "C4 beat Dee", but a move in "I opened f5, she answered d6".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Final

from engines.othello.faults import BadRecord
from engines.othello.records.record import Record, play_written, record_of, start_for
from engines.othello.records.runs import PLAYER, SQUARE, Run, find_runs, is_a_name
from engines.othello.rules import Othello

_LETTER_OR_SCORE: Final = re.compile(r"[^\W\d_]|(?<![\d.])\d+[-–:/]\d+")
_FILLER_WORDS: Final = re.compile(r"\b(?:[bw]|black|white|pass|and|then)\b", re.IGNORECASE)
_LEFTOVERS: Final = re.compile(r"^[^\w({\[@]+|(?<!\S)\d\d?[.)]+\s*$")
"""What the moves on each side leave on a remark: the `!,` and the `12.` of `!, a blunder 12.`"""
_SHEET_ENTRY: Final = re.compile(
    rf"\b([0-9]{{1,2}})[.):]?((?:[ \t,;|]*+(?:{SQUARE}|pass|p[aps])\b[!?]*){{1,2}})", re.I
)
"""A number and one or two moves, such as `1. f5 d6`."""
_SHEET_ROW: Final = re.compile(rf"\W*+(?:{_SHEET_ENTRY.pattern}\W*+)++", re.I)
"""A line of nothing but entries, such as `| 1. f5 | 31. a4 |`."""


@dataclass(slots=True)
class _Game:
    start: Othello
    now: Othello
    line: int
    skipped: list[str] = field(default_factory=list)
    is_in_prose: bool = False
    """Whether a doubtful square has already been read as one of the game's moves."""


def read(text: str, line: int = 1, start: Othello | None = None) -> list[Record]:
    """The games in a text that begins on `line`.

    If `start` is given, the first record begins there, and has no moves unless some go on from it.
    """
    games = [_Game(start, start, line)] if start else []
    line_numbers, rows = zip(*_rows_in_playing_order(text, line), strict=True)
    text = "\n".join(rows)
    runs = find_runs(text)
    row = counted_to = read_to = 0
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        game = games[-1] if games else None
        is_doubtful = _is_doubtful(run, following, game)
        if is_doubtful and not _is_a_move(run, following, game, is_only_run=len(runs) == 1):
            continue
        row, counted_to = row + text.count("\n", counted_to, run.start), run.start
        unread = text[read_to : run.start]
        if game is None or _begins_a_game(run, game):
            if game:  # The rest of a game's last line belongs to it, and later lines to the next.
                rest_of_line, _, unread = unread.partition("\n")
                game.skipped += remarks(rest_of_line)
            opening = start_for(run.moves[0])
            games.append(game := _Game(opening, opening, line_numbers[row]))
        game.skipped += remarks(unread)
        game.is_in_prose |= _is_doubtful(run, following, game)
        try:
            game.now = play_written(game.now, run.moves)
        except BadRecord as fault:
            raise fault.on_line(line_numbers[row]) from None
        read_to = run.end
    if games:
        games[-1].skipped += remarks(text[read_to:])
    records = [
        replace(record_of(one.start, one.now.moves), skipped=tuple(one.skipped), line=one.line)
        for one in games
    ]
    return [_with_players(records[0], text)] if len(records) == 1 else records


def remarks(text: str) -> list[str]:
    """The lines of some unread text that say more than punctuation and move numbers do."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    kept = (line for line in lines if _LETTER_OR_SCORE.search(_FILLER_WORDS.sub("", line)))
    return [_LEFTOVERS.sub("", line).strip(" ,;`") for line in kept]


def _rows_in_playing_order(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Each line, after its number. A score sheet that runs down columns becomes one column."""
    lines = enumerate(text.split("\n"), first_line)
    for is_sheet, group in groupby(lines, lambda line: bool(_SHEET_ROW.fullmatch(line[1]))):
        rows = list(group)
        entries = [
            (int(number), line, moves)
            for line, row in (rows if is_sheet else ())
            for number, moves in _SHEET_ENTRY.findall(row)
        ]
        numbers = [number for number, _, _ in entries]
        if numbers != sorted(numbers) and len(set(numbers)) == len(numbers):
            rows = [(line, f"{number}. {moves}") for number, line, moves in sorted(entries)]
        yield from rows


def _is_doubtful(run: Run, following: Run | None, game: _Game | None) -> bool:
    """Whether a run is one square with no number, beside words or just before a game's moves."""
    before_the_game = game is None and following is not None and following.unbroken
    return len(run.moves) == 1 and run.number is None and (run.beside_words or before_the_game)


def _is_a_move(run: Run, following: Run | None, game: _Game | None, *, is_only_run: bool) -> bool:
    """Whether a doubtful square is a move. It must be legal, and as a rule so must the next run."""
    now = game.now if game else start_for(run.moves[0])
    if not _reach(now, run.moves):
        return False
    if (game and game.is_in_prose) or (not game and is_only_run):
        return True
    if following is None:
        return False
    moves = run.moves + following.moves
    return _reach(now, moves) == len(moves)


def _begins_a_game(run: Run, game: _Game) -> bool:
    if run.number is not None and game.now.moves:
        return run.number == 1 and run.moves[0] in start_for(run.moves[0]).choices
    legal_from_start = _reach(start_for(run.moves[0]), run.moves)
    # One or two squares that fail here are likelier a slip in this game than another game, unless
    # they are written as one word, such as `f5d6`.
    is_joined_pair = legal_from_start == 2 and run.end - run.start == len("f5d6")
    is_no_slip = legal_from_start >= 3 or is_joined_pair or game.now.turn is None
    return is_no_slip and legal_from_start > max(1, _reach(game.now, run.moves))


def _reach(game: Othello, moves: list[str]) -> int:
    """How many of these moves can be played before one is wrong."""
    for count, move in enumerate(moves):
        try:
            game = play_written(game, [move])
        except BadRecord:
            return count
    return len(moves)


def _with_players(record: Record, text: str) -> Record:
    # "Black: 33" is a score.
    named = filter(is_a_name, PLAYER.finditer(text))
    players = (found for found in named if not found[2].split()[0].isdecimal())
    names = {found[1].lower(): found[2] for found in players}
    black, white = names.get("black", ""), names.get("white", "")
    were_moves = {black.lower(), white.lower()} <= set(map(record.as_written, record.moves))
    return record if were_moves else record.named(black, white)
