"""The bot's clock on a machine whose own jumps, drifts or sleeps, and the chores that obey it."""

import asyncio

import pytest

from bot.outages import Outages
from bot.outages.steady_clock import SteadyClock
from bot.process import housekeeping
from bot.process.housekeeping import Housekeeping
from storage.errors import CannotSave
from tests.loopback.process import until

HOUR, DAY = 3600, 86400


class Machine:
    def __init__(self, wrong_by=0):
        self.true, self.uptime, self.wrong_by, self.steps = 1_900_000_000.25, 50.0, wrong_by, 0
        self.clock = SteadyClock(self._step, lambda: self.true + self.wrong_by, lambda: self.uptime)
        self.hear()

    def _step(self):
        self.steps += 1

    @property
    def error(self):
        return self.clock() - self.true

    def run(self, seconds):
        self.true += seconds
        self.uptime += seconds

    def hear(self, wrong_by=0):
        self.clock.observe(int(self.true + wrong_by), 0.1)


@pytest.mark.parametrize("jump", [-HOUR, 3 * DAY, 5])
def test_setting_the_hosts_clock_moves_nothing(jump):
    machine = Machine()
    for wrong_by in (jump, 0):
        machine.wrong_by = wrong_by
        assert (machine.error, machine.clock.needs_checking) == (0, True)
        machine.run(40)
        machine.hear()
        assert (machine.error, machine.clock.needs_checking) == (0, False)
    assert machine.steps == 0


@pytest.mark.parametrize(("wrong_by", "word"), [(3 * DAY, "ahead of"), (-HOUR, "behind")])
def test_a_host_that_starts_wrong_goes_by_discord_and_is_warned_hourly(wrong_by, word, caplog):
    machine = Machine(wrong_by)
    for _ in range(9):
        assert abs(machine.error) < 1 and machine.clock.trusted
        machine.run(600)
        machine.hear()
    assert caplog.text.count(f"is {abs(wrong_by)} s {word} Discord's") == 2


def test_after_a_sleep_the_clock_catches_up_once_discord_agrees():
    machine = Machine()
    machine.true += 8 * HOUR
    assert (machine.error, machine.clock.needs_checking) == (-8 * HOUR, True)
    machine.hear()
    assert (machine.error, machine.steps, machine.clock.trusted) == (0, 1, True)


@pytest.mark.parametrize(("missed", "goes_on"), [(HOUR, False), (10, True)])
def test_time_that_the_host_missed_is_taken_from_discord_after_a_minute(missed, goes_on):
    machine = Machine()
    machine.true += missed
    machine.wrong_by = -missed
    for _ in range(6):
        machine.hear()
        assert (machine.error, machine.clock.trusted) == (-missed, goes_on)
        assert machine.clock.needs_checking
        machine.run(10)
    machine.hear()
    assert abs(machine.error) < 1 and machine.clock.trusted and machine.steps == 1


@pytest.mark.parametrize("errors", [(3 * DAY, 0), (DAY, 2 * DAY)])
def test_wrong_dates_that_come_and_go_are_never_believed(errors):
    machine = Machine()
    for wrong_by in errors * 5:
        machine.run(40)
        machine.hear(wrong_by)
        assert (machine.error, machine.clock.trusted) == (0, not wrong_by)


def test_a_slow_answer_is_no_disagreement():
    machine = Machine()
    date = int(machine.true)
    machine.run(45)
    machine.clock.observe(date, 45)
    assert (machine.error, machine.clock.needs_checking) == (0, False)


def test_a_clock_that_discord_has_not_confirmed_for_long_is_checked_and_then_distrusted():
    machine = Machine()
    machine.run(6 * 60)
    assert machine.clock.needs_checking and machine.clock.trusted
    machine.run(10 * 60)
    assert not machine.clock.trusted


class Chores:
    def __init__(self):
        self.machine, self.fault = Machine(), None
        self.probes = self.sweeps = self.erasures = 0
        self.keeper = Housekeeping(
            Outages(), self.machine.clock, sweep=self.sweep, probe=self.probe, on_stop=self.probe
        )
        self.keeper.add(self.erase)

    async def probe(self):
        self.probes += 1

    async def erase(self):
        self.erasures += 1

    async def sweep(self):
        if isinstance(self.fault, Exception):
            raise self.fault
        if self.fault:
            await self.fault.wait()
        self.sweeps += 1

    async def ticks(self):
        wanted = self.probes + 3
        await until(lambda: self.probes >= wanted, 30)


@pytest.fixture
async def chores(monkeypatch):
    monkeypatch.setattr(housekeeping, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(housekeeping, "MISSED_SWEEPS", 3000)  # Still 30 seconds.
    running = Chores()
    running.keeper.start()
    await running.ticks()
    yield running
    await running.keeper.stop()


async def test_sweeps_go_on_when_the_hosts_clock_steps_back(chores, monkeypatch):
    class AnHourAgo(housekeeping.datetime):
        @classmethod
        def now(cls, zone):
            return super().now(zone) - housekeeping.timedelta(hours=1)

    monkeypatch.setattr("datetime.datetime", AnHourAgo)
    before = chores.sweeps
    await chores.ticks()
    assert chores.sweeps > before


async def test_no_chore_runs_while_discord_contradicts_the_clock(chores):
    chores.machine.hear(wrong_by=-3 * DAY)
    await chores.ticks()
    before = chores.sweeps, chores.erasures
    chores.machine.run(31)
    await chores.ticks()
    assert (chores.sweeps, chores.erasures) == before
    assert chores.keeper.trouble() == "the time cannot be confirmed with Discord"
    chores.machine.hear()
    await chores.ticks()
    assert chores.erasures > before[1] and chores.keeper.trouble() is None


@pytest.mark.parametrize("fault", ["hangs", "bug", "database", "cancelled"])
async def test_a_sweep_that_stops_for_any_reason_is_trouble(chores, fault, caplog):
    faults = {"hangs": asyncio.Event(), "bug": KeyError(), "database": CannotSave("Away.")}
    chores.fault = faults.get(fault)
    await chores.ticks()
    if fault == "cancelled":
        await chores.keeper.stop()
    chores.machine.run(29)
    assert chores.keeper.trouble() is None
    chores.machine.run(2)
    assert chores.keeper.trouble() == "the sweep of the games' clocks has stopped"
    if fault != "cancelled":
        await chores.ticks()
        assert caplog.text.count("The sweep is stuck") == (fault == "hangs")
        chores.fault = faults["hangs"].set()
        await chores.ticks()
        assert chores.keeper.trouble() is None
