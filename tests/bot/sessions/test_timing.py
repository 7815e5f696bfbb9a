"""The arithmetic of deadlines, on sessions that are never stored."""

from dataclasses import replace
from random import Random

import pytest

from bot.sessions import actions, automatic, timing
from bot.sessions.session import Session
from bot.sessions.table import REQUEST
from storage.tables import fixtures
from storage.tables.deadlines import Deadline, Due
from storage.tables.games import Clock, Place
from tests.bot.sessions.bench import ANN, BOB, PlainHearts, PlainNoughts

MINUTE, HOUR, DAY = 60, 3600, 86400
NOW = 1000
TOTAL = Clock(180, total=True)


def lobby(clock=None, *people, game=PlainNoughts, server_id=1):
    session = Session.empty(game(), {"level": "easy"}, Place(server_id, 1, 1), clock=clock)
    for person in people or (ANN, BOB):
        session = actions.join(session, person)
    return session


def first_deadline(session):
    return timing.deadline_after(session, session, NOW, NOW)


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        (Clock(59), Deadline(Due.LATE, NOW, NOW + 59)),
        (Clock(MINUTE), Deadline(Due.NUDGE, NOW, NOW + 30, 30)),
        (Clock(5 * MINUTE), Deadline(Due.NUDGE, NOW, NOW + 2 * MINUTE, 3 * MINUTE)),
        (Clock(HOUR), Deadline(Due.TURN, NOW, NOW, HOUR)),
        (TOTAL, Deadline(Due.NUDGE, NOW, NOW + 90, 90, (180, 180))),
        (Clock(59, total=True), Deadline(Due.LATE, NOW, NOW + 59, 0, (59, 59))),
    ],
)
def test_the_first_ping_comes_when_the_manual_says(clock, expected):
    assert first_deadline(lobby(clock)) == expected


@pytest.mark.parametrize(("turn", "last_call"), [(4 * HOUR, HOUR), (3 * DAY, 12 * HOUR)])
def test_a_slow_game_pings_again_with_a_quarter_left_or_twelve_hours(turn, last_call):
    nudge = timing.next_stage(Deadline(Due.TURN, NOW, NOW, turn), NOW + 5)
    assert nudge == Deadline(Due.NUDGE, NOW + 5, NOW + turn - last_call, last_call)
    assert timing.next_stage(nudge, NOW + 9) == Deadline(Due.LATE, NOW + 9, NOW + turn)


@pytest.mark.parametrize(("clock", "wait"), [(Clock(MINUTE), 15 * MINUTE), (Clock(DAY), DAY)])
def test_a_lobby_waits_fifteen_minutes_or_a_slow_turn(clock, wait):
    waiting = lobby(clock, ANN)
    expected = Deadline(Due.LOBBY, NOW, NOW + wait)
    assert first_deadline(waiting) == timing.after_reinstating(waiting, NOW) == expected


def test_a_request_closes_a_day_after_it_was_opened_whatever_happens_in_it():
    request = replace(lobby(None, ANN), options={REQUEST: True}, opened_at=NOW - 500)
    assert first_deadline(request).due_at == NOW - 500 + DAY


@pytest.mark.parametrize(("clock", "wait"), [(Clock(MINUTE), 5 * MINUTE), (Clock(HOUR), HOUR)])
def test_someone_who_is_called_has_five_minutes_or_a_slow_turn(clock, wait):
    calling = replace(lobby(clock, ANN), options={REQUEST: True}, called=0)
    assert first_deadline(calling).due_at == NOW + wait


def test_against_a_bot_there_is_no_clock_unless_other_tables_wait():
    alone = actions.fill_and_start(lobby(None, ANN))
    assert first_deadline(alone) == Deadline(Due.PAUSE, NOW, NOW + 5 * MINUTE)
    assert first_deadline(replace(alone, clock=Clock(DAY))).kind is Due.PAUSE
    assert first_deadline(replace(alone, options={fixtures.OPTION: 1})).kind is Due.NUDGE
    moved = actions.move(alone, ANN.user_id, alone.decisions[0], "4")
    assert first_deadline(moved) == Deadline(Due.BOT, NOW, NOW + 15)


@pytest.mark.parametrize(("clock", "due"), [(Clock(), Due.PAUSE), (Clock(DAY), Due.TURN)])
def test_when_everyone_is_to_pass_only_a_slow_clock_runs(clock, due):
    dealt = automatic.settle(actions.fill_and_start(lobby(clock, game=PlainHearts)), Random(1))
    people_only = replace(dealt, decisions={seat: dealt.decisions[seat] for seat in (0, 1)})
    assert first_deadline(people_only).kind is due


@pytest.mark.parametrize(
    ("clock", "runs"),
    [(Clock(14 * MINUTE), True), (Clock(14 * MINUTE + 1), False), (Clock(1800, total=True), True)],
)
def test_a_visitor_runs_only_a_clock_that_it_can_warn_about(clock, runs):
    assert timing.clock_can_run(lobby(clock, server_id=-1)) == runs


@pytest.mark.parametrize(
    ("banks", "kept"), [((15, 150), (60, 150)), ((150, 5), (140, 60)), ((100, 100), (90, 100))]
)
def test_a_paused_total_clock_leaves_each_side_at_least_a_minute(banks, kept):
    running = replace(lobby(TOTAL), deadline=Deadline(Due.LATE, NOW, NOW + banks[0], 0, banks))
    paused = timing.paused(running, NOW + 10)
    assert paused == Deadline(Due.DROP, NOW + 10, NOW + 10 + 7 * DAY, 0, kept)
    assert timing.after_reinstating(running, NOW + 10) == paused
    assert timing.banks_at(replace(running, deadline=paused), NOW + DAY) == kept


def test_on_a_total_clock_only_the_mover_pays():
    start = lobby(TOTAL)
    second = actions.move(start, ANN.user_id, start.decisions[0], "4")
    second = replace(second, deadline=Deadline(Due.NUDGE, NOW, NOW + 50, 50, (170, 100)))
    third = actions.move(second, BOB.user_id, second.decisions[1], "0")
    deadline = timing.deadline_after(second, third, NOW + 40, NOW + 30)
    assert deadline == Deadline(Due.NUDGE, NOW + 40, NOW + 125, 85, (170, 70))
    assert timing.banks_at(second, NOW - 5) == (170, 100)
    assert timing.banks_at(second, NOW + 101) == (170, 0)
    assert [timing.has_flagged(second, NOW + late) for late in (100, 100.5)] == [False, True]
    assert not timing.has_flagged(replace(second, clock=Clock()), NOW + DAY)
    assert timing.deadline_after(second, second, NOW + 40, NOW + 40) is None
