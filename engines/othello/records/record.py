"""A game that has been written down."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Final, NamedTuple, Self

from engines.othello.bitboard import SQUARES, bits
from engines.othello.faults import BadRecord, ForbiddenMove, RecordError
from engines.othello.rules import BLACK, PASS, Othello
from engines.othello.symmetry import turned

START: Final = Othello()
MIRRORED_START: Final = Othello.set_up((bits("d4 e5"), bits("d5 e4")), BLACK)
"""Some boards and programs begin with the colours the other way round."""

_UPSIDE_DOWN: Final = 1
_LONGEST_NAME: Final = 40
_DATE: Final = re.compile(r"([0-9]{4})(?:[-./]([0-9]{2}))?(?:[-./]([0-9]{2}))?(?![0-9])")


class Forfeit(NamedTuple):
    """The end of a game that was resigned or lost on time."""

    loser: int
    on_time: bool


@dataclass(frozen=True)
class Record:
    """A position on its own is a record with no moves."""

    start: Othello = START
    moves: tuple[str, ...] = ()
    names: tuple[str, str] = ("", "")
    """Black's and White's, where they are known."""

    drawn: int = 0
    """How many of the first moves the players did not choose, as in an opening drawn at random."""

    continued: bool = field(default=False, compare=False)
    """The `drawn` moves were taken over from another game, and are not random."""

    forfeit: Forfeit | None = field(default=None, compare=False)

    date: str = field(default="", compare=False)
    """Year, month and day, as far as they are known: `2026.03.14` or `2026`."""

    mirrored: bool = field(default=False, compare=False)
    """Whether the game was written from `MIRRORED_START`, and has been turned over to `START`."""

    skipped: tuple[str, ...] = field(default=(), compare=False)
    """The pieces of its text that were not read as part of it."""

    line: int = field(default=1, compare=False)
    """Where its text began."""

    @cached_property
    def positions(self) -> tuple[Othello, ...]:
        """The start, and the position after each move."""
        return tuple(accumulate(self.moves, Othello.then, initial=self.start))

    @property
    def end(self) -> Othello:
        return self.positions[-1]

    @property
    def result(self) -> tuple[int, int] | None:
        """Black's and White's final score, or None if unfinished. A forfeit gives up every disc."""
        if self.forfeit:
            return (0, 64) if self.forfeit.loser == BLACK else (64, 0)
        return self.end.score if self.end.turn is None else None

    def dated(self, written: str) -> Self:
        """A copy with the date from a file, if that is written with the year first."""
        found = _DATE.match(written)
        return replace(self, date=".".join(filter(None, found.groups()))) if found else self

    def as_written(self, move: str) -> str:
        """A square as the writer's own board would name it."""
        return turned(move, _UPSIDE_DOWN) if self.mirrored and move in SQUARES else move

    def named(self, black: str, white: str) -> Self:
        """A copy with these players. Files write a lone question mark for an unknown name."""
        black, white = (" ".join(name.split())[:_LONGEST_NAME].strip() for name in (black, white))
        return replace(self, names=("" if black == "?" else black, "" if white == "?" else white))


def start_for(first_move: str | None) -> Othello:
    """The start that a game with no board must have had."""
    return MIRRORED_START if first_move in MIRRORED_START.choices else START


def play_written(game: Othello, written: Iterable[str]) -> Othello:
    """The game after some moves and passes. Raises `BadRecord` at the first that is wrong."""
    for move in written:
        number = len(game.moves) + 1
        if move == PASS:
            if game.turn is not None and game.passed is None:
                could = game.choices[0]
                raise BadRecord(RecordError.ILLEGAL_PASS, number=number, seat=game.turn, move=could)
        elif move not in SQUARES:
            raise BadRecord(RecordError.NOT_A_MOVE, number=number, word=move[:12])
        else:
            try:
                game = game.then(move)
            except ForbiddenMove as why:
                raise BadRecord(
                    RecordError.ILLEGAL_MOVE, number=number, move=move, why=why
                ) from why
    return game


def record_of(start: Othello, moves: tuple[str, ...]) -> Record:
    if start == MIRRORED_START:
        return Record(START, tuple(turned(move, _UPSIDE_DOWN) for move in moves), mirrored=True)
    return Record(start, moves)
