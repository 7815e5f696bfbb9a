"""Who may know of a tournament: only those who can see its channel."""

import discord

from cogs.common.responder import Interaction


def may_see(interaction: Interaction, channel_id: int, *, entered: bool) -> bool:
    """A deleted channel may have been private, so only entrants and admins see its tournaments."""
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    if channel is None or not isinstance(interaction.user, discord.Member):
        return entered or interaction.permissions.administrator
    return channel.permissions_for(interaction.user).view_channel
