"""The Discord client, which holds everything that the cogs share."""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.api.pacing import Pacer
from bot.api.sharding import ShardedBot
from bot.api.syncing import sync_commands
from bot.messages.channels import Channels
from bot.messages.live import LiveMessages
from bot.outages import Outages
from bot.outages.presence import Presence
from bot.outages.reachability import Reachability
from bot.outages.steady_clock import SteadyClock
from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.process.admission import Admission
from bot.process.housekeeping import Housekeeping
from bot.process.metrics import Metrics
from bot.process.requests import Lifecycle, Requests
from bot.sessions import saving
from bot.sessions.service import Sessions
from bot.sessions.sweep import Sweeper
from bot.words.text import say
from bot.workers import Workers
from bot.workers.limits import PersonLimit
from bot.workers.warming import failed_engines
from storage.errors import StorageError
from storage.lock import writers_lock
from storage.peers import Claim
from storage.shards import Shard
from storage.store import Store
from storage.tables import application, people

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    create_events=True,
)


class Parlour(ShardedBot):
    servers: Servers
    people: People
    presence: Presence
    sessions: Sessions
    housekeeping: Housekeeping
    reachability: Reachability

    def __init__(
        self,
        data_dir: Path,
        *,
        shards: int | Claim | None = None,
        database_url: str | None = None,
        rng: Random | None = None,
        pacer: Pacer | None = None,
        new_application: bool = False,
    ):
        self.outages = Outages(lambda: self.reachability.down, lambda: self.housekeeping.stalled)
        self.clock = SteadyClock(on_step=self.outages.interrupt_all)
        self.reachability = Reachability(self.clock)
        self.pacer = pacer or Pacer()
        # The guard runs first, so the time for which it delays a call does not count as a hang.
        self.reachability.trace.on_request_start.insert(0, self.pacer.guard.hold)
        super().__init__(
            shards if isinstance(shards, Claim) else Claim.of_all(shards),
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            activity=discord.CustomActivity("Type /help to play"),
            http_trace=self.reachability.trace,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.data_dir = data_dir
        self.rng = rng or SystemRandom()
        self.workers = Workers()
        self.metrics = Metrics(self.workers)
        channels = Channels(self, self.pacer)
        self.messages = LiveMessages(channels, self.workers, self.outages.api_down)
        self.requests = Requests()
        self.admission = Admission(
            # The chores all begin at one tick, each with one job, which is no sign of a rush.
            lambda: self.store.jobs + self.workers.quick.callers - self.housekeeping.running,
            lambda: self.store.finished + self.workers.quick.finished,
            self.outages,
        )
        self.game_starts = PersonLimit(12, say("You have started a lot of games."), self.clock)
        self.heavy_work = PersonLimit(12, say("You have asked for a lot of hard work."), self.clock)
        self.hints = PersonLimit(30, say("You have asked for a lot of hints."), self.clock)
        self.displaced_by: StorageError | None = None
        """Why it closed itself, if another process took its place."""
        self._database_url = database_url
        self._resources = AsyncExitStack()
        self._releasing: asyncio.Task[None] | None = None
        self._new_application = new_application
        self._resumed_shards: set[int] = set()

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    @property
    def install_link(self) -> str | None:
        """The link that adds the app to one's own account, if the application allows that."""
        if self.application is None or self.application.user_integration_config is None:
            return None
        query = f"client_id={self.application_id}&integration_type=1&scope=applications.commands"
        return f"https://discord.com/oauth2/authorize?{query}"

    def own_shards(self) -> list[Shard]:
        """This process's shards that have connected at least once."""
        return [Shard(number, self.shard_count or 1) for number in sorted(self._resumed_shards)]

    def trouble(self) -> str | None:
        """The reason, for the host, that people cannot play just now. None if they can."""
        if not (self.housekeeping.started and self._resumed_shards >= {*(self.shard_ids or ())}):
            return "not connected to Discord"
        if failed := failed_engines():
            return f"an engine cannot be loaded ({', '.join(failed)}); run `parlour doctor`"
        return self.outages.trouble() or self.housekeeping.trouble()

    async def setup_hook(self) -> None:
        try:
            await self.load_cogs()
            if self.install_link:  # Otherwise Discord would refuse the whole sync.
                self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = True
            async with self.store.peers.exclusive("command sync"):
                await sync_commands(self, self.tree)
        except BaseException:
            await self._release()
            raise

    async def load_cogs(self) -> None:
        """Open the database and load every cog. It makes no call to Discord."""
        await self._open()
        await self.load_extension("cogs.extension")

    async def _open(self) -> None:
        self._resources.enter_context(writers_lock(self.data_dir, self._database_url))
        self.store = await Store.open(self.data_dir, self._database_url, self.claim)
        self.workers.idle.is_admitted = self.admission.admits_idle_work
        self.store.on_slow = self.outages.interrupt_all
        self._resources.push_async_callback(self.store.close)
        self._resources.callback(self.workers.close)
        self._resources.push_async_callback(self.metrics.stop)
        assert self.application_id is not None
        await self.store.write(
            application.claim, self.application_id, replacing=self._new_application
        )
        self.servers, self.people = Servers(self.store, self.clock), People(self.store)
        self.presence = Presence(self.store, self.outages, lambda: self.guilds, self.clock)
        self.sessions = Sessions(
            self.store,
            self.servers.settings,
            self.people.settings,
            self.outages,
            self.clock,
            self.rng,
            self.claim,
        )
        self._resources.push_async_callback(self.sessions.close)
        sweeper = Sweeper(self.store, self.sessions, self.outages, self.own_shards, self.clock)
        self.housekeeping = Housekeeping(
            self.outages,
            self.clock,
            sweep=sweeper.sweep,
            probe=partial(self.reachability.probe, self.application_info),
            on_stop=self._release,
        )
        self.housekeeping.add(self.pacer.forget_idle)
        self.housekeeping.add(self.messages.retry)
        self.messages.chat.listen(self, self.clock())
        self._resources.push_async_callback(self.housekeeping.stop)
        self._listen_to_peers()  # Before loading, so that no change can fall between the two.
        await self.servers.load()
        await self.people.load()

    def _listen_to_peers(self) -> None:
        """React to changes by other processes, and to reconnections. SQLite has neither."""

        async def game_changed(message: str) -> None:
            server_id, game_id = map(int, message.split())
            # Until a shard has connected no game is in memory, and the cogs may not be loaded.
            if self.shards and self.claim.holds(server_id):
                await self.sessions.reload(game_id)

        async def person_changed(message: str) -> None:
            await self.people.reload(int(message))

        async def reconnected() -> None:
            self.sessions.unload_all()
            await self.people.load()
            await self.servers.load()
            for shard in self.own_shards():
                await self.sessions.resume(shard)

        async def displaced(cause: StorageError) -> None:
            self.displaced_by = cause
            await self.close()

        peers = self.store.peers
        peers.listen(saving.GAME_CHANGED, game_changed)
        peers.listen(people.CHANGED, person_changed)
        peers.on_reconnect(reconnected)
        peers.on_displaced(displaced)
        if self.claim.shared:
            self.pacer.share_with(peers)

    async def on_shard_connect(self, shard: int) -> None:
        self.reachability.raises_slow_down = True
        self.presence.session_starting(shard)

    async def on_shard_ready(self, number: int) -> None:
        if self.requests.lifecycle is Lifecycle.RUNNING:
            with self.requests.running():  # A shutdown then waits for this to finish.
                await self._take_up(Shard(number, self.shard_count or 1))

    async def _take_up(self, shard: Shard) -> None:
        first_session = shard.number not in self._resumed_shards
        self._resumed_shards.add(shard.number)
        try:
            await self.presence.session_ready(shard)
        finally:
            self.housekeeping.start()
        if first_session:
            await self.outages.retry(lambda: self.sessions.resume(shard))

    async def on_shard_resumed(self, shard: int) -> None:
        self.presence.shard_resumed(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.presence.shard_lost(shard)

    async def close(self) -> None:
        # discord.py drops the cogs and its connection, so whatever needs them must end first.
        await self.requests.drain()
        await self.requests.close()
        self.messages.close()
        # Closing a sharded client that never connected raises, as its event queue is missing.
        with suppress(AttributeError):
            await super().close()
        await self._release()

    async def _release(self) -> None:
        self._releasing = self._releasing or asyncio.create_task(self._resources.aclose())
        await asyncio.shield(self._releasing)
