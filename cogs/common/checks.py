"""Who may do what, and where. Discord cannot restrict a subcommand or a button, so we check."""

import discord

from bot.client import Parlour
from bot.refusals import Refusal
from bot.words.text import Text, listing, say
from cogs.common.looks import Interaction, server_of
from storage.tables.games import DIRECT_MESSAGES, is_visit


def require_server(interaction: Interaction) -> int:
    """Return the `server_id`, or refuse in a DM with the bot. A group DM counts as a server."""
    if server_of(interaction) == DIRECT_MESSAGES:
        raise Refusal(say("That belongs to a server. Try it in one of a server's channels."))
    return server_of(interaction)


def require_moderator(interaction: Interaction) -> None:
    """A group DM has no roles, so everyone in it counts as a moderator."""
    require_server(interaction)
    if interaction.guild_id is None:
        return
    if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
        raise Refusal(say("That takes the Manage Messages permission here. Ask a moderator."))


def require_manager(interaction: Interaction) -> None:
    if is_visit(require_server(interaction)):
        raise Refusal(say("Parlour is only a visitor here. Settings need its bot in the server."))
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(say("That takes the Manage Server permission. Ask someone who has it."))


def allowed_channels(bot: Parlour, server_id: int) -> list[int]:
    """The channels chosen in `/settings`, less any that were deleted. Empty allows them all."""
    chosen, server = bot.servers.settings(server_id).channels, bot.get_guild(server_id)
    if server is None or server.unavailable:
        return list(chosen)
    return [channel_id for channel_id in chosen if server.get_channel(channel_id)]


def is_allowed(bot: Parlour, server_id: int, channel_id: int | None) -> bool:
    allowed = allowed_channels(bot, server_id)
    return not allowed or channel_id in allowed


def kept_out_of(channel_id: int) -> Text:
    return say("`/settings` keeps Parlour out of {channel}.", channel=f"<#{channel_id}>")


def may_ping(bot: Parlour, server_id: int, user_id: int | None) -> bool:
    return bot.servers.settings(server_id).pings and bot.people.settings(user_id or 0).pings


def may_post_in(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    may = channel.permissions_for(channel.guild.me)
    return may.view_channel and may.send_messages


def require_postable(interaction: Interaction, channel_id: int | None) -> discord.TextChannel:
    """Refuse a channel in which the bot could not keep a message of its own."""
    channel = interaction.guild.get_channel(channel_id or 0) if interaction.guild else None
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(say("That takes a text channel, and not a thread or a voice channel."))
    if not is_allowed(interaction.client, channel.guild.id, channel.id):
        raise Refusal(kept_out_of(channel.id))
    if not may_post_in(channel):
        raise Refusal(
            say("I need View Channel and Send Messages in {channel}.", channel=channel.mention)
        )
    return channel


def require_allowed_channel(interaction: Interaction) -> None:
    """A thread is allowed if its parent channel is."""
    bot, server_id, here = interaction.client, server_of(interaction), interaction.channel
    channel_id = here.parent_id if isinstance(here, discord.Thread) else interaction.channel_id
    if not is_allowed(bot, server_id, channel_id):
        channels = listing(f"<#{allowed}>" for allowed in allowed_channels(bot, server_id))
        raise Refusal(say("This server keeps Parlour to {channels}. Try there.", channels=channels))
