"""A game as one person is studying it, and how that fits in the 100 characters of a button's id."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.refusals import UnknownComponent
from bot.screens.screen import component_id
from bot.words.text import Text, Words, bold, markup
from cogs.othello.position import DISCS
from cogs.othello.words import colour_name
from engines.game import IllegalMove
from engines.othello.analysis import BUDGETS
from engines.othello.bitboard import NAMES, SQUARES
from engines.othello.records import Record
from engines.othello.review import BOTH
from engines.othello.rules import Othello

_LETTERS = string.ascii_letters + string.digits + "-_"
_PLACE = re.compile(r"[^.]+\.(\d\d?)\.(\d\d?)\.([\w-]*)\.(\d)", re.ASCII)


def othello_id(action: str, *arguments: object) -> str:
    return component_id("othello", action, *arguments)


@dataclass(frozen=True)
class Subject:
    key: str
    """How `library.find` finds the game."""
    record: Record
    names: tuple[Words, Words] = ("", "")
    own_focus: int = BOTH
    """Whose mistakes a review lists at first: the person's own, if they played."""

    at: int = 0
    """How many moves of `line` have been played."""
    branch: int = 0
    variation: tuple[str, ...] = ()
    """Moves that take the place of the game's own, after its first `branch`."""
    effort: int = 0
    """An index into `BUDGETS`. Each request to look deeper adds one."""

    @property
    def place(self) -> str:
        return f"{self.key}.{self.at}.{self.branch}.{pack(self.variation)}.{self.effort}"

    def moved_to(self, place: str) -> Self:
        found = _PLACE.fullmatch(place)
        if not found or int(found[4]) >= len(BUDGETS):
            raise UnknownComponent
        branch = min(int(found[2]), len(self.record.moves))
        there = replace(self, branch=branch, variation=unpack(found[3]))
        require_legal(there.line)
        return replace(there.to(int(found[1])), effort=int(found[4]))

    def name(self, seat: int) -> Words:
        return self.names[seat] or colour_name(seat)

    def player(self, seat: int) -> Text:
        return markup("{} {}", DISCS[seat], bold(self.name(seat)))

    @cached_property
    def line(self) -> Record:
        """What there is to step through."""
        if not self.variation:
            return self.record
        game, moves = self.record, self.record.moves[: self.branch] + self.variation
        drawn = min(game.drawn, self.branch)
        return Record(game.start, moves, drawn=drawn, continued=game.continued)

    @property
    def position(self) -> Othello:
        return self.line.positions[self.at]

    @property
    def so_far(self) -> Record:
        return Record(self.record.start, self.line.moves[: self.at])

    @property
    def off_the_game(self) -> bool:
        return bool(self.variation) and self.at > self.branch

    @property
    def played_in_game(self) -> str | None:
        """The move that the game went on with from here."""
        return None if self.off_the_game else next(iter(self.record.moves[self.at :]), None)

    def to(self, at: int) -> Self:
        return replace(self, at=max(0, min(at, len(self.line.moves))), effort=0)

    def play(self, move: str) -> Self:
        """One move on. What lies ahead is kept if this is the next move, and otherwise replaced."""
        if self.line.moves[self.at : self.at + 1] == (move,):
            return self.to(self.at + 1)
        if move == self.played_in_game:
            return self.back_to_game().to(self.at + 1)
        branch = self.branch if self.off_the_game else self.at
        variation = (*self.line.moves[branch : self.at], move)
        return replace(self, branch=branch, variation=variation).to(self.at + 1)

    def back_to_game(self) -> Self:
        at = self.branch if self.off_the_game else self.at
        return replace(self, branch=0, variation=()).to(at)


def pack(moves: Iterable[str]) -> str:
    """A letter for each move."""
    return "".join(_LETTERS[SQUARES[move]] for move in moves)


def unpack(letters: str) -> tuple[str, ...]:
    if not set(letters) <= set(_LETTERS):
        raise UnknownComponent
    return tuple(NAMES[_LETTERS.index(letter)] for letter in letters)


def require_legal(record: Record) -> Record:
    try:
        _ = record.end
    except IllegalMove:
        raise UnknownComponent from None
    return record
