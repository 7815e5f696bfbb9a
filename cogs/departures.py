"""What happens to games and data when a channel goes, or the bot is removed from a server.

Without a privileged intent Discord does not say when a person leaves. Their clock runs out.
"""

import discord

from bot.client import Parlour
from cogs.common.feature import Feature
from cogs.common.game_cog import game_cogs
from storage import games

_HOUR = 60 * 60


class Departures(Feature):
    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self.erase_expired, every=_HOUR)

    async def erase_expired(self) -> None:
        for server_id in await self.bot.servers.erase_expired():
            self.bot.dispatch("server_erased", server_id)

    @Feature.listener()
    async def on_ready(self) -> None:
        """Catch up with removals that happened while the bot was off."""
        present = [guild.id for guild in self.bot.guilds]
        await self.bot.servers.joined(present)
        for server_id in await self.bot.servers.missing_from(present):
            await self._removed_from(server_id)

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def _arrived(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            await self.bot.servers.joined([guild.id])

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_from(guild.id)

    async def _removed_from(self, server_id: int) -> None:
        await self.bot.sessions.close_games(
            await self.bot.store.read(games.live_in_server, server_id)
        )
        await self.bot.servers.removed(server_id)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        for session in await self.bot.sessions.in_channel(channel_id):
            if session.place.home_id == channel_id:
                await self.bot.sessions.close_games([session.id])
            else:  # Only its thread went. Failing there, the board returns to the home channel.
                game_cogs(self.bot)[session.game.name].boards.redraw(session)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Departures(bot))
