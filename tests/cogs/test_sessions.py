"""What holds for every game: invitations, clicks that should not count, clocks and restarts."""

import pytest

from bot.refusals import Busy
from tests.cogs.playing import (
    ann_beats_bob,
    challenge,
    hearts_move,
    play,
    play_out,
    sit_down_to_hearts,
    take_turns,
)
from tests.journeys import ids, labels, refusal, text


async def test_a_named_person_is_pinged_and_seated_only_by_accepting(world):
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    (answer,) = [call.json["data"] for call in world.env.http_requests if "callback" in call.path]
    assert answer["allowed_mentions"] == {"users": [world.bob.id], "parse": []}
    assert world.bob.mention in text(world.board())
    assert "someone else" in refusal(await world.tap(world.cat, world.board(), "Accept"))
    assert "not in a game" in refusal(await world.bob.slash(world.channel, "game resign"))
    await world.tap(world.bob, world.board(), "Decline")
    assert "declined" in text(world.board()) and not ids(world.board())


async def test_of_two_who_join_at_once_one_is_seated_and_the_other_told(world):
    await world.ann.slash(world.channel, "othello play", anyone=True)
    lobby = world.board()
    _, late = [
        world.send_click(one, lobby, ids(lobby, "join")[0]) for one in (world.bob, world.cat)
    ]
    await world.env.settle()
    assert "**Bob**" in text(world.board())
    assert "got there first" in refusal(late)


async def test_a_lobby_expires_after_fifteen_quiet_minutes(world):
    await world.ann.slash(world.channel, "hearts play")
    await world.wait(600)
    await world.tap(world.bob, world.board(), "Join")
    await world.wait(880)
    assert "Start" in labels(world.board())
    await world.wait(30)
    assert "did not start" in text(world.board())


async def test_impossible_opponents_are_refused(world):
    ask = world.ann.slash
    assert "another person" in refusal(await ask(world.channel, "noughts play", opponent=world.ann))
    both = await ask(world.channel, "noughts play", opponent=world.bob, level="easy")
    assert "just one" in refusal(both)
    assert world.public() == []


async def test_a_doubled_or_stale_click_changes_nothing_and_redraws(world):
    await world.ann.slash(world.channel, "noughts play")
    board = world.board()
    first, second, third = ids(board, ":move:")[:3]
    clicks = [world.send_click(world.ann, board, tap) for tap in (first, first, second)]
    await world.env.settle()
    calls = len(world.env.http_requests)
    clicks.append(world.send_click(world.ann, board, third))
    await world.env.settle()
    assert sorted(labels(world.board())) == ["O", "X", *["·"] * 7]
    assert [call.method for call in world.env.http_requests[calls:]] == ["POST"]  # It is the edit.
    assert not any(click.followups for click in clicks)


async def test_other_peoples_clicks_are_explained_in_private(world):
    await challenge(world)
    assert "not playing in this game" in refusal(await play(world, world.cat, 0))
    assert "not your turn" in refusal(await play(world, world.bob, 0))
    assert labels(world.board()) == ["·"] * 9


@pytest.mark.parametrize("game", ["noughts", "othello"])
async def test_old_buttons_work_after_a_restart(world, game):
    await world.ann.slash(world.channel, f"{game} play")
    await world.tap(world.ann, world.board(), ":move:")
    before = world.board()
    await world.restart()
    assert ids(world.board()) == ids(before)
    await play_out(world, world.ann)
    (board,) = world.public()
    assert board.id == before.id and "Rating: Ann" in text(board)


async def test_a_bot_whose_turn_it_was_moves_after_a_restart(world, monkeypatch):
    async def too_busy(turn):
        raise Busy

    monkeypatch.setattr(world.bot.sessions.games["noughts"], "choose", too_busy)
    await world.ann.slash(world.channel, "noughts play", side="O")
    assert "is thinking" in text(world.board())
    await world.restart()
    assert "X" in labels(world.board())


async def test_an_idle_player_is_pinged_once_and_then_forfeits(world):
    await challenge(world)
    await take_turns(world, [4])
    invitations = len(world.pings())
    await world.wait(110)
    assert world.pings()[invitations:] == []
    await world.wait(180)
    ((who, ping),) = world.pings()[invitations:]
    assert who == world.bob.id and "your turn" in ping
    assert ids(world.board(), ":move:")
    await world.wait(20)
    assert "**Bob** ran out of time. The game had not really begun" in text(world.board())


async def test_time_without_a_gateway_is_given_back(world):
    await challenge(world)
    await world.wait(100)
    world.bot.presence.shard_lost(0)
    await world.wait(1000)
    world.bot.presence.shard_resumed(0)
    await world.wait(180)
    assert ids(world.board(), ":move:")
    await world.wait(50)
    assert "ran out of time" in text(world.board())


async def test_a_game_against_the_bot_pauses_and_frees_its_place(world):
    await world.mod.slash(world.channel, "settings")
    await world.pick(world.mod, world.private(world.mod), "games", "1")
    await world.ann.slash(world.channel, "noughts play")
    assert "limit of 1" in refusal(await world.bob.slash(world.channel, "othello play"))
    await world.wait(1000)
    assert world.pings() == []
    await play(world, world.ann, 4)
    assert "limit of 1" in refusal(await world.bob.slash(world.channel, "othello play"))
    await world.wait(320)
    await world.bob.slash(world.channel, "othello play")
    await world.bob.slash(world.channel, "game list")
    assert "paused" in text(world.private(world.bob)) and "Othello #2" in text(
        world.private(world.bob)
    )


async def test_a_person_has_one_game_of_each_kind_in_a_channel(world):
    await world.ann.slash(world.channel, "noughts play")
    assert "already" in refusal(await world.ann.slash(world.channel, "noughts play"))
    await world.bob.slash(world.channel, "noughts play", opponent=world.ann)
    assert "already" in refusal(await world.tap(world.ann, world.board(), "Accept"))
    elsewhere = world.server.create_text_channel("more-games")
    await world.ann.slash(elsewhere, "noughts play")
    assert len(ids(world.board(elsewhere))) == 9


async def test_game_commands_ask_which_only_when_several_fit(world):
    await world.ann.slash(world.channel, "noughts play")
    await world.ann.slash(world.channel, "othello play")
    await world.bob.slash(world.channel, "noughts play")
    assert "Several" in refusal(await world.ann.slash(world.channel, "game resign"))
    offered = await world.ann.autocomplete(world.channel, "game resign", "game", "")
    assert [choice["value"] for choice in offered] == ["1", "2"]
    assert "No such" in refusal(await world.ann.slash(world.channel, "game resign", game="3"))
    await world.ann.slash(world.channel, "game resign", game=" OTHELLO ")
    assert "**Ann** resigned" in text(world.public()[1])

    await world.ann.slash(world.channel, "game show")
    assert len(world.public()) == 3 and "🟦 X **Ann**" in text(world.public()[-1])
    await play(world, world.ann, 4)
    assert "X" in labels(world.public()[-1])


async def test_only_a_moderator_stops_a_game(world):
    await challenge(world)
    assert "Manage Messages" in refusal(await world.ann.slash(world.channel, "game stop"))
    await world.mod.slash(world.channel, "game stop")
    assert "A moderator stopped" in text(world.board()) and "Rating" not in text(world.board())


async def test_a_rematch_swaps_sides_and_needs_both_people(world):
    await ann_beats_bob(world)
    final = world.board()
    assert "not playing" in refusal(await world.tap(world.cat, final, "Rematch"))
    await world.tap(world.ann, final, "Rematch")
    assert "Accept" in labels(world.board())
    await world.tap(world.bob, final, "Rematch")
    assert "🟦 X **Bob** · 🟥 O **Ann**" in text(world.board())
    assert "wins along the top" in text(world.public()[0])


async def test_help_teaches_each_game_and_starts_it(world):
    await world.ann.slash(world.channel, "help")
    for game, fact in {
        "noughts": "three in a row",
        "othello": "flips",
        "hearts": "Q♠ is 13",
    }.items():
        await world.tap(world.ann, world.private(world.ann), f"page:{game}")
        assert fact in text(world.private(world.ann))
        await world.tap(world.ann, world.private(world.ann), "start-new")
        assert ids(world.board(), f"{game}:")
        await world.tap(world.ann, world.private(world.ann), "Back")
    await world.tap(world.ann, world.private(world.ann), "page:commands")
    assert "/game" in text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Back")
    await world.tap(world.ann, world.private(world.ann), "Group tables")
    assert "/group complete" in text(world.private(world.ann))


async def test_two_people_who_tap_rematch_together_get_one_game(world):
    await ann_beats_bob(world)
    final = world.board()
    for person in (world.ann, world.bob):
        world.send_click(person, final, ids(final, "rematch")[0])
    await world.env.settle()
    assert len(world.public()) == 2 and len(ids(world.board(), ":move:")) == 9
    assert "on already" in refusal(await world.tap(world.ann, final, "Rematch"))


async def test_a_game_can_be_brought_down_after_a_restart_while_someone_is_pinged(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    for person in (world.ann, world.bob):
        await hearts_move(world, person)
    await world.wait(10)
    await world.restart()
    result = await world.cat.slash(world.channel, "game show")
    assert "My hand" in labels(result.response) and len(world.pings()) == 1
