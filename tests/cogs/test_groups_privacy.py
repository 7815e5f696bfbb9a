"""Who can reach which table, and what becomes of a puzzle."""

import asyncio
import re
import sqlite3
import time
from contextlib import closing

import pytest

from bot.workers import Workers
from bot.workers.limits import PersonLimit
from cogs.groups.jobs import TutorJobs
from cogs.groups.pages import Address, PageKind
from cogs.groups.tutor.lookup import look_up
from engines.groups.export import as_text
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from storage import schema
from storage.store import Store
from storage.tables import group_tables, privacy
from tests.engines.groups import referee
from tests.journeys import alt_text, ids, labels, refusal, text

SECRET = "e secret; secret ?"


def in_form(result):
    return result.modal["components"][0]["component"].get("value")


async def set_puzzle(world, **options):
    await world.ann.slash(world.channel, "group puzzle", order=4, difficulty="easy", **options)
    return world.private(world.ann) if options else world.board()


async def click(world, person, message, component_id):
    result = world.send_click(person, message, component_id)
    await world.env.settle()
    return result


async def test_a_posted_puzzle_outlives_its_setter_but_a_private_one_does_not(world):
    puzzle = await set_puzzle(world)
    assert "Solvers" in labels(puzzle)
    assert "Solvers" not in labels(await set_puzzle(world, private=True))
    form = await world.tap(world.bob, puzzle, "Answer")
    await world.bot.store.write(privacy.forget_person, world.ann.id)
    await world.bob.submit_modal(form, {"table": in_form(form)})
    assert "Right so far" in text(world.private(world.bob))
    rows = await world.bot.store.read(
        lambda db: db.rows("SELECT kind, user_id FROM group_tables ORDER BY id")
    )
    assert rows == [("puzzle", None), ("attempt", world.bob.id)]


async def test_a_setters_other_tables_do_not_push_a_puzzle_out(world, monkeypatch):
    monkeypatch.setattr(group_tables, "MOST_A_PERSON", 1)
    puzzle = await set_puzzle(world)
    await world.ann.slash(world.channel, "group complete", table=SECRET)
    assert "?" in in_form(await world.tap(world.bob, puzzle, "Answer"))


async def first_hint(world, person, puzzle):
    await world.tap(person, puzzle, "Hint")
    await world.tap(person, world.private(person), "Show it anyway")


async def test_nothing_on_a_puzzles_hint_can_post_the_solution(world):
    puzzle = await set_puzzle(world)
    await first_hint(world, world.ann, puzzle)
    hint = world.private(world.ann)
    assert labels(hint) == ["Next hint", "Solution", "Answer"]
    # Hints that 1.0.0 showed have an Edit button, and a public puzzle has no button that turns it.
    form = await click(world, world.ann, hint, "group:edit:1")
    assert form.modal["custom_id"] == "group:check:1"
    await click(world, world.ann, puzzle, "group:turn:1:answer:0:0")
    assert len(world.public()) == 1 and "A puzzle of order 4" in text(world.board())
    assert "Edit" not in labels(world.private(world.ann))


async def test_a_hint_goes_on_from_the_attempt(world):
    puzzle = await set_puzzle(world)
    form = await world.tap(world.bob, puzzle, "Answer")
    table = read(in_form(form))
    (attempt,) = referee.completions(table)
    await first_hint(world, world.bob, puzzle)
    older_hint = world.private(world.bob)
    first = re.search(r"Marked: row (.), column (.)\.", alt_text(older_hint)).groups()
    gaps = [(a, b) for a in range(4) for b in range(4) if table.cells[a][b] < 0]
    slip = next(gap for gap in gaps if tuple(table.labels[a] for a in gap) != first)
    attempt[slip] = (attempt[slip] + 1) % 4
    typed = as_text(table.labels, attempt)
    await world.bob.submit_modal(form, {"table": typed})
    await world.tap(world.bob, world.private(world.bob), "Hint")
    hint = world.private(world.bob)
    assert "Marked: row {}, column {}.".format(*(table.labels[a] for a in slip)) in alt_text(hint)
    assert "left out its 1 wrong cell" in text(hint)
    assert in_form(await world.tap(world.bob, older_hint, "Answer")) == typed
    await first_hint(world, world.cat, puzzle)
    assert alt_text(world.private(world.cat)) == alt_text(older_hint)


async def test_only_its_owner_reaches_a_private_table_a_refused_one_or_an_attempt(world):
    puzzle = await set_puzzle(world)
    await world.ann.slash(world.channel, "group complete", table=SECRET, private=True)
    await world.ann.slash(world.channel, "group complete", table="* e secret; e e zzz")
    form = await world.tap(world.ann, puzzle, "Answer")
    await world.ann.submit_modal(form, {"table": in_form(form)})
    await world.bob.slash(world.channel, "group complete", table="e a; a e")
    newest = world.board()
    for table_id in (2, 3, 4):
        for action in (
            "edit:{}",
            "open:{}:export:0:0",
            "try:1:{}",
            "edit-key:{}",
            "cosets:{}:0:0:0",
        ):
            result = await click(world, world.bob, newest, f"group:{action.format(table_id)}")
            assert result.modal is None and "no longer have" in refusal(result)
        assert (await click(world, world.ann, newest, f"group:edit:{table_id}")).modal


async def test_an_old_button_reaches_no_new_table_after_the_database_is_lost(world):
    await world.ann.slash(world.channel, "group complete", table="e a; a ?")
    old = world.board()
    world.data_dir /= "afresh"
    world.data_dir.mkdir()
    await world.restart()
    await world.bob.slash(world.channel, "group complete", table=SECRET)
    assert ids(old) == ids(world.board())
    for person in (world.ann, world.bob):
        assert "no longer have" in refusal(await world.tap(person, old, "Export"))
    assert in_form(await world.tap(world.ann, world.board(), "Edit")) == SECRET


@pytest.mark.sqlite_only
async def test_puzzles_that_were_stored_before_they_had_a_kind_are_recognised(
    tmp_path, monkeypatch
):
    puzzle = as_text("eab", ((0, 1, 2), (1, -1, -1), (2, -1, -1)))
    rows = [(puzzle, "plain"), (puzzle, "auto"), (puzzle.replace("?", "a"), "plain")]
    with monkeypatch.context() as earlier:
        scripts = schema.migrations()[:4]
        earlier.setattr(schema, "migrations", lambda: scripts)
        await (await Store.open(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / schema.FILE_NAME)) as db, db:
        db.executemany("INSERT INTO group_tables VALUES (NULL, 5, 7, ?, ?, 0, 0, 0)", rows)
    store = await Store.open(tmp_path)
    found = [await store.read(group_tables.find, number, 5) for number in (1, 2, 3)]
    await store.close()
    assert [(one.kind, one.user_id) for one in found] == [("puzzle", 7), ("table", 7), ("table", 7)]


async def test_one_persons_hard_table_holds_up_nobodys_easy_one():
    workers = Workers()
    solver = TutorJobs(workers.solve, PersonLimit(99, "", time.time))

    async def ask(person, *job):
        with solver.turn_of(person, is_new=True):
            return await solver.run(*job)

    hard = [asyncio.create_task(ask(person, time.sleep, 600)) for person in (1, 2)]
    await asyncio.sleep(0)
    try:
        page = await ask(3, look_up, "e a b; a ? ?; b ? ?", Labels.AUTO, Address(PageKind.EXPLAIN))
        assert page.illustrations and not any(job.done() for job in hard)
    finally:
        workers.close()
        await asyncio.gather(*hard, return_exceptions=True)
