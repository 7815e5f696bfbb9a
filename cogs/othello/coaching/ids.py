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
"""The key of the usual start, with no game."""

BOTH = 2
"""The `focus` of a review that is about both players. Otherwise `focus` is a seat."""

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
    """The state of an analysis board: a subject's key, a `Cursor` in it, and the search budget."""

    key: str
    at: int = 0
    branch: int = 0
    variation: tuple[str, ...] = ()
    look: int = 0

    @classmethod
    def of(cls, key: str, cursor: Cursor, look: int = 0) -> "Spot":
        return cls(key, cursor.at, cursor.branch, cursor.variation, look)

    @classmethod
    def read(cls, text: str) -> "Spot":
        found = _SPOT.fullmatch(text)
        if not found or int(found[5]) >= len(BUDGETS):
            raise UnknownComponent
        return cls(found[1], int(found[2]), int(found[3]), _unpack(found[4]), int(found[5]))

    def __str__(self) -> str:
        return f"{self.key}.{self.at}.{self.branch}.{_pack(self.variation)}.{self.look}"

    def cursor_in(self, game: Record) -> Cursor:
        cursor = Cursor(game, 0, min(self.branch, len(game.moves)), self.variation)
        _check(cursor.line)
        return cursor.to(self.at)


def pack_position(position: Othello) -> str:
    """Encode a position as a letter for each move, or else as its discs, so nothing is stored."""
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
