"""The Discord client, which holds everything that the cogs share."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.housekeeping import Housekeeping
from bot.limits import PersonLimit
from bot.metrics import Metrics
from bot.pacing import Pacer
from bot.servers import Servers
from bot.sessions.service import Sessions
from bot.syncing import sync_commands
from bot.workers import Workers
from storage.lock import instance_lock
from storage.store import Store

EXTENSIONS = (
    "cogs.common.router",
    "cogs.noughts.cog",
    "cogs.othello.cog",
    "cogs.hearts.cog",
    "cogs.groups.cog",
    "cogs.games",
    "cogs.stats.cog",
    "cogs.help",
    "cogs.settings",
    "cogs.privacy",
    "cogs.departures",
)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def discord_time() -> float:
    """The time as discord.py sees it, so that a simulated Discord's clock is ours too."""
    return discord.utils.utcnow().timestamp()


class Parlour(commands.AutoShardedBot):
    store: Store
    servers: Servers
    sessions: Sessions
    housekeeping: Housekeeping

    def __init__(self, data_dir: Path, *, shards: int | None = None, rng: Random | None = None):
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            shard_count=shards,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.data_dir = data_dir
        self.rng = rng or SystemRandom()
        self.clock = discord_time
        self.workers = Workers()
        self.metrics = Metrics(self.workers)
        self.pacer = Pacer()
        self.game_starts = PersonLimit(12, "You have started a lot of games.", self.clock)
        self.heavy_work = PersonLimit(12, "You have asked for a lot of hard work.", self.clock)
        self.hints = PersonLimit(30, "You have asked for a lot of hints.", self.clock)
        self._resources = AsyncExitStack()
        self._releasing: asyncio.Task[None] | None = None
        self._resumed = False

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        try:
            await self._open()
            for extension in EXTENSIONS:
                await self.load_extension(extension)
            await sync_commands(self, self.tree)
        except BaseException:
            await self._release()
            raise

    async def _open(self) -> None:
        self._resources.enter_context(instance_lock(self.data_dir))
        self.store = await Store.open(self.data_dir)
        self._resources.push_async_callback(self.store.close)
        self._resources.callback(self.workers.close)
        self._resources.push_async_callback(self.metrics.stop)
        self.servers = Servers(self.store, self.clock)
        await self.servers.load()
        self.sessions = Sessions(self.store, self.servers.settings, self.clock, self.rng)
        self._resources.push_async_callback(self.sessions.close)
        self.housekeeping = Housekeeping(self.sessions, self.clock, self._release)
        self.housekeeping.add(self._forget_idle_people)
        self._resources.push_async_callback(self.housekeeping.stop)

    async def _forget_idle_people(self) -> None:
        for limit in (self.game_starts, self.heavy_work, self.hints, self.pacer):
            limit.forget_idle()

    async def on_shard_connect(self, shard: int) -> None:
        self.housekeeping.connected(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.housekeeping.connected(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.housekeeping.disconnected(shard)

    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            self.housekeeping.start()
            await self.sessions.resume()

    async def close(self) -> None:
        # Closing a sharded client that never connected trips over a queue that it has not made.
        with suppress(AttributeError):
            await super().close()
        await self._release()

    async def _release(self) -> None:
        self._releasing = self._releasing or asyncio.create_task(self._resources.aclose())
        await asyncio.shield(self._releasing)
