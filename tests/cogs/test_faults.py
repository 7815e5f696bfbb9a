"""None of these leaves a game stuck or loses a move, and none is retried without end."""

import re
from random import Random

import discord
import pytest

from bot.screens import render
from cogs.common import router
from cogs.common.replies import acknowledge
from cogs.play.clicks import Clicks
from cogs.play.displays import Displays
from storage.tables import deadlines
from tests.cogs.playing import (
    challenge,
    hearts_move,
    play,
    play_out,
    sit_down_to_hearts,
    take_turns,
)
from tests.journeys import GALLERY, ids, labels, parts, refusal, text

ANY_EDIT = ("PATCH", "*")


@pytest.fixture(autouse=True)
def clicks_are_acknowledged_first(monkeypatch):
    """As when a move is slow to store. It is then shown by an edit, which can be made to fail."""
    act = Clicks.act

    async def act_slowly(clicks, interaction, *args, **kwargs):
        await acknowledge(interaction)
        return await act(clicks, interaction, *args, **kwargs)

    monkeypatch.setattr(Clicks, "act", act_slowly)


def run_sql(world, statement):
    return world.bot.store.read(lambda db: db.rows(statement))


async def test_a_challenge_whose_reply_fails_still_pings(world):
    world.env.inject_error("POST", "/interactions/*", status=503)
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    await world.wait(30)
    assert [who for who, _ in world.pings()] == [world.bob.id]
    world.env.backend.interactions.clear()


async def test_an_offer_of_the_bot_that_a_restart_lost_starts_no_game(world):
    await challenge(world)
    click = world.send_click(world.cat, world.board(), "noughts:open-offer:1:0")
    await world.env.settle()
    assert "has lapsed" in refusal(click)


async def test_a_deleted_board_is_posted_again(world):
    await challenge(world)
    board = world.board()
    world.send_click(world.ann, board, ids(board, ":move:")[0])
    world.env.backend.delete_message(world.channel.id, board.id)
    await world.env.settle()
    assert world.board().id != board.id and "X" in labels(world.board())
    await world.restart()
    await play(world, world.bob, 4)
    assert len(world.public()) == 1 and "O" in labels(world.board())


async def test_a_move_that_cannot_be_shown_stands_and_is_shown_later(world):
    await challenge(world)
    world.env.inject_error(*ANY_EDIT, status=503)
    await play(world, world.ann, 4)
    assert "X" not in labels(world.board())
    await world.wait(20)
    assert "X" in labels(world.board())


async def test_a_board_that_fell_behind_is_redrawn_after_a_restart(world):
    await challenge(world)
    world.env.inject_error(*ANY_EDIT, status=503)
    await play(world, world.ann, 4)
    await world.restart()
    assert "X" in labels(world.board())


async def test_lasting_failure_is_given_up_on_and_costs_nobody_the_game(world):
    await challenge(world)
    calls = len(world.env.http_requests)
    world.env.inject_error(*ANY_EDIT, status=500, times=5)
    await play(world, world.ann, 4)
    await world.wait(2000)
    assert [call.method for call in world.env.http_requests[calls:]] == ["POST", *["PATCH"] * 5]
    assert (await world.bot.sessions.get(1)).due == "drop"
    await play(world, world.bob, 0)  # On the outdated board, so it only brings that up to date.
    await play(world, world.bob, 0)
    assert labels(world.board())[:5] == ["O", "·", "·", "·", "X"]


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (429, 30046)], ids=["archived", "old"])
async def test_a_board_that_can_no_longer_be_edited_is_replaced(world, status, code):
    await challenge(world)
    old = world.board()
    world.env.inject_error(*ANY_EDIT, status=status, code=code, times=2)
    await play(world, world.ann, 4)
    (board,) = world.public()
    assert board.id != old.id and "X" in labels(board)


async def test_without_attach_files_the_board_is_text(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.server.create_text_channel("plain", overwrites=denied)
    await world.ann.slash(channel, "othello play")
    assert not parts(world.board(channel), GALLERY)
    assert "4 · · + o x · · ·" in text(world.board(channel))


async def test_losing_attach_files_in_mid_game_falls_back_to_text(world):
    await challenge(world, "othello")
    world.env.inject_error(*ANY_EDIT, status=403, code=50013)
    await play(world, world.ann, "d3")
    assert "3 · · + X + · · ·" in text(world.board())


async def test_a_hand_whose_picture_is_refused_with_a_400_comes_in_text(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    for person in (world.ann, world.bob):
        await hearts_move(world, person)
    assert parts(world.private(world.bob), GALLERY)
    world.env.inject_error(*ANY_EDIT, status=400, code=50035)
    await world.bob.slash(world.channel, "hearts hand")
    hand = world.private(world.bob)
    assert not parts(hand, GALLERY) and "Refresh" in labels(hand) and "### " in text(hand)


async def test_a_hand_waits_until_the_public_thinking_has_been_filled(world, monkeypatch):
    """Discord would put the first follow-up in its place, for everyone to see."""

    def give_a_hand(displays, responder, session, afresh):
        displays.show_privately(responder, session)

    await world.ann.slash(world.channel, "me", view="text")  # Hers needs no drawing, so is first.
    await sit_down_to_hearts(world, world.ann, world.bob)
    monkeypatch.setattr(Displays, "follow_in_text", give_a_hand)
    render._drawn.clear()
    before = len(world.env.http_requests)
    await world.ann.slash(world.channel, "game show")
    calls = [call for call in world.env.http_requests[before:] if call.method != "DELETE"]
    _thinking, board, hand = calls
    assert (board.method, hand.method) == ("PATCH", "POST")
    assert ":card:" in str(hand.json) and ":card:" not in str(board.json)


async def test_a_ping_that_discord_refuses_is_not_sent_again(world):
    await challenge(world)
    await world.restart()  # So that it goes by the bot's own token.
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=6)
    before = len(world.env.http_requests)
    await world.wait(200)
    assert [call.method for call in world.env.http_requests[before:]].count("POST") == 1


async def test_losing_access_pauses_the_game_and_tells_the_player(world):
    await challenge(world)
    world.env.inject_error(*ANY_EDIT, status=403, code=50001, times=2)
    result = await play(world, world.ann, 4)
    assert "saved" in refusal(result) and "permission" in refusal(result)
    await world.wait(600)
    await world.bob.slash(world.channel, "game show")
    assert "**Bob** to move" in text(world.board())
    await world.wait(320)
    assert "**Bob** ran out of time" in text(world.board())


async def test_a_board_deleted_between_moves_returns_with_the_ping(world):
    await challenge(world)
    await take_turns(world, [4])
    world.env.backend.delete_message(world.channel.id, world.board().id)
    await world.wait(130)
    assert ids(world.board(), ":move:") and str(world.board().id) in world.pings()[-1][1]


async def test_a_click_while_game_show_is_on_its_way_leaves_no_placeholder(world):
    await challenge(world, "othello")
    old, draw = world.board(), world.bot.workers.quick.run
    patch = pytest.MonkeyPatch()

    async def draw_slowly(*job):
        patch.undo()
        world.send_click(world.ann, old, ids(old, ":move:")[0])
        await world.bot.store.read(deadlines.count_live)
        return await draw(*job)

    render._drawn.clear()
    patch.setattr(world.bot.workers.quick, "run", draw_slowly)
    await world.bob.slash(world.channel, "game show")
    (board,) = world.public()
    assert board.id != old.id and "**Bob** to move" in text(board)


async def test_a_deleted_channel_ends_its_games(world):
    await challenge(world)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert await world.bot.store.read(deadlines.count_live) == 0
    assert await run_sql(world, "SELECT * FROM results") == []


async def test_a_channel_that_went_unnoticed_ends_its_game_at_the_next_redraw(world):
    await challenge(world)
    world.env.inject_error(*ANY_EDIT, status=404, code=10003, times=2)
    await play(world, world.ann, 4)
    assert await world.bot.store.read(deadlines.count_live) == 0


async def test_a_player_who_leaves_the_server_runs_out_of_time(world):
    await challenge(world)
    await take_turns(world, [4, 0, 1, 7, 6])
    world.server.remove_member(world.bob)
    await world.wait(320)
    assert "**Ann** wins" in text(world.board())


@pytest.mark.sqlite_only
async def test_a_full_disk_refuses_the_move_and_stops_the_clocks(world, expected_errors):
    expected_errors.append("database or disk is full")
    await challenge(world)
    await run_sql(world, "CREATE TABLE filler (bytes)")
    for table in ("events", "heartbeats"):
        grow = "BEGIN INSERT INTO filler VALUES (zeroblob(1e6)); END"
        await run_sql(world, f"CREATE TRIGGER grow_{table} BEFORE INSERT ON {table} {grow}")
    await run_sql(world, "PRAGMA max_page_count = 1")
    assert "could not be saved" in refusal(await play(world, world.ann, 4))
    await world.wait(600)
    assert world.bot.trouble() == "the database cannot be written"
    for table in ("events", "heartbeats"):
        await run_sql(world, f"DROP TRIGGER grow_{table}")
    await run_sql(world, "PRAGMA max_page_count = 100000")
    await world.wait(20)
    assert labels(world.board()) == ["·"] * 9
    await play(world, world.ann, 4)
    assert "X" in labels(world.board()) and world.bot.trouble() is None


async def test_an_engine_that_throws_costs_the_rating_and_not_the_game(
    world, monkeypatch, expected_errors
):
    expected_errors.append("The engine failed")
    monkeypatch.setattr("engines.noughts.solver.choose", lambda *_: 1 / 0)
    await world.ann.slash(world.channel, "noughts play", level="perfect")
    await play_out(world, world.ann)
    assert "Unrated: the bot hit an error" in text(world.board())
    assert "Rematch" in labels(world.board())


async def test_a_bug_is_logged_under_the_reference_that_the_person_sees(
    world, monkeypatch, expected_errors
):
    monkeypatch.setattr("storage.tables.records.past_games", lambda *_: 1 / 0)
    said = refusal(await world.ann.slash(world.channel, "game history"))
    expected_errors.append(f"Reference {re.search('`(.+)`', said)[1]}")


@pytest.mark.parametrize(("status", "may_pass"), [(403, False), (400, False), (503, True)])
async def test_trying_again_is_advised_only_if_it_may_help(
    world, expected_errors, status, may_pass
):
    expected_errors += ["Reference"] * (status == 400)
    world.env.inject_error(*ANY_EDIT, status=status)
    said = refusal(await world.ann.slash(world.channel, "game list"))
    assert ("try again" in said, "Discord refused" in said) == (may_pass, not may_pass)


@pytest.mark.postgres_too
async def test_a_game_that_cannot_be_replayed_is_set_aside(world, expected_errors):
    expected_errors.append("Game 1 cannot be replayed")
    await challenge(world)
    await take_turns(world, [4])
    await run_sql(world, "UPDATE events SET detail = 'z9' WHERE kind = 'move'")
    await world.restart()
    assert "can no longer be opened" in refusal(await play(world, world.bob, 0))
    await world.ann.slash(world.channel, "noughts play")
    assert labels(world.board()) == ["·"] * 9
    assert await run_sql(world, "SELECT detail FROM events WHERE kind = 'move'") == [("z9",)]


async def test_any_component_id_gets_an_answer_or_a_clear_refusal(world):
    await challenge(world)
    await challenge(world, "othello")
    await sit_down_to_hearts(world, world.ann)
    await world.ann.slash(world.channel, "hearts play")
    await world.bob.slash(world.channel, "hearts play")
    rng, board = Random(1), world.public()[0]
    words = [
        "",
        "x",
        "²",
        "٣",
        "-1",
        "1e3",
        "9" * 19,
        "9" * 30,
        "f5",
        "QS",
        "house",
        "hearts",
        "~",
        "@everyone",
    ]
    routes = [
        (cog.prefix, action, len(kinds))
        for cog in world.bot.cogs.values()
        for owner in (cog, *cog.helpers)
        for action, (_, kinds) in router._routes(type(owner)).items()
    ]
    for prefix, action, count in routes * 6:
        count += rng.choice([0] * 8 + [-1, 1])
        arguments = [
            rng.choice(words) if rng.random() < 0.25 else rng.randrange(6) for _ in range(count)
        ]
        component_id = ":".join(map(str, [prefix, action, *arguments]))
        values = {"values": rng.sample(words, rng.randrange(3))} if rng.random() < 0.5 else {}
        clicked = next((one for one in world.public() if one.id == board.id), world.board())
        result = world.send_click(
            rng.choice([world.ann, world.mod]), clicked, component_id, **values
        )
        await world.env.settle()
        assert result.acknowledged, component_id
