"""An outage is never a loss on time, and gives back no more than it took."""

import pytest

from bot.refusals import Stale
from bot.sessions import actions
from bot.sessions.table import Ending
from storage.shards import Shard
from storage.tables import deadlines
from storage.tables.games import Clock
from tests.bot.sessions.bench import ANN, BOB, two_people

TURN, HOUR = 300, 3600
IN_SHARD_0, IN_SHARD_1 = 2 << 22, 3 << 22


async def seconds_until_forfeit(bench, game):
    began = bench.now
    while not bench.shown[game].ending:
        await bench.tick(10)
        assert bench.now - began < 2 * TURN
    assert bench.shown[game].ending is Ending.TIMED_OUT
    return bench.now - began


@pytest.fixture
async def two_shards(bench):
    bench.shards = [Shard(0, 2), Shard(1, 2)]
    await bench.restart()
    return [await two_people(bench, server_id=server) for server in (IN_SHARD_0, IN_SHARD_1)]


async def test_a_lost_shard_stops_only_its_own_clocks(bench, two_shards):
    healthy, lost = two_shards
    await bench.tick(100)
    bench.outages.shards.out(1)
    assert await seconds_until_forfeit(bench, healthy) == TURN - 100
    await bench.tick(20)
    bench.outages.shards.back(1)
    assert await seconds_until_forfeit(bench, lost) == TURN - 100 + 10


@pytest.mark.parametrize(("outage", "redrawn"), [(50, False), (70, True)])
async def test_a_board_shows_its_new_deadline_after_an_outage_of_over_a_minute(
    bench, outage, redrawn
):
    game = await two_people(bench)
    before = bench.shown.pop(game).deadline
    bench.now += outage
    await bench.clocks.sweep()
    assert (game in bench.shown) is redrawn
    assert (await bench.store.read(deadlines.deadline_of, game)).due_at == before.due_at + outage


async def test_a_deadline_set_late_in_an_outage_is_not_given_all_of_it(bench):
    game = await two_people(bench)
    bench.outages.shards.out(0)
    bench.now += HOUR
    await bench.move(game, ANN)
    bench.outages.shards.back(0)
    assert await seconds_until_forfeit(bench, game) == TURN + 10


async def test_an_unavailable_server_stops_only_its_own_clocks(bench):
    healthy, out = [await two_people(bench, server_id=server) for server in (1, 2)]
    await bench.tick(100)
    bench.outages.servers.out(2)
    assert await seconds_until_forfeit(bench, healthy) == TURN - 100
    await bench.tick(TURN)
    bench.outages.servers.back(2)
    assert await seconds_until_forfeit(bench, out) == TURN - 100 + 10


async def test_outages_that_overlap_give_back_no_second_twice(bench):
    game = await two_people(bench)
    watched = [(bench.outages.servers, 1), (bench.outages.displays, (game, None))]
    for watchlist, key in [*watched, (bench.outages.shards, 0)]:
        watchlist.out(key)
        await bench.tick(100)
    bench.outages.shards.back(0)
    for watchlist, key in watched:
        await bench.tick(100)
        watchlist.back(key)
    assert await seconds_until_forfeit(bench, game) == TURN + 10


async def test_no_clock_runs_while_discords_api_is_down(bench):
    game = await two_people(bench)
    await bench.tick(TURN - 10)
    bench.outages.api_down = lambda: True
    for _ in range(60):
        bench.now += 10
        await bench.clocks.sweep()
    assert bench.outages.trouble() == "Discord's API cannot be reached"
    bench.outages.api_down = lambda: False
    # They had ten seconds left, and are given long enough to see the board again.
    assert await seconds_until_forfeit(bench, game) == 40


async def test_an_outage_of_the_api_that_spans_one_sweep_is_given_back(bench):
    game = await two_people(bench)
    await bench.tick(100)
    bench.outages.api_down = lambda: True
    await bench.tick(10)
    bench.outages.api_down = lambda: False
    assert await seconds_until_forfeit(bench, game) == TURN - 100 + 10


async def test_a_write_that_fails_between_two_sweeps_gives_that_time_back(bench):
    game = await two_people(bench)
    await bench.tick(100)
    bench.outages.disk_failed = True
    assert await seconds_until_forfeit(bench, game) == TURN - 100 + 10


async def test_downtime_is_given_back_across_a_change_in_the_number_of_shards(bench, two_shards):
    await bench.tick(100)
    bench.shards = [Shard(number, 3) for number in range(3)]
    await bench.restart(downtime=HOUR)
    assert await seconds_until_forfeit(bench, two_shards[0]) == TURN - 100
    assert bench.shown[two_shards[1]].ending is Ending.TIMED_OUT


async def test_a_clock_that_is_set_back_takes_nobodys_time(bench):
    bench.now = HOUR
    await bench.restart()
    bench.now = 0
    game = await two_people(bench)
    await bench.restart()
    await bench.move(game, ANN)
    await bench.move(game, BOB)
    await bench.restart()
    assert (await bench.store.read(deadlines.deadline_of, game)).due_at == 120


async def test_a_move_in_the_last_instant_of_a_total_clock_does_not_lock_out_the_opponent(bench):
    def move_as_time_runs_out(session):
        bench.now += 0.002
        return actions.move(session, ANN.user_id, session.decisions[0], "4")

    game = await two_people(bench, clock=Clock(180, total=True))
    await bench.tick(170)
    bench.now += 9.999
    await bench.do(game, move_as_time_runs_out)
    assert len((await bench.move(game, BOB)).moves) == 2
    bench.now += 1
    with pytest.raises(Stale):
        await bench.move(game, ANN)
    assert (bench.shown[game].ending, bench.shown[game].loser) == (Ending.TIMED_OUT, 0)


@pytest.mark.parametrize("reader", [None, ANN.user_id])
async def test_a_total_clock_does_not_run_out_while_a_display_is_behind(bench, reader):
    game = await two_people(bench, clock=Clock(180, total=True))
    await bench.tick(170)
    await bench.wait(5)
    bench.outages.displays.out((game, reader))
    bench.now += 9
    assert (await bench.move(game, ANN)).deadline.banks == (5, 180)


async def test_a_lost_shard_stops_only_its_own_total_clocks(bench):
    bench.shards = [Shard(0, 2), Shard(1, 2)]
    await bench.restart()
    healthy, lost = [
        await two_people(bench, server_id=server, clock=Clock(180, total=True))
        for server in (IN_SHARD_0, IN_SHARD_1)
    ]
    await bench.tick(20)
    bench.outages.shards.out(1)
    await bench.tick(50)
    bench.now += 5
    assert (await bench.move(healthy, ANN)).deadline.banks == (105, 180)
    bench.outages.shards.back(1)
    assert (await bench.move(lost, ANN)).deadline.banks == (160, 180)


async def test_a_move_made_while_a_sweep_gives_time_back_is_not_charged_for_it(bench, monkeypatch):
    async def move_first(*change):
        monkeypatch.undo()
        await bench.move(game, ANN)
        return await bench.store.write(*change)

    game = await two_people(bench, clock=Clock(180, total=True))
    await bench.tick(20)
    bench.outages.servers.out(1)
    bench.outages.servers.back(1)
    monkeypatch.setattr(bench.store, "write", move_first)
    await bench.tick(10)
    assert bench.shown[game].deadline.banks == (160, 180)


async def test_a_sweep_that_overtakes_a_move_does_not_leave_it_to_pay_for_an_outage(
    bench, monkeypatch
):
    async def answer_late(*query):
        monkeypatch.undo()
        answer = await bench.store.read(*query)
        await bench.clocks.sweep()
        return answer

    game = await two_people(bench, clock=Clock(180, total=True))
    await bench.tick(20)
    bench.outages.shards.out(0)
    await bench.tick(50)
    bench.outages.shards.back(0)
    monkeypatch.setattr(bench.store, "read", answer_late)
    assert (await bench.move(game, ANN)).deadline.banks == (160, 180)
