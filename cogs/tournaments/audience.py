"""Who may know of a tournament: only those who can see its channel."""

import discord

from cogs.common.responder import Interaction


def is_open_to_all(channel: discord.TextChannel) -> bool:
    """Whether every member of the server can see it."""
    if not channel.permissions_for(channel.guild.default_role).view_channel:
        return False
    return not any(one.view_channel is False for one in channel.overwrites.values())


def may_see(interaction: Interaction, channel_id: int, *, entered: bool) -> bool:
    """A deleted channel may have been private, so only entrants and admins see its tournaments."""
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    if channel is None or not isinstance(interaction.user, discord.Member):
        return entered or interaction.permissions.administrator
    return channel.permissions_for(interaction.user).view_channel
