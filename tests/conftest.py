import logging

import pytest
import simcord

from bot import warming, workers
from tests.journeys import World


@pytest.fixture
def expected_errors():
    """Pieces of the ERROR logs that a test provokes on purpose. Any other fails it."""
    return []


@pytest.fixture
def no_errors(caplog, expected_errors):
    yield
    logged = [r for when in ("setup", "call") for r in caplog.get_records(when)]
    errors = [caplog.handler.format(r) for r in logged if r.levelno >= logging.ERROR]
    unexpected = [one for one in errors if not any(piece in one for piece in expected_errors)]
    assert not unexpected, "\n".join(unexpected)
    assert all(any(piece in one for one in errors) for piece in expected_errors)


@pytest.fixture(scope="session")
def worker_processes():
    """Started once for the whole run, since each takes a second to import its libraries."""
    for engine in ("othello", "hearts"):
        warming.start_warming(engine).result()
    shared = workers.Workers()
    yield shared
    shared.close()


@pytest.fixture
async def world(tmp_path, no_errors, worker_processes, monkeypatch):
    """The real bot in a simulated Discord. An ERROR log or an unanswered click fails the test."""

    class Borrowing(workers.Workers):
        def __init__(self):
            super().__init__()
            self.chart, self.solve = worker_processes.chart, worker_processes.solve

        def close(self):
            for lane in (self.quick, self.think, self.study):
                lane.close()

    monkeypatch.setattr("bot.client.Workers", Borrowing)
    # Not `simcord.run`, which must be left in the context that entered it, and a fixture is not.
    env = simcord.Env(World.new_bot(tmp_path), settle_timeout=120)
    await env.start()
    try:
        world = World(env, tmp_path)
        await env.settle()
        yield world
        world.check_everything_was_answered()
        world.check_limits()
    finally:
        await env.shutdown()
