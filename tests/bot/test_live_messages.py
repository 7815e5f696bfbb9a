"""A live message of the plainest kind: a notice in a channel, which no interaction reaches."""

import asyncio

import pytest

from bot.messages.live import Content, LiveMessage, WriteResult
from bot.screens.render import Look
from bot.screens.screen import screen
from bot.words.text import number
from tests.journeys import text


class Counter(LiveMessage):
    min_gap_seconds = 5

    def __init__(self, world, message_id=None):
        super().__init__(world.bot.messages, "counter", world.channel.id, message_id)
        self.count, self.saved_id = 0, message_id

    def count_to(self, count):
        self.count = count
        self.refresh()

    async def content(self):
        return Content(screen(number(self.count)), Look())

    async def save_id(self):
        self.saved_id = self.message_id


async def count_to(world, counter, count):
    with world.as_the_bot():
        counter.count_to(count)
    await world.env.settle()


def writes(world):
    calls = world.env.http_requests
    return [call.method for call in calls if call.path.startswith("/channels/")]


@pytest.fixture
async def counter(world):
    counter = Counter(world)
    await count_to(world, counter, 0)
    await world.wait(5)
    return counter


async def test_it_is_edited_only_when_changed_and_at_most_once_in_its_gap(world, counter):
    await count_to(world, counter, 0)
    assert writes(world) == ["POST"]
    start = world.env.now()
    with world.as_the_bot():
        for count in range(1, 9):
            asyncio.get_running_loop().call_later(count + 0.1 * count, counter.count_to, count)
    await world.wait(20)
    assert writes(world) == ["POST", "PATCH", "PATCH", "PATCH"] and text(world.board()) == "8"
    assert (world.board().edited_at - start).total_seconds() == pytest.approx(11.1, abs=0.2)


async def test_a_change_is_written_even_if_python_hashes_both_values_alike(world, counter):
    for count, shown in ((-1, "−1"), (-2, "−2")):
        await count_to(world, counter, count)
        await world.wait(6)
        assert text(world.board()) == shown


async def test_it_survives_a_restart_and_a_deletion(world, counter):
    await world.restart()
    after = Counter(world, counter.saved_id)
    await count_to(world, after, 1)
    assert [(one.id, text(one)) for one in world.public()] == [(counter.saved_id, "1")]
    await world.mod.delete(world.board())
    await count_to(world, after, 2)
    await world.wait(6)
    assert [(one.id, text(one)) for one in world.public()] == [(after.saved_id, "2")]


@pytest.mark.parametrize(("status", "tries"), [(503, 5), (403, 1)])
async def test_a_failure_is_retried_four_times_and_a_refusal_never(world, counter, status, tries):
    world.env.inject_error("PATCH", "*", status=status, times=tries)
    await count_to(world, counter, 1)
    await world.wait(1500)
    assert writes(world).count("PATCH") == tries and counter.result is WriteResult.FAILED
    await count_to(world, counter, 1)
    assert text(world.board()) == "1"


async def test_a_refresh_that_changes_nothing_does_not_hurry_a_retry(world, counter):
    world.env.inject_error("PATCH", "*", status=503, times=2)
    await count_to(world, counter, 1)
    await world.wait(20)
    await count_to(world, counter, 1)
    assert writes(world).count("PATCH") == 2
    await world.wait(40)
    assert text(world.board()) == "1"
