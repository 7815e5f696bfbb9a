"""`/learn`, with a game that no shared code has heard of."""

import asyncio
import re
import threading

import pytest

from storage.tables import learning, privacy, puzzles
from storage.tables.puzzles import NewPuzzle
from tests.cogs.playing import challenge
from tests.databases import everything
from tests.journeys import ids, labels, refusal, text
from tests.nim import NimCog
from tests.nim_puzzles import NimPuzzle, content

pytestmark = pytest.mark.usefixtures("with_nim_puzzles")

DAY = 86400


@pytest.fixture
def with_nim_puzzles(with_nim, monkeypatch):
    monkeypatch.setattr(NimCog, "puzzle_kind", NimPuzzle)


async def tap(world, *buttons, person=None):
    """Tap each in turn, and give what the screen then says."""
    person = person or world.ann
    for button in buttons:
        await world.tap(person, world.private(person), button)
    return text(world.private(person))


async def open_nim(world, *buttons, person=None):
    await (person or world.ann).slash(world.channel, "learn")
    return await tap(world, "Nim", *buttons, person=person)


async def solve(world, person=None):
    """Take the whole of the only heap."""
    winning = ids(world.private(person or world.ann), ":tap:")[-1]
    return await tap(world, winning, person=person)


def shown_id(world, person=None):
    return int(ids(world.private(person or world.ann), "puzzle:")[0].split(":")[2])


async def in_stock(world):
    return await world.bot.store.read(puzzles.where, "source = 'stock'")


async def restock(world):
    with world.as_the_bot():
        await world.bot.get_cog("Learn").stock.keep_up({"nim": NimPuzzle})


@pytest.mark.postgres_too
async def test_lessons_answer_a_wrong_move_and_keep_progress_across_a_restart(world):
    said = await open_nim(world, "First lesson")
    assert "The last heap · 1 of 2" in said and "Take it all." in said and "tries" not in said
    assert "a1** fails to a1" in await tap(world, "a1")
    await tap(world, "a2")
    await world.restart()
    assert "The last heap · 2 of 2" in await open_nim(world, "Next lesson")
    assert "Then b3." in await tap(world, "Show me")
    assert "Lesson done. Next: **Two heaps**" in await tap(world, "Try again", "b3")
    said = await tap(world, "Next lesson", "a1", "b1", "b2", "b4")
    assert "Make them even." in said and "Solution" not in said
    assert "the last lesson" in await tap(world, "b3", "b1")
    assert "▰▰ 2 of 2" in await tap(world, "Menu")
    await world.pick(world.ann, world.private(world.ann), ":lesson:", "last")
    assert "a2" in labels(world.private(world.ann))
    assert "2 of 2 lessons" in await tap(world, "Menu", "All games")
    assert "▱▱ 0 of 2" in await open_nim(world, person=world.bob) and not world.public()


async def test_a_solution_is_stepped_through_but_only_once_the_attempt_has_ended(world):
    await open_nim(world)
    await world.ann.select(world.private(world.ann), ["even"], custom_id="learn:lesson:nim:")
    world.send_click(world.ann, world.private(world.ann), f"puzzle:step:{shown_id(world)}:0")
    await world.env.settle()
    assert "Then" not in text(world.private(world.ann))
    steps = [await tap(world, button) for button in ("Show me", "Next", "Last", "Back")]
    assert [re.search(r"step (\d) of 3\nThen (..)", one).groups() for one in steps] == [
        ("1", "b3"),
        ("2", "a1"),
        ("3", "b1"),
        ("2", "a1"),
    ]


@pytest.mark.postgres_too
async def test_only_a_first_result_moves_the_rating_and_the_grade(world):
    await open_nim(world, "Puzzles")
    first = shown_id(world)
    (made,) = await in_stock(world)
    assert made.grade == pytest.approx(809, abs=1)  # 400 log10(3) below a newcomer's 1000.
    await open_nim(world, "Puzzles")
    assert shown_id(world) == first, "A puzzle cannot be skipped"
    assert re.search(r"rating is \*\*10\d\d\*\* \(\+\d\d\)", await solve(world))
    easier = (await in_stock(world))[0].grade

    await open_nim(world, "Puzzles", "c1", person=world.bob)
    assert shown_id(world, world.bob) == first
    after_a_miss = await world.bot.store.read(learning.rating_of, world.bob.id, "nim")
    await tap(world, "c2", person=world.bob)
    said = await solve(world, world.bob)
    assert "Solved with 2 mistakes" in said and "(−" in said and "The last heap" in said
    assert await world.bot.store.read(learning.rating_of, world.bob.id, "nim") == after_a_miss
    assert "Take it all." in await tap(world, "Lesson", person=world.bob)
    assert after_a_miss.rating < 1000 and easier < made.grade < (await in_stock(world))[0].grade


@pytest.mark.postgres_too
async def test_the_stock_stays_ahead_of_a_solver_and_never_repeats(world):
    await restock(world)
    assert not await in_stock(world), "Nothing is made until someone looks"
    await open_nim(world)
    seen = []
    for button in ["Puzzles", *["Next puzzle"] * 7]:
        await restock(world)
        ready = {one.id for one in await in_stock(world)}
        await tap(world, button)
        assert shown_id(world) in ready.difference(seen)
        seen.append(shown_id(world))
        await (tap(world, "Give up", "Give up") if len(seen) == 3 else solve(world))
    for _ in range(2):
        await restock(world)
    enough = await in_stock(world)
    await tap(world, "Menu")
    await restock(world)
    assert await in_stock(world) == enough


async def test_no_stock_is_made_while_someone_waits_for_a_search(world):
    await open_nim(world)
    release = threading.Event()
    search = asyncio.ensure_future(world.bot.workers.think.run(release.wait))
    await asyncio.sleep(0)
    try:
        await restock(world)
    finally:
        release.set()
    await search
    assert not await in_stock(world)
    await world.wait(10)
    assert await in_stock(world)


async def keep(world, person, *heaps):
    mistakes = [NewPuzzle(content(*one)) for one in heaps]
    await world.bot.store.write(learning.keep_mistakes, person.id, "nim", mistakes, 0)


@pytest.mark.postgres_too
async def test_a_mistake_returns_at_growing_intervals_until_it_is_right(world):
    world.bot.clock = lambda: DAY
    await keep(world, world.ann, (2, 0, 0), (0, 3, 0))
    assert "1 more is due" in await open_nim(world, "Mistakes", "a1", "a2")
    await tap(world, "Next mistake", "b3")
    due = []
    for day in range(1, 21):
        world.bot.clock = lambda day=day: (1 + 1.001 * day) * DAY
        await keep(world, world.ann, (2, 0, 0), (0, 3, 0))  # A second review changes nothing.
        await open_nim(world)
        while "Mistakes" in labels(world.private(world.ann)):
            await tap(world, "Mistakes")
            due.append((day, labels(world.private(world.ann))[0][0]))
            await solve(world)
            await tap(world, "Menu")
    assert due == [(1, "a"), (3, "b"), (4, "a"), (10, "b"), (11, "a")]


async def test_a_mistake_is_nobody_elses_to_open(world):
    await keep(world, world.ann, (2, 0, 0))
    await open_nim(world, "Mistakes")
    await open_nim(world, person=world.bob)
    asked = world.send_click(world.bob, world.private(world.bob), f"puzzle:open:{shown_id(world)}")
    await world.env.settle()
    assert "no longer have that puzzle" in refusal(asked)


async def test_a_puzzle_gives_no_free_help_with_a_live_game(world, monkeypatch):
    monkeypatch.setattr(NimCog, "bears_on", lambda _, studied, live: live.view in studied)
    await keep(world, world.ann, (3, 4, 5))
    await open_nim(world, "Mistakes")
    await challenge(world, "nim")
    said = await tap(world, "Show me")
    assert "Solution" not in said and "Show it anyway" in labels(world.private(world.ann))
    await tap(world, "Show it anyway")
    assert "Then a2." in await tap(world, "Show me")
    assert (await world.bot.sessions.get(1)).help_is_free(0)


async def test_help_with_a_rated_puzzle_counts_as_not_solving_it(world):
    await open_nim(world, "Puzzles")
    (rated,) = await in_stock(world)
    await keep(world, world.ann, rated.content["heaps"])
    assert "your puzzle in `/learn`" in await open_nim(world, "Mistakes")
    assert not (await world.bot.store.read(learning.rating_of, world.ann.id, "nim")).results
    await tap(world, "Show it anyway")
    rating = await world.bot.store.read(learning.rating_of, world.ann.id, "nim")
    assert (rating.results, rating.solved) == (1, 0)


@pytest.mark.postgres_too
async def test_all_of_it_is_in_a_persons_file_and_is_erased_with_them(world):
    await keep(world, world.ann, (2, 0, 0))
    await open_nim(world, "First lesson", "a2", "Menu", "Puzzles")
    await solve(world)
    file = await privacy.export_person(world.bot.store, world.ann.id)
    counts = [len(file[table]) for table in ("puzzles", "puzzle_attempts", "puzzle_ratings")]
    assert counts == [1, 3, 1]
    assert sorted(one["source"] for one in file["puzzles_tried"]) == ["lesson", "mistake", "stock"]
    await world.bot.sessions.forget(world.ann.id)
    assert str(world.ann.id) not in await world.bot.store.read(everything)
    assert await in_stock(world)
