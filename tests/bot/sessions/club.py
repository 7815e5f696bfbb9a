"""The bench with two shards, the real learners and the real tournament director."""

import asyncio
from random import Random
from types import SimpleNamespace

import discord

from bot.workers.warming import warmed
from cogs.noughts.game import NoughtsGame
from cogs.noughts.ultimate.game import UltimateGame
from cogs.play.game_cog import GameCog
from cogs.play.opening import Opener
from cogs.tournaments.director import Director
from storage.shards import Shard, shard_of
from storage.sqlite import Sqlite
from storage.tables.servers import ServerSettings
from tests.bot.sessions.bench import Bench, PlainHearts
from tests.bot.sessions.turnstile import GatedLane, GatedStore, Turnstile

SERVERS = (2 << 22, 3 << 22)
"""One in each shard. Each has one channel, with the same id."""


class Channel(SimpleNamespace):
    __class__ = discord.TextChannel

    def permissions_for(self, member):
        return discord.Permissions.none()


class Cog(SimpleNamespace):
    __class__ = GameCog


class Noticeboard:
    """Stands in for the publisher, and keeps each tournament as it was last shown."""

    def __init__(self, turnstile):
        self.shown = {}
        self._turnstile = turnstile

    def look(self, tournament, channel):
        return SimpleNamespace(language=None)

    async def show(self, tournament, channel):
        await self._turnstile.wait()
        self.shown[tournament.id] = tournament


class Club(Bench):
    def __init__(self, data_dir):
        super().__init__(data_dir)
        self.shards = [Shard(0, 2), Shard(1, 2)]
        self.turnstile = Turnstile()
        self.lane = GatedLane(self.turnstile)
        self.workers = SimpleNamespace(quick=self.lane, think=self.lane, idle=self.lane)
        self.noticeboard = Noticeboard(self.turnstile)
        self.rng = Random(2)

    def changed(self, session):
        super().changed(session)
        self.service.shown(session)

    async def open_store(self):
        store = await super().open_store()
        # SQLite runs one transaction at a time, and PostgreSQL several.
        self.turnstile.abreast = 1 if isinstance(store._driver, Sqlite) else 4
        return GatedStore(store, self.turnstile)

    def games(self):
        self.ultimate = UltimateGame(self.store, self.workers)
        return NoughtsGame(self.store, self.workers), self.ultimate, PlainHearts()

    async def boot(self):
        await warmed("noughts")
        await super().boot()
        self.director = Director(self._as_client())
        self.director._publisher = self.noticeboard
        self.service.on_fixture_ended(self.director.sweep)

    async def chores(self):
        """What the bot does every ten seconds."""
        learner = self.ultimate.learner
        await asyncio.gather(self.clocks.sweep(), self.director.sweep(), learner.catch_up())

    def is_up(self, server_id):
        return shard_of(server_id, 2) not in self.outages.shards.now

    def _as_client(self):
        opener = Opener(SimpleNamespace(sessions=self.service), None, None, None)
        displays = SimpleNamespace(ping=lambda *_: None)
        return SimpleNamespace(
            store=self.store,
            sessions=self.service,
            servers=SimpleNamespace(settings=lambda server_id: ServerSettings()),
            outages=self.outages,
            workers=self.workers,
            rng=self.rng,
            clock=lambda: self.now,
            own_shards=lambda: self.shards,
            get_guild=_guild,
            dispatch=lambda *_: None,
            messages=SimpleNamespace(channels=None),
            cogs={
                kind: Cog(game=game, opener=opener, displays=displays)
                for kind, game in self.service.games.items()
            },
        )


def _guild(server_id):
    guild = SimpleNamespace(
        id=server_id, unavailable=False, shard_id=shard_of(server_id, 2), me=None
    )
    guild.get_channel = lambda channel_id: Channel(id=channel_id, guild=guild)
    return guild
