"""A `/group puzzle` that release 1.1.0 posted is still a puzzle after an upgrade."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from engines.groups.reading.reader import read
from storage import schema
from storage.tables import privacy, puzzles
from storage.tables.puzzles import Attempt, Status
from tests.cogs.test_daily import tap
from tests.cogs.test_groups import in_form
from tests.databases import in_database
from tests.journeys import labels, refusal, text
from tests.released.recordings import (
    RELEASES,
    install,
    second_channel,
    skip_slow_chores,
    upgrade,
)

SERVER, THEN = 1456074443980800016, 1767225600.0
ANN, BOB, CAT, MOD = range(SERVER + 5, SERVER + 9)
RECORDED = "* | e a b c\n--+--------\ne | e a b c\na | a b c e\nb | b ? ? ?\nc | c e a ?"
"""Cat posted it as table 2, and Mod opened its solution."""
BEGUN = RECORDED.replace("b ? ? ?", "b c ? ?")
HARD = "* | a b c\n--+------\na | ? ? ?\nb | ? ? ?\nc | ? ? c"
LETTERS = "abcdfghjkmnpqrst"
LARGEST = "\n".join(
    [f"* | {' '.join(LETTERS)}", "--+" + "-" * 32]
    + [f"{one} | {' '.join(LETTERS[at:] + LETTERS[:at])}" for at, one in enumerate(LETTERS)]
).replace("t | t", "t | ?")


@pytest.fixture
def release(tmp_path):
    """The record of 1.1.0, with more of the rows that it wrote for puzzles."""
    tables = [
        (3, SERVER, RECORDED, 0, "attempt", 2, BOB),
        (4, SERVER, BEGUN, 0, "attempt", 2, BOB),
        (5, SERVER, "((( no table", 0, "draft", 2, BOB),
        (6, SERVER, "e a b c; a b c e; b c e a; c e a b", 0, "attempt", 2, ANN),
        (7, SERVER, HARD, 1, "puzzle", None, ANN),
        (8, 0, LARGEST, 0, "puzzle", None, BOB),
        (9, SERVER, HARD, 0, "attempt", 99, BOB),
    ]
    solvers = [(ANN, 2, "Ann", THEN), (ANN, 99, "Ann", THEN), (BOB, 99, "Bob", None)]
    (folder := tmp_path / "release").mkdir()
    database = shutil.copyfile(RELEASES[1] / schema.FILE_NAME, folder / schema.FILE_NAME)
    with closing(sqlite3.connect(database)) as db, db:
        db.executemany(
            "INSERT INTO group_tables (id, server_id, text, private, kind, puzzle_id, user_id,"
            f" labels, hint, submitted_at) VALUES (?, ?, ?, ?, ?, ?, ?, 'plain', 0, {THEN})",
            tables,
        )
        # The simulator's messages must be newer than the tables that their buttons name.
        db.execute("UPDATE group_tables SET interaction_id = 1")
        db.executemany(f"INSERT INTO group_solvers VALUES (?, {SERVER}, ?, ?, ?)", solvers)
    return folder


def test_puzzles_and_attempts_are_converted_whole(release, tmp_path, url):
    def stored(function, *arguments):
        return in_database(tmp_path, function, *arguments, url=url)

    install(release, tmp_path, url)
    found = stored(puzzles.where, "source = 'posted'")
    assert [(one.name, one.server_id, one.user_id, one.theme) for one in found] == [
        (RECORDED, SERVER, None, ""),
        (HARD, SERVER, ANN, ""),
        (LARGEST, 0, BOB, ""),
    ]
    for one in found:
        table = read(one.name)
        assert one.content == {"labels": list(table.labels), "given": list(map(list, table.cells))}
    posted = found[0].id
    cells = tuple(map(str, sum(read(BEGUN).cells, ())))
    assert stored(puzzles.attempt_of, BOB, posted) == Attempt(moves=cells, draft="((( no table")
    assert stored(puzzles.attempt_of, MOD, posted) == Attempt(helped=True)
    solved = Attempt(Status.SOLVED, draft="e a b c; a b c e; b c e a; c e a b")
    assert stored(puzzles.attempt_of, ANN, posted) == solved
    assert stored(puzzles.solvers, posted) == ["Ann"]
    assert [stored(puzzles.count_solved, one, SERVER) for one in (ANN, BOB, MOD)] == [2, 0, 0]


async def test_its_message_still_leads_to_it_and_its_solution_still_costs(
    world, release, url_of, monkeypatch
):
    async def click(person, custom_id):
        result = world.send_click(person, message, custom_id)
        await world.env.settle()
        return result

    skip_slow_chores(monkeypatch)
    second_channel(world)
    await upgrade(world, release, url_of)
    await world.ann.slash(world.channel, "group show", group="Z2")
    message = world.board()

    await click(world.cat, "group:open:2:answer:0:0")
    assert labels(world.private(world.cat)) == ["Show it anyway", "Cancel"]
    await world.bot.store.write(privacy.forget_person, world.cat.id)
    await click(world.mod, "group:try:2:0")
    assert "had help" in text(world.private(world.mod))
    await click(world.ann, "group:try:2:0")
    assert "C₄" in text(world.private(world.ann))

    await click(world.bob, "group:try:2:0")
    assert "((( no table" in in_form(await tap(world, world.bob, "Type"))
    for key in ("e", "a", "b", "Check"):
        await tap(world, world.bob, key)
    assert "Solved first time" in text(world.private(world.bob))
    assert "Ann, Bob" in text(world.private(world.bob)).replace(" and", ",").replace("*", "")
    assert "no longer have" in refusal(await click(world.bob, "group:try:7:0"))
