"""The moves that Othello's top level made in games that it lost, each in its standard form."""

from collections.abc import Iterable
from typing import Final

from storage.db import NO_LIMIT, Db

CAPACITY: Final = 20_000


def keep(db: Db, moves: Iterable[tuple[bytes, str]]) -> None:
    db.run_many(
        "INSERT INTO othello_lost_moves (position, move) VALUES (?, ?)"
        " ON CONFLICT (position, move) DO NOTHING",
        moves,
    )
    db.run(
        "DELETE FROM othello_lost_moves WHERE id IN"
        " (SELECT id FROM othello_lost_moves ORDER BY id DESC LIMIT ? OFFSET ?)",
        NO_LIMIT,
        CAPACITY,
    )


def lost_with(db: Db, position: bytes) -> list[str]:
    """The moves from this position that led to a loss, latest first."""
    query = "SELECT move FROM othello_lost_moves WHERE position = ? ORDER BY id DESC"
    return db.column(query, position)
