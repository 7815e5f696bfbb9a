"""In which language, and with or without pictures, each audience is shown a screen."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import discord

from bot.client import Parlour
from bot.screens.render import Look
from bot.words.languages import ENGLISH, Language, nearest
from storage.tables.games import DIRECT_MESSAGES
from storage.tables.servers import ServerSettings

Interaction: TypeAlias = discord.Interaction[Parlour]


def server_of(interaction: Interaction) -> int:
    """An interaction's `server_id`. It is negative in a place that the bot is not in."""
    if server_id := interaction.guild_id:
        return server_id if interaction.client.get_guild(server_id) else -server_id
    if interaction.context.private_channel and interaction.channel_id:
        return -interaction.channel_id
    return DIRECT_MESSAGES


def may_attach(interaction: Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


@dataclass(frozen=True, slots=True)
class Reader:
    """Who an interaction came from, and where. A display keeps this, as the whole is large."""

    bot: Parlour
    user_id: int
    server_id: int
    may_attach: bool
    locale: str

    @classmethod
    def of(cls, interaction: Interaction) -> Self:
        where = server_of(interaction), may_attach(interaction)
        return cls(interaction.client, interaction.user.id, *where, interaction.locale.value)

    @property
    def language_code(self) -> str:
        """The language that they chose in `/me`, or else Discord's. It may have no catalogue."""
        return self.bot.people.settings(self.user_id).language or self.locale

    @property
    def look(self) -> Look:
        """How they are shown a private screen."""
        pictures = self.bot.servers.settings(self.server_id).pictures and self.may_attach
        text_view = self.bot.people.settings(self.user_id).text_view
        return Look(nearest(self.language_code) or ENGLISH, pictures, text_view)


def language_code(interaction: Interaction) -> str:
    return Reader.of(interaction).language_code


def own_language(interaction: Interaction) -> Language:
    return Reader.of(interaction).look.language


def public_look(server: ServerSettings, opener_language: str | None, *, may_attach: bool) -> Look:
    language = nearest(server.language) or nearest(opener_language) or ENGLISH
    return Look(language, server.pictures and may_attach)


def look_of_reply(interaction: Interaction, *, private: bool) -> Look:
    if private or server_of(interaction) == DIRECT_MESSAGES:
        return Reader.of(interaction).look
    server = interaction.client.servers.settings(server_of(interaction))
    return public_look(server, language_code(interaction), may_attach=may_attach(interaction))
