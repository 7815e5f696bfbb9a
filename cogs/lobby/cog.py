"""`/lobby`, Challenge on a member's menu, and the events that change a lobby."""

import discord
from discord import app_commands

from bot.client import Parlour
from bot.messages.live import WriteResult
from bot.refusals import Refusal
from bot.screens.screen import screen
from bot.words.text import Words, english, lines, say, say_as, small
from cogs.common.checks import require_manager, require_postable
from cogs.common.feature import Feature, answered
from cogs.common.looks import language_code
from cogs.common.replies import Interaction, defer, reply
from cogs.lobby.menus import GameMenus
from cogs.lobby.message import Lobbies

_NO_THREADS = say(
    "⚠️ Give me Create Public Threads and Send Messages in Threads there, or its games will push "
    "the lobby up the channel."
)


class LobbyCog(Feature):
    prefix = "lobby"

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self.lobbies = Lobbies(bot)
        self._menus = GameMenus(bot, self.lobbies)
        self.helpers = [self._menus]

    async def cog_load(self) -> None:
        await self.lobbies.load()
        self.bot.sessions.on_listing_changed = self.lobbies.refresh
        self.bot.housekeeping.add(self.lobbies.catch_up)
        # Translators: The command on a member's Apps menu. At most 32 characters.
        name = english(say_as("slash command", "Challenge"))
        self.bot.tree.add_command(app_commands.ContextMenu(name=name, callback=self._challenge))

    @app_commands.command(description="Post a lobby here, where people meet (Manage Server)")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @answered
    async def lobby(self, interaction: Interaction) -> None:
        require_manager(interaction)
        channel = require_postable(interaction, interaction.channel_id)
        await defer(interaction, private=True)
        await reply(interaction, screen(await self.post(interaction, channel)))

    async def post(self, interaction: Interaction, channel: discord.TextChannel) -> Words:
        """Post or move the lobby. Returns what to tell the manager who asked."""
        result = await self.lobbies.post(channel.guild.id, channel.id, language_code(interaction))
        if result is not WriteResult.WRITTEN:
            raise Refusal(
                say("Discord did not take the lobby. Check my permissions there, and try again.")
            )
        may = channel.permissions_for(channel.guild.me)
        has_threads = may.create_public_threads and may.send_messages_in_threads
        posted = say(
            "The lobby is in {channel}. Pin it, so that people can always find it.",
            channel=channel.mention,
        )
        return lines(posted, None if has_threads else small(_NO_THREADS))

    @answered
    async def _challenge(self, interaction: Interaction, rival: discord.User) -> None:
        await self._menus.challenge(interaction, rival)

    @Feature.listener("on_tournament_changed")
    @Feature.listener("on_settings_changed")
    async def _changed(self, server_id: int) -> None:
        self.lobbies.refresh(server_id)

    @Feature.listener("on_guild_channel_update")
    @Feature.listener("on_guild_role_update")
    @Feature.listener("on_guild_role_create")
    @Feature.listener("on_guild_role_delete")
    @Feature.listener("on_thread_update")
    async def _permissions_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Thread, *_: object
    ) -> None:
        self.lobbies.refresh(changed.guild.id)

    @Feature.listener()
    async def on_app_command_completion(self, interaction: Interaction, _: object) -> None:
        if lobby := self.lobbies.of(interaction.guild_id or 0):
            lobby.renew()

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def _arrived(self, server: discord.Guild) -> None:
        if lobby := self.lobbies.of(server.id):
            lobby.is_behind = True

    @Feature.listener()
    async def on_guild_channel_pins_update(
        self, channel: discord.abc.GuildChannel, _: object
    ) -> None:
        if lobby := self.lobbies.of(channel.guild.id):
            lobby.may_move = False

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if self.lobbies.is_in(channel.guild.id, channel.id):
            await self.lobbies.remove(channel.guild.id)

    @Feature.listener()
    async def on_server_erased(self, server_id: int) -> None:
        await self.lobbies.remove(server_id)
