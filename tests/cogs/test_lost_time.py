"""Time that the host's machine loses, or invents, is charged to nobody."""

import itertools
from types import SimpleNamespace

import pytest

from storage.tables import deadlines
from storage.tables.games import Clock
from tests.bot.sessions.bench import ANN, two_people
from tests.bot.sessions.conftest import bench  # noqa: F401
from tests.cogs.playing import challenge, play
from tests.databases import run

DAY = 86400


async def deadline(world):
    return await world.bot.store.read(deadlines.deadline_of, 1)


async def test_a_total_clock_does_not_run_out_while_the_sweep_is_stuck(world, monkeypatch):
    await challenge(world, side="X", clock="3m-each")
    await world.wait(20)
    # The simulator would wait for a real hang, so this only stops new sweeps from starting.
    monkeypatch.setattr(world.bot.housekeeping, "_begin_if_due", lambda *_: None)
    await world.wait(200)
    assert world.bot.trouble() == "the sweep of the games' clocks has stopped"
    await play(world, world.ann, 4)
    assert (await deadline(world)).banks == pytest.approx((160, 180))


async def test_a_total_clock_does_not_pay_for_a_slow_database(world, monkeypatch):
    await challenge(world, side="X", clock="3m-each")
    await world.wait(29)
    every_job_takes_five_seconds = SimpleNamespace(monotonic=itertools.count(step=5).__next__)
    monkeypatch.setattr("storage.store.time", every_job_takes_five_seconds)
    await play(world, world.ann, 4)
    assert (await deadline(world)).banks == pytest.approx((160, 180))


async def test_a_deadline_set_by_a_clock_three_days_fast_is_brought_back(world):
    await challenge(world, clock="1m")
    ahead = "UPDATE deadlines SET running_since = running_since + ?1, due_at = due_at + ?1"
    await world.bot.store.write(run, ahead, 3 * DAY)
    await world.restart()
    assert (await deadline(world)).runs_out_at == pytest.approx(
        world.env.now().timestamp() + 60, abs=1
    )


async def test_a_sweep_that_is_held_up_does_not_judge_a_move_made_meanwhile(bench, monkeypatch):  # noqa: F811
    async def move_and_freeze():
        monkeypatch.undo()
        await bench.move(game, ANN)
        bench.now += 3600

    game = await two_people(bench, clock=Clock(30))
    await bench.tick(20)
    monkeypatch.setattr(bench.service, "save_shown", move_and_freeze)
    await bench.tick(20)
    assert (len(bench.shown[game].moves), bench.shown[game].ending) == (1, None)
