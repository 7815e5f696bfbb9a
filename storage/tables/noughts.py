"""The memories of the shared noughts-and-crosses learner and of each server's rookie."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.noughts.learners.memory import Rows
from storage.db import Db, Row
from storage.tables.games import DIRECT_MESSAGES, Participant
from storage.tables.records import LATEST_RESULTS

SHARED = None
"""The `server_id` of the learner that everyone teaches."""

_CURVE_POINTS_A_DOUBLING = 64


class StoredLearner(NamedTuple):
    id: int
    rule: str
    games_seen: int
    rows: Rows


@dataclass(frozen=True, slots=True)
class Progress:
    games: int
    lost: int
    training_games: int
    curve: tuple[tuple[int, int, int], ...]
    """The learning curve. Each point has games played, games lost and positions known."""
    last_victor: str | None
    last_defeat: tuple[int, ...]
    """The moves of the last game that it lost, or none."""


def learner(db: Db, server_id: int | None) -> StoredLearner:
    """The shared learner or a server's rookie, which is made when it is first asked for."""
    db.lock(f"learner {server_id}")
    learner_id, rule = _find(db, server_id) or (reset(db, server_id, "quick"), "quick")
    # The count is read first, so a game that is stored meanwhile makes this copy look stale.
    games = games_seen(db, learner_id) or 0
    query = "SELECT position, cell, amount FROM noughts_memory WHERE learner_id = ?"
    rows = {(position, cell): amount for position, cell, amount in db.rows(query, learner_id)}
    return StoredLearner(learner_id, rule, games, rows)


def games_seen(db: Db, learner_id: int) -> int | None:
    """Its played and training games together, or None if it has been reset or erased."""
    query = "SELECT games + training_games FROM noughts_learners WHERE id = ?"
    games: int | None = db.value(query, learner_id)
    return games


def _find(db: Db, server_id: int | None) -> Row | None:
    if server_id is SHARED:
        return db.row("SELECT id, rule FROM noughts_learners WHERE server_id IS NULL")
    return db.row("SELECT id, rule FROM noughts_learners WHERE server_id = ?", server_id)


def reset(db: Db, server_id: int | None, rule: str) -> int:
    """Replace a learner with one that knows nothing, and return the new one's id."""
    db.lock(f"learner {server_id}")
    if old := _find(db, server_id):
        db.run("DELETE FROM noughts_learners WHERE id = ?", old[0])
    return db.insert("noughts_learners", server_id=server_id, rule=rule)


def learn_game(db: Db, learner_id: int, lesson: Rows, *, lost: bool, knew: int) -> None:
    """Learn from one played game. `knew` is the number of positions known before it."""
    before = db.row(
        "UPDATE noughts_learners SET games = games + 1, lost = lost + ?1 WHERE id = ?2"
        " RETURNING server_id, games - 1, lost - ?1",
        lost,
        learner_id,
    )
    if before is None:
        return  # The learner was reset during the game.
    server_id, games, lost_before = before
    _add(db, learner_id, lesson)
    if server_id is SHARED and games and str(games + 1).rstrip("0") == "1":
        known = "position, cell FROM noughts_memory WHERE learner_id = ?"
        db.run(f"INSERT INTO noughts_past SELECT ?, {known}", games + 1, learner_id)
    # Points thin out as games mount up, so a million games make a curve of a thousand.
    if games % max(1, (1 << games.bit_length()) // (2 * _CURVE_POINTS_A_DOUBLING)) == 0:
        point = (learner_id, games, lost_before, knew)
        db.run("INSERT INTO noughts_curve VALUES (?, ?, ?, ?)", *point)


def learn_training(db: Db, learner_id: int, lesson: Rows, games: int) -> bool:
    """Count a batch of training games. False if the learner has been reset meanwhile."""
    update = "UPDATE noughts_learners SET training_games = training_games + ? WHERE id = ?"
    if counted := db.run(update, games, learner_id):
        _add(db, learner_id, lesson)
    return bool(counted)


def _add(db: Db, learner_id: int, lesson: Rows) -> None:
    db.run_many(
        "INSERT INTO noughts_memory VALUES (?, ?, ?, ?)"
        " ON CONFLICT (learner_id, position, cell)"
        " DO UPDATE SET amount = noughts_memory.amount + excluded.amount",
        [(learner_id, position, cell, amount) for (position, cell), amount in lesson.items()],
    )


def shared_age(db: Db) -> int:
    """How many games the shared learner has learned from."""
    return int(db.value("SELECT games FROM noughts_learners WHERE server_id IS NULL"))


def ages_kept(db: Db) -> list[int]:
    """The game counts at which the shared learner has a snapshot. The one at 0 has no rows."""
    return [0, *db.column("SELECT DISTINCT games FROM noughts_past ORDER BY games")]


def past_rows(db: Db, games: int) -> Rows:
    rows = db.rows("SELECT position, cell FROM noughts_past WHERE games = ?", games)
    return dict.fromkeys(rows, 1)


def note_defeat(
    db: Db, learner_id: int, server_id: int, victor: Participant, moves: Sequence[int]
) -> None:
    cells = "".join(map(str, moves))
    still_there = db.update("noughts_learners", {"id": learner_id}, last_defeat=cells)
    # A list for DMs would show strangers to each other.
    if still_there and server_id != DIRECT_MESSAGES:
        key = {"learner_id": learner_id, "server_id": server_id}
        db.upsert("noughts_victors", key, user_id=victor.user_id, name=victor.name)


def progress(db: Db, learner_id: int, server_id: int) -> Progress:
    """A learner's statistics, naming only people from this server."""
    counts = "SELECT games, lost, training_games, last_defeat FROM noughts_learners WHERE id = ?"
    games, lost, training_games, defeat = db.row(counts, learner_id) or (0, 0, 0, None)
    points = "SELECT games, lost, positions FROM noughts_curve WHERE learner_id = ? ORDER BY games"
    name = "SELECT name FROM noughts_victors WHERE learner_id = ? AND server_id = ?"
    curve, victor = tuple(db.rows(points, learner_id)), db.value(name, learner_id, server_id)
    return Progress(games, lost, training_games, curve, victor, tuple(map(int, defeat or "")))


def last_game(db: Db, user_id: int, server_id: int, kind: str) -> tuple[float, int]:
    """When a person's latest game of one kind ended, and its id. Both are 0 if there is none."""
    query = f"SELECT ended_at, game_id {LATEST_RESULTS}"
    ended_at, game_id = db.row(query, user_id, server_id, kind, 1) or (0, 0)
    return ended_at, game_id
