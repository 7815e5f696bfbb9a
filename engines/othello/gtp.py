"""The Go Text Protocol, version 2, in the dialect that GRhino and Quarry use for Othello."""

from collections.abc import Callable
from importlib.metadata import version
from inspect import signature
from typing import Final

from engines.game import IllegalMove
from engines.othello.bitboard import SQUARES
from engines.othello.records.boards import write_board
from engines.othello.rules import BLACK, COLOURS, WHITE, Othello

_SEATS: Final = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_SYNTAX_ERROR: Final = "syntax error"


class _Refused(Exception):
    """A command failed. The message is the protocol's own wording, which programs match."""


class GtpSession:
    """One GTP session: it keeps the game, and answers each command of the controlling program."""

    def __init__(self, player: Callable[[Othello], str]) -> None:
        self.over = False
        self._player = player
        # A pass repeats the position here, so that `undo` takes back exactly one command.
        self._history = [Othello()]
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Parlour",
            "version": lambda: version("parlour"),
            "known_command": lambda name: "true" if name in self._commands else "false",
            "list_commands": lambda: "\n".join(self._commands),
            "quit": self._quit,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": lambda komi: _check_numbers(komi),
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            "time_settings": lambda main, extra, stones: _check_numbers(main, extra, stones),
            "time_left": lambda colour, seconds, stones: _check_numbers(seconds, stones),
            "final_score": self._final_score,
            "showboard": self._showboard,
            "set_game": self._set_game,
            "list_games": lambda: "Othello",
        }

    def answer(self, line: str) -> str:
        """The whole reply to a line, with its closing blank line; nothing if it has no command."""
        words = line.partition("#")[0].lower().split()
        if not words:
            return ""
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            status, text = "=", self._run(*words)
        except _Refused as refusal:
            status, text = "?", str(refusal)
        return f"{status}{number} {text}".rstrip() + "\n\n"

    def _run(self, name: str = "", *arguments: str) -> str:
        if name not in self._commands:
            raise _Refused("unknown command")
        command = self._commands[name]
        if len(arguments) != len(signature(command).parameters):
            raise _Refused(_SYNTAX_ERROR)
        return command(*arguments) or ""

    @property
    def _game(self) -> Othello:
        return self._history[-1]

    def _quit(self) -> None:
        self.over = True

    def _boardsize(self, size: str) -> None:
        _check_numbers(size)
        if float(size) != 8:
            raise _Refused("unacceptable size")
        self._clear_board()

    def _clear_board(self) -> None:
        del self._history[1:]

    def _set_game(self, name: str) -> None:
        if name != "othello":
            raise _Refused("unsupported game")

    def _play(self, colour: str, move: str) -> None:
        seat = _seat(colour)
        if move == "pass":
            if not self._must_pass(seat):
                raise _Refused("illegal move")
            self._history.append(self._game)
        elif move not in SQUARES:
            raise _Refused(_SYNTAX_ERROR)
        else:
            try:
                self._history.append(self._game.play(seat, move))
            except IllegalMove:
                raise _Refused("illegal move") from None

    def _must_pass(self, seat: int) -> bool:
        return self._game.turn is None or self._game.passed == seat

    def _suggest(self, colour: str) -> str:
        # Like GRhino, answer "pass" for whichever colour is not to move.
        return self._player(self._game).upper() if _seat(colour) == self._game.turn else "pass"

    def _genmove(self, colour: str) -> str:
        move = self._suggest(colour)
        if move != "pass" or self._must_pass(_seat(colour)):
            self._play(colour, move.lower())
        return move

    def _undo(self) -> None:
        if len(self._history) == 1:
            raise _Refused("cannot undo")
        self._history.pop()

    def _final_score(self) -> str:
        if self._game.turn is not None:
            raise _Refused("cannot score")
        lead = self._game.lead(BLACK)
        return f"{'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "0"

    def _showboard(self) -> str:
        turn, marks = self._game.turn, write_board(self._game, "XO.")
        rows = (f"  {row + 1} {' '.join(marks[8 * row : 8 * row + 8])}" for row in range(8))
        heading = "Game ended" if turn is None else f"Next move: {COLOURS[turn]}"
        return "\n".join([heading, "    a b c d e f g h", *rows])


def _seat(colour: str) -> int:
    if colour not in _SEATS:
        raise _Refused(_SYNTAX_ERROR)
    return _SEATS[colour]


def _check_numbers(*words: str) -> None:
    try:
        for word in words:
            float(word)
    except ValueError:
        raise _Refused(_SYNTAX_ERROR) from None
