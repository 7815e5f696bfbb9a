import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.refusals import Busy, Refusal, Stale
from bot.sessions import actions, automatic, ratings, saving
from bot.sessions.game import Lesson
from bot.sessions.table import Ending
from engines.hearts.rules import Hearts
from storage.errors import CannotSave
from storage.tables.deadlines import Due
from tests.bot.sessions.bench import ANN, BOB, CAT, PEOPLE, PlainHearts, two_people
from tests.databases import everything

MINUTE, WEEK = 60, 7 * 24 * 3600


async def test_an_outage_is_never_a_loss_on_time(bench):
    game = await two_people(bench)
    await bench.wait(2 * MINUTE)
    assert bench.nudges == [({0}, 5 * MINUTE)]
    await bench.wait(2 * MINUTE)
    await bench.restart(downtime=WEEK)
    await bench.wait(MINUTE - 1)
    assert bench.shown[game].ending is None
    await bench.wait(1)
    assert (bench.shown[game].ending, bench.shown[game].loser) == (Ending.TIMED_OUT, 0)
    assert len(bench.nudges) == 1


async def test_a_paused_game_that_never_began_is_dropped_unrated_after_a_week(bench):
    game = await bench.open("noughts", ANN)
    await bench.do(game, actions.start, ANN.user_id)
    await bench.wait(5 * MINUTE)
    await bench.wait(WEEK - 1)
    assert (await bench.service.get(game)).due is Due.DROP
    await bench.wait(1)
    assert (bench.shown[game].ending, bench.shown[game].results) == (Ending.DROPPED, ())


async def test_another_persons_pass_does_not_restart_an_idle_players_clock(bench):
    game = await bench.open("hearts", ANN)
    for person in (BOB, CAT):
        await bench.do(game, actions.join, person)
    await bench.do(game, actions.start, ANN.user_id)
    await bench.move(game, ANN)
    await bench.wait(2 * MINUTE)
    await bench.move(game, BOB)
    await bench.wait(3 * MINUTE)
    assert bench.shown[game].away.keys() == {2} and len(bench.nudges) == 1


async def test_bots_do_not_play_on_when_the_only_person_left_is_away(bench):
    game = await two_people(bench, "hearts")
    await bench.move(game, ANN)
    await bench.wait(2 * MINUTE)
    await bench.wait(3 * MINUTE)
    await bench.settled(game)
    left = await bench.do(game, actions.leave, ANN.user_id)
    assert (await bench.settled(game)).moves == left.moves and left.due is Due.PAUSE


async def test_whoever_leaves_ranks_last_however_their_seat_does(bench):
    game = await bench.open("hearts", ANN)
    for person in PEOPLE[1:4]:
        await bench.do(game, actions.join, person)
    await bench.do(game, actions.start, ANN.user_id)
    await bench.begin(game)
    await bench.do(game, actions.leave, ANN.user_id)
    leaver, *stayers = (await bench.play_out(game)).results
    assert leaver.verdict == "lost" and leaver.change < min(one.change for one in stayers)


async def test_simultaneous_requests_cannot_break_a_channels_limits(bench):
    asked = [bench.open("noughts", person) for person in (ANN, *PEOPLE)]
    answers = await asyncio.gather(*asked, return_exceptions=True)
    hosts = [bench.shown[one].host.user_id for one in answers if not isinstance(one, Refusal)]
    assert len(hosts) == len(set(hosts)) == 3


async def test_the_last_move_the_result_and_the_lesson_are_one_transaction(bench, monkeypatch):
    def fail(db):
        raise CannotSave("disk I/O error")

    async def remember(finish):
        return Lesson(fail)

    game = await two_people(bench)
    for person in (ANN, BOB) * 3:
        before = await bench.move(game, person)
    with monkeypatch.context() as patch:
        patch.setattr(bench.service.games["noughts"], "remember", remember)
        with pytest.raises(CannotSave):
            await bench.move(game, ANN)
    assert bench.shown[game] == before
    assert await bench.rows("SELECT max(number) FROM events") == [(before.number,)]
    assert len((await bench.move(game, ANN)).results) == 2


async def last_move_fails_to_be_learned(bench, monkeypatch, error):
    async def remember(finish):
        raise error

    game = await two_people(bench)
    for person in (ANN, BOB) * 3:
        await bench.move(game, person)
    monkeypatch.setattr(bench.service.games["noughts"], "remember", remember)
    return game


@pytest.mark.parametrize("error", [Busy(), CannotSave("the connection is lost")])
async def test_a_game_that_cannot_be_learned_just_now_does_not_end_yet(bench, monkeypatch, error):
    game = await last_move_fails_to_be_learned(bench, monkeypatch, error)
    with pytest.raises(type(error)):
        await bench.move(game, ANN)
    assert await bench.rows("SELECT * FROM results") == []
    assert bench.outages.disk_failed == isinstance(error, CannotSave)
    monkeypatch.undo()
    assert (await bench.move(game, ANN)).ending is Ending.PLAYED


async def test_a_broken_learner_costs_nobody_their_win(bench, monkeypatch, expected_errors):
    expected_errors.append("Nothing was learned")
    game = await last_move_fails_to_be_learned(bench, monkeypatch, ZeroDivisionError())
    assert [one.verdict for one in (await bench.move(game, ANN)).results] == ["won", "lost"]


async def test_the_database_itself_refuses_a_second_copy_of_a_move(bench):
    game = await two_people(bench)
    old = await bench.service.get(game)
    new = actions.move(old, ANN.user_id, old.decisions[0], "4")
    await bench.store.write(saving.save, old, new, None)
    with pytest.raises(saving.Outdated):
        await bench.store.write(saving.save, old, new, None)


async def test_a_caller_cancelled_in_mid_commit_leaves_the_game_playable(bench):
    game = await two_people(bench)
    click = asyncio.create_task(bench.do(game, actions.move, ANN.user_id, 3, "0"))
    await asyncio.sleep(0)
    click.cancel()
    await asyncio.wait([click])
    assert (await bench.move(game, BOB)).moves == ((0, "0"), (1, "1"))


async def until_bobs_last_decision(bench):
    """A game of Hearts in which Bob is to act, and the bots alone could finish if he left."""
    game = await two_people(bench, "hearts")
    while True:
        session = await bench.settled(game)
        if session.awaited == {1}:
            without_him = await automatic.play_run(actions.leave(session, BOB.user_id), Random(1))
            if not without_him.decisions:
                return game
        if session.ending:
            game = await two_people(bench, "hearts")
        else:
            await bench.move(game, PEOPLE[min(session.awaited)])


async def test_a_game_that_ends_as_someone_is_forgotten_does_not_write_them_back(bench):
    game = await until_bobs_last_decision(bench)
    await bench.service.forget(BOB.user_id)
    assert (await bench.settled(game)).ending
    for table in ("records", "results", "participants"):
        assert await bench.rows(f"SELECT * FROM {table} WHERE user_id = {BOB.user_id}") == []


async def test_running_out_of_time_in_the_last_hand_is_not_walking_out(bench):
    game = await two_people(bench, "hearts")
    for person in (ANN, BOB):
        session = await bench.move(game, person)
    for seat in (0, 1):
        away = replace(session, away={seat: len(session.moves)})
        assert not ratings._walked_out(away, session.player(seat))
        assert ratings._walked_out(replace(session, away={seat: 0}), session.player(seat))


async def test_of_two_moves_made_at_once_the_second_is_stale(bench):
    game = await two_people(bench)
    taps = [bench.do(game, actions.move, ANN.user_id, 3, cell) for cell in "04"]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert first.moves == ((0, "0"),) and isinstance(second, Stale)


async def test_passes_made_at_once_take_turns_and_none_is_worked_out_twice(bench):
    def passing(person):
        def action(now):
            seen.append(now.number)
            seat = now.seat_of(person.user_id)
            cards = now.position.legal_moves(seat)[0]
            return actions.move(now, person.user_id, now.decisions[seat], cards)

        return bench.service.apply(game, action)

    game, seen = await bench.open("hearts", ANN), []
    for person in PEOPLE[1:4]:
        await bench.do(game, actions.join, person)
    dealt = await bench.do(game, actions.start, ANN.user_id)
    await asyncio.gather(*map(passing, PEOPLE[:4]))
    assert seen == [dealt.number + earlier for earlier in range(4)]


async def test_a_game_joined_while_someone_is_forgotten_does_not_write_them_back(
    bench, monkeypatch
):
    def withdraw_while_he_joins(session, user_id):
        joins.append(asyncio.create_task(bench.do(lobby, actions.join, BOB)))
        return withdraw(session, user_id)

    await two_people(bench, "hearts")
    lobby, joins, withdraw = await bench.open("noughts", CAT), [], actions.withdraw
    monkeypatch.setattr(actions, "withdraw", withdraw_while_he_joins)
    await bench.service.forget(BOB.user_id)
    with pytest.raises(Refusal, match="being erased"):
        await joins[0]
    await bench.do(lobby, actions.leave, CAT.user_id)
    assert BOB.name not in await bench.store.read(everything)


async def test_replay_plays_each_logged_move_once_and_a_listing_none(bench, monkeypatch):
    game = await bench.open("hearts", ANN, rated=False)
    await bench.do(game, actions.start, ANN.user_id)
    for _ in range(4):
        await bench.move(game, ANN)
    for _ in range(20):
        session = await bench.move(game, ANN)
        before = await bench.do(game, actions.undo, ANN.user_id, session.decisions[0])
    bench.service.shown(before)
    await bench.restart()
    played, play = [], Hearts.play
    monkeypatch.setattr(Hearts, "play", lambda *move: played.append(move) or play(*move))
    (listing,) = await bench.service.in_channel(1)
    assert listing.players == before.seats and played == []
    assert (await bench.service.get(game)).state == before.state
    assert [(len(played),)] == await bench.rows("SELECT count(*) FROM events WHERE kind = 'move'")


async def test_the_number_of_seats_follows_the_options(bench, monkeypatch):
    monkeypatch.setattr(PlainHearts, "seats", lambda _, chosen: chosen.get("n", 4))
    game = await bench.open("hearts", ANN)
    for person in PEOPLE[1:4]:
        await bench.do(game, actions.join, person)
    with pytest.raises(Refusal, match="More than 3 people"):
        await bench.do(game, actions.change_options, ANN.user_id, {"n": 3})
    await bench.do(game, actions.leave, BOB.user_id)
    await bench.do(game, actions.change_options, ANN.user_id, {"n": 3})
    await bench.restart()
    (listing,) = await bench.service.in_channel(1)
    assert [one.user_id for one in listing.players] == [1, 4, 3]
    assert (await bench.service.get(game)).seats == listing.players


async def test_a_bot_that_cannot_reach_the_database_waits_and_plays_no_random_move(
    bench, monkeypatch
):
    async def look_in_the_book(turn):
        raise CannotSave("the connection is lost")

    game = await bench.open("noughts", ANN)
    await bench.do(game, actions.start, ANN.user_id)
    with monkeypatch.context() as patch:
        patch.setattr(bench.service.games["noughts"], "choose", look_in_the_book)
        assert (await bench.move(game, ANN)).moves == ((0, "0"),)
    await bench.tick(20)
    session = await bench.settled(game)
    assert session.moves == ((0, "0"), (1, "1")) and session.rated


async def test_after_a_crash_live_boards_are_redrawn_before_finished_ones(bench):
    finished = await two_people(bench)
    await bench.do(finished, actions.end, Ending.STOPPED)
    posted, never_posted = await two_people(bench), await bench.open("noughts", CAT)
    await bench.service.move_board(posted, 1, 77)
    bench.shown.clear()
    await bench.restart()
    assert list(bench.shown) == [never_posted, posted, finished]
