"""Runs tournaments: starts them, opens each round, and finishes them.

All state is in the database. The director loads a tournament, takes the one step that it needs
next, and loads it again. So after a kill, at most one step has to be done again.
"""

import logging

import discord

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import Refusal
from bot.tasks import KeyedTasks
from cogs.common.checks import is_allowed
from cogs.tournaments import changes, rounds, scoring
from cogs.tournaments.publisher import Publisher
from cogs.tournaments.tables import Tables
from storage.errors import CannotSave
from storage.tables import tournaments
from storage.tables.tournaments import Stage, Tournament

log = logging.getLogger(__name__)


class Director:
    def __init__(self, bot: Parlour) -> None:
        self._bot = bot
        self._publisher = Publisher(bot)
        self._tables = Tables(bot)
        self._attending = KeyedTasks(self._attend)
        self._seen: dict[int, list[object]] = {}
        """Each tournament as the last sweep saw it. A sweep skips one that has not changed."""

    def close(self) -> None:
        self._attending.cancel()

    async def sweep(self) -> None:
        for shard in self._bot.own_shards():
            found = await self._bot.store.read(tournaments.unfinished, shard, self._bot.clock())
            for tournament_id, server_id, *state in found:
                if self._seen.get(tournament_id) != state and self._reachable(server_id):
                    self._seen[tournament_id] = state
                    self.wake(tournament_id)

    def wake(self, tournament_id: int, *, redraw: bool = False) -> None:
        if redraw:
            self._publisher.invalidate(tournament_id)
        self._attending.request(tournament_id)

    def _reachable(self, server_id: int) -> discord.Guild | None:
        """The server, or None if another process owns it or an outage affects it."""
        guild, outages = self._bot.get_guild(server_id), self._bot.outages
        if guild is None or guild.unavailable or guild.shard_id in outages.shards.now:
            return None
        return None if outages.api_down() else guild

    async def _attend(self, tournament_id: int) -> None:
        settled = False
        try:
            while tournament := await self._bot.store.read(tournaments.load, tournament_id):
                guild = self._reachable(tournament.server_id)
                if guild is None:
                    break
                if not await self._step(tournament, guild):
                    settled = tournament.stage.live
                    self._bot.dispatch("tournament_changed", guild.id)
                    break
        except (*DELIVERY_FAILURES, CannotSave, Refusal) as error:
            log.warning("Tournament %d is put off until the next sweep: %r", tournament_id, error)
        finally:
            if not settled:
                self._seen.pop(tournament_id, None)

    async def _step(self, tournament: Tournament, guild: discord.Guild) -> bool:
        """Take the tournament's next step. Returns False if there is nothing more to do."""
        store, now = self._bot.store, self._bot.clock()
        channel = guild.get_channel(tournament.channel_id)
        if not isinstance(channel, discord.TextChannel):
            channel = None
        if not tournament.stage.live:
            await self._clear_up(tournament, guild, channel)
            return False
        if channel is None:
            await changes.apply(store, tournament.id, changes.cancel)
            return True
        if tournament.stage is Stage.RUNNING:
            return await self._run_round(tournament, channel)
        due = tournament.starts_at is not None and tournament.starts_at <= now
        # A posted sign-up stays until its start time, as the channel may be allowed again by then.
        if (due or not tournament.message_id) and not is_allowed(self._bot, guild.id, channel.id):
            await changes.apply(store, tournament.id, changes.keep_out)
            return True
        if due:
            await changes.apply(store, tournament.id, changes.meet_start_time, self._bot.rng, now)
            return True
        await self._publisher.show(tournament, channel)
        return False

    async def _run_round(self, tournament: Tournament, channel: discord.TextChannel) -> bool:
        out = scoring.tally(tournament).out
        if await self._tables.clear_of(tournament, out):
            return True
        waiting = [(table, table.playing) for table in tournament.this_round if table.playing]
        if not waiting:
            await self._next_round(tournament)
            return True
        await self._publisher.show(tournament, channel)
        for table, fixture in waiting:
            if table.thread_id is None:
                language = self._publisher.look(tournament, channel).language
                await self._tables.find_thread(tournament, table, channel, language)
                return True
            if fixture.game_id is None:
                await self._tables.open(tournament, table, fixture, out)
                return True
        return False

    async def _next_round(self, tournament: Tournament) -> None:
        bot, game = self._bot, self._bot.sessions.games[tournament.plan.kind]
        await self._tables.unseal(tournament)
        draw = await bot.workers.think.run(rounds.draw_next, tournament, game, bot.rng)
        seen = tournament.revision
        await changes.apply(bot.store, tournament.id, changes.advance, seen, draw, bot.clock())

    async def _clear_up(
        self, tournament: Tournament, guild: discord.Guild, channel: discord.TextChannel | None
    ) -> None:
        if tournament.stage is Stage.CANCELLED:
            for table in tournament.this_round:
                for game in table.games:
                    await self._tables.stop(game)
            await self._tables.unseal(tournament)
        if channel:
            await self._publisher.show(tournament, channel)
        else:
            await self._publisher.remove_event(tournament, guild)
        shown = tournament.revision
        await self._bot.store.write(tournaments.update, tournament.id, shown_revision=shown)
        await self.sweep()  # A weekly tournament may have just created the next one.
