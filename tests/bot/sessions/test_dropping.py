"""A dropped game is a loss for whoever walked away from it, and for nobody else."""

import pytest

from bot.sessions import actions
from bot.sessions.table import Ending
from storage.tables.games import Clock
from tests.bot.sessions.bench import ANN, BOB, two_people
from tests.bot.sessions.referee import points

PAUSE, WEEK = 300, 7 * 24 * 3600
each_kind = pytest.mark.parametrize("kind", ["noughts", "hearts"])


async def against_bots(bench, kind, **options):
    game = await bench.open(kind, ANN, **options)
    await bench.do(game, actions.start, ANN.user_id)
    await bench.begin(game)
    return game


async def losers(bench, game):
    await bench.wait(PAUSE)
    await bench.restart()
    await bench.wait(WEEK)
    ended = await bench.service.get(game)
    assert ended.ending is Ending.DROPPED and all(one.verdict == "lost" for one in ended.results)
    return [ended.participants[one.participant].user_id for one in ended.results]


@each_kind
@pytest.mark.parametrize("server_id", [1, -1])
async def test_it_costs_as_much_as_resigning(bench, kind, server_id):
    game = await against_bots(bench, kind, server_id=server_id)
    assert await losers(bench, game) == [ANN.user_id]
    assert bench.shown[game].results[0].change == round(points(0, 20, 0.5))


@each_kind
async def test_a_casual_game_is_only_dropped(bench, kind):
    assert await losers(bench, await against_bots(bench, kind, rated=False)) == []


@each_kind
@pytest.mark.parametrize("after", [0, PAUSE])
async def test_a_board_that_could_not_be_shown_costs_nothing(bench, kind, after):
    game = await against_bots(bench, kind)
    await bench.wait(after)
    await bench.service.pause(game)
    assert await losers(bench, game) == []


async def test_once_the_board_is_back_it_counts_again(bench):
    game = await against_bots(bench, "noughts")
    await bench.service.pause(game)
    await bench.service.unpause(game)
    assert await losers(bench, game) == [ANN.user_id]


async def test_looking_at_the_board_does_not_put_it_off_and_an_outage_does(bench):
    game = await against_bots(bench, "noughts")
    await bench.wait(PAUSE)
    await bench.wait(WEEK - 60)
    await bench.service.unpause(game)
    await bench.restart(downtime=WEEK)
    assert (await bench.service.get(game)).ending is None
    await bench.wait(60)
    assert bench.shown[game].loser == 0


@each_kind
async def test_people_whom_a_visitor_cannot_warn_lose_nothing(bench, kind):
    game = await two_people(bench, kind, server_id=-1, clock=Clock(1800))
    await bench.begin(game)
    assert await losers(bench, game) == []


@pytest.mark.parametrize("leaves", [True, False])
@pytest.mark.parametrize(("moves", "lost"), [(0, [BOB]), (1, [BOB]), (2, [ANN, BOB])])
async def test_whoever_was_left_alone_loses_only_if_they_played_on(bench, leaves, moves, lost):
    game = await two_people(bench, "hearts")
    session = await bench.begin(game)
    while session.awaited != {1}:
        session = await bench.move(game, ANN)
    await (bench.do(game, actions.leave, BOB.user_id) if leaves else bench.tick(300))
    await bench.settled(game)
    for _ in range(moves):
        await bench.move(game, ANN)
    assert await losers(bench, game) == [one.user_id for one in lost]
