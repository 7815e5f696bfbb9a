"""The server's lobby: posting it, what it lists, and starting games from it."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.messages.channels import Channels
from storage.tables import privacy
from tests.cogs.playing import ann_beats_bob, challenge, hearts_move, play
from tests.databases import run
from tests.journeys import ids, labels, link, refusal, text

ALLOW, DENY = (discord.PermissionOverwrite(view_channel=may) for may in (True, False))


def lobbies(world, channel=None):
    return [one for one in world.public(channel) if "Parlour's lobby" in text(one)]


def lobby(world, channel=None):
    (found,) = lobbies(world, channel)
    return found


async def shown(world):
    await world.wait(5)
    return text(lobby(world))


def calls(world):
    return [(one.method, one.path) for one in world.env.http_requests if "/channels/" in one.path]


async def menu(world, person, game="Othello"):
    await world.tap(person, lobby(world), game)
    return world.private(person)


async def ask_anyone(world, person, game="Othello"):
    await world.tap(person, await menu(world, person, game), "Anyone")
    await world.wait(5)
    return world.channel.threads[-1] if world.channel.threads else world.channel


def deny_the_bot(world, **permissions):
    backend = world.env.backend
    guild = backend.get_guild(world.server.id)
    (role_id,) = guild.members[backend.bot_user.id].role_ids
    taken = discord.Permissions(**dict.fromkeys(permissions, True)).value
    for one in (role_id, guild.id):
        backend.edit_role(guild.id, one, {"permissions": guild.roles[one].permissions & ~taken})


@pytest.fixture
async def posted(world):
    await world.mod.slash(world.channel, "lobby")


pytestmark = pytest.mark.usefixtures("posted")


async def test_an_empty_lobby_invites_and_only_managers_see_its_command(world):
    assert "Be the first" in text(lobby(world)) and "began knowing nothing" in text(lobby(world))
    assert {"Noughts", "Othello", "Hearts", "Daily puzzles", "Learn"} <= {*labels(lobby(world))}
    assert "lobby" in world.mod.available_commands(world.channel)
    assert "lobby" not in world.ann.available_commands(world.channel)
    for button in ("Daily puzzles", "Learn"):
        assert (await world.tap(world.ann, lobby(world), button)).response.ephemeral
    assert "Be the first" in text(lobby(world))


@pytest.mark.postgres_too
async def test_two_people_meet_by_taps_across_a_restart_and_play_in_a_thread(world):
    thread = await ask_anyone(world, world.ann)
    assert str(thread.id) in link(world.private(world.ann))
    assert "**Ann** · Othello" in text(lobby(world))
    await world.restart()
    answer = await world.tap(world.bob, lobby(world), "Join")
    assert str(thread.id) in link(answer.response)
    assert [who for who, _ in world.pings()] == [world.ann.id]
    await play(world, world.ann, "f5", thread)
    assert f"/{thread.id}) · Ann and Bob" in await shown(world)
    assert world.public() == [lobby(world)] and "Join" not in labels(lobby(world))


async def test_a_new_menu_replaces_your_last_and_a_bot_is_listed_as_one(world):
    def only_for(person):
        return [text(one) for one in world.channel.history(viewer=person) if one.flags.ephemeral]

    await menu(world, world.bob, "Hearts")
    await world.tap(world.ann, await menu(world, world.ann), "The bot")
    assert "Ann and Casual 🤖" in await shown(world)
    await menu(world, world.ann, "Noughts")
    (anns,), (bobs,) = only_for(world.ann), only_for(world.bob)
    assert "Noughts" in anns and "Hearts" in bobs


async def test_two_joins_at_once_make_one_game_and_one_kind_refusal(world):
    thread = await ask_anyone(world, world.ann)
    (join,) = ids(lobby(world), ":take:")
    taps = [world.send_click(one, lobby(world), join) for one in (world.bob, world.cat)]
    await world.env.settle()
    joined, refused = sorted(taps, key=lambda tap: "Sorry" in refusal(tap))
    assert "You have joined **Ann**" in refusal(joined) and "just gone" in refusal(refused)
    assert ids(refused.response) == ["lobby:game:othello"] and ids(world.board(thread), ":move:")
    assert len(await world.bot.sessions.in_server(world.server.id)) == 1


async def test_two_requests_at_once_are_paired_in_one_thread(world):
    menus = [await menu(world, one) for one in (world.ann, world.bob)]
    for person, own in zip((world.ann, world.bob), menus, strict=True):
        world.send_click(person, own, ids(own, ":anyone:")[0])
    await world.env.settle()
    (thread,) = world.channel.threads
    assert ids(world.board(thread), ":move:") and world.public() == [lobby(world)]


async def test_moves_restarts_and_other_servers_games_cost_it_no_call(world):
    other, eve = world.other_server()
    await challenge(world)
    await world.wait(20)
    edit = ("PATCH", f"/channels/{world.channel.id}/messages/{lobby(world).id}")
    before = calls(world).count(edit)
    await play(world, world.ann, 4)
    await eve.slash(other, "noughts play")
    while ids(world.board(other), ":move:"):
        await world.tap(eve, world.board(other), ":move:")
    await world.restart()
    await world.wait(30)
    assert before > 0 and calls(world).count(edit) == before


async def test_a_change_that_a_restart_cut_off_is_shown_after_it(world):
    await world.ann.slash(world.channel, "othello play", anyone=True)
    assert "Ann" not in text(lobby(world))
    await world.restart()
    await world.wait(15)
    assert "**Ann**" in text(lobby(world))


async def test_the_learners_line_follows_a_game_here(world):
    await ann_beats_bob(world)
    await world.wait(10)
    assert "Ann" not in text(lobby(world))
    await ask_anyone(world, world.cat)
    assert "After 1 game of noughts, the Learner knows" in text(lobby(world))


async def test_posting_again_moves_it_and_a_deleted_one_comes_back(world):
    other = world.server.create_text_channel("other")
    await world.mod.slash(other, "lobby")
    assert lobbies(world) == []
    await world.mod.delete(lobby(world, other))
    await world.ann.slash(world.channel, "othello play", anyone=True)
    await world.wait(5)
    assert "**Ann**" in text(lobby(world, other))
    await world.restart()
    await world.mod.slash(world.channel, "lobby")
    assert lobbies(world, other) == [] and lobby(world)


async def test_after_an_idle_hour_any_command_brings_back_a_deleted_one(world):
    await world.mod.delete(lobby(world))
    before = calls(world)
    await world.ann.slash(world.channel, "me")
    await world.wait(3610)
    assert calls(world) == before
    await world.ann.slash(world.channel, "me")
    assert "Tap a game" in await shown(world)


async def test_after_an_idle_hour_a_tap_shows_what_the_learner_learned_elsewhere(world):
    other, eve = world.other_server()
    await eve.slash(other, "noughts play")
    while ids(world.board(other), ":move:"):
        await world.tap(eve, world.board(other), ":move:")
    await world.wait(3610)
    assert "After 1 game" not in text(lobby(world))
    await menu(world, world.ann)
    assert "After 1 game" in await shown(world)


async def test_it_goes_with_its_channel(world):
    other = world.server.create_text_channel("other")
    await world.mod.slash(other, "lobby")
    world.env.backend.delete_channel(other.id)
    await world.env.settle()
    await world.restart()
    assert world.bot.get_cog("LobbyCog").lobbies.of(world.server.id) is None


async def test_it_is_not_moved_to_where_the_bot_may_not_post(world):
    closed = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    quiet = world.server.create_text_channel("quiet", overwrites=closed)
    assert "Send Messages" in refusal(await world.mod.slash(quiet, "lobby"))
    assert lobby(world)


async def test_a_hidden_channel_is_listed_neither_there_nor_for_those_who_cannot_see_it(world):
    hidden = world.server.create_text_channel(
        "hidden", overwrites={world.server.default_role: DENY, world.ann: ALLOW, world.mod: ALLOW}
    )
    elsewhere = world.server.create_text_channel("elsewhere")
    await world.ann.slash(hidden, "othello play", anyone=True)
    await world.cat.slash(elsewhere, "noughts play", anyone=True)
    said = await shown(world)
    assert "Cat" in said and "Ann" not in said
    assert "Ann" in refusal(await world.mod.slash(world.channel, "game list"))
    listed = refusal(await world.bob.slash(world.channel, "game list"))
    assert "Cat" in listed and "Ann" not in listed
    forged = world.send_click(world.bob, lobby(world), "othello:take:1")
    await world.env.settle()
    assert "Sorry" in refusal(forged)


async def test_a_channel_that_is_made_private_leaves_the_list(world):
    other = world.server.create_text_channel("other")
    await world.ann.slash(other, "othello play", anyone=True)
    assert "Ann" in await shown(world)
    deny = discord.Permissions(view_channel=True).value
    hidden = Overwrite(world.server.default_role.id, OverwriteType.ROLE, allow=0, deny=deny)
    world.env.backend.set_overwrite(other.id, hidden)
    assert "Ann" not in await shown(world)


async def test_a_private_thread_is_not_listed_and_pings_nobody(world):
    await world.tap(world.bob, await menu(world, world.bob), ":tell:")
    with world.as_the_bot():
        made = await world.bot.get_channel(world.channel.id).create_thread(name="secret")
        await made.add_user(discord.Object(world.ann.id))
    await world.env.settle()
    assert made.is_private()
    await world.ann.slash(world.channel.threads[0], "othello play", anyone=True)
    assert "Ann" not in await shown(world) and world.pings() == []


async def test_an_open_table_is_listed_and_a_closed_one_is_not(world):
    await world.pick(world.cat, await menu(world, world.cat, "Hearts"), ":friend:", world.mod)
    assert [who for who, _ in world.pings()] == [world.mod.id]
    thread = await ask_anyone(world, world.ann, "Hearts")
    await world.tap(world.bob, lobby(world), "Join")
    said = await shown(world)
    assert "**Ann** and **Bob** · Hearts" in said and "2 of 4 seats" in said and "Cat" not in said
    await world.tap(world.ann, world.board(thread), "Start")
    assert "Ann and Bob" in await shown(world)
    assert (world.bob.id, True) in [(who, "has begun" in said) for who, said in world.pings()]


async def test_the_next_tournament_is_shown_until_it_is_cancelled(world):
    for name, start in (("Later", "in 3 hours"), ("Sooner", "in 2 hours")):
        await world.mod.slash(
            world.channel, "tournament create", game="othello", name=name, start=start
        )
    assert "🏆 Sooner" in await shown(world)
    await world.mod.slash(world.channel, "tournament cancel", tournament="Sooner")
    await world.tap(world.mod, world.private(world.mod), "Call it off")
    assert "🏆 Later" in await shown(world)


async def test_a_crowded_lobby_fits_one_message(world):
    for number in range(7):
        person = world.person(f"{'W' * 30}{number}")
        await person.slash(world.channel, "hearts play")
        await person.slash(world.server.create_text_channel(f"c{number}"), "othello play")
    assert (await shown(world)).count("…and 2 more") == 2


async def test_a_friend_is_picked_from_a_menu_for_a_slow_game(world):
    await world.tap(world.ann, await menu(world, world.ann), "Slow game")
    assert "yourself" in refusal(
        await world.pick(world.ann, world.private(world.ann), ":friend:", world.ann)
    )
    await world.pick(world.ann, world.private(world.ann), ":friend:", world.bob)
    (thread,) = world.channel.threads
    assert "1 day a turn" in text(world.board(thread)) and world.pings()[0][0] == world.bob.id
    assert "Ann" not in await shown(world)
    await world.tap(world.bob, world.board(thread), "Accept")
    assert "Ann and Bob" in await shown(world)


@pytest.mark.parametrize("taps", [["Tell me"], ["Tell me", "Stop"], ["Rules", "Back"]])
async def test_a_menu_stays_on_a_slow_game(world, taps):
    await menu(world, world.ann)
    for label in ("Slow game", *taps):
        await world.tap(world.ann, world.private(world.ann), label)
    assert "1 day a turn" in text(world.private(world.ann))


async def test_a_game_begun_from_its_rules_does_not_bury_the_lobby(world):
    await world.tap(world.ann, await menu(world, world.ann), "Rules")
    assert "Black moves first" in text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Play Othello")
    assert world.public() == [lobby(world)]
    assert "f5" in labels(world.board(world.channel.threads[0]))


@pytest.mark.parametrize("game", ["Othello", "Hearts"])
@pytest.mark.parametrize("whose", ["person", "server"])
async def test_an_invitation_that_may_ping_nobody_is_not_hidden_in_a_thread(world, game, whose):
    if whose == "person":
        await world.bob.slash(world.channel, "me", pings=False)
    else:
        await world.bot.servers.change(world.server.id, pings=False)
    await world.pick(world.ann, await menu(world, world.ann, game), ":friend:", world.bob)
    assert not world.channel.threads
    assert any(ids(one, ":join:") for one in world.public())


async def test_a_member_is_challenged_from_their_own_menu(world):
    other = world.server.create_text_channel("other")
    assert "yourself" in refusal(await world.ann.context_menu(other, "Challenge", world.ann))
    await world.ann.context_menu(other, "Challenge", world.bob)
    await world.tap(world.ann, world.private(world.ann, other), "Slow game")
    await world.tap(world.ann, world.private(world.ann, other), "Noughts")
    assert "challenges" in text(world.board(other)) and "1 day a turn" in text(world.board(other))
    answers = [one.json["data"] for one in world.env.http_requests if "data" in (one.json or {})]
    assert answers[-1]["allowed_mentions"]["users"] == [world.bob.id]


async def test_a_second_start_syncs_no_commands(world):
    await world.restart()
    assert sum(one.method == "PUT" for one in world.env.http_requests) == 1


async def test_a_forgotten_game_is_pointed_to_and_can_be_ended_by_taps(world):
    await world.tap(world.ann, await menu(world, world.ann), "The bot")
    (thread,) = world.channel.threads
    await world.tap(world.ann, await menu(world, world.ann), "The bot")
    assert str(thread.id) in link(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "End it")
    await world.tap(world.ann, world.private(world.ann), "Resign or leave")
    assert "called off" in text(world.board(thread))


@pytest.mark.parametrize("is_pinned", [False, True])
async def test_without_threads_it_comes_back_below_a_finished_game_unless_pinned(world, is_pinned):
    deny_the_bot(world, create_public_threads=True)
    first = lobby(world).id
    world.env.backend.get_message(world.channel.id, first).pinned = is_pinned
    await world.tap(world.ann, await menu(world, world.ann, "Noughts"), "The bot")
    assert "Ann" in await shown(world) and ids(world.public()[-1], ":move:")
    await world.ann.slash(world.channel, "game resign")
    assert "Ann" not in await shown(world)
    assert (lobby(world).id == first, world.public()[-1] == lobby(world)) == (
        is_pinned,
        not is_pinned,
    )


async def test_a_game_is_played_in_the_channel_if_its_thread_is_refused(world):
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await world.tap(world.ann, await menu(world, world.ann), "The bot")
    assert ids(world.board(), ":move:") and str(world.channel.id) in link(world.private(world.ann))


async def test_a_request_whose_thread_is_deleted_can_still_be_taken(world):
    thread = await ask_anyone(world, world.ann)
    world.env.backend.delete_channel(thread.id)
    await world.wait(5)
    await world.tap(world.bob, lobby(world), "Join")
    assert ids(world.board(), ":move:")


@pytest.mark.postgres_too
async def test_a_subscriber_is_pinged_once_an_hour_and_can_stop_from_the_ping(world, monkeypatch):
    def told():
        posts = [one.json or {} for one in world.env.http_requests if one.method == "POST"]
        return [
            one["allowed_mentions"]["users"]
            for one in posts
            if "Someone is" in (one.get("content") or "")
        ]

    async def ask_and_withdraw(game):
        await ask_anyone(world, world.ann, game)
        await world.tap(world.ann, await menu(world, world.ann, game), "Withdraw my request")

    monkeypatch.setattr("storage.tables.alerts.GAP_SECONDS", 100)
    for person, game in ((world.bob, "Othello"), (world.bob, "Noughts"), (world.ann, "Othello")):
        await world.tap(person, await menu(world, person, game), ":tell:")
    await ask_and_withdraw("Ultimate")
    assert told() == []
    await ask_and_withdraw("Othello")
    await world.restart()
    await ask_and_withdraw("Noughts")
    assert told() == [[world.bob.id]] and world.pings() == []
    await world.wait(100)
    thread = await ask_anyone(world, world.ann)
    assert len(told()) == 2
    assert "not tell you" in refusal(
        await world.tap(world.bob, world.board(thread), "Stop telling me")
    )
    await world.tap(world.ann, await menu(world, world.ann), "Withdraw my request")
    await world.wait(100)
    await ask_anyone(world, world.ann)
    assert len(told()) == 2


async def test_erasure_takes_a_persons_request_and_subscriptions(world):
    await world.tap(world.ann, await menu(world, world.ann), ":tell:")
    await ask_anyone(world, world.ann)
    exported = await privacy.export_person(world.bot.store, world.ann.id)
    assert [one["kind"] for one in exported["request_alerts"]] == ["othello"]
    await world.ann.slash(world.channel, "forget-me")
    await world.tap(world.ann, world.private(world.ann), ids(world.private(world.ann))[0])
    assert "Ann" not in await shown(world)
    assert not await world.bot.store.read(privacy.holds_anything_on, world.ann.id)


async def test_it_waits_out_a_limit_on_edits_and_keeps_its_message(world):
    first = lobby(world).id
    await world.wait(5)
    world.env.inject_error("PATCH", f"/channels/*/messages/{first}", status=429, code=30046)
    await ask_anyone(world, world.ann)
    await world.wait(20)
    assert lobby(world).id == first and "**Ann**" in text(lobby(world))


async def test_a_quiet_host_whose_table_is_played_without_them_gets_no_result(world):
    await world.bot.servers.change(
        world.server.id, turn_seconds=60, house_rules={"hearts": {"hands": 1}}
    )
    thread = await ask_anyone(world, world.ann, "Hearts")
    await world.tap(world.bob, lobby(world), "Join")
    await world.wait(125)
    await world.tap(world.bob, world.board(thread), "Start")
    while not (session := await world.bot.sessions.get(1)).ending:
        if not await hearts_move(world, world.bob, thread):
            await world.wait(10)
    assert [session.participants[one.participant].name for one in session.results] == ["Bob"]


class Killed(Exception):
    pass


async def killed_after_a_write(world, change):
    """Discord takes the lobby's next write, and the bot never hears so."""
    kept, real = world.bot.get_cog("LobbyCog").lobbies.of(world.server.id), Channels.write

    async def write(*arguments):
        await real(*arguments)
        raise Killed

    with pytest.MonkeyPatch.context() as patch, world.as_the_bot(), pytest.raises(Killed):
        patch.setattr(Channels, "write", write)
        await change(kept)


@pytest.mark.postgres_too
async def test_a_kill_as_it_is_posted_leaves_one(world):
    lobbies_kept = world.bot.get_cog("LobbyCog").lobbies
    await killed_after_a_write(
        world, lambda _: lobbies_kept.post(world.server.id, world.channel.id, "en-US")
    )
    await world.restart()
    await world.wait(15)
    await ask_anyone(world, world.ann)
    assert "**Ann**" in await shown(world)


async def test_a_kill_as_it_is_edited_does_not_leave_a_request_that_has_gone(world):
    await world.ann.slash(world.channel, "othello play", anyone=True)
    await killed_after_a_write(world, lambda kept: kept.refresh_now())
    assert "**Ann**" in text(lobby(world))
    await world.bot.store.write(run, "DELETE FROM games")
    await world.restart()
    await world.wait(15)
    assert "Ann" not in text(lobby(world))


@pytest.mark.postgres_too
async def test_a_guest_at_hearts_finds_the_table_among_their_games_until_they_answer(world):
    async def mine():
        return refusal(await world.bob.slash(world.channel, "game mine"))

    await world.pick(world.ann, await menu(world, world.ann, "Hearts"), ":friend:", world.bob)
    (thread,) = world.channel.threads
    assert "You are challenged" in await mine()
    await world.tap(world.bob, world.board(thread), "Join")
    assert "waiting for players" in await mine()
    await world.bob.slash(thread, "game resign")
    assert "in no game" in await mine()
