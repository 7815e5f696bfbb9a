"""The real process from the host's side: failed starts, restarts, and `parlour forget`."""

import time
from random import Random

import pytest

from tests.loopback.messages import words
from tests.loopback.players import Player, seat_together
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Tournament

pytestmark = pytest.mark.slow

LEAVER = 77


@pytest.fixture
async def discord():
    async with LoopbackDiscord(servers=2) as discord:
        discord.limits.enforced = False
        yield discord


async def test_a_400_at_the_start_does_not_advise_trying_again(discord, tmp_path):
    discord.faults.fail("PUT applications", 400, code=50035)
    async with BotProcess(discord, tmp_path / "data") as bot:
        assert await bot.exit_code() == 1
    assert "Discord refused a request (400" in bot.output and "Try again" not in bot.output


async def test_after_many_starts_it_waits_before_logging_in(discord, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "logins-0.txt").write_text(f"{time.time() + 3600}\n" * 20)
    async with BotProcess(discord, tmp_path / "data") as bot:
        await until(lambda: "waits 120 seconds" in bot.output)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert "connected to Gateway" not in bot.output


async def test_a_running_bot_on_postgres_takes_up_the_hosts_erasure(
    discord, tmp_path, postgres_url
):
    def parlour(*command):
        settings = {"PARLOUR_DATABASE_URL": postgres_url, "LOOPBACK_HURRY": "10"}
        return BotProcess(discord, tmp_path / "data", *command, **settings)

    here, there = discord.server_ids
    async with parlour() as bot:
        await bot.connected()
        rival, leaver = seat_together(
            [Player(discord, Random(1), here, one, "noughts") for one in (1, LEAVER)]
        )
        await rival.start()
        await leaver.move()
        await until(lambda: rival.may("move") or leaver.may("move"))
        tournament = Tournament(discord, Random(1), there, [2, LEAVER], "noughts")
        await tournament.begin()

        async with parlour("forget", str(LEAVER), "--yes") as command:
            assert await command.exit_code() == 0, command.output
        await until(lambda: rival.game_over and "A former player" in words(rival.board))
        await until(lambda: not tournament.is_on)
        for table in ("participants", "results", "records", "tournament_entrants", "erasures"):
            assert bot.rows(f"SELECT * FROM {table} WHERE user_id = {LEAVER}") == []
    assert " ERROR " not in bot.output
