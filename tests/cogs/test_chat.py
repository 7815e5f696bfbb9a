"""Chat does not bury a game."""

import pytest

from bot.messages.channels import Channels
from tests.cogs.playing import (
    challenge,
    has_turn,
    hearts_move,
    play,
    sit_down_to_hearts,
    take_turns,
)
from tests.journeys import ids, labels, text


async def chat(world):
    return await world.cat.send(world.channel, "hello")


def boards(world):
    return [message for message in world.public() if message.components]


def hands(world, person):
    seen = world.channel.history(viewer=person)
    return [message for message in seen if message.flags.ephemeral and message.components]


def is_at_the_bottom(world):
    (board,) = boards(world)
    return world.public()[-1].id == board.id


@pytest.mark.parametrize("game", ["noughts", "othello"])
@pytest.mark.parametrize("against_the_bot", [False, True])
async def test_a_move_brings_a_buried_board_down(world, game, against_the_bot):
    if against_the_bot:
        await world.ann.slash(world.channel, f"{game} play")
    else:
        await challenge(world, game)
    await chat(world)
    await world.tap(world.ann, world.board(), ":move:")
    assert is_at_the_bottom(world)
    moved = world.board()
    await world.restart()
    await world.tap(world.ann if against_the_bot else world.bob, moved, ":move:")
    assert world.board().id == moved.id and ids(world.board()) != ids(moved)


async def test_a_board_moves_at_most_once_a_minute(world):
    await challenge(world)
    await chat(world)
    await play(world, world.ann, 4)
    await chat(world)
    await world.wait(50)
    await play(world, world.bob, 0)
    assert not is_at_the_bottom(world)
    await world.wait(11)
    await play(world, world.ann, 1)
    assert is_at_the_bottom(world)


@pytest.mark.parametrize("restart", [False, True])
async def test_our_own_boards_pings_and_private_replies_move_nothing(world, restart):
    await challenge(world, clock="1d")
    first = world.board()
    await world.cat.slash(world.channel, "othello play")
    await world.wait(20)
    assert world.pings()
    await world.bob.slash(world.channel, "game mine")
    if restart:
        await world.restart()
    await play(world, world.ann, 4, board=first)
    assert boards(world)[0].id == first.id and "X" in labels(boards(world)[0])


async def test_a_board_that_is_still_being_made_is_not_chat(world, monkeypatch):
    await challenge(world)
    first, real_open = world.board(), world.bot.sessions.open

    async def open_slowly(draft):
        world.send_click(world.ann, first, ids(first, ":move:")[0])
        while "X" not in labels(boards(world)[0]) and boards(world)[0].id == first.id:
            await world.bot.store.read(lambda db: None)
        return await real_open(draft)

    monkeypatch.setattr(world.bot.sessions, "open", open_slowly)
    await world.cat.slash(world.channel, "othello play")
    assert boards(world)[0].id == first.id and len(boards(world)) == 2


async def test_chat_that_another_board_hides_is_remembered(world):
    await challenge(world)
    first = world.board()
    await chat(world)
    await world.cat.slash(world.channel, "othello play")
    await play(world, world.ann, 4, board=first)
    assert len(boards(world)) == 2 and "X" in labels(world.public()[-1])


async def test_nothing_moves_in_a_lobby_or_in_the_middle_of_a_turn(world):
    await world.ann.slash(world.channel, "hearts play", level="easy")
    lobby = world.board()
    await chat(world)
    await world.tap(world.bob, lobby, "Join")
    assert world.board().id == lobby.id

    await world.mod.slash(world.channel, "noughts play", board="ultimate", level="easy")
    board = world.board()
    await chat(world)
    await world.tap(world.mod, board, ":board:")  # The first of a move's two taps.
    await world.wait(200)
    assert world.board().id == board.id
    await world.tap(world.mod, world.board(), ":move:")
    assert world.public()[-1].id == world.board().id != board.id


async def test_a_reminder_does_not_move_the_board(world):
    await challenge(world)
    board = world.board()
    await chat(world)
    await world.bob.slash(world.channel, "game mine")
    await world.wait(200)
    assert world.pings() and world.board().id == board.id


async def test_only_the_hand_of_the_person_to_play_moves(world):
    people = (world.ann, world.bob)
    await sit_down_to_hearts(world, *people)
    for person in people:
        await hearts_move(world, person)
    mover, waiter = sorted(people, key=lambda one: not has_turn(world.private(one)))
    table, before = world.board(), {one: world.private(one).id for one in people}
    said = await chat(world)
    await world.tap(mover, world.private(mover), "Refresh")
    assert {one: world.private(one).id for one in people} == before
    await hearts_move(world, mover)
    (next_up,) = [one for one in people if has_turn(world.private(one))]
    (hand,), (other,) = hands(world, next_up), hands(world, mover if next_up is waiter else waiter)
    assert other.id < said.id < hand.id and world.board().id == table.id
    assert await hearts_move(world, next_up)


async def test_a_click_that_crosses_with_the_move_of_its_hand_leaves_one_hand(world):
    await sit_down_to_hearts(world, world.ann)
    await hearts_move(world, world.ann)
    await chat(world)
    old = world.private(world.ann)
    stored = world.env.backend.get_message(world.channel.id, old.id)
    await hearts_move(world, world.ann)
    messages = world.env.backend.messages[world.channel.id]
    assert old.id not in messages
    messages[old.id] = stored
    world.send_click(world.ann, old, "hearts:hand:1")
    del messages[old.id]
    await world.env.settle()
    (hand,) = hands(world, world.ann)
    assert ids(hand, ":card:")


async def test_the_table_moves_for_someone_who_must_open_their_hand_from_it(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    await hearts_move(world, world.ann)
    await world.restart()
    said = await chat(world)
    await hearts_move(world, world.bob)
    if has_turn(world.private(world.bob)):
        await hearts_move(world, world.bob)
    (table,) = boards(world)
    assert table.id > said.id


async def test_a_result_comes_down_even_within_the_minute(world):
    await challenge(world)
    await chat(world)
    await take_turns(world, [0, 3, 1, 4])
    await chat(world)
    await play(world, world.ann, 2)
    assert is_at_the_bottom(world) and "**Ann** wins" in text(world.board())
    result = world.board()
    await chat(world)
    await world.wait(100)
    world.send_click(world.bob, result, "noughts:move:1:1:8")
    await world.env.settle()
    await world.wait(100)
    with world.as_the_bot():
        await world.bot.sessions.announce(1)  # As a tournament does at the end of a round.
    await world.env.settle()
    assert world.board().id == result.id


async def test_alone_with_bots_the_result_comes_down_in_the_panel(world):
    await sit_down_to_hearts(world, world.ann, hands=1)
    while True:
        said = await chat(world)
        assert await hearts_move(world, world.ann)
        if (await world.bot.sessions.get(1)).ending:
            break
    (panel,) = hands(world, world.ann)
    assert panel.id > said.id


async def test_a_result_that_is_at_the_bottom_stays(world):
    await challenge(world)
    board = world.board()
    await take_turns(world, [0, 3, 1, 4, 2])
    assert world.board().id == board.id


@pytest.mark.parametrize("ending", ["on time", "after a ping"])
async def test_a_result_comes_down_when_no_tap_can_tell_of_the_chat(world, ending):
    await challenge(world)
    await take_turns(world, [0, 3, 1, 4])
    await chat(world)
    await world.wait(320 if ending == "on time" else 200)
    if ending == "after a ping":
        await play(world, world.ann, 2)
    assert is_at_the_bottom(world) and "wins" in text(world.board())


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (503, 0)])
async def test_a_board_that_cannot_be_posted_again_is_edited_where_it_is(world, status, code):
    await challenge(world)
    board = world.board()
    await chat(world)
    world.env.inject_error("POST", "/channels/*", status=status, code=code)
    await play(world, world.ann, 4)
    assert world.board().id == board.id and "X" in labels(world.board())
    assert (await world.bot.sessions.get(1)).due == "nudge"


async def test_a_move_made_while_the_board_is_on_its_way_down_shows_there(world, monkeypatch):
    await challenge(world)
    old, post = world.board(), Channels.write
    await chat(world)

    async def post_slowly(channels, channel_id, message_id, *rest):
        if message_id is None:
            decision = (await world.bot.sessions.get(1)).decisions[1]
            world.send_click(world.bob, old, f"noughts:move:1:{decision}:0")
            while len((await world.bot.sessions.get(1)).moves) < 2:
                await world.bot.store.read(lambda db: None)
        return await post(channels, channel_id, message_id, *rest)

    async def fail_to_delete(*_):
        raise ConnectionError

    monkeypatch.setattr(Channels, "write", post_slowly)
    monkeypatch.setattr(Channels, "delete", fail_to_delete)
    await play(world, world.ann, 4)
    assert world.board().id != old.id and {"X", "O"} <= {*labels(world.board())}


async def test_it_asks_for_no_new_intent(world):
    assert [name for name, wanted in world.bot.intents if wanted] == ["guilds"]
