"""The calls to a channel that use the bot's own token. Each waits for its turn in the pacer."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import discord

from bot.api.pacing import Pacer
from bot.screens.render import Outgoing

_PAGE = 100
"""The most messages that Discord returns from one call."""


@dataclass(frozen=True, slots=True)
class BotRoute:
    """Edits a message with the bot's token, or posts one if `message_id` is None."""

    pacer: Pacer
    channel: discord.PartialMessageable
    message_id: int | None
    nonce: str | None

    def turn(self) -> AbstractAsyncContextManager[None]:
        """Call `write` inside this."""
        return self.pacer.turn(self.channel.id, "edit" if self.message_id else "post")

    async def write(self, message: Outgoing) -> int:
        if self.message_id:
            await self.channel.get_partial_message(self.message_id).edit(**message.as_edit())
            return self.message_id
        options: dict[str, Any] = message.as_new() | {"nonce": self.nonce}
        return (await self.channel.send(**options)).id


class Channels:
    def __init__(self, channel: Callable[[int], discord.PartialMessageable], pacer: Pacer) -> None:
        self._channel = channel
        self._pacer = pacer

    def route(self, channel_id: int, message_id: int | None, nonce: str | None) -> BotRoute:
        return BotRoute(self._pacer, self._channel(channel_id), message_id, nonce)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with self._pacer.turn(channel_id, "delete"):
            await self._channel(channel_id).get_partial_message(message_id).delete()

    async def history(self, channel_id: int, after_id: int) -> AsyncIterator[discord.Message]:
        """Oldest first. Discord returns nothing if the bot lacks Read Message History."""
        channel = self._channel(channel_id)
        while True:
            async with self._pacer.turn(channel_id, "history"):
                after = discord.Object(after_id)
                page = [message async for message in channel.history(limit=_PAGE, after=after)]
            for message in page:
                yield message
            if len(page) < _PAGE:
                return
            after_id = page[-1].id

    async def start_thread(
        self, channel: discord.TextChannel, message_id: int | None, name: str
    ) -> int:
        """Start a public thread, attached to a message if one is given."""
        message = discord.Object(message_id) if message_id else None
        async with self._pacer.turn(channel.id, "thread on a message" if message else "thread"):
            thread = await channel.create_thread(
                name=name, message=message, type=discord.ChannelType.public_thread
            )
        return thread.id
