import gc
import logging
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

import pytest

import cogs.tournaments.cog
from bot import workers
from bot.words import zones
from bot.words.languages import spoken
from bot.workers import compiling, warming
from cli.playground.simulator import PatientEnv
from cogs import registry
from cogs.groups import names
from cogs.tournaments import time_words
from storage import schema
from storage.sqlite import SqliteDb
from storage.store import Store
from tests import openapi, postgres
from tests.journeys import World
from tests.nim import NimCog
from tests.pseudo import TRANSLATED, Proofreader

ENGINES = ("othello", "hearts", "noughts")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="give every bot and store in this process PostgreSQL in place of its SQLite file",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: waits on real processes, a browser or the compiler")
    config.addinivalue_line("markers", "sqlite_only: is about the file, so --postgres leaves it be")
    config.addinivalue_line("markers", "postgres_too: a journey that `make test-postgres` repeats")
    if config.getoption("--postgres") and not postgres.programs():
        raise pytest.UsageError("--postgres needs PostgreSQL's server: apt install postgresql")
    if config.getoption("numprocesses", None):
        # Otherwise each of the test processes would compile the same engines as it imports them.
        with ThreadPoolExecutor() as threads:
            list(threads.map(compiling.make_ready, ENGINES))


def pytest_collection_finish():
    # Otherwise the collector would keep going through every library and test that is loaded.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def cluster():
    if not postgres.programs():
        pytest.skip("PostgreSQL's server is not installed (apt install postgresql)")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture
def postgres_url(cluster):
    url = cluster.new_database()
    yield url
    cluster.drop_database(url)


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """Runs a test on both databases. It is None for SQLite."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def store(tmp_path, url):
    """Runs a test on both databases."""
    opened = await Store.open(tmp_path, url)
    yield opened
    await opened.close()


@pytest.fixture
def db(store, tmp_path, url):
    """A transaction in which to call storage functions. Runs a test on both databases."""
    if url:
        from storage.postgres import connecting, driver

        connection = connecting.connect(url)
        db = driver.PostgresDb(connection, "test")
    else:
        connection = schema.connect(tmp_path / schema.FILE_NAME)
        db = SqliteDb(connection)
    with closing(connection):
        connection.execute("BEGIN")
        yield db


@pytest.fixture(autouse=True)
def url_of(request):
    """Gives the database that stands in for a data folder's file, or None without --postgres."""
    swapping = request.config.getoption("--postgres") and "url" not in request.fixturenames
    if not swapping or request.node.get_closest_marker("sqlite_only"):
        yield lambda data_dir: None
        return
    cluster, real_open, urls = request.getfixturevalue("cluster"), Store.open, {}

    def url_of(data_dir):
        if data_dir not in urls:
            urls[data_dir] = cluster.new_database()
        return urls[data_dir]

    def open_on_postgres(data_dir, url=None, claim=None):
        return real_open(data_dir, url or url_of(data_dir), claim)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, "open", open_on_postgres)
        yield url_of
    for one in urls.values():
        cluster.drop_database(one)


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
    for engine in ENGINES:
        warming.start_warming(engine).result()
    shared = workers.Workers()
    yield shared
    shared.close()


class EagerEnv(PatientEnv):
    """Left to itself, the simulator dozes for 50 ms at a time while the bot waits on a thread."""

    async def _settle_internal(self, **how):
        await super()._settle_internal(**how | {"idle": 0.001})


@pytest.fixture
def english_only(monkeypatch):
    """Syncing every language's commands slows each start. The proofreader still has them all."""
    # These keep the words of every language for good, so they must be filled while all are there.
    for words_of_every_language in (zones._names, names._symbols, time_words._meanings):
        words_of_every_language()
    for language in TRANSLATED:
        monkeypatch.delitem(spoken(), language.code)


@pytest.fixture
def with_nim(monkeypatch):
    """Register Nim, as a line in the registry would. Ask for it before `world`."""
    registry.PASTIMES.append(NimCog)
    # `/tournament create` reads its choices on import, so the bot must import it afresh.
    monkeypatch.setattr(cogs.tournaments, "cog", cogs.tournaments.cog)
    monkeypatch.delitem(sys.modules, "cogs.tournaments.cog")
    yield
    registry.PASTIMES.remove(NimCog)


@pytest.fixture
async def world(tmp_path, no_errors, worker_processes, english_only, monkeypatch):
    """The real bot in a simulated Discord. An ERROR log or an unanswered click fails the test."""

    class Borrowing(workers.Workers):
        def __init__(self):
            super().__init__()
            self.chart, self.solve = worker_processes.chart, worker_processes.solve

        def close(self):
            for lane in (self.idle, self.quick, self.think, self.study):
                lane.close()

    monkeypatch.setattr("bot.client.Workers", Borrowing)
    # The simulator would wait for a review of every game that ends. `test_progress` undoes this.
    monkeypatch.setattr("cogs.stats.debriefing._OLDEST_SECONDS", -1e9)
    # It would also wait for each Othello game to be studied. `test_othello` undoes this.
    monkeypatch.setattr("cogs.othello.studying.start_warming", lambda engine: Future())
    # Not `simulating`, which must be left in the context that entered it, and a fixture is not.
    env = EagerEnv(World.new_bot(tmp_path), settle_timeout=120)
    await env.start()
    proofreader = Proofreader(monkeypatch)
    try:
        world = World(env, tmp_path)
        world.overhear(monkeypatch)
        await env.settle()
        yield world
        world.check_everything_was_answered()
        world.check_limits()
        proofreader.check(world.peoples_text())
        openapi.check_simulated(env)
    finally:
        await env.shutdown()
