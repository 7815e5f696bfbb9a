"""Tournaments in threads, over the wire, and Discord's limit on making threads."""

import asyncio
from random import Random

import pytest

from tests.loopback.messages import components, shows_a_picture, words
from tests.loopback.players import keep_tapping
from tests.loopback.process import BotProcess
from tests.loopback.rates import Limit
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Tournament

pytestmark = pytest.mark.slow

SWISS, HEARTS, LIMITED = range(3)


@pytest.fixture
async def discord():
    async with LoopbackDiscord(servers=3) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path / "data", LOOPBACK_HURRY="10") as bot:
        yield await bot.connected()
        assert " ERROR " not in bot.output, bot.output


def tournament(discord, server, people, kind, **options):
    server_id, user_ids = (
        discord.server_ids[server],
        range(10 * server + 1, 10 * server + people + 1),
    )
    return Tournament(discord, Random(1), server_id, user_ids, kind, threads=True, **options)


async def play_out(*tournaments):
    await asyncio.gather(*(one.begin() for one in tournaments))
    entrants = [entrant for one in tournaments for entrant in one.entrants]
    await asyncio.wait_for(keep_tapping(entrants, tournaments), 240)


def threads_of(discord, server):
    servers = discord.servers
    return {one for one in servers.threads if servers.server_of(one) == discord.server_ids[server]}


def places_of_games(bot, kind):
    return [row[0] for row in bot.rows(f"SELECT channel_id FROM games WHERE kind = '{kind}'")]


def places_of_pings(discord):
    posts = discord.called("POST channels")
    return {call.channel_id for call in posts if "<@" in (call.body.get("content") or "")}


def final_standings(discord, server):
    """The one message in the server's channel that comes with the results as a file."""
    (found,) = [
        one
        for one in discord.messages.values()
        if int(one["channel_id"]) == discord.server_ids[server]
        and "standings.csv" in str(components(one))
    ]
    return found


async def test_a_swiss_and_two_tables_of_hearts_are_played_in_threads(discord, bot):
    await play_out(
        tournament(discord, SWISS, 4, "noughts", rounds=2),
        tournament(discord, HEARTS, 8, "hearts", rounds=1, hands=1),
    )
    # A round of noughts is two games, with the sides swapped, and a table keeps its thread.
    for server, kind, games_a_table in ((SWISS, "noughts", 4), (HEARTS, "hearts", 1)):
        threads = threads_of(discord, server)
        assert len(threads) == 2
        assert sorted(places_of_games(bot, kind)) == sorted([*threads] * games_a_table)
        assert shows_a_picture(final_standings(discord, server))
    assert places_of_pings(discord) == set(discord.servers.threads)
    assert bot.value("SELECT count(*) FROM results") == 8 * 2 + 2 * 4
    assert {call.status for call in discord.bot_token_calls} <= {200, 204}


async def test_a_tournament_goes_on_when_threads_run_out_and_pictures_are_refused(discord, bot):
    discord.limits.threads = Limit("threads", calls=2, seconds=280)
    discord.faults.refuse_pictures()
    await play_out(tournament(discord, LIMITED, 8, "noughts", rounds=1))
    channel_id = discord.server_ids[LIMITED]
    assert [call.status for call in discord.called("POST .*/threads")] == [200, 200, 429]
    tables = [*threads_of(discord, LIMITED), channel_id, channel_id]
    assert sorted(places_of_games(bot, "noughts")) == sorted(tables * 2)
    assert channel_id in places_of_pings(discord)
    final = final_standings(discord, LIMITED)
    assert not shows_a_picture(final) and "`1` Player" in words(final)
