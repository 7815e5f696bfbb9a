"""The real process, killed while its daily post is on its way."""

import time

import pytest

from cogs.daily import days
from storage.tables import daily_posts
from storage.tables.daily_posts import Post
from tests.cogs.test_daily import mondays, stock
from tests.databases import in_database
from tests.loopback.messages import words
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord

pytestmark = pytest.mark.slow

SERVER = 1000


@pytest.mark.parametrize("case", ["never arrived", "back soon, no history", "back late"])
async def test_a_kill_during_the_post_leaves_exactly_one(tmp_path, case):
    data_dir, today = tmp_path / "data", days.day_at(time.time())
    for day in (today, today + 1):
        in_database(data_dir, stock, day, mondays())
    in_database(data_dir, daily_posts.save, Post(SERVER, SERVER, 0, "UTC", "en-US", due_at=0))
    async with LoopbackDiscord() as discord:
        discord.faults.hang("POST channels")
        async with BotProcess(discord, data_dir):
            (call,) = await until(lambda: discord.called("POST channels"))
        for _ in range(150):  # More than a page of history.
            discord.messages.say(SERVER, 7)
        discord.faults.mend()
        await until(lambda: call.status)
        if case == "never arrived":
            discord.messages.popitem()
        if case == "back soon, no history":
            discord.servers.permissions.read_message_history = False
        else:
            discord.messages.nonces.clear()

        async with BotProcess(discord, data_dir) as bot:
            await bot.connected()
            stored_id = await until(lambda: bot.value("SELECT message_id FROM daily_posts"))
        posts = [one["id"] for one in discord.messages.values() if "Daily puzzles" in words(one)]
        assert posts == [str(stored_id)]
    assert " ERROR " not in bot.output, bot.output
