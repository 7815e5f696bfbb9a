"""What a tournament shows in its server: its messages, and its scheduled event."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import discord

from bot.client import Parlour
from bot.messages.live import Content, LiveMessage
from bot.outages.reachability import best_effort, is_refused
from bot.screens.components import clip
from bot.screens.render import Look
from bot.words.text import lines, resolve, say
from cogs.common.audience import readers_can_see
from cogs.common.looks import public_look
from cogs.tournaments import screens, words
from cogs.tournaments.final import final_standings
from storage.tables import tournaments
from storage.tables.tournaments import Stage, Tournament

_NO_EVENT = 0


class TournamentMessage(LiveMessage):
    """The message whose id is in one of a tournament's columns: `message_id` or `final_id`."""

    def __init__(self, bot: Parlour, tournament: Tournament, column: str) -> None:
        key, message_id = f"Tournament {tournament.id}", getattr(tournament, column)
        super().__init__(bot.messages, key, tournament.channel_id, message_id)
        self.latest: Content | None = None
        self._store = bot.store
        self._tournament_id, self._column = tournament.id, column

    async def content(self) -> Content | None:
        return self.latest

    async def save_id(self) -> None:
        changed = {self._column: self.message_id}
        await self._store.write(tournaments.update, self._tournament_id, **changed)


class Publisher:
    def __init__(self, bot: Parlour) -> None:
        self._bot = bot
        self._messages: dict[tuple[int, str], TournamentMessage] = {}

    def look(self, tournament: Tournament, channel: discord.TextChannel) -> Look:
        server = self._bot.servers.settings(tournament.server_id)
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        return public_look(server, tournament.plan.origin.language, may_attach=may_attach)

    def invalidate(self, tournament_id: int) -> None:
        """Have the main message written again, as it may have been deleted."""
        if message := self._messages.get((tournament_id, "message_id")):
            message.invalidate()

    async def show(self, tournament: Tournament, channel: discord.TextChannel) -> None:
        """Raises one of `DELIVERY_FAILURES` if the director must come back to this tournament."""
        look = self.look(tournament, channel)
        if tournament.stage is Stage.FINISHED:
            may_attach = channel.permissions_for(channel.guild.me).attach_files
            final = Content(final_standings(tournament, may_attach=may_attach), look)
            tournament = await self._write(tournament, "final_id", final)
        main = Content(screens.main(tournament), look)
        tournament = await self._write(tournament, "message_id", main)
        await self._update_event(tournament, channel, look)
        if not tournament.stage.live:
            for column in ("message_id", "final_id"):
                self._messages.pop((tournament.id, column), None)

    async def _write(self, tournament: Tournament, column: str, content: Content) -> Tournament:
        """Returns the tournament with the message's id in that column."""
        new = TournamentMessage(self._bot, tournament, column)
        message = self._messages.setdefault((tournament.id, column), new)
        message.latest = content
        await message.refresh_now()
        # A round does not wait for the standings, which are retried in the background.
        if message.error and not (is_refused(message.error) or tournament.stage is Stage.RUNNING):
            raise message.error
        return replace(tournament, **{column: message.message_id})  # type: ignore[arg-type]

    async def _update_event(
        self, tournament: Tournament, channel: discord.TextChannel, look: Look
    ) -> None:
        guild = channel.guild
        start, signing_up = tournament.starts_at, tournament.stage is Stage.SIGN_UP
        ahead = start is not None and start > self._bot.clock()
        began_on_time = tournament.stage is Stage.RUNNING and not ahead
        if not readers_can_see(guild, None, channel.id):  # The whole server can see an event.
            await self.remove_event(tournament, guild)
        elif tournament.event_id is None and signing_up and ahead:
            # Stored first, since it is better that a kill leaves no event than two.
            await self._save_event(tournament, _NO_EVENT)
            if guild.me.guild_permissions.create_events:
                await best_effort(self._create_event(tournament, guild, look))
        elif not (began_on_time or (signing_up and start)):
            await self.remove_event(tournament, guild)

    async def remove_event(self, tournament: Tournament, guild: discord.Guild) -> None:
        async def delete(event_id: int) -> None:
            async with self._bot.pacer.turn(guild.id):
                event = await guild.fetch_scheduled_event(event_id, with_counts=False)
            async with self._bot.pacer.turn(guild.id):
                await event.delete()

        if tournament.event_id:
            await best_effort(delete(tournament.event_id))
            await self._save_event(tournament, _NO_EVENT)

    async def _create_event(self, tournament: Tournament, guild: discord.Guild, look: Look) -> None:
        assert tournament.starts_at is not None
        plan = tournament.plan
        start = datetime.fromtimestamp(tournament.starts_at, UTC)
        link = words.link(tournament, tournament.message_id)
        about = lines(words.terms(plan), say("To play, tap Join here: {link}", link=link))
        async with self._bot.pacer.turn(guild.id):
            event = await guild.create_scheduled_event(
                name=clip(resolve(words.title(plan), look.language, markdown=False), 100),
                description=clip(resolve(about, look.language), 1000),
                start_time=start,
                # Discord insists on an end, so this is a guess.
                end_time=start + (timedelta(weeks=2) if plan.clock.slow else timedelta(hours=2)),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=link,
            )
        await self._save_event(tournament, event.id)

    async def _save_event(self, tournament: Tournament, event_id: int) -> None:
        await self._bot.store.write(tournaments.update, tournament.id, event_id=event_id)
