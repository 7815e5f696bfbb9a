"""Posting the puzzles in each server that has asked, and keeping the list of solvers fresh.

A day's post is claimed in the database, then sent, and then its id is stored. A claim with no id
means that the bot may have been killed in between, so it looks for the post before sending it.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.client import Parlour
from bot.messages.channels import first_id_in_post
from bot.messages.live import Content, LiveMessage, WriteResult
from bot.outages.reachability import is_refused
from cogs.common.checks import is_allowed
from cogs.common.looks import public_look
from cogs.daily import days, screens
from cogs.daily.stock import Stock
from storage.tables import daily, daily_posts
from storage.tables.daily_posts import Post

_AT_ONCE = 5
"""Few enough to leave most of the bot's calls a second to games, when a popular hour strikes."""
_CLOCK_DRIFT_SECONDS = 60


class DailyMessage(LiveMessage):
    replaced_after = ()  # A moderator who deletes it does not want it back.

    def __init__(self, bot: Parlour, stock: Stock, post: Post, *, maybe_sent: bool) -> None:
        key = f"The daily post of server {post.server_id}"
        super().__init__(bot.messages, key, post.channel_id, post.message_id)
        self.nonce = f"{post.day % 1000}-{post.channel_id}"
        self.post = post
        self._bot, self._stock, self._maybe_sent = bot, stock, maybe_sent

    async def content(self) -> Content | None:
        bot, post = self._bot, self.post
        stored = await bot.store.read(daily_posts.post_of, post.server_id)
        if not stored or (stored.day, stored.channel_id) != (post.day, post.channel_id):
            return None  # A manager has stopped or moved it, or its day is over.
        solvers = await bot.store.read(daily.solvers, post.server_id, post.day)
        shown = screens.post(
            post.day, solvers, yesterday=bool(await self._stock.find(post.day - 1))
        )
        server = bot.servers.settings(post.server_id)
        return Content(shown, public_look(server, post.language, may_attach=False))

    async def find_id(self) -> int | None:
        """The nonce prevents a second post for only a few minutes, and an outage can be longer."""
        if not self._maybe_sent:
            self._maybe_sent = True
            return None
        claimed_at = datetime.fromtimestamp(self.post.due_at - _CLOCK_DRIFT_SECONDS, UTC)
        after_id = discord.utils.time_snowflake(claimed_at)
        with suppress(discord.Forbidden):
            async for message in self.messages.channels.history(self.channel_id, after_id):
                if first_id_in_post(message, self._bot) == screens.PLAY.id:
                    return message.id
        return None

    async def save_id(self) -> None:
        await _finish_day(self._bot, self.post, self.message_id)

    async def write(self) -> WriteResult:
        result = await super().write()
        if self.error and self.message_id and not is_refused(self.error):
            await self._bot.store.write(daily_posts.set_behind, self.post.server_id, True)
        elif self.error and not self.message_id and is_refused(self.error):
            await _finish_day(self._bot, self.post, None)
        return result


class Poster:
    def __init__(self, bot: Parlour, stock: Stock) -> None:
        self._bot, self._stock = bot, stock
        self._retrying: list[DailyMessage] = []

    async def sweep(self) -> None:
        bot = self._bot
        self._retrying = [message for message in self._retrying if message.busy]
        skipped = {message.post.server_id for message in self._retrying}
        found = await bot.store.read(daily_posts.needing_work, bot.clock())
        own = [p for p in found if bot.claim.holds(p.server_id) and bot.get_guild(p.server_id)]
        own = [post for post in own if post.server_id not in skipped]
        for start in range(0, len(own), _AT_ONCE):
            await asyncio.gather(*map(self._see_to, own[start : start + _AT_ONCE]))

    async def _see_to(self, post: Post) -> None:
        bot, now = self._bot, self._bot.clock()
        today = days.day_at(now, post.zone)
        is_claimed = post.day == today and post.message_id is None
        is_due = today > post.day and now >= days.moment_of(today, post.hour, post.zone)
        if now < post.due_at:  # Only its list of solvers is behind.
            await bot.store.write(daily_posts.set_behind, post.server_id, False)
            if post.message_id:
                await self._write(post)
        elif not ((is_claimed or is_due) and is_allowed(bot, post.server_id, post.channel_id)):
            # The bot was down for the rest of that day, or is now kept out of the channel.
            await _finish_day(bot, post, post.message_id)
        elif is_claimed:
            await self._write(post, maybe_sent=True)
        else:
            await self._stock.puzzles(today)
            claim = replace(post, day=today, message_id=None, due_at=now)
            if await bot.store.write(daily_posts.move_on, post, claim):
                await self._write(claim)

    async def _write(self, post: Post, *, maybe_sent: bool = False) -> None:
        message = DailyMessage(self._bot, self._stock, post, maybe_sent=maybe_sent)
        if await message.refresh_now() is WriteResult.RETRYING:
            self._retrying.append(message)


async def _finish_day(bot: Parlour, post: Post, message_id: int | None) -> None:
    due_at = days.next_post(bot.clock(), post.hour, post.zone, post.day)
    await bot.store.write(
        daily_posts.move_on, post, replace(post, due_at=due_at, message_id=message_id)
    )
