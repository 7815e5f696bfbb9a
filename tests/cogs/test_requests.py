"""A request waits a day, and nobody loses anything for having gone quiet meanwhile."""

import pytest

from tests.cogs.playing import play, play_out
from tests.journeys import ids, labels, refusal, text

QUIET = 125


def ask(world, person, **options):
    return person.slash(world.channel, "noughts play", anyone=True, **options)


def request(world):
    return next(one for one in world.public() if one.components)


async def taken_late(world, **options):
    await ask(world, world.ann, **options)
    await world.wait(QUIET)
    await world.tap(world.bob, request(world), "Join")


async def test_a_request_closes_after_a_day_however_often_it_is_touched(world):
    opened_at = world.env.now().timestamp()
    await taken_late(world)
    await world.tap(world.bob, request(world), "Cancel")
    assert f"This closes <t:{opened_at + 86400:.0f}:R>" in text(request(world))
    assert "**Ann** is looking" in text(request(world)) and world.pings() == []


@pytest.mark.postgres_too
async def test_its_host_plays_the_bot_meanwhile_even_in_a_channel_with_room_for_one(world):
    await world.bot.servers.change(world.server.id, games_per_channel=1)
    await ask(world, world.ann)
    assert "waiting for a game" in refusal(await ask(world, world.ann, rated=False))
    await world.tap(world.ann, request(world), "Play the bot meanwhile")
    assert "🤖" in text(world.board()) and "Join" in labels(request(world))
    await world.tap(world.bob, request(world), "Join")
    assert all(ids(one, ":move:") for one in world.public() if one.components)


async def test_no_clock_starts_until_a_quiet_host_taps(world):
    await taken_late(world, clock="3m-each")
    ((who, said),) = world.pings()
    assert who == world.ann.id and "I'm here" in said and not ids(request(world), ":move:")
    assert "seat already" in refusal(await world.tap(world.bob, request(world), "I'm here"))
    assert "got there first" in refusal(await world.tap(world.cat, request(world), "I'm here"))
    await world.wait(100)
    await world.restart()
    await world.tap(world.ann, request(world), "I'm here")
    assert f"Time runs out <t:{world.env.now().timestamp() + 180:.0f}:R>" in text(request(world))
    assert [who for who, _ in world.pings()] == [world.bob.id]


async def test_a_restart_does_not_make_a_quiet_host_seem_present(world):
    await ask(world, world.ann)
    await world.wait(QUIET)
    await world.restart()
    world.bot.outages.interrupt_all()
    await world.wait(20)
    await world.tap(world.bob, request(world), "Join")
    assert "I'm here" in labels(request(world))


@pytest.mark.parametrize(("clock", "calls_back"), [("5m", True), ("1h", False)])
async def test_whoever_joined_is_called_in_turn_unless_the_game_is_slow(world, clock, calls_back):
    await taken_late(world, clock=clock)
    await world.wait(QUIET)
    await world.tap(world.ann, request(world), "I'm here")
    assert ("**Bob** may have stepped away" in text(request(world))) == calls_back
    assert bool(ids(request(world), ":move:")) != calls_back


async def test_if_the_host_never_comes_the_request_passes_on_and_nothing_is_lost(world):
    await taken_late(world)
    await world.wait(315)
    assert "**Bob** is looking" in text(request(world)) and world.pings() == []
    assert await world.bot.store.read(lambda db: db.rows("SELECT * FROM results")) == []
    assert await world.bot.sessions.of_person(world.ann.id) == []


@pytest.mark.parametrize("who", ["nobody", "ann", "bob"])
async def test_a_challenge_that_is_accepted_late_closes_unless_its_host_taps(world, who):
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    await world.wait(QUIET)
    await world.tap(world.bob, request(world), "Accept")
    assert "I'm here" in labels(request(world))
    if who == "nobody":
        await world.wait(315)
    else:
        await world.tap(getattr(world, who), request(world), "Cancel")
    assert ids(request(world)) == [] and await world.bot.sessions.in_server(world.server.id) == []


async def test_someone_on_other_terms_can_take_the_request_that_they_are_shown(world):
    await ask(world, world.ann, clock="10m", rated=False)
    assert "10 minutes a turn · Casual" in refusal(await ask(world, world.bob))
    await world.tap(world.bob, world.private(world.bob), "Join")
    await play(world, world.ann, 4)
    assert len(await world.bot.sessions.in_server(world.server.id)) == 1


async def test_rated_game_is_said_once(world):
    await world.ann.slash(world.channel, "othello play", level="greedy")
    said = []
    for _ in range(5):
        said.append(text(world.board()))
        await world.tap(world.ann, world.board(), ":move:")
    assert ["Rated game" in one for one in said] == [True, False, False, False, False]
    assert ["for a week" in one for one in said] == [False, False, True, False, False]


async def test_joining_and_leaving_cannot_ping_a_host_without_end(world):
    await taken_late(world)
    for _ in range(13):
        await world.tap(world.bob, request(world), "Cancel")
        answer = await world.tap(world.bob, request(world), "Join")
    assert "a lot of games" in refusal(answer)


async def test_the_lists_say_that_a_taken_request_waits_for_a_tap(world):
    await taken_late(world, clock="1d")
    for command in ("game mine", "game list"):
        said = refusal(await world.ann.slash(world.channel, command))
        assert "waiting for a tap on **I'm here**" in said and "for players" not in said


async def test_a_bot_is_marked_as_one_in_lists_of_live_and_past_games(world):
    await world.ann.slash(world.channel, "noughts play", level="perfect")
    assert "Ann and Perfect 🤖" in refusal(await world.bob.slash(world.channel, "game list"))
    await play_out(world, world.ann)
    assert "against Perfect 🤖" in refusal(await world.ann.slash(world.channel, "game history"))
