"""What an upgrade makes of rows that release 1.0.0 could write, and that its record lacks."""

import json
from contextlib import closing

import pytest

from storage import schema

FORMAT_OF_1_0_0 = 4


@pytest.fixture
def old():
    with closing(schema.connect(":memory:")) as db:
        schema.migrate(db, 0, FORMAT_OF_1_0_0)
        yield db


def upgraded(db, query):
    schema.migrate(db, FORMAT_OF_1_0_0)
    return db.execute(query).fetchall()


def add_game(db, game_id, server_id, last_event, ended_at=None):
    db.execute(
        "INSERT INTO games VALUES (?, 'noughts', 1, '{}', ?, 6, 6, 7, 0, ?, NULL)",
        [game_id, server_id, ended_at],
    )
    db.executemany(
        "INSERT INTO events (game_id, number, kind) VALUES (?, ?, ?)",
        [(game_id, 1, "start"), (game_id, 2, last_event)],
    )


def test_a_game_keeps_its_servers_limit_and_the_time_that_was_left(old):
    minutes = (1, 2, 5, 10, 30, 60, 240, 720, 1440, 2880, 4320, 7200)
    for server_id, limit in enumerate(minutes, 1):
        settings = {"channels": [60], "threads": False, "turn_seconds": 60 * limit, "pings": True}
        old.execute("INSERT INTO servers VALUES (?, ?, NULL)", [server_id, json.dumps(settings)])
    old.execute("INSERT INTO servers (server_id) VALUES (13)")
    # Each turn began at 0. The ping came after two minutes, or half of a shorter turn.
    for server_id, ping_at in enumerate([120, 30, 60, *[120] * 11]):
        add_game(old, server_id + 1, server_id, "move")
        old.execute("INSERT INTO deadlines VALUES (?, 'nudge', ?)", [server_id + 1, ping_at])
    query = (
        "SELECT d.server_id, clock_seconds, due_at + lead_seconds"
        " FROM games JOIN deadlines d ON game_id = id ORDER BY id"
    )
    assert upgraded(old, query) == [
        (server_id, 60 * limit, 60 * limit) for server_id, limit in enumerate([5, *minutes, 5])
    ]


def test_only_a_game_that_was_set_aside_is_tried_again(old):
    add_game(old, 1, 5, "end", ended_at=9)
    add_game(old, 2, 5, "move", ended_at=9)
    query = "SELECT ended_at, d.kind FROM games LEFT JOIN deadlines d ON game_id = id ORDER BY id"
    assert upgraded(old, query) == [(9, None), (None, "aside")]


def test_a_puzzle_is_told_from_a_table_which_keeps_its_owner(old):
    puzzle = "* | e a b\n--+------\ne | e a b\na | a ? ?\nb | b ? ?"
    old.executemany(
        "INSERT INTO group_tables VALUES (NULL, 5, ?, ?, ?, 0, 0, 0)",
        [(7, puzzle, "plain"), (8, puzzle, "auto"), (9, "e a; a ?", "plain")],
    )
    query = "SELECT user_id, kind FROM group_tables ORDER BY id"
    assert upgraded(old, query) == [(None, "table"), (8, "table"), (9, "table")]
    assert old.execute("SELECT source, name FROM puzzles").fetchall() == [("posted", puzzle)]


def test_solvers_of_group_puzzles_keep_their_counts(old):
    schema.migrate(old, FORMAT_OF_1_0_0, 12)
    solvers = [(7, 5, 1, "A", 9), (7, 5, 2, "A", 9), (8, 5, 1, "B", 9), (8, 5, 2, "B", None)]
    old.executemany("INSERT INTO group_solvers VALUES (?, ?, ?, ?, ?)", solvers)
    schema.migrate(old, 12)
    counts = old.execute(
        "SELECT a.user_id, server_id, count(solved_at) FROM puzzle_attempts a"
        " JOIN puzzles ON id = puzzle_id GROUP BY 1, 2"
    )
    assert counts.fetchall() == [(7, 5, 2), (8, 5, 1)]
