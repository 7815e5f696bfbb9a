"""The one message that the bot posts when it joins a server."""

import discord

from bot.client import Parlour
from bot.messages.live import Content, LiveMessage
from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.words.text import heading, lines, listing, say, small
from cogs.common.checks import is_allowed, may_post_in
from cogs.common.feature import Feature
from cogs.common.looks import public_look
from cogs.play.game_cog import game_cogs
from storage.tables import lobbies

_LATEST_SECONDS = 24 * 60 * 60
"""A server that added the bot while it was offline is welcomed late, but no later than this."""


def welcome(bot: Parlour) -> Screen:
    games = listing(cog.short_title for cog in game_cogs(bot).values())
    return screen(
        lines(
            heading(say("Welcome to Parlour")),
            say("Play {games}, with each other or with me.", games=games),
            small(say("With Manage Server, you can set up a lobby where people meet.")),
        ),
        row(
            Button(say("Play"), component_id("help", "page", "home"), ButtonStyle.success),
            Button(say("Set up"), component_id("setup", "start"), ButtonStyle.primary),
        ),
        accent=Accent.WAIT,
    )


class WelcomeMessage(LiveMessage):
    replaced_after = ()

    def __init__(self, bot: Parlour, channel: discord.TextChannel) -> None:
        super().__init__(bot.messages, f"The welcome in channel {channel.id}", channel.id, None)
        self.nonce = f"w{channel.id}"
        self._bot, self._server = bot, channel.guild

    async def content(self) -> Content:
        settings = self._bot.servers.settings(self._server.id)
        locale = self._server.preferred_locale
        return Content(welcome(self._bot), public_look(settings, locale.value, may_attach=False))


class Welcome(Feature):
    async def cog_load(self) -> None:
        self._since = await self.bot.store.write(lobbies.welcomes_since, self.bot.clock())

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def _arrived(self, server: discord.Guild) -> None:
        """Both events also follow outages and restarts, so the time of joining decides."""
        bot, channel = self.bot, server.system_channel
        joined_at = server.me.joined_at.timestamp() if server.me and server.me.joined_at else 0
        if joined_at < max(self._since, bot.clock() - _LATEST_SECONDS):
            return
        # It is claimed first, since it is better that a kill leaves no welcome than two.
        is_first = await bot.store.write(lobbies.claim_welcome, server.id, joined_at)
        if is_first and channel and may_post_in(channel) and is_allowed(bot, server.id, channel.id):
            WelcomeMessage(bot, channel).refresh()
