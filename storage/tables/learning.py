"""What `/learn` keeps: the stock of graded puzzles, puzzle ratings, lessons and own mistakes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Final

from engines import puzzle_grades
from storage.db import Db
from storage.tables import people, puzzles
from storage.tables.puzzles import Attempt, NewPuzzle, PuzzleSource, Status, StoredPuzzle

MOST_IN_STOCK: Final = 1000
"""For each game. The puzzle that was handed out longest ago makes way for a new one."""
MOST_MISTAKES: Final = 50
"""For each person and game. Those that were put right go first, and then the oldest."""
DAYS_BETWEEN: Final = (1, 3, 7)
"""When a mistake comes back, by how often in a row it has been put right. Three times ends it."""

_MADE_FOR_ONE_PERSON: Final = 6
"""The most for each puzzle that they ask for, even if the game keeps missing the grade wanted."""
_PEOPLE_AT_A_TIME: Final = 25
_UNSEEN: Final = (
    "FROM puzzles WHERE source = 'stock' AND kind = ?2 AND NOT EXISTS"
    " (SELECT 1 FROM puzzle_attempts WHERE user_id = ?1 AND puzzle_id = puzzles.id)"
)
_THEIRS: Final = "FROM puzzle_attempts a JOIN puzzles p ON id = puzzle_id WHERE a.user_id = ?"


@dataclass(frozen=True, slots=True)
class PuzzleRating:
    rating: float = puzzle_grades.NEWCOMER
    results: int = 0
    solved: int = 0
    wanted: int = 0


@dataclass(frozen=True, slots=True)
class StudyRecord:
    rating: PuzzleRating
    lessons: frozenset[str]
    """The names of the lessons' positions that have been solved."""
    mistakes: tuple[float, ...]
    """When each comes back, earliest first."""

    def mistakes_due(self, now: float) -> int:
        return sum(due_at <= now for due_at in self.mistakes)


@dataclass(frozen=True, slots=True)
class AttemptNotes:
    grade: float = 0
    """The puzzle's, after this attempt has moved it."""
    gain: float = 0
    due_at: float | None = None


def progress_of(db: Db, user_id: int, kind: str) -> StudyRecord:
    solved = f"SELECT name {_THEIRS} AND kind = ? AND source = 'lesson' AND solves > 0"
    due = f"SELECT due_at {_THEIRS} AND kind = ? AND due_at IS NOT NULL ORDER BY due_at"
    lessons, mistakes = (db.column(query, user_id, kind) for query in (solved, due))
    return StudyRecord(rating_of(db, user_id, kind), frozenset(lessons), tuple(mistakes))


def rating_of(db: Db, user_id: int, kind: str) -> PuzzleRating:
    theirs = "FROM puzzle_ratings WHERE user_id = ? AND kind = ?"
    return db.find(PuzzleRating, theirs, user_id, kind) or PuzzleRating()


def _save_rating(db: Db, user_id: int, kind: str, rating: PuzzleRating) -> None:
    db.upsert("puzzle_ratings", {"user_id": user_id, "kind": kind}, **asdict(rating))


def rate(db: Db, user_id: int, puzzle: StoredPuzzle, *, solved: bool) -> None:
    """Move a person's rating and a puzzle's grade by their first result."""
    old = rating_of(db, user_id, puzzle.kind)
    (graded,) = db.rows("SELECT grade, results FROM puzzles WHERE id = ?", puzzle.id)
    gain, harder = puzzle_grades.changes(old.rating, old.results, *graded, solved=solved)
    new = PuzzleRating(old.rating + gain, old.results + 1, old.solved + solved, old.wanted)
    _save_rating(db, user_id, puzzle.kind, new)
    puzzles.note(db, user_id, puzzle.id, gain=gain)
    regrade = "UPDATE puzzles SET grade = grade + ?, results = results + 1 WHERE id = ?"
    db.run(regrade, harder, puzzle.id)


def notes_on(db: Db, user_id: int, puzzle_id: int) -> AttemptNotes:
    query = f"SELECT grade, coalesce(gain, 0), due_at {_THEIRS} AND id = ?"
    return AttemptNotes(*db.row(query, user_id, puzzle_id) or ())


def want_puzzles(db: Db, user_id: int, kind: str) -> PuzzleRating:
    """Have the puzzles that this person may need next made in idle time."""
    people.lock(db, user_id)
    rating = replace(rating_of(db, user_id, kind), wanted=_MADE_FOR_ONE_PERSON)
    _save_rating(db, user_id, kind, rating)
    return rating


def hand_out(
    db: Db, user_id: int, kind: str, grades: range, reach: float, now: float
) -> int | None:
    """The stock puzzle that a person is in the middle of, or else the unseen one that suits best.

    None if no unseen puzzle is within `reach` of the grade that suits them.
    """
    grade = puzzle_grades.grade_for(want_puzzles(db, user_id, kind).rating, grades)
    begun = f"SELECT id {_THEIRS} AND kind = ? AND source = 'stock' AND status = 'open' LIMIT 1"
    nearest = f"SELECT id {_UNSEEN} AND abs(grade - ?3) <= ?4 ORDER BY abs(grade - ?3), id LIMIT 1"
    puzzle_id: int | None = db.value(begun, user_id, kind) or db.value(
        nearest, user_id, kind, float(grade), float(reach)
    )
    if puzzle_id and db.run("UPDATE puzzles SET used_at = ? WHERE id = ?", now, puzzle_id):
        puzzles.note(db, user_id, puzzle_id, status=Status.OPEN)
    return puzzle_id


def most_wanted(db: Db) -> tuple[int, str] | None:
    """The person and game for which the fewest puzzles have been made since they last asked."""
    return db.row(
        "SELECT user_id, kind FROM puzzle_ratings WHERE wanted > 0"
        " ORDER BY wanted DESC, user_id, kind LIMIT 1"
    )


def take_order(db: Db, grades_of: Callable[[str], range]) -> tuple[str, float] | None:
    """The game and grade of the next puzzle to make, or None if the stock has enough for all."""
    for _ in range(_PEOPLE_AT_A_TIME):
        if not (wanted := most_wanted(db)):
            break
        rating, kind = rating_of(db, *wanted), wanted[1]
        unseen = db.column(f"SELECT grade {_UNSEEN}", *wanted)
        grade = puzzle_grades.grade_lacking(rating.rating, grades_of(kind), unseen)
        order = "UPDATE puzzle_ratings SET wanted = ? WHERE user_id = ? AND kind = ?"
        db.run(order, 0 if grade is None else rating.wanted - 1, *wanted)
        if grade is not None:
            return kind, grade
    return None


def add_to_stock(db: Db, kind: str, new: NewPuzzle, now: float) -> None:
    puzzles.add_once(db, PuzzleSource.STOCK, kind, new.digest, new, used_at=now)
    db.trim("puzzles", MOST_IN_STOCK, "used_at DESC, id DESC", source="stock", kind=kind)


def begin_lesson(db: Db, user_id: int, kind: str, name: str, new: NewPuzzle) -> int:
    """Start one of a lesson's positions afresh, and return its id."""
    people.lock(db, user_id)
    puzzle_id = puzzles.add_once(db, PuzzleSource.LESSON, kind, name, new)
    revise = "UPDATE puzzles SET content = ?1 WHERE id = ?2 AND content <> ?1"
    if db.run(revise, json.dumps(new.content), puzzle_id):
        # A new release has changed the position, so nobody's moves fit it any more.
        db.run(
            "UPDATE puzzle_attempts SET status = 'open', moves = '', misses = '', draft = ''"
            " WHERE puzzle_id = ?",
            puzzle_id,
        )
    puzzles.save_attempt(db, user_id, puzzle_id, Attempt())
    return puzzle_id


def keep_mistakes(
    db: Db,
    user_id: int,
    kind: str,
    mistakes: Sequence[NewPuzzle],
    now: float,
    *,
    again: bool = False,
) -> None:
    """Make these mistakes due now, in this order. Known ones are left alone, unless `again`."""
    people.lock(db, user_id)
    for new in mistakes[:MOST_MISTAKES]:
        name = f"{user_id} {new.digest}"
        puzzle_id = puzzles.add_once(db, PuzzleSource.MISTAKE, kind, name, new, user_id=user_id)
        if again or not db.row("SELECT 1 FROM puzzle_attempts WHERE puzzle_id = ?", puzzle_id):
            puzzles.note(db, user_id, puzzle_id, solves=0, due_at=now)
    kept = db.column(
        f"SELECT id {_THEIRS} AND kind = ? AND source = 'mistake'"
        " ORDER BY due_at IS NULL, due_at = ? DESC, id DESC",
        *(user_id, kind, now),
    )
    db.run_many("DELETE FROM puzzles WHERE id = ?", [(one,) for one in kept[MOST_MISTAKES:]])


def next_mistake(db: Db, user_id: int, kind: str, now: float) -> int | None:
    """Start a mistake that is due. The latest come first, so that a retried game's are next."""
    people.lock(db, user_id)
    query = f"SELECT id {_THEIRS} AND kind = ? AND due_at <= ? ORDER BY due_at DESC, id LIMIT 1"
    puzzle_id: int | None = db.value(query, user_id, kind, now)
    if puzzle_id:
        puzzles.save_attempt(db, user_id, puzzle_id, Attempt())
    return puzzle_id


def put_off(db: Db, user_id: int, puzzle_id: int, now: float, *, solved: bool) -> None:
    """Set when a mistake comes back, after a first result."""
    query = "SELECT solves FROM puzzle_attempts WHERE user_id = ? AND puzzle_id = ?"
    solves = db.value(query, user_id, puzzle_id) + 1 if solved else 0
    due_at = now + DAYS_BETWEEN[solves] * 86400 if solves < len(DAYS_BETWEEN) else None
    puzzles.note(db, user_id, puzzle_id, solves=solves, due_at=due_at)
