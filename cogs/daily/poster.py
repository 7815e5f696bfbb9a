"""Posting the puzzles in each server that has asked, and keeping the list of solvers fresh."""

import asyncio
import logging
from dataclasses import replace

from bot.client import Parlour
from bot.outages.reachability import DELIVERY_FAILURES
from bot.screens.render import NO_MENTIONS, Rendered, render
from cogs.common.checks import is_allowed
from cogs.common.looks import public_look
from cogs.common.responder import is_refused
from cogs.daily import days, screens
from cogs.daily.stock import Stock
from storage.tables import daily, daily_posts
from storage.tables.daily_posts import Post

log = logging.getLogger(__name__)

_AT_ONCE = 5
"""Few enough to leave most of the bot's calls a second to games, when a popular hour strikes."""


class Poster:
    def __init__(self, bot: Parlour, stock: Stock) -> None:
        self._bot, self._stock = bot, stock

    async def sweep(self) -> None:
        bot = self._bot
        found = await bot.store.read(daily_posts.needing_work, bot.clock())
        own = [p for p in found if bot.claim.holds(p.server_id) and bot.get_guild(p.server_id)]
        for start in range(0, len(own), _AT_ONCE):
            await asyncio.gather(*map(self._see_to, own[start : start + _AT_ONCE]))

    async def _see_to(self, post: Post) -> None:
        now = self._bot.clock()
        if now < post.due_at:
            return await self._refresh(post)
        today = days.day_at(now, post.zone)
        later = replace(post, due_at=days.next_post(now, post.hour, post.zone, post.day))
        due = today > post.day and now >= days.moment_of(today, post.hour, post.zone)
        if due and is_allowed(self._bot, post.server_id, post.channel_id):
            return await self._send(post, replace(later, day=today, message_id=None))
        # The bot was down for the rest of the day that was due, or is now kept out of the channel.
        await self._bot.store.write(daily_posts.move_on, post, later)
        return None

    async def _send(self, post: Post, sent: Post) -> None:
        """It is marked as sent first, so that no restart can post it twice."""
        store, channel = self._bot.store, self._bot.get_partial_messageable(post.channel_id)
        await self._stock.puzzles(sent.day)
        try:
            async with self._bot.pacer.turn(post.channel_id, "post"):
                if not await store.write(daily_posts.move_on, post, sent):
                    return
                message = await channel.send(
                    view=(await self._render(sent)).view,
                    allowed_mentions=NO_MENTIONS,
                    # Discord drops a repeat of this, if a try that seemed to fail did arrive.
                    nonce=f"{sent.day % 1000}-{post.channel_id}",
                )
        except DELIVERY_FAILURES as error:
            if is_refused(error):
                log.info("Server %d's daily post was refused: %r", post.server_id, error)
                return
            log.info("Server %d's daily post will be tried again: %r", post.server_id, error)
            await store.write(daily_posts.move_on, sent, post)
        else:
            await store.write(daily_posts.move_on, sent, replace(sent, message_id=message.id))

    async def _refresh(self, post: Post) -> None:
        store, channel = self._bot.store, self._bot.get_partial_messageable(post.channel_id)
        await store.write(daily_posts.set_behind, post.server_id, False)
        if post.message_id is None:
            return
        try:
            async with self._bot.pacer.turn(post.channel_id, "edit"):
                view = (await self._render(post)).view
                message = channel.get_partial_message(post.message_id)
                await message.edit(view=view, allowed_mentions=NO_MENTIONS)
        except DELIVERY_FAILURES as error:
            if not is_refused(error):
                await store.write(daily_posts.set_behind, post.server_id, True)

    async def _render(self, post: Post) -> Rendered:
        bot = self._bot
        solvers = await bot.store.read(daily.solvers, post.server_id, post.day)
        yesterday = await self._stock.find(post.day - 1)
        closed = post.day - 1 <= days.last_closed(bot.clock(), post.zone)
        shown = screens.post(post.day, solvers, yesterday, with_moves=closed)
        look = public_look(bot.servers.settings(post.server_id), post.language, may_attach=False)
        return await render(shown, bot.workers, look)
