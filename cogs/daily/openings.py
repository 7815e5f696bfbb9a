"""Whose midnight a person's daily puzzles follow, and when a day's solutions come out for them."""

from bot.refusals import Refusal
from bot.words.text import say
from cogs.common.replies import Interaction, server_of
from cogs.daily import days
from storage.tables import daily_posts


async def zone_of(interaction: Interaction) -> str:
    post = await interaction.client.store.read(daily_posts.post_of, server_of(interaction))
    return post.zone if post else days.UTC


async def require_solutions_out(interaction: Interaction, day: int) -> None:
    out_at = days.closes_at(day, await zone_of(interaction))
    if interaction.client.clock() < out_at:
        raise Refusal(
            say(
                "People here can still finish that day's puzzles. The solutions come out {when}.",
                when=f"<t:{out_at:.0f}:R>",
            )
        )
