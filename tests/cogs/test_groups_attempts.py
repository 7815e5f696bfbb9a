"""Attempts at the daily table and at a posted puzzle."""

from dataclasses import replace

import pytest

from bot.words.text import english
from cogs.daily import days
from cogs.daily.stock import Stock
from cogs.groups.pages import CellKind
from cogs.groups.puzzle import GroupPuzzle
from engines.groups.export import as_text
from engines.groups.reading.reader import read
from engines.groups.table import products
from storage.tables.puzzles import Attempt
from tests.cogs.test_daily import answer, begin, mondays, nothing, stock, tap
from tests.cogs.test_groups import in_form
from tests.engines.groups import referee
from tests.engines.groups.test_attempts import PUZZLE, ROWS, SOLUTION
from tests.journeys import text

STORED = {"labels": PUZZLE.labels, "given": PUZZLE.cells, "solution": SOLUTION}


@pytest.fixture
async def wednesday(world, monkeypatch):
    monkeypatch.setattr(Stock, "keep_up", nothing)
    today = days.day_at(world.bot.clock()) + 1
    world.bot.clock = lambda: days.moment_of(today) + 6 * 3600
    for day in range(today - 1, today + 8):
        await world.bot.store.write(stock, day, mondays() | {"group": STORED})
    await begin(world, world.ann, "group")
    return world


async def test_only_a_wrong_cell_costs_a_try_and_rows_need_no_header(wednesday):
    world, ann = wednesday, wednesday.ann
    said = await answer(world, ann, ROWS[:-2])
    assert "I cannot match “c a d”" in said and "3 tries left" in said
    said = await answer(world, ann, "c" + ROWS[1:-1] + "a")
    assert "You changed 1 clue" in said and "3 tries left" in said and "wrong" not in said
    assert "a | b d a c" in in_form(await tap(world, ann, "Answer"))
    said = await answer(world, ann, ROWS[:-1] + "a")
    assert "1 cell is wrong" in said and "2 tries left" in said
    assert "Solved" in await answer(world, ann, ROWS)


def test_a_stored_attempt_gets_its_clues_back_and_they_stand_apart():
    puzzle = GroupPuzzle(STORED)
    attempt = replace(Attempt(), moves=("2", "3", *["-1"] * 14))
    assert "a | b d ? ?" in puzzle.form_text(attempt)
    (picture,) = [block for block in puzzle.position(attempt) if hasattr(block, "instead")]
    assert list(picture.arguments[0].kinds[:3]) == [CellKind.GIVEN, CellKind.FILLED, CellKind.BLANK]
    assert "| [b]  d   ?   ?" in english(picture.instead)
    assert "Row a: b (clue), d, blank, blank." in english(picture.description).replace("\\", "")


@pytest.mark.postgres_too
async def test_a_hard_puzzle_keeps_its_clues_and_takes_bare_rows(world):
    await world.ann.slash(world.channel, "group puzzle", order=4, difficulty="hard")
    form = await world.tap(world.bob, world.board(), "Answer")
    table = read(in_form(form))
    (solution,) = referee.completions(table)
    a, b, clue = next(products(table.cells))
    changed = solution.copy()
    changed[a, b] = (clue + 1) % 4
    await world.bob.submit_modal(form, {"table": as_text(table.labels, changed)})
    marked = world.private(world.bob)
    assert "You changed 1 clue" in text(marked) and "Solved" not in text(marked)
    form = await world.tap(world.bob, marked, "Carry on")
    assert in_form(form) == as_text(table.labels, solution)
    rows = "\n".join(" ".join(table.labels[value] for value in row) for row in solution)
    await world.bob.submit_modal(form, {"table": rows})
    assert "Solved!" in text(world.private(world.bob))
