"""Ratings, history, settings and privacy."""

import json
import re

import discord
import pytest
from openskill.models import PlackettLuce

from bot.preferences.servers import KEPT_AFTER_REMOVAL_SECONDS
from storage.shards import Shard
from storage.tables import records, servers
from tests.cogs.playing import (
    ann_beats_bob,
    challenge,
    hearts_move,
    past_hands,
    play_out,
    play_out_hearts,
    sit_down_to_hearts,
    take_turns,
)
from tests.databases import everything
from tests.journeys import GALLERY, alt_text, ids, labels, parts, refusal, text


async def change(world, what, *values):
    await world.mod.slash(world.channel, "settings")
    if values:
        return await world.pick(world.mod, world.private(world.mod), what, *values)
    return await world.tap(world.mod, world.private(world.mod), what)


def dump(world):
    return world.bot.store.read(everything)


async def test_a_game_moves_ratings_as_openskill_says_and_shows_in_stats(world):
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    up, down = round(40 * winner.mu), round(40 * loser.mu)
    await ann_beats_bob(world)
    assert f"Ann {up} (provisional) · Bob {down} (provisional)" in text(world.board())
    await ann_beats_bob(world)
    await world.cat.slash(world.channel, "stats", player=world.ann)
    page = world.board()
    assert "2 won · 0 drawn · 0 lost" in text(page) and "streak 2" in text(page)
    assert "(provisional)" in text(page) and "from 1000 to" in alt_text(page)


async def test_a_level_is_a_fixed_anchor_and_beating_it_goes_on_the_record(world, monkeypatch):
    monkeypatch.setattr(
        "engines.noughts.solver.choose", lambda view, *_: str(view.board.rindex("-"))
    )
    ratings = []
    for person, level in ((world.ann, "medium"), (world.bob, "medium"), (world.ann, "easy")):
        await person.slash(world.channel, "noughts play", level=level)
        await play_out(world, person)
        ratings.append(int(re.search(r"(\d+) \(provisional", text(world.board()))[1]))
    assert ratings[0] - 1000 == ratings[1] - 1000 > ratings[2] - ratings[0] > 0
    await world.ann.slash(world.channel, "stats")
    assert "Best level beaten: Medium" in text(world.board())


async def test_the_leaderboard_is_paged_and_stays_in_its_server(world):
    for number in range(6):
        winner, loser = world.person(f"Winner {number}"), world.person(f"Loser {number}")
        await challenge(world, "othello", winner, loser)
        await take_turns(world, ["f5", "d6", "c3", "d3"], winner, loser)
        await loser.slash(world.channel, "game resign")
    await world.ann.slash(world.channel, "leaderboard")
    assert re.findall("Winner|Loser", text(world.board())) == ["Winner"] * 6 + ["Loser"] * 4
    assert text(world.board()).count("(provisional)") == 10
    await world.tap(world.ann, world.board(), "Next")
    assert text(world.board()).count("Loser") == 2
    await world.tap(world.ann, world.board(), "Hearts")
    assert "Nobody is rated" in text(world.board())

    channel, eve = world.other_server()
    await eve.slash(channel, "leaderboard", game="othello")
    assert "Nobody is rated" in text(world.board(channel))
    await eve.slash(channel, "stats", player=eve.guild.add_member(winner.user))
    assert "No finished games" in text(world.board(channel))
    assert "no such game" in refusal(await eve.slash(channel, "leaderboard", game="chess"))
    assert "server" in refusal(await eve.user.slash("leaderboard"))


async def test_each_kind_of_past_game_can_be_stepped_through(world):
    await world.ann.slash(world.channel, "game history")
    assert "no finished games" in text(world.private(world.ann))
    await ann_beats_bob(world)
    await challenge(world, "othello")
    await take_turns(world, ["f5", "d6", "c3", "d3"])
    await world.ann.slash(world.channel, "game resign")
    await sit_down_to_hearts(world, world.ann, hands=1)
    await play_out_hearts(world, world.ann)
    await world.restart()
    await world.ann.slash(world.channel, "game history")

    async def tap(what):
        await world.tap(world.ann, world.private(world.ann), what)
        return text(world.private(world.ann))

    await world.pick(world.ann, world.private(world.ann), "open", "1")
    assert "❌▫️▫️\n▫️▫️▫️" in await tap("Next")
    assert "❌❌❌\n⭕⭕▫️" in await tap("Last")
    assert "**Won** against Bob" in await tap("All games")
    await world.pick(world.ann, world.private(world.ann), "open", "2")
    assert "Move 4: d3" in await tap("Last")
    await tap("All games")
    await world.pick(world.ann, world.private(world.ann), "open", "3")
    assert "Hand 1 of 1" in text(world.private(world.ann))


async def test_forget_me_offers_a_file_asks_and_then_erases_everywhere(world):
    zed = world.person("Zedekiah")
    await challenge(world, "noughts", zed, world.bob)
    await take_turns(world, [0, 3, 1, 4, 2], zed, world.bob)
    await challenge(world, "othello", zed, world.bob)
    await take_turns(world, ["f5", "d6", "c3", "d3"], zed, world.bob)
    await world.cat.slash(world.channel, "noughts play", opponent=zed)
    await zed.user.slash("noughts play")
    await zed.slash(world.channel, "group complete", table="e a; a ?", private=True)
    await sit_down_to_hearts(world, world.ann, zed, hands=1)

    await zed.slash(world.channel, "forget-me")
    offer = world.private(zed)
    data = json.loads(await offer.attachments[0].read())
    assert data["games"][0]["your_moves"] == "0, 1, 2" and data["records"][0]["won"] == 1
    assert "Bob" not in str(data) and str(world.bob.id) not in str(data)
    await world.tap(zed, offer, "Keep it")
    assert "Zedekiah" in await dump(world)

    await zed.slash(world.channel, "forget-me")
    await world.tap(zed, world.private(zed), "Erase my data")
    kept = await dump(world)
    assert not any(str(trace) in kept for trace in ("Zedekiah", zed.id, zed.user.dm_channel.id))
    assert not any(b"Zedekiah" in file.read_bytes() for file in world.data_dir.iterdir())
    assert not any("Zedekiah" in text(message) for message in world.public()[1:])

    await play_out_hearts(world, world.ann)
    assert "Rating: Ann" in text(world.board())
    bob = await world.bot.store.read(records.past_games, world.bob.id, world.server.id, 0, 9)
    assert [game.verdict for game in bob] == ["won", "lost"]
    await world.bob.slash(world.channel, "game history")
    assert "A former player" in text(world.private(world.bob))
    await world.bob.slash(world.channel, "noughts brain")
    assert "**1 game**" in text(world.board())


@pytest.mark.postgres_too
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(world):
    await change(world, "pings")
    await world.ann.slash(world.channel, "noughts play", level="rookie")
    await play_out(world, world.ann)
    await challenge(world)
    channel, eve = world.other_server()
    await eve.slash(channel, "noughts play", rated=False)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.server.id)})
    await world.env.settle()
    assert (await world.bot.sessions.get(2)).ending == "closed"

    async def days_later(days):
        age = "UPDATE servers SET removed_at = removed_at - ?"
        await world.bot.store.write(lambda db: db.run(age, days * 86400))
        with world.env.time_context():
            await world.bot.get_cog("Departures").erase_expired()
        return await dump(world)

    assert KEPT_AFTER_REMOVAL_SECONDS == 30 * 86400
    assert "Ann" in await days_later(29)
    kept = await days_later(1)
    assert str(world.server.id) not in kept and "Ann" not in kept and "Eve" in kept
    await eve.slash(channel, "noughts brain")
    assert "**1 game**" in text(world.board(channel))


async def test_start_up_notices_removals_and_returns_that_it_missed(world):
    await world.bot.store.write(servers.joined, [42])
    await world.bot.store.write(servers.removed, world.server.id, 0)
    await world.restart()
    known = await world.bot.store.read(servers.in_shard, Shard(0, 1))
    assert [server_id for server_id, absence in known.items() if absence] == [42]


async def test_settings_take_manage_server_at_every_click(world):
    (command,) = [one for one in await world.bot.tree.fetch_commands() if one.name == "settings"]
    world.server.set_command_permissions(command, {world.ann: True})
    assert "Manage Server" in refusal(await world.ann.slash(world.channel, "settings"))
    await world.mod.slash(world.channel, "settings")
    world.env.backend.get_guild(world.server.id).members[world.mod.id].role_ids.clear()
    assert "Manage Server" in refusal(await world.tap(world.mod, world.private(world.mod), "pings"))
    assert world.bot.servers.settings(world.server.id).pings


async def test_allowed_channels_hold_after_a_restart(world):
    arcade = world.server.create_text_channel("arcade")
    await change(world, "channels", arcade)
    await world.restart()
    assert arcade.mention in refusal(await world.ann.slash(world.channel, "noughts play"))
    await world.ann.slash(arcade, "noughts play")
    assert ids(world.board(arcade))


async def test_a_thread_for_each_game(world):
    await change(world, "threads")
    await world.ann.slash(world.channel, "noughts play")
    (thread,) = world.channel.threads
    assert "in this thread" in text(world.board())
    assert "already" in refusal(await world.ann.slash(world.channel, "noughts play"))
    await play_out(world, world.ann, thread)
    await world.tap(world.ann, world.board(thread), "Rematch")
    assert len(world.channel.threads) == 1 and ids(world.board(thread), ":move:")

    world.env.backend.delete_channel(thread.id)
    await world.env.settle()
    assert ids(world.board(), ":move:")


async def test_without_the_permission_for_threads_games_stay_in_the_channel(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    world.channel = world.server.create_text_channel("no-threads", overwrites=denied)
    await change(world, "threads")
    assert "Create Public Threads" in text(world.private(world.mod))
    await world.ann.slash(world.channel, "noughts play")
    assert ids(world.board(), ":move:")


async def test_a_short_turn_with_pings_off(world):
    await change(world, "turn", "60")
    await change(world, "pings")
    await world.ann.slash(world.channel, "noughts play", anyone=True)
    await world.tap(world.bob, world.board(), "Join")
    await world.wait(50)
    assert ids(world.board(), ":move:")
    await world.wait(20)
    assert "ran out of time" in text(world.board()) and world.pings() == []


async def test_text_in_place_of_pictures_and_default_hearts_rules(world):
    await change(world, "pictures")
    await change(world, "variant", "omnibus")
    await change(world, "length", "for 8")
    await sit_down_to_hearts(world, world.ann)
    for _ in range(2):
        await hearts_move(world, world.ann)
    panel = world.private(world.ann)
    assert "Omnibus Hearts · hand 1 of 8" in text(panel) and "Last trick: " in text(panel)
    assert not parts(panel, GALLERY)


@pytest.mark.parametrize("command", ["noughts play", "stats"])
async def test_one_person_is_told_when_to_try_again(world, command):
    for _ in range(12):
        await world.ann.slash(world.channel, command)
        await world.ann.slash(world.channel, "game resign")
    await world.wait(15)
    assert "Try again in 45 seconds." in refusal(await world.ann.slash(world.channel, command))
    assert not (await world.bob.slash(world.channel, command)).ephemeral
    await world.wait(45)
    assert not (await world.ann.slash(world.channel, command)).ephemeral


NAMES = [
    "*_~`|" * 6 + "**",
    "@everyone @here $x$ <@1> [a](b)#",
    "🃏" * 32,
    "\u202eمرحبا שלום " * 2 + "```\n# -# >",
]


async def test_awkward_names_stay_text_fit_the_limits_and_ping_nobody(world):
    people = [world.person(name) for name in NAMES]
    await sit_down_to_hearts(world, *people, rules="complex", hands=1)
    await play_out_hearts(world, *people)
    table = text(world.board())
    assert "\\*\\_\\~\\`\\|" in table and "\u202e" not in table and "\u2068" in table
    assert "@everyone" not in table and "<@1>" not in table and "\n# " not in table
    assert "```" not in table
    await past_hands(world, people[0])
    for person, rival in zip(people, people[::-1], strict=True):
        await person.slash(world.channel, "noughts play", anyone=True)
        await world.tap(rival, world.board(), "Join")
        await take_turns(world, [4, 0, 1, 2], person, rival)
        await person.slash(world.channel, "game list")
        offered = await person.autocomplete(world.channel, "game show", "game", "")
        assert all(len(choice["name"]) <= 100 for choice in offered)
        await person.slash(world.channel, "game resign")
        for command in ("stats", "leaderboard", "game history"):
            await person.slash(world.channel, command)
            assert "…" not in text(world.channel.history(viewer=person)[-1])
    assert world.pings() == [] and "Next" not in labels(world.board())
