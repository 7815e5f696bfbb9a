"""Ultimate's learner: its weights, its backlog of games, and snapshots of earlier stages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from storage.db import Db

TOPIC: Final = "ultimate"
"""Announced to other processes whenever the memory changes."""


@dataclass(frozen=True, slots=True)
class StoredMemory:
    games: int
    weights: tuple[bytes, bytes] | None
    """The player and the draft, once it has learned anything."""


@dataclass(frozen=True, slots=True)
class WaitingGame:
    id: int
    moves: tuple[int, ...]


def memory(db: Db) -> StoredMemory:
    ((games, player, draft),) = db.rows("SELECT games, player, draft FROM ultimate_learner")
    return StoredMemory(games, (bytes(player), bytes(draft)) if games else None)


def age(db: Db) -> int:
    """How many games the learner has learned from."""
    return int(db.value("SELECT games FROM ultimate_learner"))


def advance(db: Db, games: int, player: bytes, draft: bytes) -> bool:
    """Store the weights after `games` games, if the stored ones are from one game fewer.

    Returns False, and changes nothing, if another game was learned first.
    """
    if not db.run(
        "UPDATE ultimate_learner SET games = ?1, player = ?2, draft = ?3 WHERE games = ?1 - 1",
        games,
        player,
        draft,
    ):
        return False
    if str(games).rstrip("0") in ("1", "2", "5"):
        db.run("INSERT INTO ultimate_stages (games, player) VALUES (?, ?)", games, player)
    db.announce(TOPIC)
    return True


def add_to_backlog(db: Db, moves: Sequence[int]) -> None:
    db.run("INSERT INTO ultimate_backlog (moves) VALUES (?)", bytes(moves))


def next_in_backlog(db: Db) -> WaitingGame | None:
    row = db.row("SELECT id, moves FROM ultimate_backlog ORDER BY id LIMIT 1")
    return WaitingGame(row[0], tuple(bytes(row[1]))) if row else None


def catch_up(db: Db, waiting_id: int, games: int, player: bytes, draft: bytes) -> bool:
    """Like `advance`, for a game from the backlog. False too if another process has taken it."""
    if not db.row("SELECT id FROM ultimate_backlog WHERE id = ? FOR UPDATE", waiting_id):
        return False
    if advanced := advance(db, games, player, draft):
        db.run("DELETE FROM ultimate_backlog WHERE id = ?", waiting_id)
    return advanced


def stages(db: Db) -> dict[int, float | None]:
    """For each stage's game count, in order, its strength in playouts, or None if unmeasured."""
    return dict(db.rows("SELECT games, playouts FROM ultimate_stages ORDER BY games"))


def player_at(db: Db, games: int) -> bytes | None:
    """The weights of a stage. The first has none."""
    player = db.value("SELECT player FROM ultimate_stages WHERE games = ?", games)
    return None if player is None else bytes(player)


def measured(db: Db, games: int, playouts: float) -> None:
    db.run("UPDATE ultimate_stages SET playouts = ? WHERE games = ?", playouts, games)


def count_game(db: Db, server_id: int, user_ids: Iterable[int]) -> None:
    db.run(
        "INSERT INTO ultimate_games_by_server VALUES (?, 1)"
        " ON CONFLICT (server_id) DO UPDATE SET games = ultimate_games_by_server.games + 1",
        server_id,
    )
    db.run_many(
        "INSERT INTO ultimate_games_by_person VALUES (?, ?, 1) ON CONFLICT (user_id, server_id)"
        " DO UPDATE SET games = ultimate_games_by_person.games + 1",
        [(user_id, server_id) for user_id in sorted(user_ids)],
    )


def games_from(db: Db, server_id: int, user_id: int) -> tuple[int, int]:
    """How many games have come from a server, and how many from a person, anywhere."""
    here = "SELECT games FROM ultimate_games_by_server WHERE server_id = ?"
    own = "SELECT games FROM ultimate_games_by_person WHERE user_id = ?"
    return db.value(here, server_id) or 0, sum(db.column(own, user_id))
