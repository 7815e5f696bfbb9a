"""Finding a person to play, and choosing who sits at one's table."""

import discord
import pytest

from tests.cogs.playing import challenge, host_options, sit_down_to_hearts
from tests.journeys import alt_text, ids, labels, link, refusal, text


def seek(world, person, channel=None, **options):
    return person.slash(channel or world.channel, "othello play", anyone=True, **options)


async def test_two_seeks_are_paired_across_channels(world):
    other = world.server.create_text_channel("other")
    await seek(world, world.ann, opening="random")
    answer = await seek(world, world.bob, other, opening="random")
    assert str(world.board().id) in link(answer.response) and world.public(other) == []
    assert "⚫ **Ann**" in text(world.board()) and "⚪ **Bob**" in text(world.board())
    assert [who for who, _ in world.pings()] == [world.ann.id]


async def test_whoever_chose_a_side_gets_it(world):
    await seek(world, world.ann)
    await seek(world, world.bob, colour="black")
    assert "⚫ **Bob**" in text(world.board())
    assert len([message for message in world.public() if message.components]) == 1


@pytest.mark.parametrize(
    "terms", [{"clock": "1d"}, {"rated": False}, {"opening": "random"}, {"colour": "white"}]
)
async def test_seeks_whose_terms_differ_are_not_paired(world, terms):
    await seek(world, world.ann, colour="white")
    asked = refusal(await seek(world, world.bob, **terms))
    assert "**Ann** · Othello" in asked and len(world.public()) == 1
    await world.tap(world.bob, world.private(world.bob), "Post my own request")
    assert ["Join" in labels(message) for message in world.public()] == [True, True]


async def test_nobody_is_paired_into_a_channel_that_they_cannot_see_or_a_named_challenge(world):
    allow, deny = (discord.PermissionOverwrite(view_channel=may) for may in (True, False))
    hidden = world.server.create_text_channel(
        "hidden", overwrites={world.ann: allow, world.bob: deny}
    )
    await seek(world, world.ann, hidden)
    await world.cat.slash(world.channel, "othello play", opponent=world.bob)
    await seek(world, world.bob)
    assert "Join" in labels(world.board()) and "Join" in labels(world.board(hidden))


@pytest.mark.postgres_too
async def test_a_servers_role_is_pinged_at_most_every_ten_minutes(world):
    def role_pings():
        bodies = [call.json or {} for call in world.env.http_requests if call.method == "POST"]
        return [body["allowed_mentions"] for body in bodies if "<@&" in (body.get("content") or "")]

    role = world.server.create_role("Players")
    await world.mod.slash(world.channel, "settings")
    await world.mod.select(world.private(world.mod), [role], custom_id="settings:role")
    await seek(world, world.ann)
    await world.restart()
    await world.bob.slash(world.channel, "noughts play", anyone=True)
    assert role_pings() == [{"parse": [], "roles": [role.id]}]
    await world.wait(600)
    await world.cat.slash(world.channel, "noughts play", anyone=True, board="ultimate")
    assert len(role_pings()) == 2


async def test_a_bystander_does_not_pull_a_board_out_of_its_thread(world):
    await world.bot.servers.change(world.server.id, threads=True)
    await world.ann.slash(world.channel, "noughts play")
    assert "own thread" in refusal(await world.bob.slash(world.channel, "game show"))
    assert not any(ids(message) for message in world.public())


async def test_the_host_closes_a_table_invites_and_removes(world):
    await world.ann.slash(world.channel, "hearts play", level="easy")
    await world.tap(world.cat, world.board(), "Join")
    assert "Guests" not in labels(await host_options(world, world.cat))
    await world.tap(world.ann, await host_options(world, world.ann), "Guests")
    await world.tap(world.ann, world.private(world.ann), "Close it to strangers")
    assert "invitation only" in refusal(await world.tap(world.bob, world.board(), "Join"))
    await world.pick(world.ann, world.private(world.ann), "invite", world.bob)
    assert "Invited: Bob" in text(world.board()) and world.pings()[0][0] == world.bob.id
    await world.restart()
    await world.tap(world.bob, world.board(), "Join")
    await world.pick(world.ann, world.private(world.ann), "remove", "1")
    assert "taken you off" in refusal(await world.tap(world.cat, world.board(), "Join"))
    assert "**Bob**" in text(world.board()) and "Cat" not in text(world.board())
    await world.tap(world.ann, world.board(), "Start")
    world.send_click(world.mod, world.board(), "hearts:seat:1:3")
    await world.env.settle()
    assert len((await world.bot.sessions.get(1)).people) == 2


async def test_anyone_seated_can_start_once_the_host_has_gone_quiet(world):
    await world.ann.slash(world.channel, "hearts play", level="easy")
    await world.tap(world.bob, world.board(), "Join")
    assert "for now" in refusal(await world.tap(world.bob, world.board(), "Start"))
    await world.wait(125)
    assert "not playing" in refusal(await world.tap(world.cat, world.board(), "Start"))
    await world.tap(world.bob, world.board(), "Start")
    assert "My hand" in labels(world.board())


async def test_leaving_asks_first_and_the_seat_is_kept_for_five_minutes(world):
    dee = world.person("Dee")
    await sit_down_to_hearts(world, world.ann, world.bob, world.cat, dee, clock="1h")
    await world.tap(world.bob, world.board(), "Leave")
    assert "**Bob**" in text(world.board()) and "Cancel" in labels(world.private(world.bob))
    await world.tap(world.bob, world.private(world.bob), ":quit:")
    await world.restart()
    assert "being kept" in refusal(await world.tap(world.mod, world.board(), "Join"))
    await world.wait(305)
    await world.tap(world.mod, world.board(), "Join")
    assert "Mod" in alt_text(world.board())


async def test_a_games_number_is_not_found_inside_a_longer_one(world):
    for _ in range(9):
        await world.ann.slash(world.channel, "noughts play", anyone=True)
        await world.ann.slash(world.channel, "game resign")
    await world.ann.slash(world.channel, "othello play")
    asked = await world.ann.slash(world.channel, "game resign", game="Othello #1")
    assert "No such game" in refusal(asked)
    asked = await world.ann.slash(world.channel, "game resign", game="Othello #10")
    assert "Your game of Othello is called off" in refusal(asked)


@pytest.mark.parametrize(("command", "yes"), [("stop", "Stop it"), ("resign", "Resign or leave")])
async def test_part_of_a_name_ends_a_game_only_after_a_question(world, command, yes):
    await challenge(world, host=world.mod, guest=world.person("Bobby"), rated=False)
    asked = await world.mod.slash(world.channel, f"game {command}", game="bob")
    assert "Do you mean" in refusal(asked) and "Mod and Bobby" in refusal(asked)
    assert ids(world.board(), ":move:")
    await world.tap(world.mod, world.private(world.mod), yes)
    assert not ids(world.board(), ":move:")


@pytest.mark.parametrize("typed", ["1", "#1", " BOB", "Noughts and crosses", "crosses #1: Ann"])
async def test_a_number_or_a_whole_name_stops_a_game_at_once(world, typed):
    await challenge(world)
    assert "Stopped" in refusal(await world.mod.slash(world.channel, "game stop", game=typed))


async def test_the_answer_to_stopping_is_checked_afresh(world):
    await challenge(world)
    await world.mod.slash(world.channel, "game stop", game="bo")
    asked = world.private(world.mod)
    by_a_player = world.send_click(world.ann, asked, "game:stop:1")
    await world.env.settle()
    assert "Manage Messages" in refusal(by_a_player)
    await world.ann.slash(world.channel, "game resign")
    await challenge(world)
    assert "No such game" in refusal(await world.tap(world.mod, asked, "Stop it"))
    assert ids(world.board(), ":move:")
