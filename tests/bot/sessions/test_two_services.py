"""Two services on one PostgreSQL database that hear nothing of each other, as in a race."""

import asyncio

import pytest

from bot.refusals import Refusal
from bot.sessions import actions, saving
from bot.sessions.table import Ending
from storage.shards import Shard
from tests.bot.sessions.bench import ANN, BOB, CAT, Bench
from tests.databases import everything

THERE = 1 << 22
"""A server in shard 1."""


@pytest.fixture
async def pair(tmp_path, postgres_url, no_errors):
    benches = [Bench(tmp_path, postgres_url, Shard(number, 2)) for number in range(2)]
    for bench in benches:
        await bench.start()
    yield benches
    for bench in benches:
        await bench.stop()


async def sit_down(bench, kind, *people, server_id=THERE):
    game = await bench.open(kind, people[0], server_id)
    for person in people[1:]:
        await bench.do(game, actions.join, person)
    if kind == "hearts":
        await bench.do(game, actions.start, people[0].user_id)
    return game


async def test_a_process_neither_shows_nor_keeps_nor_times_anothers_game(pair):
    here, there = pair
    game = await sit_down(there, "noughts", ANN, BOB)
    await here.service.announce(game)
    moved = await there.move(game, ANN)
    assert (await here.service.get(game)).number == moved.number
    before = await here.rows("SELECT * FROM deadlines")
    await here.tick(700)
    assert await here.rows("SELECT * FROM deadlines") == before
    assert (here.shown, here.nudges) == ({}, [])


async def test_a_move_that_loses_a_race_with_an_erasure_is_refused(pair):
    here, there = pair
    game = await sit_down(there, "noughts", ANN, BOB)
    await there.begin(game)
    await here.service.forget(BOB.user_id)
    with pytest.raises(Refusal):
        await there.move(game, ANN)
    assert (await there.service.get(game)).ending is Ending.RESIGNED
    assert await there.rows("SELECT user_id, won FROM records") == [(ANN.user_id, 1)]


async def test_a_clock_that_loses_that_race_is_not_wound_up_again(pair):
    here, there = pair
    game = await sit_down(there, "noughts", ANN, BOB)
    await here.service.forget(BOB.user_id)
    await there.service.pause(game)
    assert await there.rows("SELECT * FROM deadlines") == []


async def test_a_copy_from_before_an_erasure_does_not_write_the_person_back(pair):
    here, there = pair
    game = await sit_down(there, "hearts", ANN, BOB)
    await there.begin(game)
    await there.do(game, actions.leave, BOB.user_id)
    await there.settled(game)
    await here.service.forget(BOB.user_id)  # He has left already, so this adds nothing to the log.
    ended = await there.do(game, actions.leave, ANN.user_id)
    assert ended.ending and ended.results
    assert BOB.name not in await there.store.read(everything)


async def test_an_erasure_waits_for_a_game_that_was_entered_meanwhile(pair):
    here, there = pair
    await sit_down(there, "noughts", ANN, BOB)
    assert not await here.store.write(saving.erase, BOB.user_id, set())
    assert BOB.name in await here.store.read(everything)


async def test_games_that_end_at_once_all_count_in_a_rating(pair):
    here, there = pair
    games = []
    for channel, guest in enumerate([BOB, CAT] * 4):
        lobby = await there.open("noughts", ANN, THERE + channel)
        # As if they were channels of one server, which has one record for her.
        await there.rows(f"UPDATE games SET server_id = {THERE} WHERE id = {lobby}")
        await there.service.reload(lobby)
        await there.do(lobby, actions.join, guest)
        await there.begin(lobby)
        games.append(lobby)
    await asyncio.gather(*(pair[game % 2].do(game, actions.leave, ANN.user_id) for game in games))
    assert await here.rows(
        "SELECT lost, rated_games, round(40 * skill) - 1000 - (SELECT sum(change) FROM results"
        f" WHERE user_id = records.user_id) FROM records WHERE user_id = {ANN.user_id}"
    ) == [(8, 8, 0)]
