"""The audit of games, results, ratings, tournaments and the noughts learners after a kill."""

import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import Mock

from bot.sessions import automatic
from bot.sessions.session import Session
from cogs import registry
from storage import backups, schema
from storage.tables import games
from storage.tables.games import EventKind
from tests.databases import in_database

ENTRANTS = range(21, 25)


@contextmanager
def snapshot(data_dir, url=None):
    """A connection and its folder. PostgreSQL is seen through a backup, in SQLite's format."""
    with tempfile.TemporaryDirectory() as copy:
        folder = Path(copy) if url else data_dir
        path = folder / schema.FILE_NAME
        if url:
            backups.back_up(data_dir, path, url)
        schema.check(path)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            yield db, folder


def audit(data_dir, players, rng, url=None):
    with snapshot(data_dir, url) as (db, folder):
        return audit_games(db, folder, players, rng)


def audit_games(db, folder, players, rng):
    def one(query):
        return db.execute(query).fetchone()[0] or 0

    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    shown = sum(_check_shown_moves(db, player) for player in players)

    ended = one("SELECT count(*) FROM games WHERE ended_at IS NOT NULL")
    assert ended == one("SELECT count(*) FROM events WHERE kind = 'end' AND detail = 'played'")
    results = one(
        "SELECT count(user_id) FROM participants JOIN games ON id = game_id"
        " WHERE ended_at IS NOT NULL"
    )
    assert results == one("SELECT count(*) FROM results")
    assert results == one("SELECT sum(won + drew + lost) FROM records")
    ratings = db.execute(
        "SELECT round(40 * skill), 1000 + sum(change) FROM records JOIN results"
        " USING (user_id, kind) GROUP BY user_id, kind"
    ).fetchall()
    assert all(now == summed for now, summed in ratings)

    taught = "FROM games WHERE games.kind = 'noughts' AND ended_at IS NOT NULL"
    lessons = one(f"SELECT count(*) {taught}")
    assert lessons == one("SELECT games FROM noughts_learners WHERE server_id IS NULL")
    assert one("SELECT sum(amount) FROM noughts_memory WHERE learner_id = 1") == one(
        f"SELECT count(*) FROM events WHERE kind = 'move' AND game_id IN (SELECT id {taught})"
    )
    # Every game, played or watched, has exactly one first move.
    assert one("SELECT sum(games + training_games) FROM noughts_learners") == one(
        "SELECT sum(amount) FROM noughts_memory WHERE position = '---------'"
    )

    ultimates = one("SELECT count(*) FROM games WHERE kind = 'ultimate' AND ended_at IS NOT NULL")
    assert ultimates == one(
        "SELECT games + (SELECT count(*) FROM ultimate_backlog) FROM ultimate_learner"
    )
    _check_tournaments(one)

    live = db.execute("SELECT id FROM games WHERE ended_at IS NULL ORDER BY id").fetchall()
    assert live == db.execute("SELECT game_id FROM deadlines ORDER BY game_id").fetchall()
    for (game_id,) in live:
        _play_out(replay(folder, game_id), rng)
    return {
        "moves shown": shown,
        "results": results,
        "lessons": lessons,
        "Ultimate's lessons": ultimates,
        "tournaments": one("SELECT count(*) FROM tournaments WHERE stage = 'finished'"),
        "training games": one("SELECT sum(training_games) FROM noughts_learners"),
        "live games": len(live),
    }


def _check_tournaments(one):
    """Four people play three rounds of two tables, and each pair plays two games."""
    assert one("SELECT count(game_id) FROM fixtures") == one(
        f"SELECT count(DISTINCT game_id) FROM participants WHERE user_id >= {ENTRANTS[0]}"
    )
    assert not one(
        "SELECT count(*) FROM fixtures LEFT JOIN games ON games.id = game_id"
        " WHERE (report IS NULL) != (ended_at IS NULL)"
    )
    assert one("SELECT count(*) FROM fixtures") == 4 * one("SELECT sum(round) FROM tournaments")
    assert not one("SELECT count(*) FROM tournaments WHERE stage = 'finished' AND round != 3")


def _check_shown_moves(db, player):
    first_after = (
        "SELECT detail FROM events JOIN participants AS who"
        " ON who.game_id = events.game_id AND who.number = participant"
        " WHERE events.game_id = ? AND events.number > ? AND kind = 'move' AND user_id = ?"
        " ORDER BY events.number"
    )
    # These people host their tables of Hearts, and a card's id counts their moves and the deals.
    nth_of_host = (
        "SELECT detail FROM events WHERE game_id = ? AND kind = 'move' AND seat IN (0, -1)"
        " ORDER BY number LIMIT 1 OFFSET ?"
    )
    for (action, *decision), tapped in player.seen.items():
        query = (nth_of_host, decision) if action == "card" else None
        row = db.execute(*query or (first_after, (*decision, player.user_id))).fetchone()
        log = "SELECT number, kind, seat, detail FROM events WHERE game_id = ? ORDER BY number"
        assert row and sorted(row[0].split()) in tapped, (
            (player.user_id, player.kind, action, decision, tapped),
            db.execute(log, decision[:1]).fetchall(),
        )
    return len(player.seen)


def replay(folder, game_id):
    stored = in_database(folder, games.load, game_id)
    unused = Mock()  # The rules need neither a store nor workers.
    return Session.replay(registry.games()[stored.kind].game_class(unused, unused), stored)


def _play_out(session, rng):
    while session.decisions:
        seat = min(session.decisions)
        move = rng.choice(session.position.legal_moves(seat))
        session = automatic.settle(session.record(EventKind.MOVE, seat, detail=move), rng)
    assert session.in_lobby or session.position.outcome()
