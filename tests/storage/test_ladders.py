"""Leaderboards are paged and closed in small steps, and an upgrade fills in what they go by."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from storage import schema
from storage.sqlite import SqliteDb
from storage.tables import debriefs, noughts, privacy, records, seasons
from storage.tables.records import PlayerRecord, Result, Verdict
from storage.tables.seasons import Ladder

MONTH = Ladder(1, "othello", 203001)
RECORD = PlayerRecord(1, 1, "othello", "A")
PLAYERS = {1: (30, 4, 3), 2: (20, 10, 3), 3: (40, 9, 2), 4: (25, 10, 3), 5: (10, 1, 0)}
"""Each one's skill, rated games and rivals."""


@pytest.fixture
def club(db):
    for user_id, (skill, games, rivals) in PLAYERS.items():
        db.run(
            "INSERT INTO records VALUES (?, 1, 'othello', 'A', ?, 1, ?, 0, 0, 0, 0, 0, NULL, '{}')",
            *(user_id, skill, games),
        )
        db.run(
            "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, 1, ?, 0, 0, 0, ?)",
            *(*MONTH, user_id, skill, games, rivals),
        )
    return db


@pytest.mark.parametrize("ladder", [MONTH, Ladder(1, "othello")])
def test_every_page_is_a_slice_of_the_established_and_then_the_rest(club, ladder):
    expected = [(4, True), (2, True), (3, False), (1, False), (5, False)]
    for skip in range(7):
        for count in (1, 2, 3, 6):
            page = seasons.leaders(club, ladder, skip, count)
            assert [(one.user_id, sure) for one, sure in page] == expected[skip : skip + count]


@pytest.mark.parametrize("ladder", [MONTH, Ladder(1, "othello"), Ladder(1, "othello", 0, True)])
def test_no_page_sorts_a_ladder_or_a_history(ladder):
    with closing(schema.connect(":memory:")) as connection:
        schema.migrate(connection, 0)
        db, queries = SqliteDb(connection), []
        connection.set_trace_callback(queries.append)
        seasons.leaders(db, ladder, 10, 11)
        records.past_games(db, 1, 1, 0, 9)
        records.recent_ratings(db, RECORD, 100)
        records.run_with(db, RECORD, Verdict.WON)
        debriefs.recent(db, RECORD, 100)
        noughts.last_game(db, *RECORD.key)
        connection.set_trace_callback(None)
        plans = [str(db.rows(f"EXPLAIN QUERY PLAN {query}")) for query in queries]
    assert len(plans) == 8 and all("COVERING INDEX" in plan for plan in plans[:3])
    assert not any("TEMP B-TREE" in plan or "SCAN" in plan for plan in plans)


@pytest.fixture
def slow_game_ends_last(db):
    """Game 1 began first, and was lost after games 2 and 3 were won. Then came one of Hearts."""
    for game, kind, ended_at, verdict, run in [
        (2, "othello", 10, Verdict.WON, 1),
        (3, "othello", 20, Verdict.WON, 2),
        (1, "othello", 30, Verdict.LOST, 1),
        (4, "hearts", 40, Verdict.WON, 1),
    ]:
        place = {"server_id": 1, "home_id": 1, "channel_id": 1}
        db.insert("games", id=game, kind=kind, rules_version=1, options="{}", opened_at=0, **place)
        db.insert("participants", game_id=game, number=0, name="A", user_id=1)
        record = PlayerRecord(1, 1, kind, "A")
        records.count_result(db, game, ended_at, Result(0, verdict, run=run), record)
    db.run("UPDATE results SET loss = game_id, themes = ''")
    return db


def test_a_run_goes_by_when_games_ended(slow_game_ends_last):
    assert records.run_with(slow_game_ends_last, RECORD, Verdict.LOST) == 2
    assert records.run_with(slow_game_ends_last, RECORD, Verdict.WON) == 1


def test_the_chart_of_losses_goes_by_when_games_ended(slow_game_ends_last):
    assert debriefs.recent(slow_game_ends_last, RECORD, 2) == [(3, []), (1, [])]


def test_the_latest_game_is_the_last_to_end(slow_game_ends_last):
    assert noughts.last_game(slow_game_ends_last, *RECORD.key) == (30, 1)
    assert noughts.last_game(slow_game_ends_last, 1, 1, "ultimate") == (0, 0)


def test_a_game_that_an_erased_person_may_have_won_is_no_win_for_the_bots(db):
    for game, winner in enumerate([1, 2, None], start=1):
        place = {"server_id": 1, "home_id": 1, "channel_id": 1}
        db.insert(
            "games", id=game, kind="hearts", rules_version=1, options="{}", opened_at=0, **place
        )
        db.insert("participants", game_id=game, number=0, name="Bot", level="easy")
        for user_id in (1, 2) if winner else (1,):
            db.insert("participants", game_id=game, number=user_id, name="A", user_id=user_id)
            result = Result(user_id, Verdict.WON if user_id == winner else Verdict.LOST)
            records.count_result(db, game, game, result, PlayerRecord(user_id, 1, "hearts", "A"))
    assert records.meetings_with_bots(db, 1, 1) == {"hearts": records.Meetings(3, 1, 1)}
    privacy.forget_person(db, 2)
    assert records.meetings_with_bots(db, 1, 1) == {"hearts": records.Meetings(2, 1, 1)}


def test_a_month_that_closes_in_steps_gives_its_medals_once(club, monkeypatch):
    monkeypatch.setattr(seasons, "_DELETED_AT_A_TIME", 2)
    assert seasons.unclosed(club, 203001) is None
    steps = 0
    while ladder := seasons.unclosed(club, 203002):
        seasons.close_some(club, ladder)
        steps += 1
    assert steps == 3
    assert club.rows("SELECT place, user_id FROM medals ORDER BY 1") == [(1, 4), (2, 2)]


@pytest.mark.parametrize("month", [202612, 202701, 202802, 202803])
def test_an_upgrade_finds_when_games_ended_and_who_has_met_this_month(month):
    before = [script.stem[4:] for script in schema.migrations()].index("fair_ratings")
    began = datetime(*divmod(month, 100), 1, tzinfo=UTC).timestamp()
    # The games end in the opposite order to their ids: the first three in the month, against two.
    games = [(game, began + 3 - game, 20 + max(game, 2)) for game in range(1, 12)]
    with closing(schema.connect(":memory:")) as db:
        schema.migrate(db, 0, before)
        for game, ended_at, rival in games:
            db.execute(
                "INSERT INTO games (id, kind, rules_version, options, server_id, home_id,"
                " channel_id, opened_at, ended_at) VALUES (?, 'othello', 1, '{}', 5, 6, 6, 0, ?)",
                [game, ended_at],
            )
            for row in ((game, 0, 9), (game, 1, rival)):
                db.execute("INSERT INTO participants VALUES (?, ?, 'A', ?, NULL)", row)
                db.execute("INSERT INTO results VALUES (?, ?, 5, ?, 'othello', 'won', 990, 1)", row)
        db.execute(
            "INSERT INTO standings VALUES (5, 'othello', ?, 0, 9, 25, 1, 3, 3, 0, 0)", [month]
        )
        schema.migrate(db, before)
        query = "SELECT game_id, ended_at, provisional FROM results WHERE user_id = 9 ORDER BY 1"
        assert db.execute(query).fetchall() == [(game, at, game > 2) for game, at, _ in games]
        assert db.execute("SELECT skill, rivals FROM standings").fetchall() == [(25, 2)]
