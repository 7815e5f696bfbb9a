"""A clock for each game, from three minutes to three days."""

import re
import sqlite3
from contextlib import closing

import pytest

from storage import schema
from tests.cogs.playing import challenge, play, take_turns
from tests.journeys import ids, labels, refusal, text

MINUTE, HOUR, DAY = 60, 3600, 86400


def seconds_left(world, message):
    """By the timestamp that a message shows."""
    (when,) = re.findall(r"<t:(\d+):R>", text(message))
    return int(when) - world.env.now().timestamp()


def about(seconds):
    """A sweep comes every ten seconds."""
    return pytest.approx(seconds, abs=12)


async def skip(world, seconds):
    """Let a long time pass with the bot running, without making each of its sweeps."""
    age = "UPDATE deadlines SET due_at = due_at - ?1, running_since = running_since - ?1"
    await world.bot.store.write(lambda db: db.run(age, seconds))
    await world.wait(10)


async def test_a_challenge_states_its_terms(world):
    await world.ann.slash(
        world.channel, "othello play", opponent=world.bob, clock="10m-each", colour="white"
    )
    said = text(world.board())
    assert "**Ann** has White. Black moves first." in said and "Rated game" in said
    assert "10 minutes each for the whole game" in said
    assert seconds_left(world, world.board()) == about(15 * MINUTE)
    assert "have your seat" in refusal(await world.tap(world.ann, world.board(), "Accept"))
    assert "no clock" in refusal(await world.ann.slash(world.channel, "noughts play", clock="1m"))


async def test_changing_the_servers_default_leaves_games_under_way_alone(world):
    await challenge(world)
    await world.bot.servers.change(world.server.id, turn_seconds=60)
    await take_turns(world, [4])
    await world.wait(200)
    assert seconds_left(world, world.board()) == about(100)
    await challenge(world, "othello")
    assert "1 minute a turn" in text(world.board())


async def test_a_total_clock_runs_only_on_ones_own_turn_and_outlives_a_restart(world):
    await challenge(world, clock="3m-each")
    await world.wait(100)
    await play(world, world.ann, 4)
    assert "Ann has 1:" in text(world.board()) and seconds_left(world, world.board()) == about(180)
    await world.wait(50)
    await world.restart()
    await play(world, world.bob, 0)
    assert "Bob has 2:" in text(world.board()) and seconds_left(world, world.board()) == about(80)
    await world.wait(100)
    assert "**Ann** ran out of time" in text(world.board())


async def test_a_move_after_a_total_clock_has_run_out_is_too_late(world):
    await challenge(world, clock="3m-each")
    await world.wait(3)
    await take_turns(world, [4])
    await world.wait(183)  # Between two sweeps.
    assert ids(world.board(), ":move:")
    await play(world, world.bob, 0)
    assert "**Bob** ran out of time" in text(world.board()) and "O" not in labels(world.board())


async def test_a_move_made_during_an_outage_is_not_charged_for_it(world):
    await challenge(world, clock="3m-each")
    await world.wait(20)
    world.bot.presence.shard_lost(0)
    await world.wait(300)
    await play(world, world.ann, 4)
    assert re.search("Ann has 2:[345]", text(world.board()))


async def test_a_board_shows_the_time_that_was_given_back(world):
    await challenge(world)
    world.bot.presence.shard_lost(0)
    await world.wait(200)
    world.bot.presence.shard_resumed(0)
    await world.wait(10)
    assert seconds_left(world, world.board()) == about(300)


async def test_a_three_day_game_is_played_across_restarts(world):
    await world.bot.servers.change(world.server.id, games_per_channel=1)
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob, clock="3d")
    await skip(world, 2 * DAY)
    await world.tap(world.bob, world.board(), "Accept")
    assert seconds_left(world, world.board()) == about(3 * DAY)
    await world.cat.slash(world.channel, "othello play")
    await world.cat.slash(world.channel, "game resign")
    await world.wait(400)

    def board():
        return next(message for message in world.public() if ids(message, "noughts:"))

    for number, cell in enumerate([0, 3, 1, 4, 2]):
        person = (world.ann, world.bob)[number % 2]
        await world.wait(20)
        ((who, ping),) = world.pings()
        assert who == person.id and "your turn" in ping and str(board().id) in ping
        await world.restart()
        if number == 1:
            await world.wait(400)
            await skip(world, 2.5 * DAY)
            ((who, last_call),) = world.pings()
            assert who == person.id and str(board().id) in last_call
        await play(world, person, cell, board=board())
        assert world.pings() == []
    assert "**Ann** wins along the top" in text(board())


async def test_mine_lists_every_place_with_ones_own_turn_first(world):
    assert "in no game" in refusal(await world.bob.slash(world.channel, "game mine"))
    await challenge(world, clock="1d")
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("games")
    await elsewhere.add_member(world.bob.user).slash(channel, "othello play")
    said = refusal(await world.bob.slash(world.channel, "game mine"))
    assert said.index("Othello #2") < said.index("**Your turn**") < said.index("Their turn")
    assert f"/{elsewhere.id}/{channel.id}/{world.board(channel).id}" in said
    assert seconds_left(world, world.private(world.bob)) == about(DAY)


@pytest.mark.parametrize(("setting", "lead"), [(None, 180), (60, 30), (3600, 3480)])
def test_a_live_game_of_the_first_release_keeps_its_limit(tmp_path, setting, lead):
    with closing(schema.connect(tmp_path / schema.FILE_NAME)) as db:
        for script in schema.migrations()[:4]:
            db.executescript(script.read_text())
        db.executescript(
            "INSERT INTO games VALUES (1, 'noughts', 1, '{}', 7, 8, 8, 9, 0, NULL, NULL);"
            "INSERT INTO deadlines VALUES (1, 'nudge', 100); PRAGMA user_version = 4;"
            f"PRAGMA application_id = {int.from_bytes(b'Prlr')}"
        )
        if setting:
            chosen = f'{{"threads": false, "turn_seconds": {setting}, "pings": true}}'
            db.execute("INSERT INTO servers VALUES (7, ?, NULL)", [chosen])
    schema.prepare(tmp_path)
    with closing(sqlite3.connect(tmp_path / schema.FILE_NAME)) as db:
        found = db.execute("SELECT clock_seconds, lead_seconds FROM games, deadlines").fetchall()
    assert found == [(setting or 300, lead)]


async def test_a_slow_games_ping_is_tried_again(world):
    await challenge(world, clock="1d")
    await world.restart()
    world.env.inject_error("POST", "/channels/*", status=503, times=2)
    await take_turns(world, [4])
    world.env.inject_error("POST", "/webhooks/*", status=503, times=2)
    await world.wait(15)
    assert world.pings() == []
    await world.wait(40)
    assert [who for who, _ in world.pings()] == [world.bob.id]


async def test_a_host_who_has_waited_is_told_that_the_game_has_begun(world):
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob, clock="1m")
    assert "You are challenged" in refusal(await world.bob.slash(world.channel, "game mine"))
    await world.wait(100)
    await world.tap(world.bob, world.board(), "Accept")
    assert [who for who, _ in world.pings()] == [world.ann.id]


async def test_a_moderator_cannot_stop_their_own_rated_game(world):
    await challenge(world, guest=world.mod)
    assert "another moderator" in refusal(await world.mod.slash(world.channel, "game stop"))


async def test_a_visitors_frozen_board_pauses_the_clock_until_its_player_taps(world, monkeypatch):
    monkeypatch.setattr(world.bot, "get_guild", lambda _: None)
    await challenge(world, clock="30m-each")
    await world.wait(900)
    assert "frozen" in refusal(await world.ann.slash(world.channel, "game move", move="b2"))
    await world.wait(100)
    await world.ann.slash(world.channel, "game show")
    paused = (await world.bot.sessions.get(1)).deadline
    assert (paused.kind, paused.banks[1]) == ("drop", about(30 * MINUTE))
    await world.bob.slash(world.channel, "game show")
    assert seconds_left(world, world.board()) == about(30 * MINUTE)


async def test_a_ping_stands_until_the_person_whom_it_calls_has_had_their_turn(world):
    await world.ann.slash(world.channel, "othello play", opponent=world.bob, colour="white")
    await world.wait(100)
    await world.tap(world.bob, world.board(), "Accept")
    await play(world, world.bob, "f5")
    assert [who for who, _ in world.pings()] == [world.ann.id]
    await play(world, world.ann, "d6")
    assert world.pings() == []


@pytest.mark.parametrize("later", [0, 20 * MINUTE])
async def test_a_pings_link_follows_the_board(world, later):
    await challenge(world, clock="1d")
    await world.wait(20 + later)
    old, (ping,) = world.board(), [one for one in world.public() if not one.components]
    await world.bob.slash(world.channel, "game show")
    (after,) = [one for one in world.public() if not one.components]
    assert after.id == ping.id and world.board().id != old.id
    assert after.content == ping.content.replace(str(old.id), str(world.board().id))
    assert [who for who, _ in world.pings()] == [world.ann.id]


async def test_a_challenge_does_not_ping_someone_who_asked_never_to_be(world):
    await world.bob.slash(world.channel, "me", pings=False)
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    answer = [call.json["data"] for call in world.env.http_requests if "callback" in call.path][-1]
    assert "challenges" in text(world.board()) and answer["allowed_mentions"] == {"parse": []}
