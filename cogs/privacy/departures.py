"""What happens to games and data when a channel or a server goes.

Without a privileged intent Discord does not say when a person leaves. Their clock runs out.
"""

import logging
from contextlib import suppress

import discord

from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import NoSuchGame
from cogs.common.feature import Feature
from cogs.play.game_cog import game_cogs
from storage.tables import games

log = logging.getLogger(__name__)

_HOUR = 60 * 60
_UNKNOWN_SERVER, _MISSING_ACCESS = 10004, 50001


class Departures(Feature):
    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self.erase_expired, every=_HOUR)

    async def erase_expired(self) -> None:
        for shard in self.bot.own_shards():
            for server_id, absence in (await self.bot.servers.long_gone(shard)).items():
                # The server may have added the bot again while the database could not be written.
                removed = absence.removed and self.bot.get_guild(server_id) is None
                if removed or await self._surely_removed_from(server_id):
                    await self._close_games_in(server_id)
                    await self.bot.servers.erase(server_id)
                    self.bot.outages.servers.back(server_id)
                    self.bot.dispatch("server_erased", server_id)
                    log.info("Server %d has been gone for 30 days, and is erased", server_id)
            for club_id in await self.bot.servers.long_unvisited() if shard.number == 0 else ():
                await self.bot.servers.erase(club_id)
                self.bot.dispatch("server_erased", club_id)

    async def _surely_removed_from(self, server_id: int) -> bool:
        """Erasing cannot be undone, so Discord itself must say that the bot is not there."""
        try:
            async with self.bot.pacer.turn(server_id, "fetch"):
                await self.bot.fetch_guild(server_id, with_counts=False)
        except DELIVERY_FAILURES as error:
            return getattr(error, "code", None) in (_UNKNOWN_SERVER, _MISSING_ACCESS)
        return False

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def _arrived(self, guild: discord.Guild) -> None:
        await self.bot.presence.server_arrived(guild.id, guild.shard_id)

    @Feature.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.bot.presence.server_unavailable(guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %d: its games end, and its data goes in 30 days", guild.id)
        await self._close_games_in(guild.id)
        await self.bot.servers.removed(guild.id)

    async def _close_games_in(self, server_id: int) -> None:
        live = await self.bot.store.read(games.live_in_server, server_id)
        await self.bot.sessions.close_games(live)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        for listing in await self.bot.sessions.in_channel(channel_id):
            if listing.place.home_id == channel_id:
                await self.bot.sessions.close_games([listing.id])
                continue
            # Only the game's thread was deleted. A redraw moves its board to the home channel.
            with suppress(NoSuchGame):
                session = await self.bot.sessions.get(listing.id)
                game_cogs(self.bot)[listing.kind].displays.redraw(session)
