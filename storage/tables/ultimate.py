"""Ultimate's learner: its weights, its backlog of games, and snapshots of earlier stages."""

from collections.abc import Iterable, Sequence

from engines.noughts.ultimate.memory import NetworkPlayer, UltimateMemory
from storage.db import Db


def memory(db: Db) -> UltimateMemory:
    """This loads the compiled engine, as does `player_at`."""
    ((games, player, draft),) = db.rows("SELECT games, player, draft FROM ultimate_learner")
    if not games:
        return UltimateMemory.blank()
    return UltimateMemory(games, NetworkPlayer.from_bytes(player), NetworkPlayer.from_bytes(draft))


def age(db: Db) -> int:
    """How many games the learner has learned from."""
    return int(db.value("SELECT games FROM ultimate_learner"))


def advance(db: Db, learned: UltimateMemory) -> bool:
    """Store a memory that has one game more. False, with no change, if another came first."""
    games, player = learned.games, learned.player.to_bytes()
    update = "UPDATE ultimate_learner SET games = ?1, player = ?2, draft = ?3 WHERE games = ?1 - 1"
    if not db.run(update, games, player, learned.draft.to_bytes()):
        return False
    if str(games).rstrip("0") in ("1", "2", "5"):
        db.run("INSERT INTO ultimate_stages (games, player) VALUES (?, ?)", games, player)
    return True


def add_to_backlog(db: Db, moves: Sequence[int]) -> None:
    db.run("INSERT INTO ultimate_backlog (moves) VALUES (?)", bytes(moves))


def next_in_backlog(db: Db) -> tuple[int, bytes] | None:
    """A waiting game's id and moves."""
    return db.row("SELECT id, moves FROM ultimate_backlog ORDER BY id LIMIT 1")


def catch_up(db: Db, waiting_id: int, learned: UltimateMemory) -> None:
    """Like `advance`, for a game from the backlog, unless another process has taken it."""
    waiting = db.row("SELECT id FROM ultimate_backlog WHERE id = ? FOR UPDATE", waiting_id)
    if waiting and advance(db, learned):
        db.run("DELETE FROM ultimate_backlog WHERE id = ?", waiting_id)


def stages(db: Db) -> dict[int, float | None]:
    """For each stage's game count, in order, its strength in playouts, or None if unmeasured."""
    return dict(db.rows("SELECT games, playouts FROM ultimate_stages ORDER BY games"))


def player_at(db: Db, games: int) -> NetworkPlayer:
    """The first stage has no stored weights."""
    player = db.value("SELECT player FROM ultimate_stages WHERE games = ?", games)
    return NetworkPlayer.from_bytes(player) if player else UltimateMemory.blank().player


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
