"""The tournaments that a person has won, for `/stats`."""

from collections.abc import Mapping
from dataclasses import replace

import discord

from bot.words.text import Text, Words, joined, lines, plural
from cogs.play.game_cog import GameCog
from cogs.play.notices import small
from cogs.tournaments import audience, words
from storage.store import Store
from storage.tables import tournaments
from storage.tables.tournaments import Summary

_NAMED = 3


async def titles_won(
    store: Store, cogs: Mapping[str, GameCog], server_id: int, user_id: int
) -> Words | None:
    won = await store.read(tournaments.titles, user_id, server_id)
    if not won:
        return None
    count = plural("🏆 **{count} tournament won**", "🏆 **{count} tournaments won**", len(won))
    latest = dict.fromkeys(_title(cogs[one.plan.kind], one) for one in won)
    return lines(count, small(joined(" · ", list(latest)[:_NAMED])))


def _title(cog: GameCog, won: Summary) -> Text:
    """Anyone may read `/stats`, so a tournament in a private channel is known only by its game."""
    channel = cog.bot.get_channel(won.channel_id)
    public = isinstance(channel, discord.TextChannel) and audience.is_open_to_all(channel)
    return words.title(won.plan if public else replace(won.plan, name=None))
