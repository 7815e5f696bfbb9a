"""Logs, remarks and deadlines in release 1.0.0's forms mean the same after the upgrade."""

import shutil

import pytest

from bot.sessions.session import Session
from bot.words.text import english
from cogs.noughts.words import remark
from storage import schema
from storage.tables import games
from tests.bot.sessions.bench import PlainNoughts
from tests.databases import in_database

FORMAT_OF_1_1_0 = 12
ANN, BOT, BOB = 0, 1, 2
ALONE = [("sit", 0, ANN, None), ("sit", 1, BOT, None), ("start", None, None, None)]
ROUND = [("move", 0, ANN, "4"), ("move", 1, BOT, "0")]
HINT, HELP, UNDO = ("hint", 0, ANN, None), ("help", 0, ANN, None), ("undo", 0, ANN, "0")
BOB_TAKES_OVER = [("leave", 0, ANN, None), ("sit", 0, BOB, None)]


@pytest.fixture
def upgraded(tmp_path, url, monkeypatch):
    """Stores games in release 1.1.0's tables, upgrades them, and gives each with its `awaited`."""
    scripts = tmp_path / "migrations"
    scripts.mkdir()
    for script in schema.migrations()[:FORMAT_OF_1_1_0]:
        shutil.copy(script, scripts)

    def store(db, game_id, log, kind="noughts", due="nudge", said=None):
        db.run(
            "INSERT INTO games (id, kind, rules_version, options, server_id, home_id, channel_id,"
            """ opened_at, remark) VALUES (?, ?, 1, '{"level": "easy"}', 1, 1, 1, 0, ?)""",
            *(game_id, kind, said),
        )
        players = [(ANN, "Ann", 1, None), (BOT, "Easy", None, "easy"), (BOB, "Bob", 2, None)]
        db.run_many(
            "INSERT INTO participants VALUES (?, ?, ?, ?, ?)",
            [(game_id, *one) for one in players if one[0] in {event[2] for event in log}],
        )
        events = [(game_id, number, *event) for number, event in enumerate(log, 1)]
        db.run_many("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", events)
        db.run("INSERT INTO deadlines (game_id, kind, due_at) VALUES (?, ?, 0)", game_id, due)

    def read(db):
        rows = db.rows("SELECT game_id, awaited FROM deadlines ORDER BY game_id")
        return [(games.load(db, game_id), awaited) for game_id, awaited in rows]

    def upgraded(*old):
        def store_all(db):
            for game_id, game in enumerate(old, 1):
                store(db, game_id, **game)

        with monkeypatch.context() as release:
            release.setattr(schema, "MIGRATIONS", scripts)
            in_database(tmp_path, store_all, url=url)
        return in_database(tmp_path, read, url=url)

    return upgraded


def replayed(found):
    return [Session.replay(PlainNoughts(), stored) for stored, _ in found]


def test_only_a_game_with_help_that_asked_nothing_is_unrated(upgraded):
    new_rules = ("options", None, None, '{"level": "easy"}')
    cases = [
        ([*ALONE, *ROUND], True),
        ([*ALONE, HINT, *ROUND], False),
        ([*ALONE, *ROUND, UNDO], False),
        ([new_rules, *ALONE, *ROUND, HINT], False),
        ([*ALONE, *ROUND, HELP, UNDO], True),
        ([*ALONE, *ROUND, *BOB_TAKES_OVER, ("undo", 0, BOB, "0")], True),
    ]
    sessions = replayed(upgraded(*({"log": log} for log, _ in cases)))
    assert [one.rated for one in sessions] == [rated for _, rated in cases]
    assert [len(one.moves) for one in sessions] == [2, 2, 0, 2, 0, 0]


def test_a_seat_that_was_left_at_no_known_time_was_left_long_ago(upgraded):
    (session,) = replayed(upgraded({"log": [*ALONE, *BOB_TAKES_OVER]}))
    assert (session.left_at, session.player(0).name) == ({0: 0}, "Bob")


def test_an_english_remark_keeps_its_words(upgraded):
    stored = [
        "The Learner: “Noted: the centre loses for O (move 4).”",
        'The Rookie: “A "\\" line.”',
        '{"kind": "must_block", "values": {}}',
    ]
    sessions = replayed(upgraded(*({"log": ALONE, "said": one} for one in stored)))
    assert [english(remark(one.remark)) for one in sessions] == [
        "Noted: the centre loses for O (move 4).",
        'A "\\" line.',
        "Now I know: two in a line must be blocked.",
    ]


def test_lists_know_whose_turn_it_is(upgraded):
    two = [("sit", 0, ANN, None), ("sit", 1, BOB, None), ("start", None, None, None)]
    away, back = ("away", 0, ANN, None), ("back", 0, ANN, None)
    found = upgraded(
        {"log": two[:1], "due": "lobby"},
        {"log": two},
        {"log": [*two, ROUND[0]]},
        {"log": [*two, ROUND[0], ("move", 1, BOB, "0")]},
        {"log": [*ALONE, *ROUND], "due": "pause"},
        {"log": [*two, away], "kind": "hearts"},
        {"log": [*two, away, back], "kind": "hearts"},
    )
    assert [awaited for _, awaited in found] == [0, 0b01, 0b10, 0b01, 0b01, 0b10, 0b11]
