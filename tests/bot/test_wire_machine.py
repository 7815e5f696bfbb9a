"""The real process on a machine that misbehaves: a wrong clock, and a frozen PostgreSQL."""

import re
import time
from pathlib import Path
from random import Random

import pytest

from storage.tables import seasons, servers
from tests.databases import in_database, run
from tests.loopback.messages import words
from tests.loopback.players import Player, seat_together
from tests.loopback.process import BotProcess, free_port, until
from tests.loopback.server import LoopbackDiscord

pytestmark = pytest.mark.slow

FAKETIME = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
HOUR, DAY = 3600, 86400
TURN_SECONDS = 5


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


def hurried():
    return {"LOOPBACK_HURRY": "20", "PARLOUR_METRICS_PORT": free_port()}


def short_turns(data_dir, url=None):
    settings = servers.ServerSettings(turn_seconds=TURN_SECONDS)
    in_database(data_dir, servers.change_settings, 1000, settings, url=url)


async def begin(discord):
    pair = seat_together([Player(discord, Random(1), 1000, one, "noughts") for one in (1, 2)])
    await pair[0].start()
    await pair[1].move()
    await until(lambda: any(player.may("move") for player in pair))
    return sorted(pair, key=lambda player: not player.choices)


async def next_sweep(bot):
    """The time that a sweep records, which began after this call. It is the bot's own time."""
    seen = set()
    await until(lambda: seen.update(bot.rows("SELECT at FROM heartbeats")) or len(seen) > 2, 60)
    return bot.value("SELECT at FROM heartbeats")


@pytest.mark.skipif(not FAKETIME, reason="apt install libfaketime")
async def test_a_clock_that_starts_wrong_and_jumps_both_ways_changes_nothing(discord, tmp_path):
    def set_clock(seconds):
        (tmp_path / "next").write_text(f"{seconds:+d}")
        (tmp_path / "next").replace(tmp_path / "faketime")

    async def check_time():
        before = time.time()
        assert before - 3 < await next_sweep(bot) < time.time() + 3

    data_dir, month = tmp_path / "data", seasons.month_of(time.time() + HOUR)
    short_turns(data_dir)
    standing = (
        "INSERT INTO standings (server_id, kind, month, people_only, user_id, skill, sigma,"
        " rated_games, won, drew, lost) VALUES (1000, 'othello', ?, 0, 7, 30, 2, 9, 9, 0, 0)"
    )
    in_database(data_dir, run, standing, month)
    set_clock(40 * DAY)
    faked = {
        "LD_PRELOAD": str(FAKETIME),
        "FAKETIME_TIMESTAMP_FILE": str(tmp_path / "faketime"),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # With it, Python's threads hang.
        "NO_FAKE_STAT": "1",  # Or the compiled engines would look out of date.
    }
    async with BotProcess(discord, data_dir, **hurried(), **faked) as bot:
        await bot.connected()
        await check_time()
        assert re.search(r"clock is 345(599|600)\d s ahead of Discord's", bot.output)
        set_clock(80 * DAY)
        first, _ = await begin(discord)
        assert bot.value("SELECT due_at FROM deadlines") < time.time() + TURN_SECONDS + 3
        set_clock(-HOUR)
        await check_time()
        await until(lambda: "ran out of time" in words(first.board), 60)
        await bot.until_health(200)
        assert bot.rows("SELECT month FROM standings WHERE user_id = 7") == [(month,)]
        assert not bot.rows("SELECT * FROM medals")
    assert " ERROR " not in bot.output, bot.output


async def test_a_frozen_postgresql_is_noticed_and_costs_nobody_the_game(
    discord, tmp_path, cluster, postgres_url
):
    short_turns(tmp_path / "data", postgres_url)
    settings = hurried() | {"PARLOUR_DATABASE_URL": postgres_url}
    async with BotProcess(discord, tmp_path / "data", **settings) as bot:
        await bot.connected()
        await bot.until_health(200)
        first, second = await begin(discord)
        with cluster.frozen():
            await first.tap()
            (told,) = await until(lambda: first.last.said, 30)
            assert "clocks are stopped" in told
            assert await bot.health() == (503, "the database cannot be written\n")
            assert "the server is not answering" in bot.output
        await bot.until_health(200)
        first.look_again()
        await first.move()
        await until(lambda: second.choices)
        await until(lambda: "ran out of time" in words(first.board), 60)
        assert bot.value("SELECT count(*) FROM events WHERE kind = 'move'") == 1
    assert "Traceback" not in bot.output, bot.output
