"""`/daily-post`: checks and shows where and when a server has the puzzles posted."""

from discord import TextChannel

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.screen import Accent, Button, Screen, component_id, row, screen
from bot.words.text import lines, markup, say, small
from bot.words.zones import read_zone
from cogs.common.checks import is_allowed, kept_out_of, require_postable
from cogs.common.looks import language_code
from cogs.common.replies import Interaction, server_of
from cogs.daily import days
from storage.tables import daily_posts
from storage.tables.daily_posts import Post


async def change(
    interaction: Interaction, channel: TextChannel | None, hour: int | None, zone: str | None
) -> Post:
    """Store the server's new settings. An option that is not given keeps its old value."""
    store, server_id = interaction.client.store, server_of(interaction)
    old = await store.read(daily_posts.post_of, server_id)
    hour = old.hour if old and hour is None else hour
    own = interaction.client.people.settings(interaction.user.id).zone
    zone = read_zone(zone).key if zone else old.zone if old else own
    if hour is None or zone is None:
        raise Refusal(say("Give both `hour` and `zone`, so that I know when to post."))
    channel_id = channel.id if channel else old.channel_id if old else interaction.channel_id
    channel_id = require_postable(interaction, channel_id).id
    due_at = days.next_post(interaction.client.clock(), hour, zone, old.day if old else 0)
    post = Post(server_id, channel_id, hour, zone, language_code(interaction), due_at)
    await store.write(daily_posts.save, post)
    return post


def summary(bot: Parlour, post: Post | None) -> Screen:
    if post is None:
        off = say("The puzzles are not posted here. Give `/daily-post` an `hour` and a `zone`.")
        return screen(off, accent=Accent.OVER)
    told = say(
        "The puzzles are posted in {channel} each day at {hour}, {zone}. The next post is {when}.",
        channel=f"<#{post.channel_id}>",
        hour=f"{post.hour:02}:00",
        zone=f"`{post.zone}`",
        when=f"<t:{post.due_at:.0f}:R>",
    )
    if not is_allowed(bot, post.server_id, post.channel_id):
        paused = say("Nothing is posted until you allow it again, or give another `channel`.")
        told = markup("⚠️ {} {}", kept_out_of(post.channel_id), paused)
    turn = say("People with no zone of their own get new puzzles at midnight in that zone.")
    stop = Button(say("Stop posting"), component_id("daily", "stop"))
    return screen(lines(told, small(turn)), row(stop))
