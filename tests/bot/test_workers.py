"""Lanes. No job here ends by the clock: each is held until the test lets it go."""

import asyncio
import gc
import os
import threading
import time
import weakref
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.refusals import Busy
from bot.workers import Workers, on_behalf_of
from bot.workers.process_lanes import ProcessLane, TooSlow
from bot.workers.processes import ProcessDied

ANN, BOB, CAT, DAN = range(1, 5)
_HOLD = """
import os, pathlib, time
pathlib.Path(folder, f"{name}-{os.getpid()}").touch()
while not pathlib.Path(folder, "go").exists():
    time.sleep(0.01)
"""


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


@pytest.fixture
def release():
    release = threading.Event()
    yield release
    release.set()


@pytest.fixture
def solver():
    lane = ProcessLane("test", processes=2, room=8, room_each=2, seconds=60, first_try_seconds=0.1)
    yield lane
    lane.close()


async def ask(person, lane, job, *arguments):
    with on_behalf_of(person):
        task = asyncio.create_task(lane.run(job, *arguments))
    await asyncio.sleep(0)
    return task


async def hold(person, lane, folder):
    """Start a job that runs until `folder` has a file named go. Gives its task and process."""
    task = await ask(person, lane, exec, _HOLD, {"folder": str(folder), "name": person})
    async with asyncio.timeout(60):
        while not tries(person, folder):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return task, tries(person, folder)[0]


def tries(person, folder):
    return [int(path.name.split("-")[1]) for path in Path(folder).glob(f"{person}-*")]


async def test_a_lane_crowded_with_people_thinks_less_and_a_full_one_is_busy(workers, release):
    assert workers.study.effort() == 1
    jobs = [await ask(person, workers.study, release.wait) for person in (ANN, BOB, None, None)]
    assert (workers.study.jobs, workers.study.effort()) == (4, 1 / 8)
    with pytest.raises(Busy):
        await workers.study.run(int)
    assert await workers.quick.run(int, "7") == 7
    release.set()
    await asyncio.gather(*jobs)
    assert (workers.study.jobs, workers.study.effort()) == (0, 1)


async def test_thirty_hints_neither_delay_nor_weaken_a_search_for_someone_else(workers, release):
    hints = [await ask(ANN, workers.think, release.wait) for _ in range(30)]
    search = await ask(BOB, workers.think, workers.think.effort)
    assert await asyncio.wait_for(search, 30) == 1
    release.set()
    answers = await asyncio.gather(*hints, return_exceptions=True)
    assert [isinstance(answer, Busy) for answer in answers] == [False] * 10 + [True] * 20


async def test_a_step_of_a_longer_task_waits_in_a_full_lane(workers, release):
    jobs = [await ask(None, workers.study, release.wait) for _ in range(4)]
    step = asyncio.create_task(workers.study.run_even_if_full(lambda: 7))
    await asyncio.sleep(0)
    assert workers.study.jobs == 5
    release.set()
    assert await asyncio.gather(step, *jobs) == [7, True, True, True, True]


async def test_people_take_turns(workers, release):
    order = []
    jobs = [await ask(ANN, workers.study, release.wait)]
    jobs += [await ask(who, workers.study, order.append, who) for who in (ANN, BOB, CAT)]
    release.set()
    await asyncio.gather(*jobs)
    assert order == [BOB, CAT, ANN]


async def test_idle_work_holds_up_no_search(workers, release):
    steps = [asyncio.create_task(workers.idle.run_when_idle(release.wait)) for _ in range(6)]
    await asyncio.sleep(0)
    assert workers.think.effort() == 1 and await workers.think.run(int, "7") == 7
    release.set()
    assert all(await asyncio.gather(*steps))


@pytest.mark.parametrize("lane", ["quick", "think", "study"])
async def test_idle_work_starts_only_when_nobody_waits(workers, release, lane):
    waited_for = await ask(ANN, workers.lanes[lane], release.wait)
    step = asyncio.create_task(workers.idle.run_when_idle(release.is_set))
    await asyncio.sleep(0.1)  # A job that did not wait would have run by now.
    assert not workers.idle.is_idle
    release.set()
    assert await step and await waited_for


async def test_a_job_that_nobody_waits_for_any_more_is_not_run(workers, release):
    ran = []
    first = await ask(ANN, workers.study, release.wait)
    dropped = await ask(BOB, workers.study, ran.append, BOB)
    dropped.cancel()
    await asyncio.wait([dropped])
    assert workers.study.jobs == 1
    release.set()
    await asyncio.gather(first, workers.study.run(ran.append, CAT))
    assert ran == [CAT]


async def test_a_short_job_passes_any_number_of_long_ones_and_they_all_finish(solver, tmp_path):
    long = [(await hold(person, solver, tmp_path))[0] for person in (ANN, BOB, CAT)]
    assert await asyncio.wait_for(await ask(DAN, solver, int, "7"), 30) == 7
    assert not any(task.done() for task in long)
    (tmp_path / "go").touch()
    await asyncio.gather(*long)
    assert [len(tries(person, tmp_path)) for person in (ANN, BOB, CAT)] == [1, 2, 2]


async def test_a_person_returns_to_the_process_that_has_their_work_cached(solver, tmp_path):
    (first, anns), (second, bobs) = [await hold(who, solver, tmp_path) for who in (ANN, BOB)]
    (tmp_path / "go").touch()
    await asyncio.gather(first, second)
    served = [await (await ask(who, solver, os.getpid)) for who in (ANN, BOB, BOB, ANN)]
    assert served == [anns, bobs, bobs, anns]


async def test_a_stuck_job_is_killed_at_its_deadline():
    with closing(ProcessLane("test", processes=1, room=1, room_each=1, seconds=0.5)) as lane:
        process = await lane.run(os.getpid)
        with pytest.raises(TooSlow):
            await lane.run(time.sleep, 600)
        assert not psutil.pid_exists(process)
        assert await lane.run(int, "7") == 7


async def test_a_killed_process_fails_nobody(solver, tmp_path):
    psutil.Process(await solver.run(os.getpid)).kill()
    task, process = await hold(ANN, solver, tmp_path)
    psutil.Process(process).kill()
    (tmp_path / "go").touch()
    await task


async def test_a_job_that_fails_or_kills_its_process_fails_alone(solver):
    with pytest.raises(ProcessDied):
        await solver.run(os._exit, 1)
    with pytest.raises(ValueError, match="seven") as raised:
        await solver.run(int, "seven")
    assert "Traceback" in str(raised.value.__cause__)
    assert await solver.run(print, "noise", flush=True) is None


async def test_closing_cancels_every_job_and_ends_every_process(workers, release, tmp_path):
    solving, process = await hold(ANN, workers.solve, tmp_path)
    jobs = [solving, *[await ask(who, workers.study, release.wait) for who in (ANN, BOB)]]
    process = psutil.Process(process)
    workers.close()
    await asyncio.wait(jobs, timeout=30)
    assert all(job.cancelled() for job in jobs)
    async with asyncio.timeout(30):
        while process.is_running():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    with pytest.raises(Busy):
        await workers.solve.run(int)


async def test_a_jobs_arguments_are_freed_without_the_garbage_collector(workers):
    argument = threading.Event()
    freed = weakref.ref(argument)
    gc.disable()
    try:
        await workers.study.run(bool, argument)
        await workers.study.run(int)  # Its one thread has now let go of the first job.
        del argument
        assert freed() is None
    finally:
        gc.enable()
