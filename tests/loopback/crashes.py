"""Killing the bot at random moments of play and training, and auditing what it leaves."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from unittest.mock import Mock

from bot.sessions import automatic
from bot.sessions.session import Session
from cogs import registry
from storage import backups, schema
from storage.tables import games
from storage.tables.games import EventKind
from tests.databases import in_database
from tests.loopback.players import Player, keep_tapping
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Tournament

_TABLES = [
    *[("noughts", {})] * 4,
    ("noughts", {"level": "rookie"}),
    ("ultimate", {}),
    ("othello", {"level": "greedy"}),
    ("othello", {"level": "2"}),
    ("hearts", {"level": "classic", "hands": 1}),
    ("hearts", {"level": "medium", "hands": 2}),
]
_ENTRANTS = range(21, 25)
_LAST_LOOKS = 10


async def crash_and_audit(data_dir, kills, seed, url=None, report=None):
    """Returns totals of what was checked. Any loss or double count fails an assertion.

    `report` is given the number of kills and the totals so far.
    """
    rng = Random(seed)
    async with LoopbackDiscord(2, delay=0.002) as discord:
        server_id, league_id = discord.server_ids
        players = [
            Player(discord, rng, server_id, user_id, kind, **options)
            for user_id, (kind, options) in enumerate(_TABLES, start=1)
        ]
        # It has a channel of its own, since the bot posts to each only once a second.
        league = Tournament(discord, rng, league_id, _ENTRANTS, "noughts", clock="1d")
        everyone = [*players, *league.entrants]
        for life in range(kills + 1):
            async with BotProcess(discord, data_dir, PARLOUR_DATABASE_URL=url or "") as bot:
                await bot.connected()
                await _find_games(players, bot, rng, share=1 if life == kills else 0.2)
                for entrant in league.entrants:
                    entrant.look_again()
                if life == kills:
                    await _finish(players, league, bot, rng)
                else:
                    if not bot.value("SELECT count(*) FROM tournaments WHERE stage = 'running'"):
                        await league.begin()
                    await bot.engines_ready()
                    await discord.slash(server_id, 99, "noughts train", games=500_000)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(keep_tapping(everyone), rng.uniform(0.05, 1.5))
            assert " ERROR " not in bot.output, bot.output
            totals = audit(data_dir, everyone, rng, url)
            if report and life < kills:
                report(life + 1, totals)
    assert totals["live games"] == 0 and totals["tournaments"]
    return totals


async def _find_games(players, bot, rng, share):
    """Most people go on with their old buttons. A share use `/game show`, as do the lost."""
    seated = dict(bot.rows("SELECT user_id, game_id FROM seated"))
    for player in players:
        player.look_again()
        lost = player.game_over or not player.choices
        if player.user_id in seated and (lost or rng.random() < share):
            player.board, player.panel, player.choices = None, None, []
            await player.ask("game show")
        elif player.user_id not in seated and not player.game_over:
            player.board, player.panel, player.choices = None, None, []
            await player.start()


async def _finish(players, league, bot, rng):
    """On a busy machine an answer can miss its three seconds, and then people ask again."""
    everyone = [*players, *league.entrants]
    for _ in range(_LAST_LOOKS):
        for player in everyone:
            player.rematches = False
            player.look_again()
        with suppress(TimeoutError):
            return await asyncio.wait_for(keep_tapping(everyone, [league]), 30)
        seated = dict(bot.rows("SELECT user_id, game_id FROM seated"))
        await _find_games([one for one in everyone if one.user_id in seated], bot, rng, share=1)
    raise TimeoutError("the games could not be finished")


def audit(data_dir, players, rng, url=None):
    """PostgreSQL is audited through a backup, which is one moment's view in SQLite's format."""
    if url:
        with tempfile.TemporaryDirectory() as folder:
            backups.back_up(data_dir, Path(folder) / schema.FILE_NAME, url)
            return audit(Path(folder), players, rng)
    path = data_dir / schema.FILE_NAME
    schema.check(path)
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:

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

        ultimates = one(
            "SELECT count(*) FROM games WHERE kind = 'ultimate' AND ended_at IS NOT NULL"
        )
        assert ultimates == one(
            "SELECT games + (SELECT count(*) FROM ultimate_backlog) FROM ultimate_learner"
        )
        _check_tournaments(one)

        live = db.execute("SELECT id FROM games WHERE ended_at IS NULL ORDER BY id").fetchall()
        assert live == db.execute("SELECT game_id FROM deadlines ORDER BY game_id").fetchall()
        for (game_id,) in live:
            _play_out(in_database(data_dir, games.load, game_id), rng)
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
        f"SELECT count(DISTINCT game_id) FROM participants WHERE user_id >= {_ENTRANTS[0]}"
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
        (stored,) = db.execute(*query or (first_after, (*decision, player.user_id))).fetchone()
        assert sorted(stored.split()) in tapped
    return len(player.seen)


def _play_out(stored, rng):
    unused = Mock()  # The rules need neither a store nor workers.
    session = Session.replay(registry.games()[stored.kind].game_class(unused, unused), stored)
    while session.decisions:
        seat = min(session.decisions)
        move = rng.choice(session.position.legal_moves(seat))
        session = automatic.settle(session.record(EventKind.MOVE, seat, detail=move), rng)
    assert session.in_lobby or session.position.outcome()
