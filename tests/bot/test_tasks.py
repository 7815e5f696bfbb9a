"""The keyed tasks and keyed locks that the rest of the bot is built on."""

import asyncio

from bot.tasks import KeyedLocks, KeyedTasks


class Work:
    """Notes each run, and holds it until it is let go."""

    def __init__(self):
        self.runs = []
        self.started, self.go = asyncio.Event(), asyncio.Event()

    async def __call__(self, key):
        self.runs.append(key)
        self.started.set()
        await self.go.wait()
        if key == "broken":
            raise ValueError(key)


async def test_requests_during_a_run_cost_one_more_run_and_other_keys_do_not_wait():
    tasks = KeyedTasks(work := Work())
    tasks.request("a")
    await work.started.wait()
    for key in "aaab":
        tasks.request(key)
    await asyncio.sleep(0)
    assert work.runs == ["a", "b"]
    work.go.set()
    await tasks.wait()
    assert work.runs == ["a", "b", "a"]
    assert "a" not in tasks


async def test_a_failure_is_logged_and_does_not_lose_the_next_request(caplog):
    tasks = KeyedTasks(work := Work())
    tasks.request("broken")
    await work.started.wait()
    tasks.request("broken")
    work.go.set()
    await tasks.wait()
    assert [record.exc_info[0] for record in caplog.records] == [ValueError, ValueError]
    caplog.clear()


async def test_a_delayed_request_runs_later_or_with_the_next_prompt_one():
    tasks = KeyedTasks(work := Work())
    work.go.set()
    tasks.request("slow", delay=3600)
    tasks.request("soon", delay=0.001)
    await work.started.wait()
    assert work.runs == ["soon"]
    assert "slow" in tasks
    tasks.request("slow")
    await tasks.wait()
    assert work.runs == ["soon", "slow"]
    assert "slow" not in tasks


async def test_cancelling_ends_what_runs_and_starts_no_more():
    tasks = KeyedTasks(work := Work())
    tasks.request("a")
    await work.started.wait()
    tasks.request("a")
    tasks.cancel()
    tasks.request("b")
    await tasks.wait()
    assert work.runs == ["a"]


async def test_a_lock_belongs_to_its_key_alone():
    locks = KeyedLocks()
    async with locks[1]:
        assert locks[1].locked()
        assert not locks[2].locked()
    assert not locks[1].locked()
