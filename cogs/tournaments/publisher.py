"""What a tournament shows in its server: its messages, and its scheduled event."""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES, EDITED_TOO_OFTEN, best_effort
from bot.screens.components import clip
from bot.screens.render import Look, deliver
from bot.screens.screen import Screen
from bot.words.text import lines, resolve, say
from cogs.common.looks import public_look
from cogs.common.responder import UNKNOWN_MESSAGE
from cogs.play.channels import Channels
from cogs.tournaments import audience, screens, words
from storage.tables import tournaments
from storage.tables.tournaments import Stage, Tournament

log = logging.getLogger(__name__)

_REFUSED = (400, 401, 403, 404)
_NO_EVENT = 0


class Publisher:
    def __init__(self, bot: Parlour, channels: Channels) -> None:
        self._bot = bot
        self._channels = channels
        self._shown: dict[int, Screen] = {}
        """What each live tournament's message holds, so that it is edited only when it differs."""

    def look(self, tournament: Tournament, channel: discord.TextChannel) -> Look:
        server = self._bot.servers.settings(tournament.server_id)
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        return public_look(server, tournament.plan.origin.language, may_attach=may_attach)

    def doubt(self, tournament_id: int) -> None:
        """Have its message written again, as it may have been deleted."""
        self._shown.pop(tournament_id, None)

    async def show(self, tournament: Tournament, channel: discord.TextChannel) -> None:
        """Raises one of `DELIVERY_FAILURES` if it is worth trying again."""
        look = self.look(tournament, channel)
        if tournament.stage is Stage.FINISHED:
            may_attach = channel.permissions_for(channel.guild.me).attach_files
            final = screens.final(tournament, may_attach=may_attach)
            final_id = await self._write(tournament, "final_id", final, look)
            tournament = replace(tournament, final_id=final_id)
        main = screens.main(tournament)
        if self._shown.get(tournament.id) != main:
            self.doubt(tournament.id)
            message_id = await self._write(tournament, "message_id", main, look)
            tournament = replace(tournament, message_id=message_id)
            if tournament.stage.live:
                self._shown[tournament.id] = main
        await self._keep_event(tournament, channel, look)

    async def _write(
        self, tournament: Tournament, column: str, screen: Screen, look: Look
    ) -> int | None:
        """Edit the message whose id is in that column, or else post one. Returns its id."""
        channel_id, draw = tournament.channel_id, partial(deliver, screen, self._bot.workers, look)
        old_id: int | None = getattr(tournament, column)
        try:
            if old_id:
                try:
                    return await self._channels.edit(channel_id, old_id, draw)
                except DELIVERY_FAILURES as error:
                    if getattr(error, "code", None) not in (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN):
                        raise
            new_id = await self._channels.post(channel_id, draw)
        except discord.HTTPException as error:
            if error.status not in _REFUSED:
                raise
            log.warning("Tournament %d cannot be shown: %r", tournament.id, error)
            return old_id
        await self._bot.store.write(tournaments.update, tournament.id, **{column: new_id})
        if old_id:
            await best_effort(self._channels.delete(channel_id, old_id))
        return new_id

    async def _keep_event(
        self, tournament: Tournament, channel: discord.TextChannel, look: Look
    ) -> None:
        guild = channel.guild
        start, signing_up = tournament.starts_at, tournament.stage is Stage.SIGN_UP
        ahead = start is not None and start > self._bot.clock()
        began_on_time = tournament.stage is Stage.RUNNING and not ahead
        if not audience.is_open_to_all(channel):  # The whole server can see an event.
            await self.remove_event(tournament, guild)
        elif tournament.event_id is None and signing_up and ahead:
            # Noted first, since it is better that a kill leaves no event than two.
            await self._note_event(tournament, _NO_EVENT)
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
            await self._note_event(tournament, _NO_EVENT)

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
        await self._note_event(tournament, event.id)

    async def _note_event(self, tournament: Tournament, event_id: int) -> None:
        await self._bot.store.write(tournaments.update, tournament.id, event_id=event_id)
