"""Othello's opening book, the games that wait to be studied for it, and the moves that lost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engines.othello.book import BACKLOG, CAPACITY, BookEntry
from storage.db import Db

MOST_LOST_MOVES = 20_000


@dataclass(frozen=True, slots=True)
class BookLesson:
    """A finished game in the backlog, whose table is named `othello_homework`."""

    id: int
    moves: tuple[str, ...]


def add_to_backlog(db: Db, moves: Sequence[str], *, urgent: bool) -> None:
    db.run("INSERT INTO othello_homework (moves, urgent) VALUES (?, ?)", " ".join(moves), urgent)
    db.trim("othello_homework", BACKLOG, "urgent DESC, id")


def next_in_backlog(db: Db) -> BookLesson | None:
    row = db.row("SELECT id, moves FROM othello_homework ORDER BY urgent DESC, id LIMIT 1")
    return BookLesson(row[0], tuple(row[1].split())) if row else None


def look_up(db: Db, positions: Iterable[bytes]) -> dict[bytes, BookEntry]:
    query = "SELECT position, entry FROM othello_book WHERE position = ?"
    return {
        position: BookEntry.from_json(entry)
        for wanted in positions
        for position, entry in db.rows(query, wanted)
    }


def studied(
    db: Db, lesson: BookLesson, entries: Mapping[bytes, BookEntry], *, finished: bool
) -> None:
    """Store a game's book entries. If `finished`, take it off the backlog and trim the book."""
    db.run_many(
        "INSERT INTO othello_book VALUES (?1, ?2, ?3)"
        " ON CONFLICT (position) DO UPDATE SET entry = ?2, reached_by = ?3",
        [(position, entry.to_json(), lesson.id) for position, entry in entries.items()],
    )
    if finished:
        db.run("DELETE FROM othello_homework WHERE id = ?", lesson.id)
        db.trim("othello_book", CAPACITY, "reached_by DESC", key="position")


def keep_lost_moves(db: Db, moves: Iterable[tuple[bytes, str]]) -> None:
    """Store the top level's positions and moves, in standard form, from a game that it lost."""
    insert = "INSERT INTO othello_lost_moves (position, move) VALUES (?, ?) ON CONFLICT DO NOTHING"
    db.run_many(insert, moves)
    db.trim("othello_lost_moves", MOST_LOST_MOVES, "id DESC")


def lost_with(db: Db, position: bytes) -> list[str]:
    """The moves from this position that led to a loss, latest first."""
    query = "SELECT move FROM othello_lost_moves WHERE position = ? ORDER BY id DESC"
    return db.column(query, position)
