"""Encodes games and positions compactly, because a component's id holds only 100 characters."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass

from bot.refusals import UnknownComponent
from bot.screens.screen import component_id
from engines.game import IllegalMove
from engines.othello.analysis import BUDGETS
from engines.othello.bitboard import NAMES, SQUARES
from engines.othello.records import Record
from engines.othello.rules import Othello
from engines.othello.variations import Cursor

START = "s"
"""The `Spot.key` of the opening position, with no game."""

BOTH = 2
"""A review's `focus` is the seat whose mistakes it lists, or this value for both seats."""

_LETTERS = string.ascii_letters + string.digits + "-_"
_SPOT = re.compile(r"([\w-]+)\.(\d\d?)\.(\d\d?)\.([\w-]*)\.(\d)", re.ASCII)
_SET_UP = re.compile(r"([0-9a-f]{1,16})\.([0-9a-f]{1,16})\.([01])")


def othello_id(action: str, *arguments: object) -> str:
    return component_id("othello", action, *arguments)


def game_key(game_id: int) -> str:
    return f"g{game_id}"


def paste_key(paste_id: int, index: int) -> str:
    return f"p{paste_id}-{index}"


@dataclass(frozen=True, slots=True)
class Spot:
    """The state of an analysis board. `at`, `branch` and `variation` are those of a `Cursor`."""

    key: str
    """Which game is being studied: `START`, a `game_key` or a `paste_key`."""
    at: int = 0
    branch: int = 0
    variation: tuple[str, ...] = ()
    effort: int = 0
    """An index into `BUDGETS`. Each request to search deeper adds one."""

    @classmethod
    def of(cls, key: str, cursor: Cursor, effort: int = 0) -> "Spot":
        return cls(key, cursor.at, cursor.branch, cursor.variation, effort)

    @classmethod
    def read(cls, text: str) -> "Spot":
        found = _SPOT.fullmatch(text)
        if not found or int(found[5]) >= len(BUDGETS):
            raise UnknownComponent
        return cls(found[1], int(found[2]), int(found[3]), _unpack(found[4]), int(found[5]))

    def __str__(self) -> str:
        return f"{self.key}.{self.at}.{self.branch}.{_pack(self.variation)}.{self.effort}"

    def cursor_in(self, game: Record) -> Cursor:
        cursor = Cursor(game, 0, min(self.branch, len(game.moves)), self.variation)
        _check(cursor.line)
        return cursor.to(self.at)


def pack_position(position: Othello) -> str:
    """A letter for each move. A position that was set up gives its discs and the side to move."""
    if position.from_start:
        return _pack(position.moves)
    return f"{position.discs[0]:x}.{position.discs[1]:x}.{position.stated_seat}"


def unpack_position(text: str) -> Record:
    if found := _SET_UP.fullmatch(text):
        black, white = int(found[1], 16), int(found[2], 16)
        return Record(Othello.set_up((black & ~white, white), int(found[3])))
    return _check(Record(moves=_unpack(text)))


def _pack(moves: Iterable[str]) -> str:
    return "".join(_LETTERS[SQUARES[move]] for move in moves)


def _unpack(letters: str) -> tuple[str, ...]:
    if not set(letters) <= set(_LETTERS):
        raise UnknownComponent
    return tuple(NAMES[_LETTERS.index(letter)] for letter in letters)


def _check(record: Record) -> Record:
    try:
        _ = record.end
    except IllegalMove:
        raise UnknownComponent from None
    return record
