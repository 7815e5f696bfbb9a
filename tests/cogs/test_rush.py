"""Who is turned away when the bot is offered more than it can serve, and what that costs them."""

import asyncio
import threading
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.outages import Outages
from bot.process import admission
from bot.refusals import Busy
from cogs.common import responder
from storage.store import Store
from tests.cogs.playing import challenge, hearts_move, play, sit_down_to_hearts, take_turns
from tests.journeys import ids, labels, refusal, text

BUSY = "Parlour is very busy just now. Nothing is lost: try again in a moment."


@pytest.fixture(autouse=True)
def slow_host(monkeypatch):
    """No time passes for the rule, so it supposes 200 jobs a second. Gives its clock."""
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(admission, "time", clock)
    return clock


@pytest.fixture
def set_backlog(world):
    """Have so many more tasks seem to be waiting for the database."""
    added = 0

    def set_backlog(tasks):
        nonlocal added
        world.bot.store.jobs += tasks - added
        added = tasks

    return set_backlog


async def test_idle_work_goes_first_then_new_games_and_moves_last(world, set_backlog):
    await world.ann.slash(world.channel, "noughts play")
    board, idle = world.board(), world.bot.workers.idle
    assert idle.is_admitted()
    set_backlog(5)
    assert not idle.is_admitted() and not idle.is_idle
    await world.bob.slash(world.channel, "noughts play")
    assert len(world.public()) == 2

    set_backlog(20)
    assert refusal(await world.cat.slash(world.channel, "noughts play")) == BUSY
    await world.tap(world.ann, board, ":move:")
    assert labels(world.public()[0]).count("·") == 7

    set_backlog(40)
    assert refusal(await world.tap(world.ann, world.public()[0], ":move:")) == BUSY
    assert labels(world.public()[0]).count("·") == 7

    set_backlog(0)
    await world.cat.slash(world.channel, "noughts play")
    assert len(world.public()) == 3


async def test_the_chores_of_a_quiet_bot_are_no_backlog(world):
    admitted = []

    async def chore():
        admitted.append(world.bot.admission.admits_idle_work())
        await world.bot.store.read(lambda db: None)

    for _ in range(30):
        world.bot.housekeeping.add(partial(chore))  # Each must be a different object.
    await world.wait(10)
    assert admitted == [True] * 30


async def test_every_way_of_making_a_move_outlasts_new_games(world, set_backlog):
    await world.bob.slash(world.channel, "noughts play", board="ultimate")
    ultimate = world.board()
    await sit_down_to_hearts(world, world.ann)
    set_backlog(20)
    calls = len(world.env.http_requests)
    await world.tap(world.ann, world.board(), "My hand")
    await world.ann.slash(world.channel, "hearts hand")
    for _ in range(3):
        await hearts_move(world, world.ann)
    await world.tap(world.bob, ultimate, ":board:")
    await world.bob.slash(world.channel, "game show")
    await world.bob.slash(world.channel, "game move", move="e5")
    assert BUSY not in str([call.json for call in world.env.http_requests[calls:]])


async def test_a_refusal_costs_one_call_and_no_work(world, set_backlog, monkeypatch):
    await challenge(world)
    await take_turns(world, [0, 3, 1, 4, 2])
    set_backlog(20)
    calls = len(world.env.http_requests)
    with monkeypatch.context() as patch:
        patch.delattr(Store, "read")
        patch.delattr(Store, "write")
        assert refusal(await world.tap(world.ann, world.board(), "Rematch")) == BUSY
    assert len(world.env.http_requests) == calls + 1


@pytest.mark.parametrize("clock", ["5m", "3m-each"])
async def test_nobody_loses_on_time_by_being_turned_away(world, set_backlog, clock):
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob, clock=clock)
    await world.tap(world.bob, world.board(), "Accept")
    await take_turns(world, [0, 3, 1, 4])
    await world.wait(170)
    set_backlog(40)
    for _ in range(20):
        assert refusal(await play(world, world.ann, 2)) == BUSY
        await world.wait(10)
    set_backlog(0)
    await play(world, world.ann, 2)
    assert "**Ann** wins along the top." in text(world.board())


async def test_turning_new_games_away_stops_no_clock(world, set_backlog):
    await challenge(world)
    set_backlog(20)
    for _ in range(32):
        assert refusal(await world.cat.slash(world.channel, "othello play")) == BUSY
        await world.wait(10)
    assert "ran out of time" in text(world.board())


async def test_a_burst_is_admitted_up_to_the_limit_and_all_are_answered(world, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE_SECONDS", 60)
    people = [world.person(f"Player {number}") for number in range(7)]
    for one in people:
        await one.slash(world.channel, "noughts play", level="easy")
    monkeypatch.setattr(admission, "MOVE_SECONDS", 5 / 200)
    disk = threading.Event()
    with world.as_the_bot():
        stalled = asyncio.create_task(world.bot.store.read(lambda db: disk.wait()))
    boards = zip(people, world.public(), strict=True)
    taps = [world.send_click(one, board, ids(board, ":move:")[0]) for one, board in boards]
    asyncio.get_running_loop().call_soon(disk.set)
    await world.env.settle()
    assert await stalled
    assert [labels(board).count("·") for board in world.public()] == [7] * 4 + [9] * 3
    assert [refusal(tap) for tap in taps[4:]] == [BUSY] * 3
    await world.tap(people[-1], world.board(), ":move:")
    assert labels(world.board()).count("·") == 7


async def test_a_move_and_a_light_bots_reply_are_one_commit_and_one_call(world, monkeypatch):
    await world.ann.slash(world.channel, "othello play")
    calls, commits, write = len(world.env.http_requests), [], Store.write
    monkeypatch.setattr(Store, "write", lambda *asked: commits.append(asked) or write(*asked))
    await world.tap(world.ann, world.board(), ":move:")
    assert len((await world.bot.sessions.get(1)).moves) == 2
    assert len(commits) == 1 and len(world.env.http_requests) == calls + 1


@pytest.mark.parametrize(("finished", "room"), [(0, 40), (200, 40), (1000, 200)])
def test_a_faster_host_admits_a_longer_queue(slow_host, finished, room):
    waiting = room - 1
    rule = admission.Admission(lambda: waiting, lambda: finished, Outages())
    slow_host.monotonic = lambda: 1
    rule.admit(is_move=True)
    waiting = room
    with pytest.raises(Busy):
        rule.admit(is_move=True)


@pytest.mark.parametrize(("backlog", "patience"), [(19, 0.1), (20, 1.5)])
async def test_in_a_rush_a_move_waits_longer_for_the_answer_that_saves_a_call(
    world, set_backlog, monkeypatch, backlog, patience
):
    await challenge(world)
    set_backlog(backlog)
    loop = Mock(wraps=asyncio.get_running_loop())
    monkeypatch.setattr(responder, "asyncio", Mock(wraps=asyncio, get_running_loop=lambda: loop))
    await play(world, world.ann, 4)
    assert [call.args[0] for call in loop.call_later.call_args_list] == [patience]
