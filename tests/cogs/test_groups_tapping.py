"""Filling a table by tapping or typing: the daily one, a posted one, and an empty one."""

import asyncio
import re

import pytest

from cogs.common.responder import Responder
from cogs.common.taps import TapQueue
from cogs.daily import days
from cogs.daily.stock import Stock
from cogs.groups.entering import _label_sets
from cogs.groups.puzzle import GroupPuzzle
from engines.groups.export import as_text
from engines.groups.reading.reader import read
from engines.groups.table import BLANK
from storage.tables import privacy
from storage.tables.puzzles import Attempt
from tests.cogs.test_daily import answer, begin, mondays, nothing, set_clock, stock, tap
from tests.cogs.test_groups import in_form, rows_shown
from tests.engines.groups import referee
from tests.engines.groups.test_attempts import PUZZLE, ROWS, SOLUTION
from tests.journeys import GALLERY, alt_text, ids, labels, parts, refusal, text

STORED = {"labels": PUZZLE.labels, "given": PUZZLE.cells}
MISSING = "dacdbaabdcadb"
"""The blanks of `PUZZLE`, row by row."""


@pytest.fixture
async def wednesday(world, monkeypatch):
    monkeypatch.setattr(Stock, "keep_up", nothing)
    world.today = days.day_at(world.bot.clock()) + 1
    set_clock(world, 0, 6)
    for day in range(world.today - 2, world.today + 8):
        await world.bot.store.write(stock, day, mondays() | {"group": STORED})
    await begin(world, world.ann, "group")
    return world


async def press(world, *keys, person=None):
    for key in keys:
        await tap(world, person or world.ann, key)
    return world.private(person or world.ann)


def hand(message):
    return "".join(re.search(r"at row (.+?), column (.+?)\.", alt_text(message)).groups())


async def typed_so_far(world, person=None):
    return read(in_form(await tap(world, person or world.ann, "Type")))


@pytest.mark.postgres_too
async def test_a_table_is_tapped_in_across_a_restart_with_the_same_buttons(wednesday):
    world = wednesday
    before = ids(world.private(world.ann))
    assert hand(await press(world, *MISSING[:3])) == "ba"
    await world.restart()
    set_clock(world, 0, 7)
    assert hand(await press(world, *MISSING[3:])) == "dd"
    assert ids(world.private(world.ann)) == before
    solved = text(await press(world, "Check"))
    assert "Solved first time" in solved and "C₄" in solved


async def test_arrows_pass_over_clues_and_undo_goes_back_the_way_it_came(wednesday):
    world, visited = wednesday, []
    for key in ["↓", "→", "↑", "←", "←", "←", "↑", "a", "b", "Undo", "Undo", "Undo"]:
        visited.append(hand(await press(world, key)))
    assert visited == ["cb", "cd", "bd", "bc", "ba", "ad", "dd", "ab", "ac", "ab", "dd", "dd"]
    assert (await typed_so_far(world)).cells == PUZZLE.cells


async def test_only_check_shows_a_slip_and_one_slip_costs_one_try(wednesday):
    world = wednesday
    assert "Right so far" in text(await press(world, "d", "Check"))
    assert "wrong" not in text(await press(world, "b", "b"))
    marked = await press(world, "Check")
    assert "2 cells are wrong" in text(marked) and hand(marked) == "ac"
    said = text(await press(world, "a", "Check"))
    assert "1 cell is wrong" in said and "2 tries left" in said


def test_a_second_check_stores_only_the_cells_that_were_not_marked_before():
    puzzle, attempt = GroupPuzzle(STORED), Attempt()
    for move in ("0", "check", "right", "1", "check", "check"):
        attempt = puzzle.play(move, attempt)
    assert attempt.misses == ("0.1=0", "0.2=1")


async def test_fast_taps_keep_their_order_however_slowly_discord_answers(wednesday, monkeypatch):
    world, call, delays = wednesday, Responder._call, iter(range(400, 0, -20))

    async def slow(self, *arguments):
        for _ in range(next(delays, 0)):
            await asyncio.sleep(0)
        return await call(self, *arguments)

    monkeypatch.setattr(Responder, "_call", slow)
    message = world.private(world.ann)
    for letter in MISSING:
        (key,) = (one for one in ids(message) if one.endswith(f":{'abcd'.index(letter)}"))
        world.send_click(world.ann, message, key)
    await world.env.settle()
    assert "0 empty" in text(world.private(world.ann))
    assert (await typed_so_far(world)).cells == SOLUTION


async def test_a_tap_on_a_message_that_has_fallen_behind_only_redraws_it(wednesday):
    world, ann = wednesday, wednesday.ann

    async def tap_on(message, letter):
        (key,) = (one for one in ids(message) if one.endswith(f":{'abcd'.index(letter)}"))
        world.send_click(ann, message, key)
        await world.env.settle()

    older = await press(world, "d")
    await begin(world, ann, "group")
    newer = await press(world, "a")
    assert newer.id != older.id
    await tap_on(older, "b")
    assert "11 empty" in text(world.private(ann))
    await tap_on(older, "c")
    await tap_on(newer, "b")
    assert "10 empty" in text(world.private(ann))
    assert (await typed_so_far(world)).cells[0] == SOLUTION[0]


async def test_a_hint_is_help_and_goes_on_from_what_is_filled(wednesday):
    world = wednesday
    asked = text(await press(world, "a", "Hint"))
    assert asked == "With a hint, solving it will not count for your streak."
    assert "had help" not in text(await press(world, "Keep trying"))
    hinted = await press(world, "Hint", "Take the hint")
    assert "is wrong" in text(hinted) and "had help" in text(hinted) and hand(hinted) == "ab"
    await press(world, "Undo")
    for _ in MISSING:
        hinted = await press(world, "Hint")
        row, column = map("abcd".index, hand(hinted))
        right = "abcd"[SOLUTION[row][column]]
        assert "{}·{} = {}".format(*hand(hinted), right) in text(hinted)
        await press(world, right)
    assert "Solved with help" in text(await press(world, "Check"))


async def test_each_step_of_the_solution_gives_its_cells_and_why(wednesday):
    world = wednesday
    first = await press(world, "Give up", "Give up")
    assert "because c is the identity" in text(first)
    assert "Marked: row a, column c;" in alt_text(first)
    assert "A full table" in alt_text(await press(world, "Last"))


async def test_typing_and_tapping_fill_one_table_and_a_misreading_costs_no_try(wednesday):
    world, ann = wednesday, wednesday.ann
    said = await answer(world, ann, ROWS[:-2])
    assert "I cannot match “c a d”" in said and "3 tries left" in said
    said = await answer(world, ann, "c" + ROWS[1:-1] + "a")
    assert "You changed 1 clue" in said and "3 tries left" in said and "wrong" not in said
    assert "a | b d a c" in in_form(await tap(world, ann, "Type"))
    said = await answer(world, ann, ROWS[:-1] + "a")
    assert "1 cell is wrong" in said and "2 tries left" in said
    assert "Solved" in text(await press(world, "b", "Check"))


async def test_the_text_view_says_where_one_is(wednesday):
    await wednesday.bot.people.change(wednesday.ann.id, text_view=True)
    shown = await press(wednesday, "d")
    assert "Row a: b (clue), d, blank" in text(shown).replace("\\", "")
    assert "at row a, column c" in text(shown) and not parts(shown, GALLERY)


@pytest.mark.postgres_too
async def test_the_largest_puzzle_fits_a_message_and_outlives_its_setter(world):
    await world.ann.slash(world.channel, "group puzzle", order=16, difficulty="easy")
    await world.bot.store.write(privacy.forget_person, world.ann.id)
    await world.tap(world.bob, world.board(), "Solve")
    fullest = await press(world, "Hint", "Take the hint", person=world.bob)
    assert len(parts(fullest)) == 40
    await world.pick(world.bob, fullest, ":row", "15")
    assert hand(world.private(world.bob))[0] == "s"
    assert len(world.public()) == 1


async def test_a_graded_table_shows_its_grade_and_theme_once_solved(world):
    await world.ann.slash(world.channel, "learn")
    await press(world, ":group", ":puzzle:group")
    table = await typed_so_far(world)
    (solution,) = referee.completions(table)
    cells = zip(sum(table.cells, ()), solution.flat, strict=True)
    keys = [table.labels[right] for clue, right in cells if clue == BLANK]
    said = text(await press(world, *keys, "Check"))
    assert re.search(r"Grade \d+ · (Rows and columns|Inverses)", said)


async def test_a_private_puzzle_is_its_setters_alone(world):
    await world.ann.slash(world.channel, "group puzzle", order=4, difficulty="hard", private=True)
    message, table = world.private(world.ann), await typed_so_far(world)
    result = world.send_click(world.bob, message, ids(message)[0])
    await world.env.settle()
    assert "no longer have" in refusal(result) and not world.public()
    (solution,) = referee.completions(table)
    cells = zip(sum(table.cells, ()), solution.flat, strict=True)
    keys = [table.labels[right] for clue, right in cells if clue == BLANK]
    assert "Solved" in text(await press(world, *keys, "Check"))


@pytest.mark.postgres_too
async def test_an_exercise_is_entered_from_an_empty_table(world):
    await world.ann.slash(world.channel, "group complete", order=6)
    await world.pick(world.ann, world.private(world.ann), ":order", "4")
    (menu,) = (
        one for one in parts(world.private(world.ann)) if "labels" in str(one.get("custom_id"))
    )
    (units,) = (one["value"] for one in menu["options"] if one["label"] == "1, 3, 7, 9")
    await world.pick(world.ann, world.private(world.ann), ":labels", units)
    await press(world, "Start", "1", "?", "?", "?", "?")
    await world.restart()
    await press(world, "7", "Undo", "9", "Complete")
    assert rows_shown(world.board()) == ["1 3 7 9", "3 9 1 7", "7 1 9 3", "9 7 3 1"]
    await press(world, "Conditions")
    await world.pick(world.ann, world.private(world.ann), ":pick", "_nc")
    await press(world, "Complete")
    assert "cannot be completed" in text(world.board())


@pytest.mark.parametrize("button", [":complete", ":conditions"])
async def test_a_private_table_stays_private_when_its_tap_had_to_wait(world, monkeypatch, button):
    await world.ann.slash(world.channel, "group complete", order=4, private=True)
    await press(world, "Start", "e")
    take = TapQueue.take

    async def after_a_wait(self, interaction, act):
        """The queue accepts a tap that waits, as the second of a double tap does."""
        await Responder.of(interaction).acknowledge()
        await take(self, interaction, act)

    monkeypatch.setattr(TapQueue, "take", after_a_wait)
    answer = await press(world, button)
    assert not world.public() and not ids(answer, ":enter:")


@pytest.mark.parametrize("order", range(2, 17))
def test_every_set_of_labels_reads_back(order):
    for names in _label_sets(order):
        assert read(as_text(names, ((BLANK,) * order,) * order)).labels == names


async def test_entering_a_puzzle_by_tapping_is_no_way_round_fair_play(wednesday):
    world = wednesday
    await world.ann.slash(world.channel, "group complete", order=4)
    await world.pick(world.ann, world.private(world.ann), ":labels", "1")
    asked = await press(world, "Start", *"b????c????c", "Complete")
    assert labels(asked) == ["Show it anyway", "Cancel"]
