"""The memories of the shared noughts-and-crosses learner and of each server's rookie."""

from dataclasses import dataclass

from engines.noughts.learners.memory import Rows
from storage.games import DIRECT_MESSAGES, Participant
from storage.store import Db

SHARED = None
"""The `server_id` of the learner that everyone teaches."""

_CURVE_POINTS_A_DOUBLING = 64


@dataclass(frozen=True, slots=True)
class StoredLearner:
    id: int
    rule: str
    rows: Rows


@dataclass(frozen=True, slots=True)
class Progress:
    games: int
    lost: int
    training_games: int
    curve: tuple[tuple[int, int, int], ...]
    """Games, games lost and positions known, at moments along the way."""
    last_victor: str | None


def learner(db: Db, server_id: int | None) -> StoredLearner:
    """The shared learner or a server's rookie, which is made when it is first asked for."""
    find = "SELECT id, rule FROM noughts_learners WHERE server_id IS ?"
    if db.execute(find, (server_id,)).fetchone() is None:
        reset(db, server_id, "quick")
    learner_id, rule = db.execute(find, (server_id,)).fetchone()
    rows = db.execute(
        "SELECT position, cell, amount FROM noughts_memory WHERE learner_id = ?", (learner_id,)
    )
    return StoredLearner(learner_id, rule, {(at, cell): amount for at, cell, amount in rows})


def reset(db: Db, server_id: int | None, rule: str) -> None:
    db.execute("DELETE FROM noughts_learners WHERE server_id IS ?", (server_id,))
    db.execute("INSERT INTO noughts_learners (server_id, rule) VALUES (?, ?)", (server_id, rule))


def learn_game(db: Db, learner_id: int, lesson: Rows, *, lost: bool, knew: int) -> None:
    """Count one game between people and bots. `knew` is the positions known before it."""
    before = db.execute(
        "UPDATE noughts_learners SET games = games + 1, lost = lost + ?1 WHERE id = ?2"
        " RETURNING games - 1, lost - ?1",
        (lost, learner_id),
    ).fetchone()
    if before is None:
        return  # It has been reset.
    _add(db, learner_id, lesson)
    games = before[0]
    # Points thin out as games mount up, so a million games make a curve of a thousand.
    if games % max(1, (1 << games.bit_length()) // (2 * _CURVE_POINTS_A_DOUBLING)) == 0:
        db.execute("INSERT INTO noughts_curve VALUES (?, ?, ?, ?)", (learner_id, *before, knew))


def learn_training(db: Db, learner_id: int, lesson: Rows, games: int) -> bool:
    """Count a batch of training games. False if the learner has been reset meanwhile."""
    counted = db.execute(
        "UPDATE noughts_learners SET training_games = training_games + ? WHERE id = ?",
        (games, learner_id),
    ).rowcount
    if counted:
        _add(db, learner_id, lesson)
    return bool(counted)


def _add(db: Db, learner_id: int, lesson: Rows) -> None:
    db.executemany(
        "INSERT INTO noughts_memory VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        [(learner_id, position, cell, amount) for (position, cell), amount in lesson.items()],
    )


def credit_victor(db: Db, learner_id: int, server_id: int, victor: Participant) -> None:
    if server_id != DIRECT_MESSAGES:  # They are no server, and would show people to each other.
        db.execute(
            "INSERT OR REPLACE INTO noughts_victors SELECT id, ?, ?, ? FROM noughts_learners"
            " WHERE id = ?",
            (server_id, victor.user_id, victor.name, learner_id),
        )


def progress(db: Db, learner_id: int, server_id: int) -> Progress:
    """How a learner is getting on, as one server may see it."""
    games, lost, training_games = db.execute(
        "SELECT games, lost, training_games FROM noughts_learners WHERE id = ?", (learner_id,)
    ).fetchone() or (0, 0, 0)
    curve = db.execute(
        "SELECT games, lost, positions FROM noughts_curve WHERE learner_id = ? ORDER BY games",
        (learner_id,),
    ).fetchall()
    (victor,) = db.execute(
        "SELECT name FROM noughts_victors WHERE learner_id = ? AND server_id = ?",
        (learner_id, server_id),
    ).fetchone() or (None,)
    return Progress(games, lost, training_games, tuple(curve), victor)
