"""Arriving in a server, and setting it up by taps."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from storage.tables import daily_posts, tournaments
from tests.journeys import World, ids, labels, refusal, text


async def join(world, *, announce=True):
    """Have the bot added to the world's server, as if it had been there all along without it."""
    backend = world.env.backend
    await world.wait(10)
    guild = backend.get_guild(world.server.id)
    guild.system_channel_id = world.channel.id
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    if announce:
        await come_in(world)


async def come_in(world, **more):
    backend = world.env.backend
    payload = guild_create_payload(backend, backend.get_guild(world.server.id))
    payload.pop("unavailable", None)
    backend.emit("GUILD_CREATE", payload | more)
    await world.env.settle()


@pytest.mark.postgres_too
async def test_it_is_posted_once_whatever_outages_and_restarts_follow(world):
    await join(world)
    (welcome,) = world.public()
    assert "Welcome" in text(welcome) and world.pings() == []
    await world.mod.delete(welcome)
    await come_in(world, unavailable=False)
    await come_in(world)
    await world.restart()
    await come_in(world, unavailable=False)
    assert world.public() == []


async def test_a_server_that_added_the_bot_while_it_was_offline_is_welcomed(world):
    await join(world, announce=False)
    await world.restart()
    await come_in(world, unavailable=False)
    assert len(world.public()) == 1


async def test_a_server_that_the_bot_was_in_before_this_database_is_not(world, tmp_path):
    await join(world, announce=False)
    await world.wait(60)
    await world.env.restart_bot(World.new_bot(tmp_path / "new"))
    await come_in(world)
    assert world.public() == []


async def test_nothing_is_tried_where_the_bot_may_not_post(world):
    closed = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    world.channel = world.server.create_text_channel("notices", overwrites=closed)
    await join(world)
    assert not [one for one in world.env.http_requests if one.path.startswith("/channels/")]


async def test_a_manager_has_a_lobby_in_two_taps_and_others_can_play(world):
    await join(world)
    (welcome,) = world.public()
    assert "Manage Server" in refusal(await world.tap(world.ann, welcome, "Set up"))
    assert "Tap a game" in refusal(await world.tap(world.ann, welcome, "Play"))
    await world.tap(world.mod, welcome, "Set up")
    await world.tap(world.mod, world.private(world.mod), "Post it")
    assert "Parlour's lobby" in text(world.board())
    await world.tap(world.mod, world.private(world.mod), "Remove")
    assert world.public() == [welcome]


@pytest.mark.postgres_too
async def test_the_daily_post_and_a_weekly_tournament_are_set_up_from_settings(world):
    async def tap(what):
        return await world.tap(world.mod, world.private(world.mod), what)

    async def pick(menu, value):
        await world.pick(world.mod, world.private(world.mod), menu, value)

    other, read = world.server.create_text_channel("other"), world.bot.store.read
    await world.mod.slash(world.channel, "settings")
    await tap("Set up")
    await pick("setup:channel", other)
    await tap(":daily:")
    await tap("America/New_York")
    await pick(":hour", "18")
    await tap("Turn it on")
    post = await read(daily_posts.post_of, world.server.id)
    assert (post.channel_id, post.hour, post.zone) == (other.id, 18, "America/New_York")

    await tap("Set up")
    for menu, value in ((":game", "hearts"), (":day", "6"), (":hour", "15")):
        await pick(menu, value)
    asking = world.private(world.mod)
    for _ in range(2):
        world.send_click(world.mod, asking, ids(asking, ":save:")[0])
    await world.env.settle()
    (made,) = await read(tournaments.in_server, world.server.id)
    start = made.starts_at
    assert f"{datetime.fromtimestamp(start, ZoneInfo(made.plan.zone)):%A %H:%M}" == "Sunday 15:00"
    assert 0 < start - world.env.now().timestamp() < 8 * 86400
    assert made.plan.weekly and made.plan.kind == "hearts" and "Join" in labels(world.board(other))
    world.send_click(world.mod, asking, ids(asking, ":save:")[0].replace(":6:15", ":6:16"))
    await world.env.settle()
    assert "first tournament starts" not in text(world.private(world.mod)), "None was made"
    await tap("Stop posting")
    assert await read(daily_posts.post_of, world.server.id) is None
