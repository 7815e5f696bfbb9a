"""`parlour forget`, on both databases."""

import asyncio

import pytest
from filelock import FileLock

from bot.sessions import actions
from bot.sessions.table import Ending
from storage import schema
from storage.tables import privacy
from storage.tables.games import Clock
from tests.bot.sessions.bench import ANN, BOB, Bench, two_people
from tests.cli import shell
from tests.cli.shell import one_line_failure, parlour
from tests.databases import everything, in_database

home = shell.home


@pytest.fixture
def forget(url):
    return lambda *words, typed=None: parlour(
        "forget", *words, typed=typed, PARLOUR_DATABASE_URL=url
    )


def with_bench(home, url, work):
    async def run():
        bench = Bench(home, url)
        await bench.start()
        try:
            return await work(bench)
        finally:
            await bench.stop()

    return asyncio.run(run())


def test_it_asks_first_and_says_whom_it_would_erase(home, url, forget):
    with_bench(home, url, two_people)
    for answer in ("n\n", "\n", ""):
        result = forget("2", typed=answer)
        assert "user 2 ('Person 2', 1 game)" in result.output
        assert "Nothing was changed" in one_line_failure(result)
        assert BOB.name in in_database(home, everything, url=url)
    assert forget(" <@2> ", typed="y\n").exit_code == 0
    assert BOB.name not in in_database(home, everything, url=url)
    assert not any(BOB.name.encode() in file.read_bytes() for file in home.glob("parlour.db*"))
    assert "holds nothing about user 2" in forget("2").output


@pytest.mark.parametrize("server_id", [1, -1])
def test_live_games_are_left_and_the_time_that_the_bot_was_down_costs_nobody(
    home, url, forget, server_id
):
    async def play(bench):
        duel = await two_people(bench, server_id=server_id, clock=Clock(60, total=True))
        for person in (ANN, BOB) * 2:
            await bench.move(duel, person)
        return duel, await two_people(bench, "hearts", server_id=server_id, hands=1)

    async def look(bench):
        return [await bench.settled(game) for game in games]

    games = with_bench(home, url, play)  # In 1970, with Ann to move and a minute on her clock.
    assert forget("2", "--yes").exit_code == 0
    duel, table = with_bench(home, url, look)
    assert (duel.ending, duel.loser) == (Ending.RESIGNED, 1)
    assert not table.ending and [one.name for one in table.people.values()] == [ANN.name]
    assert BOB.name not in in_database(home, everything, url=url)


def test_an_erasure_that_was_cut_short_is_finished_by_running_it_again(
    home, url, forget, monkeypatch
):
    async def play(bench):
        await bench.do(await two_people(bench), actions.leave, BOB.user_id)

    def killed(db, user_id):
        raise SystemError

    with_bench(home, url, play)
    with monkeypatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(privacy, "forget_person", killed)
        forget("2", "--yes")
    assert in_database(home, privacy.unfinished_erasures, url=url) == [2]
    assert forget("2", "--yes").exit_code == 0
    assert not in_database(home, privacy.holds_anything_on, 2, url=url)


def test_a_wrong_place_is_not_taken_for_a_database_without_them(home, forget):
    assert " right?" in one_line_failure(forget("2", "--yes"))
    assert not (home / schema.FILE_NAME).exists()


@pytest.mark.parametrize("typed", ["Bob", "0", "2.5", str(2**63), "<@&2>"])
def test_what_is_no_persons_id_is_refused(typed):
    assert parlour("forget", typed, "--yes").exit_code == 2


@pytest.mark.sqlite_only
def test_on_sqlite_the_bot_must_be_stopped_and_old_copies_are_named(home):
    with_bench(home, None, two_people)
    with FileLock(home / "parlour.lock"):
        assert "Stop it first" in one_line_failure(parlour("forget", "2", "--yes"))
    (home / "before-upgrade-from-4.db").touch()
    assert "before-upgrade-from-4.db" in parlour("forget", "2", "--yes").output
