"""The calls to a channel that use the bot's own token. Each waits for its turn in the pacer."""

import json
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Any

import discord
from discord.http import HTTPClient, MultipartParameters

from bot.api.outgoing import Outgoing
from bot.api.pacing import Pacer

_PAGE = 100
"""The most messages that Discord returns from one call."""


async def write_as_bot(
    http: HTTPClient,
    channel_id: int,
    message: Outgoing,
    message_id: int | None = None,
    nonce: str | None = None,
) -> int:
    """Edit a message, or post one if `message_id` is None. Returns its id."""
    body, files = message.body, message.uploads
    if not message_id:  # The nonce keeps discord.py's own retries from posting twice.
        body |= {"nonce": nonce or secrets.token_hex(8), "enforce_nonce": True}
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": json.dumps(body)}]
    for index, file in enumerate(files):
        part = {"name": f"files[{index}]", "filename": file.filename, "value": file.fp}
        form.append(part | {"content_type": "application/octet-stream"})
    params = MultipartParameters(body, form, files)
    if message_id:
        await http.edit_message(channel_id, message_id, params=params)
    return message_id or int((await http.send_message(channel_id, params=params))["id"])


def first_id_in_post(message: discord.Message, bot: discord.Client) -> str | None:
    """The id of a message's first control, if the bot posted it with its own token."""
    if message.author != bot.user or message.interaction_metadata:
        return None
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    return next(filter(None, (getattr(part, "custom_id", None) for part in parts)), None)


class Channels:
    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self._client = client
        self._pacer = pacer

    def turn_to_write(self, channel_id: int, *, edit: bool) -> AbstractAsyncContextManager[None]:
        """Call `write` inside this."""
        return self._pacer.turn(channel_id, "edit" if edit else "post")

    async def write(
        self, channel_id: int, message_id: int | None, nonce: str | None, message: Outgoing
    ) -> int:
        return await write_as_bot(self._client.http, channel_id, message, message_id, nonce)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with self._pacer.turn(channel_id, "delete"):
            await self._client.http.delete_message(channel_id, message_id)

    async def history(self, channel_id: int, after_id: int) -> AsyncIterator[discord.Message]:
        """Oldest first. Discord returns nothing if the bot lacks Read Message History."""
        channel = self._client.get_partial_messageable(channel_id)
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
