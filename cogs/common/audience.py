"""Who can see a channel, and so may be told of what is in it.

The bot has no list of members. So a public message may mention another channel only if every
possible reader of the message, whatever their roles, can see that channel too.
"""

from collections.abc import Collection
from itertools import product

import discord

from cogs.common.looks import Interaction


def ruling_channel(server: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | None:
    """The channel whose permissions say who sees this one. None if only Discord knows who does."""
    channel = server.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel


def may_see(interaction: Interaction, channel_id: int, *, to_play: bool = False) -> bool:
    """Whether this person can see a channel, or with `to_play` use the bot in it as well."""
    if channel_id == interaction.channel_id:
        return True
    server, member = interaction.guild, interaction.user
    channel = ruling_channel(server, channel_id) if server else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    allowed = channel.permissions_for(member)
    return allowed.view_channel and (allowed.use_application_commands or not to_play)


def readers_can_see(server: discord.Guild, read_id: int | None, channel_id: int) -> bool:
    """Whether all who can read one channel can see another. None stands for the whole server."""
    if read_id == channel_id:
        return True
    read = ruling_channel(server, read_id) if read_id else None
    channel = ruling_channel(server, channel_id)
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return False  # A voice channel's chat also takes Connect.
    if channel.nsfw and not getattr(read, "nsfw", False):
        return False
    first, second = _Door(server, read), _Door(server, channel)
    named = first.overwrites.keys() | second.overwrites.keys()
    roles = {role.id for role in server.roles if role != server.self_role}
    members = named - {role.id for role in server.roles} - {server.me.id}
    # If anyone is let into one and kept out of the other, two of their roles are enough to do it:
    # one that lets them in, and one that keeps them out.
    unnamed_viewers = sorted(roles & first.viewing_roles - named)  # They are all alike.
    letting_in = roles & named | {server.id, *unnamed_viewers[:1]}
    keeping_out = {one for one in roles if second.overwrites.get(one) is False} | {server.id}
    return not any(
        (read is None or first.admits(member, held)) and not second.admits(member, held)
        for member, *held in product([0, *members], letting_in, keeping_out)
    )


class _Door:
    """A channel's View Channel permission, worked out in Discord's order."""

    def __init__(self, server: discord.Guild, channel: discord.abc.GuildChannel | None) -> None:
        self._everyone = server.id
        self.viewing_roles = {role.id for role in server.roles if role.permissions.view_channel}
        self.overwrites = {
            target.id: overwrite.view_channel
            for target, overwrite in (channel.overwrites.items() if channel else ())
            if overwrite.view_channel is not None
        }

    def admits(self, member_id: int, roles: Collection[int]) -> bool:
        for layer in ([member_id], set(roles) - {self._everyone}, [self._everyone]):
            if said := [self.overwrites[one] for one in layer if one in self.overwrites]:
                return any(said)
        return not self.viewing_roles.isdisjoint([self._everyone, *roles])
