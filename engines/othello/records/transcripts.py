"""Lists of moves, with whatever people write around them.

A square that stands alone among words may be a name or a remark, so it is a move only where the
game is being told in words. Two squares together are always moves, and must be legal.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Final

from engines.othello.faults import BadRecord
from engines.othello.records.record import Record, play_written, record_of, start_for
from engines.othello.records.runs import PLAYER, SQUARE, Run, find_runs
from engines.othello.rules import Othello

_WORTH_TELLING: Final = re.compile(r"[^\W\d_]|(?<![\d.])\d+[-–:/]\d+")
_UNREMARKABLE: Final = re.compile(r"\b(?:[bw]|black|white|pass|and|then)\b", re.IGNORECASE)
_EDGES: Final = re.compile(r"^[^\w({\[@]+|(?<!\S)\d\d?[.)]+\s*$")
_NUMBERED: Final = re.compile(
    rf"\b([0-9]{{1,2}})[.):]?((?:[ \t,;|]*+(?:{SQUARE}|pass|p[aps])\b[!?]*){{1,2}})", re.I
)
_COLUMNS: Final = re.compile(rf"(?im)(?:^[^\w\n]*+(?:{_NUMBERED.pattern}[^\w\n]*+)++$\n?)++")


@dataclass(slots=True)
class _Game:
    start: Othello
    now: Othello
    line: int
    skipped: list[str] = field(default_factory=list)
    told_in_words: bool = False


def read(text: str, line: int = 1, start: Othello | None = None) -> list[Record]:
    """The games in a text that begins on `line`. The first goes on from `start`, if it can."""
    text = _COLUMNS.sub(_down_the_columns, text)
    games = [_Game(start, start, line)] if start else []
    runs, read_to = find_runs(text), 0
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        game = games[-1] if games else None
        if _is_doubtful(run, following, game) and not _is_told(run, following, game, len(runs)):
            continue
        line += text.count("\n", read_to, run.start)
        before, newline, gap = text[read_to : run.start].partition("\n")
        if game is None or _begins_a_game(run, game):
            # What follows a game on its own line belongs to it, and the rest to the next.
            if game:
                game.skipped += remarks(before)
                before = ""
            opening = start_for(run.moves[0])
            games.append(game := _Game(opening, opening, line))
        game.skipped += remarks(before + newline + gap)
        game.told_in_words |= _is_doubtful(run, following, game)
        try:
            game.now = play_written(game.now, run.moves)
        except BadRecord as fault:
            raise fault.on_line(line) from None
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
    told = (line for line in lines if _WORTH_TELLING.search(_UNREMARKABLE.sub("", line)))
    return [_EDGES.sub("", line).strip(" ,;`") for line in told]


def _down_the_columns(sheet: re.Match[str]) -> str:
    """Put in order the moves of a score sheet whose numbers run down one column after another."""
    written = [(int(number), moves) for number, moves in _NUMBERED.findall(sheet[0])]
    if written == sorted(written) or len(dict(written)) < len(written):
        return sheet[0]
    return " ".join(f"{n}. {moves}" for n, moves in sorted(written)) + "\n" * sheet[0].count("\n")


def _is_doubtful(run: Run, following: Run | None, game: _Game | None) -> bool:
    before_the_game = game is None and following is not None and following.unbroken
    return len(run.moves) == 1 and run.number is None and (run.beside_words or before_the_game)


def _is_told(run: Run, following: Run | None, game: _Game | None, runs: int) -> bool:
    """Whether a doubtful square is a move: it is legal, and the game goes on in the same way."""
    now = game.now if game else start_for(run.moves[0])
    if not _reach(now, run.moves):
        return False
    if game.told_in_words if game else runs == 1:
        return True
    if following is None:
        return False
    moves = run.moves + following.moves
    return _reach(now, moves) == len(moves)


def _begins_a_game(run: Run, game: _Game) -> bool:
    if run.number is not None and game.now.moves:
        return run.number == 1 and run.moves[0] in start_for(run.moves[0]).choices
    afresh = _reach(start_for(run.moves[0]), run.moves)
    # One or two squares that fail here are likelier a slip in this game than another game.
    telling = afresh >= 3 or game.now.turn is None or run.end - run.start == 2 * afresh == 4
    return telling and afresh > max(1, _reach(game.now, run.moves))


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
    players = (found for found in PLAYER.finditer(text) if not found[2].split()[0].isdecimal())
    names = {found[1].lower(): found[2] for found in players}
    black, white = names.get("black", ""), names.get("white", "")
    were_moves = {black.lower(), white.lower()} <= set(map(record.as_written, record.moves))
    return record if were_moves else record.named(black, white)
