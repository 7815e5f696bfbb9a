"""What GGF and SGF share: a game is `(;` and then names, each with values in brackets."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Final

from engines.othello.faults import BadRecord, ForbiddenMove, Illegal, RecordError
from engines.othello.records.record import Record, play_written, record_of, start_for
from engines.othello.records.transcripts import remarks
from engines.othello.rules import BLACK, PASS, WHITE, Othello

OPENING: Final = re.compile(r"\(\s*;\s*(?=[A-Z]{1,2}\s*\[)")

_VALUE: Final = r"\[((?:[^]\\]|\\.)*+)\]"
_TOKEN: Final = re.compile(rf"(?P<name>[A-Z]{{1,9}})\s*(?:{_VALUE}\s*)+|[()[]", re.DOTALL)
_SEATS: Final = {"B": BLACK, "W": WHITE}


@dataclass(frozen=True, slots=True)
class GameTree:
    properties: list[tuple[str, str]]
    """Names and values, in order, along the main line."""

    variations: list[str]

    def get(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.properties if key == name]

    @property
    def turns(self) -> list[tuple[int, str]]:
        return [(_SEATS[key], value) for key, value in self.properties if key in _SEATS]


def read(text: str, interpret: Callable[[GameTree], Record]) -> list[Record]:
    records, done, line = list[Record](), 0, 1
    while opening := OPENING.search(text, done):
        line += text.count("\n", done, opening.start())
        try:
            game, end = _parse(text, opening.end())
            record = interpret(game).named(game.get("PB"), game.get("PW"))
        except BadRecord as fault:
            raise fault.on_line(line) from None
        skipped = [*remarks(text[done : opening.start()]), *game.variations]
        if not OPENING.search(text, end):
            skipped += remarks(text[end:])
        records.append(replace(record, skipped=tuple(skipped), line=line))
        line, done = line + text.count("\n", opening.start(), end), end
    return records


def _parse(text: str, start: int) -> tuple[GameTree, int]:
    """A game and where it ends. The main line takes the first branch, so the first `)` ends it."""
    properties, depth, main_line_end = list[tuple[str, str]](), 1, None
    for token in _TOKEN.finditer(text, start):
        if token[0] == "[":
            break
        if token["name"] and main_line_end is None:
            values = re.findall(_VALUE, token[0], re.DOTALL)
            properties += [(token["name"], re.sub(r"\\(.)", r"\1", one).strip()) for one in values]
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == ")":
            main_line_end = main_line_end or token.end()
            if depth == 0:
                return GameTree(
                    properties, remarks(text[main_line_end : token.start()])
                ), token.end()
    raise BadRecord(RecordError.CUT_SHORT)


def replay(start: Othello | None, turns: Iterable[tuple[int, str]]) -> Record:
    """Play (seat, move) pairs, and check that each move was made in its seat's turn."""
    turns = list(turns)
    start = game = start or start_for(turns[0][1] if turns else None)
    for seat, move in turns:
        if move != PASS and game.turn == 1 - seat:
            why = ForbiddenMove(Illegal.OUT_OF_TURN, seat=game.turn)
            number = len(game.moves) + 1
            raise BadRecord(RecordError.ILLEGAL_MOVE, number=number, move=move[:12], why=why)
        game = play_written(game, [move])
    return record_of(start, game.moves)
