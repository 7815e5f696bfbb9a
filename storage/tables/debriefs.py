"""What the reviews that run in idle time have found, and the results that they have yet to see."""

from collections.abc import Sequence
from dataclasses import dataclass

from storage.db import Db
from storage.tables import learning, people
from storage.tables.puzzles import NewPuzzle
from storage.tables.records import LATEST_RESULTS, PlayerRecord


@dataclass(frozen=True, slots=True)
class Unreviewed:
    game_id: int
    participant: int
    user_id: int
    kind: str


def latest_unreviewed(db: Db, kind: str, since: float) -> Unreviewed | None:
    """It passes over a game whose deals another table is still playing."""
    return db.find(
        Unreviewed,
        "FROM results WHERE themes IS NULL AND kind = ? AND ended_at > ? AND NOT EXISTS"
        " (SELECT 1 FROM fixtures own JOIN fixtures other USING (batch)"
        " WHERE own.game_id = results.game_id AND own.deals != '[]' AND other.report IS NULL)"
        " ORDER BY ended_at DESC LIMIT 1",
        kind,
        since,
    )


def save(
    db: Db,
    result: Unreviewed,
    now: float,
    loss: float | None = None,
    themes: Sequence[str] = (),
    puzzles: Sequence[NewPuzzle] = (),
) -> None:
    """Nothing is stored if the result has been reviewed or erased since it was read."""
    people.lock(db, result.user_id)
    is_first = db.run(
        "UPDATE results SET loss = ?, themes = ?"
        " WHERE game_id = ? AND participant = ? AND themes IS NULL",
        loss,
        " ".join(themes),
        result.game_id,
        result.participant,
    )
    if is_first and puzzles:
        learning.keep_mistakes(db, result.user_id, result.kind, puzzles, now)


def recent(db: Db, record: PlayerRecord, games_back: int) -> list[tuple[float, list[str]]]:
    """The loss and themes of each of a person's latest games that was judged, oldest first."""
    rows = db.rows(f"SELECT loss, themes {LATEST_RESULTS}", *record.key, games_back)
    return [(loss, themes.split()) for loss, themes in rows[::-1] if loss is not None]
