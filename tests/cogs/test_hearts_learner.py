import json
from collections import Counter

import pytest

from bot.workers.warming import warmed
from cogs.hearts.learning import lesson_from
from cogs.play.game_cog import game_cogs
from engines.hearts import players
from engines.hearts.fast.position import PERSON
from engines.hearts.learner.habits import Habit, HabitCounts, Habits
from engines.hearts.learner.lessons import HeartsLesson
from storage.tables import hearts, privacy
from tests.cogs.playing import hearts_move, leave_table, play_out_hearts, sit_down_to_hearts
from tests.engines.hearts.test_learner import taught
from tests.journeys import text


def learner(world):
    return game_cogs(world.bot)["hearts"].game.learner


async def hands_learned(world):
    await warmed("hearts")
    await learner(world).catch_up()
    return (await learner(world).memory())[1].hands


async def habits_of(world, person):
    return (await world.bot.store.read(hearts.habits_of, [person.id]))[person.id]


async def play_hands(world, hands=1, **options):
    await sit_down_to_hearts(world, world.ann, hands=hands, **options)
    await play_out_hearts(world, world.ann)


@pytest.fixture
def no_chore(world):
    """The test decides when the learner catches up."""
    del world.bot.housekeeping._chores[learner(world).catch_up]


async def test_each_hand_is_learned_once_in_the_background(world):
    await warmed("hearts")
    await play_hands(world, 2)
    await world.restart()
    for _ in range(200):
        if await world.bot.store.read(hearts.unlearned, 1):
            await world.wait(10)
    assert (await learner(world).memory())[1].hands == 2
    await world.restart()
    assert await hands_learned(world) == 2
    assert (await habits_of(world, world.ann)).taught == 2
    await world.ann.slash(world.channel, "hearts brain")
    assert "learned from **2 hands**" in text(world.board())


async def test_a_game_that_was_left_teaches_its_finished_hands(world):
    await sit_down_to_hearts(world, world.ann, hands=3)
    while "hand 2" not in text(world.private(world.ann)):
        await hearts_move(world, world.ann)
    await leave_table(world, world.ann)
    assert await hands_learned(world) == 1


async def test_only_a_persons_own_choices_are_in_the_lesson(world):
    await sit_down_to_hearts(world, world.ann, hands=1)
    taps = 0
    while await hearts_move(world, world.ann):
        taps += 1
    session = await world.bot.sessions.get(1)
    [hand], seat = session.position.history, session.seat_of(world.ann.id)
    lesson, users = lesson_from(session, hand)
    assert (users, lesson.own_passes) == ({seat: world.ann.id}, {seat})
    assert len(lesson.own_plays) == taps - 1
    assert lesson.own_plays <= set(hand.held(seat))


@pytest.mark.postgres_too
async def test_a_second_process_that_learned_the_same_games_stores_nothing(world, no_chore):
    await play_hands(world)
    stored = await world.bot.store.read(hearts.unlearned, 5)
    assert await hands_learned(world) == 1
    await world.bot.store.write(hearts.save_learned, stored, 0, taught().to_bytes(), {})
    await world.restart()
    assert await hands_learned(world) == 1


async def test_habits_are_handed_over_and_erased_even_while_they_are_being_learned(world, no_chore):
    store, ann = world.bot.store, world.ann
    await play_hands(world)
    await hands_learned(world)
    [row] = (await privacy.export_person(store, ann.id))["hearts_habits"]
    assert json.loads(row["habits"])["taught"] == 1
    await play_hands(world)
    stored, habits = await store.read(hearts.unlearned, 5), await habits_of(world, ann)
    await store.write(privacy.forget_person, ann.id)
    await store.write(hearts.save_learned, stored, 1, b"", {ann.id: habits})
    assert await hands_learned(world) == 1
    assert not await store.read(privacy.holds_anything_on, ann.id)


async def test_it_plays_by_its_memory_and_shows_what_it_knows(world, no_chore, monkeypatch):
    counts = Counter({Habit.PASSES_QUEEN: 12})
    habits = {world.ann.id: Habits(HabitCounts(counts, counts))}
    await world.bot.store.write(hearts.save_learned, [], 0, taught().to_bytes(), habits)
    beliefs, choose = [], players.choose

    def spy(view, level, rng, *, rivals, **_):
        beliefs.append(rivals.model.priors[:, PERSON:].sum(axis=1).round().tolist())
        return choose(view, level, rng, effort=0.01, rivals=rivals)

    monkeypatch.setattr(players, "choose", spy)
    monkeypatch.setattr(HeartsLesson, "tally", lambda *_: HabitCounts(counts, counts))
    await sit_down_to_hearts(world, world.ann, hands=2, level="learner")
    while "hand 2" not in text(world.private(world.ann)):
        assert "🧠" not in text(world.private(world.ann))
        await hearts_move(world, world.ann)
    finding = "Passing Q♠: 100% of 12 times"
    assert f"Just as I expected. {finding}" in text(world.private(world.ann))
    assert "🧠" not in text(world.board())
    await play_out_hearts(world, world.ann)
    assert all(sorted(belief) == [0, 0, 0, 1] for belief in beliefs)

    await world.ann.slash(world.channel, "stats")
    assert finding in text(world.board())
    await world.bob.slash(world.channel, "stats", player=world.ann)
    assert finding not in text(world.board())
    await world.bob.slash(world.channel, "hearts brain")
    assert "**200 hands**" in text(world.board())
    assert f"**{taught().curve()[-1].chance:.0%}** chance" in text(world.board())
