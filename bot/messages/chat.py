"""Whether chat has pushed a message up its channel, judged with no message intent.

Each interaction carries the id of its channel's last message. That message is chat unless it is a
live message of ours.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import discord
from cachetools import LRUCache

_MOST_CHANNELS, _MOST_OWN_IDS = 20_000, 100_000
_POST_SECONDS = 3
"""How long after we start a post we may still be waiting for its id."""
_FRESH_SECONDS = 10


@dataclass(slots=True)
class _ChannelNews:
    last_chat_id: int = 0
    reported_at: float | None = None
    posts_under_way: list[float] = field(default_factory=list)
    """When we started each post whose id we have not heard."""


class Chat:
    def __init__(self) -> None:
        self._channels: LRUCache[int, _ChannelNews] = LRUCache(_MOST_CHANNELS)
        self._own_ids: OrderedDict[int, None] = OrderedDict()
        self._known_after_id = 0
        """An older message is never taken for chat, since it may be a board that we forgot."""

    def listen(self, client: discord.Client, now: float) -> None:
        """Read each interaction's payload, as discord.py replaces its channel with a cached one."""
        self._known_after_id = discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC))
        parsers = client._connection.parsers
        parse: Callable[[Any], None] = parsers["INTERACTION_CREATE"]

        def read_and_parse(payload: Any) -> None:
            if channel := payload.get("channel"):
                self._report(int(channel["id"]), int(channel.get("last_message_id") or 0))
            if message := payload.get("message"):
                # Nothing reads a clicked message's layout, and discord.py is slow to build it.
                payload = payload | {"message": message | {"components": []}}
            parse(payload)

        parsers["INTERACTION_CREATE"] = read_and_parse

    def expect_post(self, channel_id: int) -> None:
        """Call this before a public post, since a tap can report its id before Discord tells us."""
        self._posts_under_way(channel_id).append(time.monotonic())

    def add_own(self, channel_id: int, message_id: int) -> None:
        del self._posts_under_way(channel_id)[:1]
        self._own_ids[message_id] = None
        if len(self._own_ids) > _MOST_OWN_IDS:
            self._known_after_id, _ = self._own_ids.popitem(last=False)

    def buries(self, channel_id: int, message_id: int) -> bool:
        return self._news(channel_id).last_chat_id > message_id

    def is_fresh(self, channel_id: int) -> bool:
        """Whether an interaction has just reported on the channel."""
        reported_at = self._news(channel_id).reported_at
        return reported_at is not None and time.monotonic() - reported_at < _FRESH_SECONDS

    def _report(self, channel_id: int, last_id: int) -> None:
        news = self._news(channel_id)
        news.reported_at = time.monotonic()
        is_known = last_id > self._known_after_id and not self._posts_under_way(channel_id)
        if is_known and last_id not in self._own_ids:
            news.last_chat_id = max(news.last_chat_id, last_id)

    def _posts_under_way(self, channel_id: int) -> list[float]:
        news, oldest = self._news(channel_id), time.monotonic() - _POST_SECONDS
        news.posts_under_way = [started for started in news.posts_under_way if started > oldest]
        return news.posts_under_way

    def _news(self, channel_id: int) -> _ChannelNews:
        return self._channels.setdefault(channel_id, _ChannelNews())
