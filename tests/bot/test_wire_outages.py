"""An outage is never a loss, and nothing is destroyed on a guess: the real process, hurried.

Each test ends by letting a turn run out, since a clock that never ran would pass the rest.
"""

import asyncio
import re
import time
from functools import partial
from random import Random

import psutil
import pytest

from storage.tables import servers
from tests.databases import in_database
from tests.loopback.faults import UNTIL_MENDED
from tests.loopback.messages import words
from tests.loopback.players import Player, seat_together
from tests.loopback.process import BotProcess, free_port, until
from tests.loopback.server import OTHER_TOKEN, LoopbackDiscord

pytestmark = pytest.mark.slow

TURN_SECONDS = 4
HURRY = 20
SWEEP_SECONDS = 10 / HURRY


@pytest.fixture
async def discord():
    async with LoopbackDiscord(servers=3) as server:
        yield server


@pytest.fixture
def run_bot(discord, tmp_path):
    data_dir, short_turns = tmp_path / "data", servers.ServerSettings(turn_seconds=TURN_SECONDS)
    for server_id in discord.server_ids:
        in_database(data_dir, servers.change_settings, server_id, short_turns)
    hurried = {"LOOPBACK_HURRY": str(HURRY), "PARLOUR_METRICS_PORT": free_port()}
    return lambda *command, **more: BotProcess(discord, data_dir, *command, **hurried, **more)


async def ready(bot):
    await bot.connected()
    await bot.until_health(200)


async def begin(discord, server_id):
    """Two people at noughts and crosses, with the first move still to be made."""
    pair = seat_together([Player(discord, Random(1), server_id, one, "noughts") for one in (1, 2)])
    await pair[0].start()
    await pair[1].move()
    await until(lambda: any(player.may("move") for player in pair))
    return sorted(pair, key=lambda player: not player.choices)


def runs_out_at(bot):
    """When the last of the turns now under way would end, if no time were given back."""
    due_at = bot.value("SELECT max(due_at) FROM deadlines")
    return min(due_at, time.time() + TURN_SECONDS)  # A paused game's deadline is a week away.


async def sweep_after(bot, moment):
    """Wait until a sweep that began after this moment has acted on the deadlines."""
    for _ in range(2):  # A sweep records itself before it acts, so only the next one shows that.
        query = f"SELECT at FROM heartbeats WHERE at > {moment}"
        moment = max(await until(partial(bot.rows, query)))[0]


async def time_for_a_sweep_after(moment):
    """For an outage in which sweeps record nothing, so that only the time can be watched."""
    await until(lambda: time.time() > moment + 2 * SWEEP_SECONDS)


def ending(bot, server_id):
    found = bot.rows(
        "SELECT detail FROM events JOIN games ON games.id = game_id"
        f" WHERE events.kind = 'end' AND server_id = {server_id}"
    )
    return found[0][0] if found else None


def moves(bot):
    return bot.value("SELECT count(*) FROM events WHERE kind = 'move'")


async def clock_runs_again(bot, server_id):
    """The game is on, with no more than a turn in hand however long it was held up."""
    assert ending(bot, server_id) is None
    await sweep_after(bot, time.time())
    for (due_at,) in bot.rows(f"SELECT due_at FROM deadlines WHERE server_id = {server_id}"):
        assert due_at <= time.time() + TURN_SECONDS
    assert await until(lambda: ending(bot, server_id), 60) == "timed out"
    assert " ERROR " not in bot.output, bot.output


async def test_a_move_counts_and_the_clock_stops_while_the_api_fails(discord, run_bot):
    refuse = partial(discord.faults.fail, "", 429, retry_after=6, times=UNTIL_MENDED)
    async with run_bot() as bot:
        await ready(bot)
        mover, waiter = await begin(discord, 1000)
        for number, fail in enumerate((discord.faults.hang, refuse), 1):
            fail()
            await mover.tap()
            await until(lambda: moves(bot) == number)  # noqa: B023
            assert "API cannot be reached" in await bot.until_health(503)
            await time_for_a_sweep_after(runs_out_at(bot))
            assert (ending(bot, 1000), (await bot.health())[0]) == (None, 503)

            discord.faults.mend()
            mover, waiter = waiter, mover
            await until(lambda: mover.choices)  # noqa: B023  The board catches up by itself.
            await bot.until_health(200)
        await clock_runs_again(bot, 1000)


async def test_only_a_lost_shard_or_server_has_its_clocks_stopped(discord, run_bot):
    discord.gateway.shard_count = discord.gateway.max_concurrency = 2
    well, on_lost_shard, unavailable = discord.server_ids
    async with run_bot() as bot:
        await ready(bot)
        await asyncio.gather(*(begin(discord, server_id) for server_id in discord.server_ids))
        await discord.gateway.shut_out(1)
        await discord.lose_server(unavailable)
        due = runs_out_at(bot)
        assert "shard 1" in await bot.until_health(503)
        assert await until(lambda: ending(bot, well)) == "timed out"
        await sweep_after(bot, due)

        discord.gateway.let_in(1)
        await discord.return_server(unavailable)
        await asyncio.gather(*(clock_runs_again(bot, one) for one in (on_lost_shard, unavailable)))


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs a limit on file sizes")
async def test_a_full_disk_stops_the_clocks_at_once(discord, run_bot, tmp_path):
    async with run_bot() as bot:
        await ready(bot)
        first, _ = await begin(discord, 1000)
        process, log = psutil.Process(bot.process.pid), tmp_path / "data" / "parlour.db-wal"
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size, usual[1]))
        await first.tap()
        (told,) = await until(lambda: first.last.said)
        assert "clocks are stopped" in told
        assert await bot.health() == (503, "the database cannot be written\n")
        await time_for_a_sweep_after(runs_out_at(bot))

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await bot.until_health(200)
        first.look_again()
        await first.move()
        assert await until(lambda: ending(bot, 1000), 60) == "timed out"
        assert moves(bot) == 1


async def test_a_wrong_token_or_an_empty_ready_closes_no_game(discord, run_bot):
    async with run_bot() as bot:
        await ready(bot)
        first, second = await begin(discord, 1000)

    async with run_bot(DISCORD_TOKEN=OTHER_TOKEN) as bot:
        assert await bot.exit_code() == 1
    (line,) = bot.output.splitlines()
    assert "belongs to application" in line and "--new-application" in line
    assert len(discord.called("PUT applications")) == len(discord.gateway.identifies) == 1

    discord.servers.left.update(discord.server_ids)
    async with run_bot() as bot:
        await until(lambda: re.search("WARNING .* Missing from shard 0: 3 of", bot.output))
        await sweep_after(bot, time.time())  # It gives back the time for which the bot was down.
        await sweep_after(bot, runs_out_at(bot))
        await discord.return_server(1000)
        await first.move()
        await until(lambda: second.choices)
        await clock_runs_again(bot, 1000)
        await until(lambda: "ran out of time" in words(first.board))


async def test_a_removal_during_a_lost_session_is_noticed(discord, run_bot):
    gone, kept, _ = discord.server_ids
    async with run_bot() as bot:
        await ready(bot)
        await asyncio.gather(begin(discord, gone), begin(discord, kept))
        await discord.gateway.invalidate()
        await discord.remove_from_server(gone)
        await until(lambda: "Missing from shard 0: 1 of" in bot.output)
        await sweep_after(bot, time.time())
        due = runs_out_at(bot)
        await clock_runs_again(bot, kept)
        await sweep_after(bot, due)
        assert ending(bot, gone) is None
        assert bot.rows("SELECT server_id FROM servers WHERE missing_since > 0") == [(gone,)]
