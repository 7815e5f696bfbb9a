"""Fixtures: a tournament's games, each stored before it opens and given a report at its end."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Final

from storage.db import Db

OPTION: Final = "fixture"
"""The key under which a tournament game's options hold its fixture's id."""


@dataclass(frozen=True, slots=True)
class Report:
    """A fixture's result. It refers to seats, so it holds no personal data."""

    places: Sequence[int] = ()
    """Empty if there was no result."""
    totals: Sequence[float] = ()
    """For a game with deals that was played out: each seat's score, where lower is better."""
    moved: Sequence[int] = ()
    """The seats whose people made a move."""
    late: Sequence[int] = ()
    """The seats whose people ran out of time, and did not come back."""
    deserted: Sequence[int] = ()
    """The seats whose people left, or let a bot make most of their moves."""


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    game_id: int | None = None
    report: Report | None = None


def read_report(stored: str | None) -> Report | None:
    return None if stored is None else Report(**json.loads(stored))


def create(db: Db, server_id: int, batch: str, deals: Sequence[str]) -> int:
    return db.insert("fixtures", server_id=server_id, batch=batch, deals=json.dumps(deals))


def deals_of(db: Db, fixture_id: int) -> tuple[str, ...]:
    stored = db.value("SELECT deals FROM fixtures WHERE id = ?", fixture_id)
    return tuple(json.loads(stored or "[]"))


def claim(db: Db, fixture_id: int, game_id: int) -> bool:
    """Link a game to its fixture. False if the fixture already has a game or a report."""
    statement = (
        "UPDATE fixtures SET game_id = ? WHERE id = ? AND game_id IS NULL AND report IS NULL"
    )
    return bool(db.run(statement, game_id, fixture_id))


def file_report(db: Db, fixture_id: int, report: Report) -> None:
    """Store a fixture's report, unless it has one.

    After the last report of a batch its boards are redrawn, since they may now show every card.
    """
    batch = db.value("SELECT batch FROM fixtures WHERE id = ?", fixture_id)
    db.lock(f"batch {batch}")
    statement = "UPDATE fixtures SET report = ? WHERE id = ? AND report IS NULL"
    db.run(statement, json.dumps(asdict(report)), fixture_id)
    if not is_sealed(db, fixture_id):
        db.run(
            "INSERT INTO unshown SELECT game_id, 0 FROM fixtures WHERE batch = ? AND deals != '[]'"
            " AND game_id IS NOT NULL ORDER BY game_id ON CONFLICT DO NOTHING",
            batch,
        )


def file_walkover(db: Db, fixture_id: int, walkover: Report) -> None:
    """Record a walkover, unless the fixture has a result. A stopped game has no result."""
    file_report(db, fixture_id, walkover)
    filed = read_report(db.value("SELECT report FROM fixtures WHERE id = ?", fixture_id))
    if filed and not filed.places:
        amended = json.dumps(asdict(replace(walkover, moved=filed.moved)))
        db.run("UPDATE fixtures SET report = ? WHERE id = ?", amended, fixture_id)


def is_sealed(db: Db, fixture_id: int) -> bool:
    """Whether its cards must stay hidden, because a game with the same deals has not ended."""
    query = (
        "SELECT count(*) FROM fixtures own JOIN fixtures other USING (batch)"
        " WHERE own.id = ? AND own.deals != '[]' AND other.report IS NULL"
    )
    return bool(db.value(query, fixture_id))
