"""The playground: the real bot in a simulated Discord, shown in a browser on loopback."""

import asyncio
import time
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.api.pacing import Pacer
from bot.client import Parlour
from cli.playground.page import LivePreview
from cli.playground.simulator import simulating
from storage.lock import instance_lock
from storage.store import Store
from storage.tables import games

PEOPLE = ("Amber", "Basil", "Coral", "Dusty")
"""Made-up players. The first is a moderator."""

TICK_SECONDS = 1.0
"""How often the simulator's clock is brought up to the real one."""

_LONGEST_STEP = 60


async def run_playground(data_dir: Path, port: int | None, *, browser: bool) -> None:
    with instance_lock(data_dir):
        await _forget_old_messages(data_dir)
        # The server is created with a placeholder client, while the simulator's clock is still at
        # its fixed start, so that the server and its people get the same ids every time.
        stand_in = discord.Client(intents=discord.Intents(guilds=True))
        async with simulating(stand_in) as env:
            channel, people = _make_server(env)
            await env.advance_time(max(0, time.time() - env.now().timestamp()))
            # The simulator has no rate limits to keep inside.
            bot = Parlour(data_dir, shards=1, pacer=Pacer(0, 0))
            _never_wait_for_idle_work(env, bot)
            await env.restart_bot(bot)
            # Nobody plays as the owner, so nobody's first screen has the answer to this command.
            server = people[0].guild
            await simcord.MemberActor(env, server, server.owner).slash(channel, "lobby")
            preview = LivePreview(env, channel, people, port, data_dir / "address")
            async with preview:
                print(f"The playground, a simulated Discord, is at {preview.url}", flush=True)
                print("Tap a game in its lobby. Ctrl-C stops it.", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                follower = asyncio.create_task(_keep_time(env, preview))
                try:
                    await preview.wait_closed()
                finally:
                    follower.cancel()


def _never_wait_for_idle_work(env: simcord.Env, bot: Parlour) -> None:
    """The simulator takes no tap while the bot works, so a review would freeze the page."""

    async def unseen(run: Callable[[Any], Awaitable[Any]], job: Any) -> Any:
        return await env.external_wait(run(job), reason="idle work")

    for name in ("run_when_idle", "run_even_if_full"):
        setattr(bot.workers.idle, name, partial(unseen, getattr(bot.workers.idle, name)))


async def _forget_old_messages(data_dir: Path) -> None:
    """The simulated channels start empty, so unfinished games have their boards posted again."""
    async with await Store.open(data_dir) as store:
        await store.write(games.lose_boards)


def _make_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Parlour"
    server = env.create_guild("Parlour playground")
    channel = server.create_text_channel("games")
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderator = server.create_role("Moderator", permissions=powers)
    people = [
        server.add_member(env.create_user(name), roles=[moderator] if name == PEOPLE[0] else [])
        for name in PEOPLE
    ]
    # Ids are given out in order and are stored with games, so anything new is made last.
    server.create_text_channel("general")
    return channel, people


async def _keep_time(env: simcord.Env, preview: LivePreview) -> None:
    while True:
        await asyncio.sleep(TICK_SECONDS)
        behind = time.time() - env.now().timestamp()
        with suppress(TimeoutError):
            await preview.pass_time(max(0, min(behind, _LONGEST_STEP)))
