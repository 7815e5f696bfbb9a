"""In which language, and with or without pictures, each audience is shown a screen."""

from bot.screens.render import Look
from bot.words.languages import ENGLISH, Language, nearest
from cogs.common.responder import Interaction
from storage.tables.games import DIRECT_MESSAGES
from storage.tables.servers import ServerSettings


def server_of(interaction: Interaction) -> int:
    """An interaction's `server_id`. It is negative in a place that the bot is not in."""
    if server_id := interaction.guild_id:
        return server_id if interaction.client.get_guild(server_id) else -server_id
    if interaction.context.private_channel and interaction.channel_id:
        return -interaction.channel_id
    return DIRECT_MESSAGES


def may_attach(interaction: Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


def language_code(interaction: Interaction) -> str:
    """The language that a person chose in `/me`, or else Discord's. It may have no catalogue."""
    chosen = interaction.client.people.settings(interaction.user.id).language
    return chosen or interaction.locale.value


def own_language(interaction: Interaction) -> Language:
    return nearest(language_code(interaction)) or ENGLISH


def private_look(interaction: Interaction) -> Look:
    bot = interaction.client
    pictures = bot.servers.settings(server_of(interaction)).pictures and may_attach(interaction)
    text_view = bot.people.settings(interaction.user.id).text_view
    return Look(own_language(interaction), pictures, text_view)


def public_look(server: ServerSettings, opener_language: str | None, *, may_attach: bool) -> Look:
    language = nearest(server.language) or nearest(opener_language) or ENGLISH
    return Look(language, server.pictures and may_attach)


def look_of_reply(interaction: Interaction, *, private: bool) -> Look:
    if private or server_of(interaction) == DIRECT_MESSAGES:
        return private_look(interaction)
    server = interaction.client.servers.settings(server_of(interaction))
    return public_look(server, language_code(interaction), may_attach=may_attach(interaction))
