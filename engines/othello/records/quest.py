"""Othello Quest's JSON: one game, a list of games, or a game on each line."""

import json
import re
from dataclasses import replace
from typing import Any, Final

from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import plain
from engines.othello.records.record import Forfeit, Record, play_written
from engines.othello.rules import PASS

SIGN: Final = re.compile(r'"position"\s*:\s*\{')
_OPENING: Final = re.compile(r"[{\[]")


def read(text: str) -> list[Record]:
    games: list[dict[str, Any]] = []
    decoder = json.JSONDecoder(
        object_hook=lambda found: games.append(found) if "position" in found else found
    )
    try:
        end = 0
        while opening := _OPENING.search(text, end):
            end = decoder.raw_decode(text, opening.start())[1]
        return list(map(_game, games))
    except BadRecord:
        raise
    except (ValueError, RecursionError, TypeError, AttributeError) as error:
        where = getattr(error, "lineno", None)
        raise BadRecord(RecordError.DAMAGED, name="JSON").on_line(where) from None


def _game(game: dict[str, Any]) -> Record:
    position = game["position"]
    if (size := position.get("size", 8)) != 8:
        raise BadRecord(RecordError.OTHER_GAME, name=f"{size}×{size}")
    opening, *_ = *plain.read(position.get("startPos") or ""), Record()
    turns = position.get("moves", [])
    moves = (turn["m"].lower().replace("-", PASS) for turn in turns if turn.get("m"))
    end = play_written(opening.end, moves)
    record = Record(opening.start, end.moves, drawn=len(opening.moves))
    # The status is told from the side of the player who was to move.
    status = turns[-1].get("s") if turns else None
    if status in ("LOSE:RESIGN", "LOSE:TIMEUP") and end.turn is not None:
        record = replace(record, forfeit=Forfeit(end.turn, on_time=status == "LOSE:TIMEUP"))
    names = (player.get("name") or "" for player in game.get("players", []))
    black, white, *_ = *("".join(filter(str.isprintable, name)) for name in names), "", ""
    return record.named(black, white).dated(str(game.get("created", "")))
