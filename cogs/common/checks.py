"""Who may do what, and where. Discord cannot restrict a subcommand or a button, so we check."""

import discord

from bot.refusals import Refusal
from cogs.common.replies import Interaction, server_of


def require_server(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("That belongs to a server. Try it in one of a server's channels.")
    return interaction.guild_id


def require_moderator(interaction: Interaction) -> None:
    require_server(interaction)
    if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
        raise Refusal("That takes the Manage Messages permission here. Ask a moderator.")


def require_manager(interaction: Interaction) -> None:
    require_server(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal("That takes the Manage Server permission. Ask someone who has it.")


def require_allowed_channel(interaction: Interaction) -> None:
    """A thread is allowed if the channel that it hangs from is."""
    allowed = interaction.client.servers.settings(server_of(interaction)).channels
    here = interaction.channel
    channel_id = here.parent_id if isinstance(here, discord.Thread) else interaction.channel_id
    if allowed and channel_id not in allowed:
        places = ", ".join(f"<#{allowed_id}>" for allowed_id in allowed)
        raise Refusal(f"This server keeps Parlour to {places}. Try there.")
