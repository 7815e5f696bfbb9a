"""Coming late to a tournament, going early, and knowing of it at all."""

import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.sessions import actions
from bot.sessions.table import Ending
from cogs.tournaments.tables import Tables
from storage import schema
from tests.cogs.competing import WIPEOUT, Competition
from tests.cogs.test_tournaments import cheap_bots, count, sheet  # noqa: F401
from tests.journeys import labels, refusal, text


async def leave(world, held, person):
    await world.tap(person, await held.message(), "Leave")
    await world.tap(person, world.private(person), "Withdraw")


async def points(held):
    return {row["name"]: row["points"] for row in await sheet(await held.final())}


async def test_the_leader_leaves_while_the_last_round_plays_on_and_takes_the_title(world):
    league = await Competition.start(world, 4, "othello")
    leader = league.people[0]
    for number in (1, 2, 3):
        own, other = sorted(await league.games(), key=lambda one: leader not in league.seated(one))
        await league.stronger_wins(own)
        if number == 3:
            await leave(world, league, leader)
        await league.stronger_wins(other)
    assert await points(league) == {"P0": "3", "P1": "2", "P2": "1", "P3": "0"}
    assert "🏆 **P0** wins" in text(await league.final())
    await leader.slash(world.channel, "stats")
    assert "1 tournament won" in text(world.board())


async def test_two_who_never_move_take_no_title(world):
    match = await Competition.start(world, 2, "noughts", clock="1m")
    for _ in range(2):
        await world.wait(80)
    assert await points(match) == {"P0": "0", "P1": "0"}
    assert "Nobody scored" in text(await match.final())


async def test_a_latecomer_plays_from_the_next_round_with_no_points_for_the_one_missed(world):
    league = await Competition.start(world, 4, "othello")
    late, signpost = world.ann, await league.message()
    assert "until round 1 ends" in text(signpost)
    assert "from the next round" in refusal(await world.tap(late, signpost, "Join"))
    assert "in already" in refusal(await world.tap(late, await league.message(), "Join"))
    league.people.insert(0, late)
    await world.restart()
    for number in (1, 2, 3):
        assert f"Round {number} of 3" in text(await league.message())
        assert ("Join" in labels(await league.message())) is (number == 1)
        games = await league.games()
        if number == 2:
            assert any(late in league.seated(game) for game in games)
            too_late = world.send_click(world.bob, signpost, "tournament:join:1")
            await world.env.settle()
            assert "too late" in refusal(too_late)
        for game in games:
            await league.stronger_wins(game)
    (row,) = [one for one in await sheet(await league.final()) if one["name"] == "Ann"]
    assert [row[key] for key in ("round_1", "round_2", "round_3", "points")] == ["", "1", "1", "2"]
    assert "A dash is a round that they were not in." in text(await league.final())
    met = [frozenset(one.seats) for one in (await league.stored()).pairings]
    assert len(met) == len(set(met)) == 8
    await world.tap(late, await league.final(), "Standings")
    entrant = (await league.stored()).entrant(late.id)
    await world.pick(late, world.private(late), "rounds", str(entrant.id))
    assert "Round 2: **1** · against P" in text(world.private(late))
    await world.tap(late, world.private(late), "Standings")
    assert "P3" in text(world.private(late))


@pytest.mark.postgres_too
async def test_whoever_has_gone_from_a_table_is_not_playing_now_and_cannot_join_again(world):
    night = await Competition.start(world, 3, "hearts", hands=1)
    (game,) = await night.games()
    withdraws, gets_up, stays = night.people
    await leave(world, night, withdraws)
    await night.resign(game, gets_up)
    await world.wait(10)
    assert f"Table 1: {stays.name}\n" in text(await night.message())
    assert "for good" in refusal(await world.tap(withdraws, await night.message(), "Join"))


async def test_more_rounds_than_the_field_can_play_start_only_after_a_question(world):
    league = await Competition.open(world, 4, "othello", rounds=4)
    assert "If fewer than 5 people start" in text(await league.message())
    assert "too few people for 4 rounds" in refusal(await league.command("start"))
    assert not await league.games()
    await world.tap(world.mod, world.private(world.mod), "Start with 3 rounds")
    assert "Round 1 of 3" in text(await league.message())


async def test_every_round_is_played_when_withdrawals_leave_only_a_rematch(world):
    swiss = await Competition.start(world, 4, "othello", rounds=2)
    stays, goes = await swiss.games()
    await swiss.stronger_wins(stays)
    await swiss.command("withdraw", player=swiss.seated(goes)[0])
    question = world.private(world.mod)
    # Both at once, or the first to go would end the round.
    for one in swiss.seated(goes):
        entrant = (await swiss.stored()).entrant(one.id)
        world.send_click(world.mod, question, f"tournament:withdraw:1:{entrant.id}")
    await world.env.settle()
    (again,) = await swiss.games()
    assert set(swiss.seated(again)) == set(swiss.seated(stays))


@pytest.mark.parametrize("just_in_time", [True, False])
async def test_a_game_that_ends_as_its_player_is_withdrawn_is_rated_or_forfeited_never_both(
    world, monkeypatch, just_in_time
):
    match = await Competition.start(world, 2, "othello")
    (game,) = await match.games()
    black, white = match.seated(game)
    await match.play(game, WIPEOUT[:-1])
    stop = Tables.stop

    async def last_move_comes_first(self, fixture):
        if not (now := await world.bot.sessions.get(game.id)).ending:
            move = black.id, now.decisions[0], WIPEOUT[-1]
            await world.bot.sessions.apply(game.id, lambda now: actions.move(now, *move))
        await stop(self, fixture)

    if just_in_time:
        monkeypatch.setattr(Tables, "stop", last_move_comes_first)
    await match.command("withdraw", player=black)
    await world.tap(world.mod, world.private(world.mod), "Withdraw")
    winner = black if just_in_time else white
    assert (await points(match))[winner.name] == "1"
    assert f"🏆 **{winner.name}** wins" in text(await match.final())
    assert await count(world, "results") == (2 if just_in_time else 0)
    ending = (await world.bot.sessions.get(game.id)).ending
    assert ending is (Ending.PLAYED if just_in_time else Ending.STOPPED)


def test_only_tournaments_that_had_finished_keep_the_old_scoring():
    scripts = [one.read_text(encoding="utf-8") for one in schema.migrations()]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("\n".join(scripts[:12]))
        db.executemany(
            "INSERT INTO tournaments (server_id, channel_id, plan, stage) VALUES (1, 1, '{}', ?)",
            [["sign-up"], ["running"], ["finished"]],
        )
        db.executescript("\n".join(scripts[12:]))
        assert db.execute("SELECT stage FROM tournaments WHERE old_scoring").fetchall() == [
            ("finished",)
        ]


async def test_the_command_is_offered_only_in_servers_even_with_user_install(world):
    tree = world.bot.tree
    tree.allowed_installs.user = tree.allowed_contexts.private_channel = True
    sent = tree.get_command("tournament").to_dict(tree)
    assert (sent["contexts"], sent["integration_types"]) == ([0], [0])


async def events_of(world):
    may = discord.Permissions(create_events=True, manage_events=True)
    role = world.server.create_role("Events", permissions=may)
    world.env.backend.add_member_role(world.server.id, world.bot.user.id, role.id)
    await world.env.settle()
    return world.env.backend.get_guild(world.server.id).scheduled_events


@pytest.mark.parametrize("hidden_from", ["everyone", "one role"])
async def test_a_tournament_in_a_private_channel_is_unknown_outside_it(world, hidden_from):
    events, lobby = await events_of(world), world.channel
    members, guests = (world.server.create_role(name) for name in ("Members", "Guests"))
    hidden = world.server.default_role if hidden_from == "everyone" else guests
    overwrites = {
        hidden: discord.PermissionOverwrite(view_channel=False),
        members: discord.PermissionOverwrite(view_channel=True),
        world.bot.user: discord.PermissionOverwrite(view_channel=True),
    }
    world.channel = world.server.create_text_channel("staff", overwrites=overwrites)
    for one in (world.mod, world.bob, world.cat):
        world.env.backend.add_member_role(world.server.id, one.id, members.id)
    world.env.backend.add_member_role(world.server.id, world.ann.id, guests.id)
    await world.env.settle()
    match = await Competition.open(world, 0, "othello", name="Secret Cup", start="in 1 hour")
    assert not events and await match.message()

    async def knows(person):
        offered = await person.autocomplete(lobby, "tournament show", "tournament", "")
        shown = [
            refusal(await person.slash(lobby, "tournament show", **which))
            for which in ({}, {"tournament": "1"}, {"tournament": "secret"})
        ]
        (known,) = {bool(offered), *("Secret" in one for one in shown)}
        return known

    assert await knows(world.bob) and not await knows(world.ann)
    match.people = [world.bob, world.cat]
    for person in match.people:
        await world.tap(person, await match.message(), "Join")
    await match.command("start")
    await match.stronger_wins(*await match.games())
    await world.ann.slash(lobby, "stats", player=world.bob)
    assert "1 tournament won" in text(world.board(lobby)) and "Secret" not in text(
        world.board(lobby)
    )
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert await knows(world.bob) and not await knows(world.ann)


async def test_an_event_goes_when_its_channel_becomes_private(world):
    events = await events_of(world)
    await Competition.open(world, 0, "othello", start="in 1 hour")
    assert len(events) == 1
    deny = discord.Permissions(view_channel=True).value
    hidden = Overwrite(world.ann.id, OverwriteType.MEMBER, allow=0, deny=deny)
    world.env.backend.set_overwrite(world.channel.id, hidden)
    await world.env.settle()
    assert not events


async def test_withdrawing_someone_from_a_sign_up_only_takes_their_name_off(world):
    league = await Competition.open(world, 3, "othello")
    said = refusal(await league.command("withdraw", player=league.people[0]))
    assert said == "**P0** is off the list for Othello tournament, but can tap **Join** again."
    assert "**2 players**\nP1, P2" in text(await league.message())
    assert "You are in" in refusal(
        await world.tap(league.people[0], await league.message(), "Join")
    )


async def test_correcting_a_round_that_someone_was_not_in_does_not_advise_stopping_a_game(world):
    match = await Competition.start(world, 2, "othello")
    player = match.people[0]
    assert "`/game stop`" in refusal(await match.command("correct", player=player, points=1))
    said = refusal(await match.command("correct", player=player, points=1, round=2))
    assert said == "That player has not been paired in that round."


async def test_a_correction_says_which_of_two_tournaments_of_one_name_it_changed(world):
    match = await Competition.start(world, 2, "othello", name="Cup")
    await match.stronger_wins(*await match.games())
    await world.mod.slash(world.channel, "tournament create", game="othello", name="Cup")
    said = refusal(await match.command("correct", player=match.people[0], points=0))
    assert said.startswith("Round 1 of Cup #1 now gives")
