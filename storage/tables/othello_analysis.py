"""The Othello games that people paste to study, and the reviews that have been worked out."""

import json
from collections.abc import Sequence
from typing import Any, Final

from engines.othello.records import Record
from engines.othello.records.boards import write_position
from engines.othello.records.record import Forfeit
from engines.othello.review import Assessment
from engines.othello.rules import Othello
from storage.db import Db

KEPT_DAYS: Final = 30
MOST_PASTES_PER_PERSON: Final = 100
MOST_REVIEWS: Final = 10_000

_MOST_SKIPPED_PIECES: Final = 20
_LONGEST_PIECE: Final = 200


def keep_paste(db: Db, user_id: int, records: Sequence[Record], now: float) -> int:
    """Store pasted games and return their id. Pasting them again renews the same row."""
    text = json.dumps([_as_row(record) for record in records], separators=(",", ":"))
    renew = "UPDATE othello_pastes SET saved_at = ? WHERE user_id = ? AND records = ? RETURNING id"
    paste_id: int | None = db.value(renew, now, user_id, text)
    paste_id = paste_id or db.insert("othello_pastes", user_id=user_id, records=text, saved_at=now)
    db.trim("othello_pastes", MOST_PASTES_PER_PERSON, "saved_at DESC, id DESC", user_id=user_id)
    return paste_id


def find_paste(db: Db, paste_id: int, user_id: int) -> list[Record]:
    """The games of a paste, or none if it has been erased or is someone else's."""
    query = "SELECT records FROM othello_pastes WHERE id = ? AND user_id = ?"
    return [_from_row(row) for row in json.loads(db.value(query, paste_id, user_id) or "[]")]


def erase_old_pastes(db: Db, now: float) -> None:
    db.run("DELETE FROM othello_pastes WHERE saved_at < ?", now - KEPT_DAYS * 86400)


def keep_review(db: Db, record: Record, assessments: Sequence[Assessment]) -> None:
    """Fields are stored by position, so a change to `Assessment`'s needs a migration."""
    db.run(
        "INSERT INTO othello_reviews (game, assessments) VALUES (?, ?)"
        " ON CONFLICT (game) DO NOTHING",
        _review_key(record),
        json.dumps(assessments, separators=(",", ":")),
    )
    db.trim("othello_reviews", MOST_REVIEWS, "id DESC")


def find_review(db: Db, record: Record) -> list[Assessment]:
    """A game's stored review, or an empty list if it has none."""
    query = "SELECT assessments FROM othello_reviews WHERE game = ?"
    return [Assessment(*row) for row in json.loads(db.value(query, _review_key(record)) or "[]")]


def _review_key(record: Record) -> str:
    return f"{write_position(record.start)} {record.drawn} {''.join(record.moves)}"


def _as_row(record: Record) -> dict[str, object]:
    """A record as JSON. `Record` explains the fields."""
    return {
        "discs": record.start.discs,
        "seat": record.start.stated_seat,
        "moves": " ".join(record.moves),
        "names": record.names,
        "drawn": record.drawn,
        "continued": record.continued,
        "forfeit": record.forfeit,
        "date": record.date,
        "mirrored": record.mirrored,
        "skipped": [piece[:_LONGEST_PIECE] for piece in record.skipped[:_MOST_SKIPPED_PIECES]],
    }


def _from_row(row: dict[str, Any]) -> Record:
    return Record(
        Othello.set_up(tuple(row["discs"]), row["seat"]),
        tuple(row["moves"].split()),
        tuple(row["names"]),
        row["drawn"],
        continued=row.get("continued", False),
        forfeit=Forfeit(*row["forfeit"]) if row.get("forfeit") else None,
        date=row.get("date", ""),
        mirrored=row["mirrored"],
        skipped=tuple(row["skipped"]),
    )
