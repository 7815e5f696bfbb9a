"""Erasure reaches every table that it should, and reads no table whole."""

from contextlib import closing

import pytest

from storage import schema
from storage.tables import attempts, privacy, puzzles, servers
from storage.tables.daily import Player
from tests.databases import everything


@pytest.mark.parametrize(
    ("column", "gone_with_their_games"), [("user_id", set()), ("server_id", {"results"})]
)
def test_every_table_that_is_erased_from_has_an_index_for_it(column, gone_with_their_games):
    with closing(schema.connect(":memory:")) as db:
        schema.migrate(db, 0)
        scanned = {
            table
            for table, columns in schema.tables(db).items()
            if column in columns
            for *_, step in db.execute(f"EXPLAIN QUERY PLAN DELETE FROM {table} WHERE {column} = 1")
            if step.startswith("SCAN")
        }
    assert scanned == gone_with_their_games


def test_a_place_where_only_a_puzzle_was_solved_expires_like_any_other_visit(db):
    visited, joined = -5, 6
    for user_id, name, server_id in ((7, "Ann", visited), (8, "Bob", joined)):
        posted = puzzles.post(db, "group", "", puzzles.NewPuzzle({}), server_id, None, 100)
        player, solved = Player(user_id, server_id, name), puzzles.Attempt(puzzles.Status.SOLVED)
        attempts.change_attempt(db, player, puzzles.find(db, posted), lambda _, s=solved: s, 100)
    assert servers.unvisited_since(db, 99) == []
    assert servers.unvisited_since(db, 100) == [visited]
    privacy.erase_some_of_server(db, visited)
    assert "Ann" not in everything(db) and "Bob" in everything(db)
