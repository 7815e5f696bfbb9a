"""Fixtures: games that are arranged in advance, opened once, and reported on as they end."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Final

from storage.db import Db

OPTION: Final = "fixture"
"""The key under which an arranged game's options hold its fixture's id."""


@dataclass(frozen=True, slots=True)
class Report:
    """How a fixture came out. It speaks of seats, and names nobody."""

    places: Sequence[int] = ()
    """Empty if there was no result."""
    totals: Sequence[float] = ()
    """For a game with deals that was played out: each seat's score, where lower is better."""
    moved: Sequence[int] = ()
    """The seats whose people made a move."""
    late: Sequence[int] = ()
    """Those whose people ran out of time, and did not come back."""
    deserted: Sequence[int] = ()
    """Those whose people left, or let a bot make most of their moves."""


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    game_id: int | None = None
    report: Report | None = None


def read_report(stored: str | None) -> Report | None:
    return None if stored is None else Report(**json.loads(stored))


def arrange(db: Db, server_id: int, batch: str, deals: Sequence[str]) -> int:
    statement = "INSERT INTO fixtures (server_id, batch, deals) VALUES (?, ?, ?) RETURNING id"
    return int(db.value(statement, server_id, batch, json.dumps(deals)))


def deals_of(db: Db, fixture_id: int) -> tuple[str, ...]:
    stored = db.value("SELECT deals FROM fixtures WHERE id = ?", fixture_id)
    return tuple(json.loads(stored or "[]"))


def claim(db: Db, fixture_id: int, game_id: int) -> bool:
    """False if it has a game already, or has been settled without one."""
    statement = (
        "UPDATE fixtures SET game_id = ? WHERE id = ? AND game_id IS NULL AND report IS NULL"
    )
    return bool(db.run(statement, game_id, fixture_id))


def file_report(db: Db, fixture_id: int, report: Report) -> None:
    """The first report stands. A batch's last has its boards redrawn, as they may now show all."""
    batch = db.value("SELECT batch FROM fixtures WHERE id = ?", fixture_id)
    db.lock(f"batch {batch}")
    db.run(
        "UPDATE fixtures SET report = ? WHERE id = ? AND report IS NULL",
        json.dumps(asdict(report)),
        fixture_id,
    )
    db.run_many(
        "INSERT INTO unshown VALUES (?, 0) ON CONFLICT DO NOTHING",
        [(game_id,) for game_id in unsealed_games(db, fixture_id)],
    )


def file_walkover(db: Db, fixture_id: int, walkover: Report) -> None:
    """Settle a fixture that has no result, even if its game was stopped. A result stands."""
    file_report(db, fixture_id, walkover)
    filed = read_report(db.value("SELECT report FROM fixtures WHERE id = ?", fixture_id))
    if filed and not filed.places:
        amended = json.dumps(asdict(replace(walkover, moved=filed.moved)))
        db.run("UPDATE fixtures SET report = ? WHERE id = ?", amended, fixture_id)


def is_sealed(db: Db, fixture_id: int) -> bool:
    """Whether it has deals that some game has yet to finish with."""
    query = (
        "SELECT count(*) FROM fixtures own JOIN fixtures other USING (batch)"
        " WHERE own.id = ? AND own.deals != '[]' AND other.report IS NULL"
    )
    return bool(db.value(query, fixture_id))


def unsealed_games(db: Db, fixture_id: int) -> list[int]:
    """The games that had this fixture's deals, once all have finished with them."""
    if is_sealed(db, fixture_id):
        return []
    return db.column(
        "SELECT other.game_id FROM fixtures own JOIN fixtures other USING (batch)"
        " WHERE own.id = ? AND own.deals != '[]' AND other.game_id IS NOT NULL ORDER BY 1",
        fixture_id,
    )
