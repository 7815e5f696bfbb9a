"""Keeping each server's lobby up to date.

Nothing is polled: a lobby is drawn when something that it lists has changed, and once after a
start. It is edited only if its checksum then differs from that of what it shows, or by `renew`.
"""

import math
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any
from zlib import crc32

import discord

from bot.client import Parlour
from bot.messages.channels import first_id_in_post
from bot.messages.live import Content, LiveMessage, WriteResult
from bot.outages.reachability import DELIVERY_FAILURES, UNKNOWN_MESSAGE, best_effort, is_refused
from bot.screens.render import render
from bot.screens.screen import Divider
from bot.tasks import KeyedLocks
from bot.words.text import small
from cogs.common.audience import readers_can_see
from cogs.common.checks import may_post_in
from cogs.common.looks import public_look
from cogs.lobby import screens
from cogs.play import seeks
from cogs.play.game_cog import game_cogs
from storage.errors import CannotSave
from storage.tables import lobbies, tournaments
from storage.tables.deadlines import Due
from storage.tables.lobbies import StoredLobby
from storage.tables.tournaments import Stage

_RENEWAL_SECONDS = 60 * 60
_POST_SECONDS = -5, 600
"""How long after `posting_at` a post can be dated, given the clocks' error and rate limits."""


class LobbyMessage(LiveMessage):
    min_gap_seconds = 5
    replaced_after = (UNKNOWN_MESSAGE,)  # It waits out a limit on edits, as a repost loses a pin.

    def __init__(self, bot: Parlour, server_id: int, stored: StoredLobby) -> None:
        key = f"The lobby of server {server_id}"
        super().__init__(bot.messages, key, stored.channel_id, stored.message_id)
        self.may_move = False
        """Whether a tap has shown that it is not pinned. A repost would lose a pin."""
        self.is_behind = True
        """Whether it may have missed a change, because of a restart or an outage."""
        self._bot, self._server_id, self._stored = bot, server_id, stored
        self._checksum, self._drawn_checksum = stored.checksum, stored.checksum
        self._replaced_id: int | None = None
        self._last_board_id = 0
        self._has_game_below = False
        self._loaded_at = time.monotonic()

    def renew(self) -> None:
        """Edit a lobby that has long been unchanged, which is the only way to find it deleted."""
        if time.monotonic() - max(self.written_at, self._loaded_at) > _RENEWAL_SECONDS:
            self._checksum = None
            self.invalidate()
            self.refresh()

    @property
    def is_buried(self) -> bool:
        """Games bury it as chat does, but it never pushes up a board that is in use."""
        is_covered = super().is_buried or self._last_board_id > (self.message_id or math.inf)
        return is_covered and self.may_move and not self._has_game_below

    async def content(self) -> Content | None:
        bot, server = self._bot, self._bot.get_guild(self._server_id)
        if server is None or not may_post_in(server.get_channel(self.channel_id)):
            return None
        content = await self._draw(server)
        drawn = await render(content.screen, bot.workers, content.look)
        self._drawn_checksum = crc32(repr(drawn.fields).encode())
        if self.message_id and self._drawn_checksum == self._checksum:
            return None
        self.bring_down()
        # A kill may come between Discord's taking the write and our storing that it did.
        is_post = self.message_id is None or self._repost_wanted
        await self._save(
            checksum=None, posting_at=bot.clock() if is_post else self._stored.posting_at
        )
        # These lines are not in the checksum, or each game anywhere would edit every lobby.
        news = [await cog.learner_news() for cog in game_cogs(bot).values()]
        blocks = (*content.screen.blocks, Divider(), *map(small, filter(None, news)))
        return replace(content, screen=replace(content.screen, blocks=blocks))

    async def _draw(self, server: discord.Guild) -> Content:
        bot, cogs = self._bot, game_cogs(self._bot)
        is_seen = cache(partial(readers_can_see, server, self.channel_id))
        live = await bot.sessions.in_server(server.id)
        live = [one for one in live if one.kind in cogs and one.due is not Due.DROP]
        below = [
            one.place.message_id or 0 for one in live if one.place.channel_id == self.channel_id
        ]
        self._last_board_id = max([self._last_board_id, *below])
        self._has_game_below = max(below, default=0) > (self.message_id or 0)
        shown = [one for one in live if one.place.message_id and is_seen(one.place.home_id)]
        waiting = [one for one in await seeks.waiting(bot.sessions, shown) if one.wants_players]
        playing = [one for one in shown if one.due is not Due.LOBBY]
        coming = [
            one
            for one in await bot.store.read(tournaments.live_in, server.id)
            if one.stage is Stage.SIGN_UP and one.message_id and is_seen(one.channel_id)
        ]
        tournament = min(coming, key=lambda one: one.starts_at or math.inf, default=None)
        look = public_look(bot.servers.settings(server.id), self._stored.language, may_attach=False)
        return Content(screens.lobby(cogs, waiting, playing, tournament), look)

    async def write(self) -> WriteResult:
        if self._deleted:
            return WriteResult.UNCHANGED
        self.is_behind = not await self._delete_unrecorded_post()
        if self.is_behind:
            return WriteResult.FAILED
        result = await super().write()
        if result is WriteResult.WRITTEN:
            self._checksum = self._drawn_checksum
        elif self.error:
            self._checksum = None  # The edit may have arrived although its answer did not.
            self.is_behind = result is WriteResult.FAILED and not is_refused(self.error)
        await self._save(checksum=self._checksum)
        return result

    def discard(self, message_id: int) -> None:
        self._replaced_id = message_id

    async def save_id(self) -> None:
        """The old lobby goes first, since nothing else records its id."""
        replaced_id, self._replaced_id = self._replaced_id, None
        if replaced_id:
            await best_effort(self.messages.channels.delete(self.channel_id, replaced_id))
        await self._save(message_id=self.message_id, posting_at=None)

    async def delete(self) -> None:
        await self._save(checksum=None)  # After a kill, an edit will then find that it is gone.
        await super().delete()
        await self._delete_unrecorded_post()

    async def _save(self, **changes: Any) -> None:
        old, self._stored = self._stored, replace(self._stored, **changes)
        if self._stored != old and not self._deleted:
            with suppress(CannotSave):  # The next save has these changes too.
                await self._bot.store.write(lobbies.save, self._server_id, self._stored)

    async def _delete_unrecorded_post(self) -> bool:
        """A post may have arrived although we never heard so. False if Discord cannot say yet."""
        if (began := self._stored.posting_at) is None:
            return True
        first, last = (datetime.fromtimestamp(began + gap, UTC) for gap in _POST_SECONDS)
        channels = self.messages.channels
        first_game = screens.menu_id(next(iter(game_cogs(self._bot))))
        try:
            async for one in channels.history(self.channel_id, discord.utils.time_snowflake(first)):
                if one.created_at > last:
                    break
                if one.id != self.message_id and first_id_in_post(one, self._bot) == first_game:
                    await channels.delete(self.channel_id, one.id)
        except DELIVERY_FAILURES as error:
            if not is_refused(error):
                return False
        await self._save(posting_at=None)
        return True


class Lobbies:
    """The lobbies of this process's servers."""

    def __init__(self, bot: Parlour) -> None:
        self._bot = bot
        self._by_server: dict[int, LobbyMessage] = {}
        self._moving = KeyedLocks[int]()

    async def load(self) -> None:
        for server_id, stored in (await self._bot.store.read(lobbies.every)).items():
            if self._bot.claim.holds(server_id):
                self._by_server[server_id] = LobbyMessage(self._bot, server_id, stored)

    def of(self, server_id: int) -> LobbyMessage | None:
        return self._by_server.get(server_id)

    def is_in(self, server_id: int, channel_id: int | None) -> bool:
        lobby = self.of(server_id)
        return lobby is not None and lobby.channel_id == channel_id

    def refresh(self, server_id: int) -> None:
        if lobby := self.of(server_id):
            lobby.refresh()

    async def catch_up(self) -> None:
        """One at a time, since thousands at once would hold up people's moves."""
        for lobby in [one for one in self._by_server.values() if one.is_behind]:
            if lobby.gap_left <= 0:
                await lobby.refresh_now()

    async def post(self, server_id: int, channel_id: int, language: str) -> WriteResult:
        async with self._moving[server_id]:
            if old := self._by_server.pop(server_id, None):
                await old.delete()
            stored = StoredLobby(channel_id, language)
            await self._bot.store.write(lobbies.save, server_id, stored)
            lobby = self._by_server[server_id] = LobbyMessage(self._bot, server_id, stored)
            return await lobby.refresh_now()

    async def remove(self, server_id: int) -> None:
        if lobby := self._by_server.pop(server_id, None):
            await lobby.delete()
            await self._bot.store.write(lobbies.remove, server_id)
