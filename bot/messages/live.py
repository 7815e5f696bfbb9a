"""A live message: one that the bot keeps up to date, whatever happens to it.

A subclass supplies `content`, and its owner calls `refresh` whenever that may have changed. If it
has, the message is written by the first of these routes that works:

1. An interaction's token, which lasts 15 minutes and is free of the bot's rate limits.
2. An edit with the bot's token.
3. A new post with the bot's token, which replaces the old message.

A write that Discord refuses is dropped. After any other failure it is retried four times.
`bring_down` moves a message that chat has buried to the bottom of its channel.
"""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from typing import Protocol

from bot.api.outgoing import Outgoing
from bot.messages.channels import Channels
from bot.messages.chat import Chat
from bot.outages.reachability import (
    DELIVERY_FAILURES,
    EDITED_TOO_OFTEN,
    THREAD_ARCHIVED,
    UNKNOWN_MESSAGE,
    best_effort,
    error_code,
    is_refused,
)
from bot.screens.render import Look, deliver
from bot.screens.screen import Screen
from bot.tasks import BackgroundTasks, KeyedTasks
from bot.workers import Workers
from storage.errors import CannotSave

log = logging.getLogger(__name__)

_RETRY_SECONDS = (5, 30, 120, 600)
_REPOST_GAP_SECONDS = 60
_CANNOT_EDIT = (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN, THREAD_ARCHIVED)
"""A new post cures each of these. It also reopens an archived thread."""


@dataclass(frozen=True)
class Content:
    screen: Screen
    look: Look

    @cached_property
    def fingerprint(self) -> int:
        """Kept in place of a screen, which is a hundred objects for the collector to walk."""
        return hash(repr(self))  # Hashing the values themselves would confuse -1 with -2.


def _fingerprint(content: Content | Outgoing) -> object:
    return content.fingerprint if isinstance(content, Content) else content


class Token(Protocol):
    """The route to a message through an interaction."""

    @property
    def works(self) -> bool: ...
    @property
    def channel_id(self) -> int: ...
    @property
    def is_private(self) -> bool: ...
    def for_new_message(self) -> "Token | None": ...
    async def write(self, message: Outgoing) -> int: ...
    async def delete(self) -> None: ...
    async def acknowledge(self) -> None: ...


class WriteResult(Enum):
    WRITTEN = auto()
    UNCHANGED = auto()
    RETRYING = auto()
    NO_ROUTE = auto()
    """No token works, and the bot's own cannot reach the message."""
    FAILED = auto()
    """Discord refused it, or the retries ran out. The next refresh starts again."""


class LiveMessage(ABC):
    min_gap_seconds = 0.0
    """`refresh` leaves at least this long between two writes."""
    is_private = False
    """Whether only one person sees it."""
    replaced_after: tuple[int, ...] = _CANNOT_EDIT
    """The codes with which Discord refuses an edit that make it be posted again."""
    nonce: str | None = None
    """For a few minutes, Discord answers a second post with this nonce with the first post."""

    def __init__(
        self, messages: "LiveMessages", key: Hashable, channel_id: int, message_id: int | None
    ) -> None:
        self.messages = messages
        self.key = key
        """What it shows, for the log."""
        self.channel_id, self.message_id = channel_id, message_id
        self.token: Token | None = None
        self.bot_can_reach = True
        """False for a private message, and in a place that the bot is not in."""
        self.result: WriteResult | None = None
        self.error: Exception | None = None
        """Why the last write failed, if it did."""
        self.written_at = self.retry_at = self._reposted_at = -math.inf
        self._attempted: object = None
        """The fingerprint of what the message shows, or of what it is waiting to retry."""
        self._failures = 0
        self._forced = self._repost_wanted = self._id_unsaved = self._deleted = False
        self._lock = asyncio.Lock()

    @abstractmethod
    async def content(self) -> Content | Outgoing | None:
        """What the message should show now. None leaves it as it is."""

    async def save_id(self) -> None:  # noqa: B027
        """Store `channel_id` and `message_id`, which have changed, for use after a restart."""

    async def find_id(self) -> int | None:
        """Before a post, look for an earlier one that arrived although we never heard so."""
        return None

    def discard(self, message_id: int) -> None:
        """Delete the message that a new post has replaced."""
        deleting = self.messages.channels.delete(self.channel_id, message_id)
        self.messages.background.start(best_effort(deleting))

    @property
    def working_token(self) -> Token | None:
        return self.token if self.token and self.token.works else None

    @property
    def busy(self) -> bool:
        """Whether a write, a retry or the wait between two reposts is under way."""
        writing = self.result is WriteResult.RETRYING or self in self.messages.writes
        return writing or self._just_reposted

    @property
    def gap_left(self) -> float:
        """The seconds of `min_gap_seconds` that are still to pass. During a write, all are."""
        since = 0 if self._lock.locked() else time.monotonic() - self.written_at
        return self.min_gap_seconds - since

    @property
    def is_buried(self) -> bool:
        chat = self.messages.chat
        return self.message_id is not None and chat.buries(self.channel_id, self.message_id)

    @property
    def _just_reposted(self) -> bool:
        return time.monotonic() - self._reposted_at < _REPOST_GAP_SECONDS

    def use_token(self, token: Token) -> None:
        self.token, self._failures, self.retry_at = token, 0, -math.inf

    def invalidate(self) -> None:
        """Make the next write even if nothing has changed, as the message may have been deleted."""
        self._forced = True

    def repost(self) -> None:
        """Make the next write a new post, at the bottom of the channel."""
        self._forced = self._repost_wanted = True

    def bring_down(self) -> None:
        """Repost at the next write if chat has buried the message, but at most once a minute."""
        if self.is_buried and not self._just_reposted:
            self.repost()

    def refresh(self, *, delay: float = 0) -> None:
        """Write in the background. A burst of refreshes costs at most two writes."""
        self.messages.writes.request(self, delay=delay)

    async def refresh_now(self) -> WriteResult:
        async with self._lock:
            return await self.write()

    async def delete(self) -> None:
        self._deleted = True
        async with self._lock:
            if token := self.working_token:
                await best_effort(token.delete())
            elif self.bot_can_reach and self.message_id:
                await best_effort(self.messages.channels.delete(self.channel_id, self.message_id))

    async def write(self) -> WriteResult:
        """Runs under the message's lock. A subclass extends it to act on the result."""
        token, content = self.token, None if self._deleted else await self.content()
        is_news = content and (self._forced or _fingerprint(content) != self._attempted)
        retry_due = self.result is WriteResult.RETRYING and time.monotonic() >= self.retry_at
        if content and (is_news or retry_due):
            self.result = await self._attempt(content)
        elif content is None or self.result is not WriteResult.RETRYING:
            self.result, self.error = WriteResult.UNCHANGED, None
        if self._id_unsaved:
            with suppress(CannotSave):  # The next write tries again.
                await self.save_id()
                self._id_unsaved = False
        if token:
            await token.acknowledge()  # A click that changed nothing still needs its answer.
        return self.result

    async def _attempt(self, content: Content | Outgoing) -> WriteResult:
        self._forced, self._attempted, self.error = False, None, None
        try:
            reached = await self._write_by_any_route(content)
        except DELIVERY_FAILURES as error:
            return self._plan_retry(content, error)
        finally:
            self.written_at = time.monotonic()
        self._failures = 0
        return WriteResult.WRITTEN if reached else WriteResult.NO_ROUTE

    def _plan_retry(self, content: Content | Outgoing, error: Exception) -> WriteResult:
        self.error = error
        if is_refused(error) or self._failures == len(_RETRY_SECONDS):
            log.warning("%s cannot be shown: %r", self.key, error)
            self._failures = 0
            return WriteResult.FAILED
        log.warning("%s could not be shown yet: %r", self.key, error)
        wait = max(_RETRY_SECONDS[self._failures], getattr(error, "retry_after", 0))
        self._failures, self.retry_at = self._failures + 1, time.monotonic() + wait
        self._attempted = _fingerprint(content)
        self.messages.retrying.add(self)
        return WriteResult.RETRYING

    async def _write_by_any_route(self, content: Content | Outgoing) -> bool:
        if self._repost_wanted and await self._repost(content):
            return True
        if (token := self.working_token) and await self._write_by_token(token, content):
            return True
        if not self.bot_can_reach:
            return False
        if self.message_id is None and (found := await self.find_id()):
            self._move_to(self.channel_id, found)
        if not (self.message_id and await self._edit_as_bot(self.message_id)):
            await self._write_as_bot(None)
        return True

    async def _repost(self, content: Content | Outgoing) -> bool:
        """Returns False if the old message must do."""
        self._repost_wanted, self._reposted_at, old = False, time.monotonic(), self.working_token
        try:
            if not self.bot_can_reach:
                return old is not None and await self._repost_by_token(old, content)
            if old:
                await old.acknowledge()  # While the message that was clicked still exists.
            await self._write_as_bot(None)
        except DELIVERY_FAILURES as error:
            log.info("%s stays where it is: %r", self.key, error)
            return False
        if old:
            self._drop(old)
        return True

    async def _repost_by_token(self, old: Token, content: Content | Outgoing) -> bool:
        if (new := old.for_new_message()) is None:
            return False
        message_id = await self._send(new.write, content)
        # The old message stays if it was tapped meanwhile, or if Discord made the new one private.
        if self.token is not old or new.is_private != old.is_private:
            self.messages.background.start(best_effort(new.delete()))
            self._attempted = None
            return False
        self.messages.background.start(best_effort(old.delete()))
        self.token = new
        self._move_to(new.channel_id, message_id)
        return True

    async def _write_by_token(self, token: Token, content: Content | Outgoing) -> bool:
        try:
            message_id = await self._send(token.write, content)
        except DELIVERY_FAILURES as error:
            if token.works and not (is_refused(error) or error_code(error) in _CANNOT_EDIT):
                raise
            # Discord blocks hosts that keep using dead tokens, so each may fail only once.
            self._drop(token)
            await token.acknowledge()
            return False
        if message_id < (self.message_id or 0) and not self.is_private:
            self._drop(token)  # It belongs to a message that a repost has just replaced.
            self._attempted = None
            return False
        self._move_to(token.channel_id, message_id)
        return True

    def _drop(self, token: Token) -> None:
        if self.token is token:
            self.token = None

    async def _edit_as_bot(self, message_id: int) -> bool:
        try:
            await self._write_as_bot(message_id)
        except DELIVERY_FAILURES as error:
            if error_code(error) not in self.replaced_after:
                raise
            if error_code(error) == UNKNOWN_MESSAGE:
                self.message_id = None
            return False
        return True

    async def _write_as_bot(self, message_id: int | None) -> None:
        channels, channel_id = self.messages.channels, self.channel_id
        async with channels.turn_to_write(channel_id, edit=message_id is not None):
            if content := await self.content():  # It may have changed during the wait.
                if message_id is None:
                    self.messages.chat.expect_post(channel_id)
                write = partial(channels.write, channel_id, message_id, self.nonce)
                self._move_to(channel_id, await self._send(write, content))

    async def _send(
        self, write: Callable[[Outgoing], Awaitable[int]], content: Content | Outgoing
    ) -> int:
        if isinstance(content, Outgoing):
            message_id = await write(content)
        else:
            message_id = await deliver(content.screen, self.messages.workers, content.look, write)
        self._attempted = _fingerprint(content)
        return message_id

    def _move_to(self, channel_id: int, message_id: int) -> None:
        """Adopt the message that has just been written, and delete the one that it replaces."""
        if message_id == self.message_id:
            return
        if self.message_id and self.bot_can_reach:
            self.discard(self.message_id)
        if not self.is_private:
            self.messages.chat.add_own(channel_id, message_id)
        self.channel_id, self.message_id, self._id_unsaved = channel_id, message_id, True


class LiveMessages:
    """What all live messages share: the tasks that write them, and the queue of retries."""

    def __init__(self, channels: Channels, workers: Workers, api_down: Callable[[], bool]) -> None:
        self.channels = channels
        self.workers = workers
        self.chat = Chat()
        self.writes = KeyedTasks(self._write_when_allowed)
        self.background = BackgroundTasks()
        self.retrying: set[LiveMessage] = set()
        self._api_down = api_down

    async def retry(self) -> None:
        """Start the retries that are due. They are few, so none is spent while the API is down."""
        self.retrying = {one for one in self.retrying if one.result is WriteResult.RETRYING}
        for message in self.retrying:
            if message.retry_at <= time.monotonic() and not self._api_down():
                message.refresh()

    def close(self) -> None:
        self.writes.cancel()
        self.background.cancel()

    async def _write_when_allowed(self, message: LiveMessage) -> None:
        if message.min_gap_seconds and (wait := message.gap_left) > 0:
            message.refresh(delay=wait)
        else:
            await message.refresh_now()
