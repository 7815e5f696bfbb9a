"""Whole tournaments, from sign-up to title."""

import csv
import io
import re
from collections import Counter

import discord
import pytest

from bot.sessions import saving
from cogs.tournaments import scoring
from engines.game import DEALER
from storage.tables import tournaments
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Plan, Stage
from tests.cogs.competing import WIPEOUT, Competition
from tests.databases import contents, everything
from tests.journeys import GALLERY, alt_text, ids, labels, parts, refusal, text

CARD = re.compile("[♠♣♥♦]")


@pytest.fixture(autouse=True)
def cheap_bots(monkeypatch):
    monkeypatch.setattr("cogs.hearts.game.HeartsGame.default_level", "easy")


async def sheet(message):
    (file,) = [one for one in message.attachments if one.filename.endswith(".csv")]
    return list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))


async def down_for(world, seconds):
    await world.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
    await world.wait(seconds)
    await world.restart()
    await world.wait(10)


async def count(world, table):
    return len((await world.bot.store.read(contents))[table])


async def test_seven_play_an_othello_swiss_across_restarts(world):
    swiss = await Competition.open(world, 7, "othello", name="Winter *Open*")
    assert "7 players" in text(await swiss.message()) and r"\*Open\*" in text(await swiss.message())
    await world.restart()
    await swiss.command("start")
    met, won = [], Counter()
    for number in range(1, 5):
        assert f"Round {number} of 4" in text(await swiss.message())
        first, *others = games = await swiss.games()
        met += [frozenset(one.id for one in swiss.seated(game)) for game in games]
        assert {user for user, said in world.pings() if f"round {number} has" in said} == {
            one.id for game in games for one in swiss.seated(game)
        }
        (resting,) = {one.name for one in swiss.people} - {
            one.name for game in games for one in swiss.seated(game)
        }
        assert f"{resting} has a bye" in text(await swiss.message())
        won.update([resting, swiss.seated(first)[0].name])
        await swiss.play(first, WIPEOUT)
        assert "Rematch" not in labels(swiss.board(first))
        await world.restart()
        for game in others:
            won[min(swiss.seated(game), key=swiss.people.index).name] += 1
            await swiss.stronger_wins(game)
    assert len(set(met)) == len(met) == await count(world, "games") == 12
    assert len(world.channel.threads) == 3
    final = await swiss.final()
    rows = await sheet(final)
    assert {row["name"]: int(row["points"]) for row in rows} == {
        one.name: won[one.name] for one in swiss.people
    }
    order = [
        [float(row[key]) for key in ("points", "buchholz", "sonneborn_berger")] for row in rows
    ]
    assert order == sorted(order, reverse=True)
    assert f"🏆 **{rows[0]['name']}**" in text(final) and rows[-1]["name"] in alt_text(final)
    assert not ids(await swiss.message())


async def test_twelve_play_a_night_of_hearts_across_restarts(world):
    night = await Competition.start(world, 12, "hearts", rounds=2, hands=1)
    expected, dealt = Counter(), set()
    for play_first in (night.play_hearts, night.hurry_hearts):
        games = await night.games()
        assert [len(night.seated(game)) for game in games] == [4, 4, 4]
        (deal,) = {move for game in games for seat, move in game.moves if seat == DEALER}
        dealt.add(deal)
        ended = [await play_first(games[0])]
        await world.restart()
        for game in games:
            board = night.board(game)
            assert not (
                CARD.search(text(board)) or parts(board, GALLERY) or "Scores" in labels(board)
            )
        assert "has finished" in text(night.board(games[0]))
        ended += [await night.hurry_hearts(game) for game in games[1:]]
        for game in games:
            assert "Scores" in labels(night.board(game))
        for seat in range(4):
            totals = [game.position.totals[seat] for game in ended]
            for game, own in zip(ended, totals, strict=True):
                beaten = sum(own < other for other in totals) + (totals.count(own) - 1) / 2
                expected[game.player(seat).name] += beaten / 2
    assert len(dealt) == 2 and await count(world, "games") == 6
    rows = await sheet(await night.final())
    assert {row["name"]: float(row["points"]) for row in rows} == dict(expected)


async def test_nothing_shows_a_deal_until_every_table_has_played_it(world):
    night = await Competition.start(world, 5, "hearts", rounds=1, hands=1)
    other, game = await night.games()
    player, spy = night.seated(game)[0], night.seated(other)[0]
    await night.hurry_hearts(game)
    await world.restart()
    for person in (player, spy):
        for action in ("hands:{}", "past:{}:0", "trick:{}:1", "review:{}"):
            click = world.send_click(person, night.board(game), f"hearts:{action.format(game.id)}")
            await world.env.settle()
            assert "same deals" in refusal(click)
    sheets = [
        world.send_click(one, night.board(game), f"hearts:scores:{game.id}")
        for one in (player, spy)
    ]
    await world.env.settle()
    assert "Σ" in refusal(sheets[0]) and "same deals" in refusal(sheets[1])
    await player.slash(world.channel, "game history")
    stepping = await world.pick(player, world.private(player), "open", str(game.id))
    assert "same deals" in refusal(stepping)
    await night.hurry_hearts(other)
    await world.pick(player, world.private(player), "open", str(game.id))
    assert parts(world.private(player), GALLERY)


async def test_there_is_no_help_and_no_taking_over_even_alone_with_bots(world):
    night = await Competition.start(world, 2, "hearts", hands=1)
    (game,) = await night.games()
    stays, goes = night.seated(game)
    await night.resign(game, goes)
    await world.tap(stays, night.board(game), "My hand")
    assert not {"Hint", "Undo"} & set(labels(world.private(stays, night.channel(game))))
    decision = game.decisions[game.seat_of(stays.id)]
    for person, action, why in [
        (stays, f"hint:{game.id}:{decision}", "without help"),
        (stays, f"help:{game.id}:{decision}:hint", "without help"),
        (world.ann, f"seat:{game.id}:{game.seat_of(goes.id)}", "take over"),
        (world.ann, f"join:{game.id}", "take over"),
    ]:
        click = world.send_click(person, night.board(game), f"hearts:{action}")
        await world.env.settle()
        assert why in refusal(click)


async def test_a_live_game_cannot_be_analysed_even_in_a_casual_tournament(world):
    match = await Competition.start(world, 2, "othello", rated=False)
    (game,) = await match.games()
    await match.play(game, WIPEOUT[:5])
    asked = await match.people[0].slash(
        world.channel, "othello analyse", game=" ".join(WIPEOUT[:5])
    )
    assert "without help" in refusal(asked)


async def test_at_noughts_a_pairing_is_two_games_and_may_be_played_beside_another(world):
    match = await Competition.open(world, 2, "noughts")
    await match.people[0].slash(world.channel, "noughts play", level="easy")
    await match.command("start")
    _, first = await match.games()
    await match.play(first, [0, 3, 1, 4, 2])
    _, second = await match.games()
    assert match.seated(second) == match.seated(first)[::-1]
    await match.play(second, [0, 1, 2, 4, 3, 5, 7, 6, 8])
    rows = await sheet(await match.final())
    assert [(row["name"], row["points"]) for row in rows] == [
        (match.seated(first)[0].name, "1.5"),
        (match.seated(first)[1].name, "0.5"),
    ]


async def test_a_no_show_forfeits_and_a_second_withdraws_them(world):
    league = await Competition.start(world, 4, "ultimate", clock="1m")
    absent = league.people[0]
    for _ in range(2):
        assert "withdrawn" not in text(await league.message())
        for game in await league.games():
            if absent not in league.seated(game):
                await league.stronger_wins(game)
            elif league.seated(game)[0] is not absent:
                for _ in range(2):  # A board, and then a cell.
                    await world.tap(
                        league.seated(game)[0], league.board(game), ids(league.board(game))[0]
                    )
        await world.wait(80)
    assert "P0 (withdrawn) · **0**" in text(await league.message())
    (last,) = await league.games()
    await league.stronger_wins(last)
    rows = await sheet(await league.final())
    assert [(row["name"], row["points"]) for row in rows] == [
        ("P1", "3"),
        ("P2", "2"),
        ("P3", "1"),
        ("P0", "0"),
    ]


async def test_bots_play_out_a_table_of_no_shows_who_score_nothing(world):
    night = await Competition.start(world, 5, "hearts", rounds=1, hands=2, clock="1m")
    empty, game = await night.games()
    await night.hurry_hearts(game)
    await world.wait(80)
    ended = [await world.bot.sessions.get(one.id) for one in (empty, game)]
    assert len({tuple(move for seat, move in one.moves if seat == DEALER) for one in ended}) == 1
    points = {row["name"]: row["points"] for row in await sheet(await night.final())}
    assert {points[one.name] for one in night.seated(empty)} == {"0"}


@pytest.mark.postgres_too
async def test_a_moderator_withdraws_a_player_and_corrects_the_title(world):
    league = await Competition.start(world, 3, "othello")
    (game,) = await league.games()
    cheat, honest = league.seated(game)
    await league.command("withdraw", player=cheat)
    await world.tap(world.mod, world.private(world.mod), "Withdraw")
    assert "stopped" in text(league.board(game))
    assert await count(world, "results") == 0
    (game,) = await league.games()
    (third,) = [one for one in league.seated(game) if one is not honest]
    await league.resign(game, honest)
    assert f"🏆 **{third.name}**" in text(await league.final())
    assert [row["points"] for row in await sheet(await league.final())] == ["3", "2", "0"]
    decider = next(
        one.round
        for one in (await league.stored()).pairings
        if one.games and one.games[0].game_id == game.id
    )
    assert "for a draw" in refusal(await league.command("correct", player=honest, points=0.3))
    await league.command("correct", player=honest, points=1.0, round=decider)
    assert f"🏆 **{honest.name}**" in text(await league.final())
    assert "corrected 1 result" in text(await league.final())
    for person, titled in ((honest, True), (third, False)):
        await person.slash(world.channel, "stats")
        assert ("🏆" in text(world.board())) is titled


async def test_leaving_resigns_and_being_forgotten_leaves_no_trace(world):
    league = await Competition.start(world, 4, "othello")
    one, other = await league.games()
    leaver, forgotten = league.seated(one)[0], league.seated(other)[0]
    await world.tap(leaver, await league.message(), "Leave")
    await world.tap(leaver, world.private(leaver), "Withdraw")
    assert "resigned" in text(league.board(one))
    await forgotten.slash(world.channel, "forget-me")
    await world.tap(forgotten, world.private(forgotten), "Erase my data")
    await world.wait(10)
    assert "A former player (withdrawn)" in text(await league.message())
    (game,) = await league.games()
    await league.stronger_wins(game)
    assert [row["points"] for row in await sheet(await league.final())] == ["3", "2", "0", "0"]
    stored = await world.bot.store.read(everything)
    assert str(forgotten.id) not in stored and f"'{forgotten.name}'" not in stored
    await world.bot.servers.erase(world.server.id)
    left = await world.bot.store.read(contents)
    assert not any(rows for table, rows in left.items() if table.startswith(("tourn", "fixt")))


@pytest.mark.parametrize("forgotten", [False, True])
async def test_whoever_leaves_is_out_before_their_resignation_can_end_the_round(
    world, monkeypatch, forgotten
):
    league = await Competition.start(world, 3, "othello")
    (game,) = await league.games()
    stored, leaver = await league.stored(), league.seated(game)[0]
    save_ended, out_by_then = saving.save_ended, []

    def watched(db, *args):
        out_by_then.append(scoring.tally(tournaments.load(db, stored.id)).out)
        return save_ended(db, *args)

    monkeypatch.setattr(saving, "save_ended", watched)
    if forgotten:
        await leaver.slash(world.channel, "forget-me")
        await world.tap(leaver, world.private(leaver), "Erase my data")
    else:
        await world.tap(leaver, await league.message(), "Leave")
        await world.tap(leaver, world.private(leaver), "Withdraw")
    assert out_by_then == [{stored.entrant(leaver.id).id}]
    assert "resigned" in text(league.board(game))


async def test_cancelling_asks_and_then_stops_the_games(world):
    night = await Competition.start(world, 5, "hearts")
    games = await night.games()
    await night.command("cancel")
    assert len(await night.games()) == 2
    await world.tap(world.mod, world.private(world.mod), "Call it off")
    assert not await night.games() and "cancelled" in text(await night.message())
    assert all("stopped" in text(night.board(game)) for game in games)


async def test_it_ends_without_a_title_when_its_channel_goes(world):
    league = await Competition.start(world, 4, "othello")
    world.env.backend.delete_channel(world.channel.id)
    await world.wait(10)
    assert (await league.stored()).stage == "cancelled" and await count(world, "games") == 2


async def test_without_threads_the_games_are_in_the_channel_whatever_its_limit(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    world.channel = world.server.create_text_channel("plain", overwrites=denied)
    swiss = await Competition.start(world, 22, "othello")
    assert len([swiss.board(game) for game in await swiss.games()]) == 11
    assert not world.channel.threads
    await world.ann.slash(world.channel, "noughts play", level="easy")
    assert len(await swiss.games()) == 12
    assert "Go to the game" in refusal(
        await world.tap(swiss.people[0], await swiss.message(), "My game")
    )
    await world.tap(world.ann, await swiss.message(), "Standings")
    await world.tap(world.ann, world.private(world.ann), "Next")
    assert text(world.private(world.ann)).count("**0**") == 6


async def test_it_starts_by_itself_with_an_event_and_comes_back_each_week(world):
    may = discord.Permissions(create_events=True, manage_events=True)
    role = world.server.create_role("Events", permissions=may)
    world.env.backend.add_member_role(world.server.id, world.bot.user.id, role.id)
    await world.env.settle()
    events = world.env.backend.get_guild(world.server.id).scheduled_events
    match = await Competition.open(world, 2, "othello", start="in 5 minutes", weekly=True)
    await world.restart()
    await world.wait(280)
    assert len(events) == 1 and not await match.games()
    await world.wait(30)
    await match.stronger_wins(*await match.games())
    this, following = await match.stored(), await match.stored(2)
    assert following.starts_at - this.starts_at == 7 * 86400 and not following.entrants
    assert "Join" in labels(await match.message(2)) and list(events) == [following.event_id]
    await match.command("cancel")
    await world.tap(world.mod, world.private(world.mod), "Call it off")
    assert not events and await match.stored(3) is None


async def test_it_does_not_start_long_after_its_time_and_its_clocks_lose_no_downtime(world):
    match = await Competition.open(world, 2, "othello", start="in 5 minutes", clock="1m")
    await down_for(world, 3600)
    assert "when a moderator" in text(await match.message())
    await match.command("start")
    await down_for(world, 3600)
    assert len(await match.games()) == 1


@pytest.mark.postgres_too
async def test_only_moderators_run_it_and_bad_options_say_why(world):
    for name, options in [
        ("create", {"game": "othello"}),
        ("start", {}),
        ("cancel", {}),
        ("withdraw", {"player": world.bob}),
        ("correct", {"player": world.bob, "points": 1.0}),
    ]:
        asked = await world.ann.slash(world.channel, f"tournament {name}", **options)
        assert "Manage Messages" in refusal(asked)
    for options, why in [
        ({"game": "othello", "hands": 2}, "for Hearts"),
        ({"game": "hearts", "rules": "random openings"}, "for Othello"),
        ({"game": "hearts", "clock": "3m-each"}, "by the turn"),
        ({"game": "hearts", "weekly": True}, "`start`"),
        ({"game": "hearts", "start": "20:00"}, "time zone"),
    ]:
        assert why in refusal(await world.mod.slash(world.channel, "tournament create", **options))
    lone = await Competition.open(world, 1, "othello", name="Spring")
    assert "in already" in refusal(await world.tap(lone.people[0], await lone.message(), "Join"))
    assert "at least two" in refusal(await lone.command("start"))
    await world.tap(lone.people[0], await lone.message(), "Leave")
    assert "Nobody has joined" in text(await lone.message())
    await lone.command("create", game="hearts")
    assert "Several" in refusal(await lone.command("start"))
    assert "at least two" in refusal(await lone.command("start", tournament="spring"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [("#1", False), ("1", False), ("2030 #1", False), ("#10", True), ("2030", True)],
)
async def test_a_number_means_only_the_tournament_that_has_it_or_is_called_it(world, typed, found):
    elsewhere = Plan("othello", None, {}, Clock(), Origin())
    for _ in range(9):
        await world.bot.store.write(tournaments.create, 1, 1, elsewhere, None)
    await world.mod.slash(world.channel, "tournament create", game="othello", name="2030")
    asked = await world.mod.slash(world.channel, "tournament start", tournament=typed)
    assert ("at least two" if found else "No tournament here") in refusal(asked)


async def test_an_old_tournament_is_found_by_name_and_a_whole_name_comes_first(world):
    world.typed += (names := ["Spring", "Spring Cup", *["Weekly"] * 25])
    for name in names:
        plan = Plan("othello", name, {"rated": True}, Clock(), Origin())
        where = (world.server.id, world.channel.id)
        made = await world.bot.store.write(tournaments.create, *where, plan, None)
        await world.bot.store.write(tournaments.update, made, stage=Stage.CANCELLED)
    offered = await world.ann.autocomplete(world.channel, "tournament show", "tournament", "spr")
    assert [choice["value"] for choice in offered] == ["2", "1"]
    for typed, title in (("spring", "Spring"), ("cup", "Spring Cup"), ("#1", "Spring")):
        shown = await world.ann.slash(world.channel, "tournament show", tournament=typed)
        assert refusal(shown).startswith(f"### {title}\n")


async def test_part_of_a_name_starts_a_tournament_only_after_a_question(world):
    match = await Competition.open(world, 2, "othello", name="Spring Cup")
    assert "Do you mean Spring Cup" in refusal(await match.command("start", tournament="cup"))
    asked = world.private(world.mod)
    by_a_player = world.send_click(world.ann, asked, "tournament:start:1")
    await world.env.settle()
    assert "Manage Messages" in refusal(by_a_player) and not await match.games()
    await world.tap(world.mod, asked, "Start")
    assert await match.games()


async def keep_parlour_elsewhere(world):
    arcade = world.server.create_text_channel("arcade")
    await world.bot.servers.change(world.server.id, channels=[arcade.id])


async def test_a_tournament_does_not_start_where_games_are_no_longer_allowed(world):
    match = await Competition.open(world, 2, "othello", start="in 1 minute", weekly=True)
    await keep_parlour_elsewhere(world)
    assert "keeps Parlour out" in refusal(await match.command("start"))
    await world.wait(75)
    said = text(await match.message())
    assert "`/settings` no longer allows" in said and "no longer repeats" in said
    assert not await match.games() and await match.stored(2) is None


async def test_a_weekly_one_is_played_out_there_and_opens_no_next_sign_up(world):
    match = await Competition.start(world, 2, "othello", start="in 1 minute", weekly=True)
    await keep_parlour_elsewhere(world)
    await match.stronger_wins(*await match.games())
    assert "wins the tournament" in text(await match.final())
    following = await match.message(2)
    assert "no longer repeats" in text(following) and not labels(following)
