"""The calls that are made with the bot's own token, each in its turn."""

from collections.abc import Awaitable, Callable

import discord

from bot.api.pacing import Pacer
from bot.screens.render import NO_MENTIONS, Rendered

Send = Callable[[Rendered], Awaitable[int]]
Draw = Callable[[Send], Awaitable[int]]
"""Draws a message and hands it to `Send`. It is called after any wait, so as to be up to date."""


class Channels:
    def __init__(self, channel: Callable[[int], discord.PartialMessageable], pacer: Pacer) -> None:
        self._channel = channel
        self._pacer = pacer

    async def post(self, channel_id: int, draw: Draw) -> int:
        async def send(message: Rendered) -> int:
            sent = await self._channel(channel_id).send(
                view=message.view, files=message.files, allowed_mentions=NO_MENTIONS
            )
            return sent.id

        async with self._pacer.turn(channel_id, "post"):
            return await draw(send)

    async def edit(self, channel_id: int, message_id: int, draw: Draw) -> int:
        async def send(message: Rendered) -> int:
            old = self._channel(channel_id).get_partial_message(message_id)
            await old.edit(
                view=message.view, attachments=message.files, allowed_mentions=NO_MENTIONS
            )
            return message_id

        async with self._pacer.turn(channel_id, "edit"):
            return await draw(send)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with self._pacer.turn(channel_id, "delete"):
            await self._channel(channel_id).get_partial_message(message_id).delete()

    async def ping(self, channel_id: int, text: str, mentions: discord.AllowedMentions) -> int:
        async with self._pacer.turn(channel_id, "post"):
            return (await self._channel(channel_id).send(text, allowed_mentions=mentions)).id

    async def edit_ping(
        self, channel_id: int, message_id: int, text: str, mentions: discord.AllowedMentions
    ) -> None:
        async with self._pacer.turn(channel_id, "edit"):
            ping = self._channel(channel_id).get_partial_message(message_id)
            await ping.edit(content=text, allowed_mentions=mentions)

    async def start_thread(
        self, channel: discord.TextChannel, message_id: int | None, name: str
    ) -> int:
        """A public thread, which hangs from a message if one is given."""
        message = discord.Object(message_id) if message_id else None
        async with self._pacer.turn(channel.id, "thread on a message" if message else "thread"):
            thread = await channel.create_thread(
                name=name, message=message, type=discord.ChannelType.public_thread
            )
        return thread.id
