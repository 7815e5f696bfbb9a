"""A rating has to be played for, and nobody loses one for what they did not do."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.sessions import actions, ratings, tournament_games
from bot.sessions.game import Level
from bot.sessions.session import Session
from bot.sessions.table import Ending
from cogs.hearts.game import HeartsGame
from cogs.noughts.game import NoughtsGame
from engines.game import Outcome
from engines.hearts.rules import Hearts
from engines.noughts.rules import Noughts
from storage.tables import records, seasons
from storage.tables.games import EventKind, Place
from storage.tables.seasons import Ladder
from tests.bot.sessions.bench import ANN, BOB, CAT, PEOPLE, PlainHearts, PlainNoughts, two_people
from tests.bot.sessions.referee import points

DAY = 24 * 3600
EASY = 20, 0.5
JANUARY = Ladder(1, "noughts", 197001)
BEST_DRAW = "402635178"
"""Neither side ever has a forced win."""
MISSED_WIN = "410825367"
"""O's first move loses by force, and X lets the win go."""


async def record(bench, person=ANN, kind="noughts"):
    return await bench.store.read(records.record_of, person.user_id, 1, kind)


async def duel(bench, cells, first=ANN, second=BOB, server_id=1):
    game = await bench.open("noughts", first, server_id)
    session = await bench.do(game, actions.join, second)
    for number, cell in enumerate(cells):
        seat = number % 2
        mover = (first, second)[seat].user_id
        session = await bench.do(game, actions.move, mover, session.decisions[seat], cell)
    return session


async def resigns(bench, loser=BOB, winner=ANN, cells="0123"):
    game = await duel(bench, cells, winner, loser)
    return await bench.do(game.id, actions.leave, loser.user_id)


async def table(bench, *people):
    game = await bench.open("hearts", people[0])
    for person in people[1:]:
        await bench.do(game, actions.join, person)
    await bench.do(game, actions.start, people[0].user_id)
    await bench.settled(game)
    return game


@pytest.fixture
def finish(monkeypatch):
    """Fix the places in which a hand of Hearts ends, whatever is played."""

    def finish(*places):
        real = Hearts.outcome
        monkeypatch.setattr(
            Hearts, "outcome", lambda state: real(state) and Outcome(places, {"moons": (1,) * 4})
        )

    return finish


@pytest.mark.parametrize("cells", ["", "0", "01", "012"])
@pytest.mark.parametrize("quitter", [ANN, BOB, None])
async def test_a_game_given_up_before_two_moves_each_is_called_off(bench, cells, quitter):
    game = (await duel(bench, cells)).id
    await (bench.do(game, actions.leave, quitter.user_id) if quitter else bench.tick(300))
    assert bench.shown[game].called_off
    for stored in ("results", "records", "standings"):
        assert await bench.rows(f"SELECT * FROM {stored}") == []


async def test_after_two_moves_each_a_resignation_is_a_whole_game(bench):
    ended = await resigns(bench)
    assert not ended.called_off
    assert (
        [one.change for one in ended.results] == [round(points(1)), round(points(0))] == [105, -105]
    )


async def test_a_tournament_game_that_never_began_has_a_loser_and_no_ratings(bench):
    empty = Session.empty(PlainNoughts(), {"level": "easy"}, Place(1, 1, 1))
    ended = actions.leave(tournament_games.draft(empty, 1, (), [ANN, BOB]), BOB.user_id)
    stored = replace(ended, id=(await duel(bench, "")).id)
    results = await bench.store.write(ratings.count_results, stored, 0)
    assert (ended.ending, ended.loser, ended.called_off) == (Ending.RESIGNED, 1, False)
    assert [(one.verdict, one.rating) for one in results] == [("won", None), ("lost", None)]


async def test_leaving_bots_before_playing_a_card_is_called_off(bench):
    game = await table(bench, ANN)
    ended = await bench.do(game, actions.leave, ANN.user_id)
    assert ended.called_off and await record(bench, kind="hearts") is None


async def test_friends_who_leave_at_once_give_nothing(bench, finish):
    finish(1, 2, 3, 4)
    game = await table(bench, *PEOPLE[:4])
    for friend in PEOPLE[1:4]:
        await bench.do(game, actions.leave, friend.user_id)
    (host,) = (await bench.play_out(game)).results
    assert (host.verdict, host.rating) == ("won", None)
    assert (await record(bench, kind="hearts")).best_level is None


async def test_someone_who_is_taken_off_a_table_is_not_rated(bench, finish):
    finish(1, 2, 3, 4)
    game = await table(bench, ANN, BOB)
    await bench.begin(game)
    await bench.service.apply(game, lambda now: now.record(EventKind.BAR, who=now.player(1)))
    await bench.do(game, actions.leave, BOB.user_id)
    stayer, removed = (await bench.play_out(game)).results
    assert (stayer.change, removed.change) == (round(2 * points(1, *EASY) / 3), None)


async def test_games_against_the_same_person_count_for_less_after_three_in_a_day(bench):
    async def share_of_a_whole_game(loser):
        ann, rival = await record(bench), await record(bench, loser) or ratings.Strength()
        await resigns(bench, loser)
        whole = points(1, rival.skill, rival.sigma, own=(ann.skill, ann.sigma))
        return round(40 * ((await record(bench)).skill - ann.skill) / whole, 6)

    await resigns(bench)
    assert [await share_of_a_whole_game(BOB) for _ in range(5)] == [1, 1, 1 / 2, 1 / 4, 1 / 8]
    monthly = await bench.store.read(seasons.standing_of, JANUARY, ANN.user_id, ANN.name)
    assert monthly.skill == (await record(bench)).skill
    assert await share_of_a_whole_game(CAT) == 1
    bench.now += DAY
    assert await share_of_a_whole_game(BOB) == 1 / 16
    bench.now += 1
    assert await share_of_a_whole_game(BOB) == 1


async def test_a_medal_takes_three_different_people_in_that_month(bench):
    async def established(ladder):
        leaders = await bench.store.read(seasons.leaders, ladder, 0, 10)
        return [one.user_id for one, established in leaders if established]

    for loser in [BOB] * 5 + [CAT]:
        await resigns(bench, loser)
    assert await established(JANUARY) == []
    await resigns(bench, PEOPLE[3])
    assert (
        await established(JANUARY) == await established(JANUARY._replace(people_only=True)) == [1]
    )

    bench.now = 31 * DAY
    for _ in range(5):
        await resigns(bench)
    while ladder := await bench.store.read(seasons.unclosed, 197003):
        await bench.store.write(seasons.close_some, ladder)
    medals = await bench.rows("SELECT month, people_only, place, user_id FROM medals ORDER BY 2")
    assert medals == [(197001, 0, 1, 1), (197001, 1, 1, 1)]


async def test_a_game_with_a_bot_in_it_is_on_no_ladder_for_people_only(bench):
    await bench.play_out(await table(bench, ANN, BOB))
    rows = await bench.rows("SELECT month, people_only, rivals FROM standings")
    assert rows == [(197001, 0, 1)] * 2


async def test_a_game_between_people_is_on_both_ladders_for_people_only(bench):
    await resigns(bench)
    for month in (JANUARY.month, seasons.ALL_TIME):
        leaders = await bench.store.read(seasons.leaders, Ladder(1, "noughts", month, True), 0, 5)
        assert [ratings.rating(one.skill) for one, _ in leaders] == [1105, 895]


async def test_a_game_in_a_direct_message_is_on_no_ladder(bench):
    await duel(bench, "03142", server_id=0)
    assert await bench.rows("SELECT * FROM standings") == []


async def test_a_table_of_bots_counts_as_one_game(bench, finish):
    finish(1, 2, 3, 4)
    (won,) = (await bench.play_out(await table(bench, ANN))).results
    stored = await record(bench, kind="hearts")
    assert won.change == round(points(1, *EASY))
    assert (stored.best_level, stored.feats) == ("easy", {"moons": 1})


@pytest.mark.parametrize("friends", [1, 3])
@pytest.mark.parametrize("stay", [True, False])
async def test_seats_that_friends_took_from_bots_earn_nothing(bench, finish, friends, stay):
    finish(1, 2, 3, 4)
    game = await table(bench, ANN)
    await bench.begin(game)
    for friend in PEOPLE[1 : 1 + friends]:
        await bench.do(game, actions.take_seat, friend)
    for friend in () if stay else PEOPLE[1 : 1 + friends]:
        await bench.do(game, actions.leave, friend.user_id)
    host, *guests = (await bench.play_out(game)).results
    assert host.change == (round(2 * points(1, *EASY) / 3) if friends == 1 else None)
    assert [one.change for one in guests] == [None] * friends * stay
    assert (await record(bench, kind="hearts")).best_level is None


@pytest.mark.parametrize(("stay", "seats_lost_to"), [(False, 3), (True, 2)])
async def test_a_friend_cannot_cancel_a_loss_by_sitting_down(bench, finish, stay, seats_lost_to):
    finish(4, 1, 2, 3)
    game = await table(bench, ANN)
    await bench.begin(game)
    await bench.do(game, actions.take_seat, BOB)
    if not stay:
        await bench.do(game, actions.leave, BOB.user_id)
    host = (await bench.play_out(game)).results[0]
    assert host.change == round(seats_lost_to * points(0, *EASY) / 3)


@pytest.mark.parametrize(("by_the_bot", "seats_lost_to"), [(6, 2), (7, 3), (9, 3)])
async def test_losing_to_a_taken_seat_counts_if_a_bot_made_half_of_its_fourteen_moves(
    bench, finish, by_the_bot, seats_lost_to
):
    def bots_moves(session):
        return sum(seat == 1 and one.level is not None for seat, one in session.sitters)

    finish(4, 1, 2, 3)
    game = await table(bench, ANN)
    while bots_moves(await bench.settled(game)) < by_the_bot:
        await bench.move(game, ANN)
    await bench.do(game, actions.take_seat, BOB)
    ended = await bench.play_out(game)
    assert bots_moves(ended) == by_the_bot
    assert ended.results[0].change == round(seats_lost_to * points(0, *EASY) / 3)


async def test_leaving_loses_to_a_seat_that_a_person_took_too(bench, finish):
    finish(1, 2, 3, 4)
    game = await table(bench, ANN)
    await bench.begin(game)
    await bench.do(game, actions.take_seat, BOB)
    await bench.do(game, actions.leave, ANN.user_id)
    host = (await bench.play_out(game)).results[0]
    assert (host.verdict, host.change) == ("lost", round(points(0, *EASY)))
    assert (await record(bench, kind="hearts")).feats == {}


@pytest.mark.parametrize(
    ("back", "places", "change"),
    [(True, (1, 2, 3, 4), None), (True, (4, 1, 2, 3), -1), (False, (1, 2, 3, 4), None)],
)
async def test_nothing_is_gained_when_a_bot_did_the_work(bench, finish, back, places, change):
    """She plays the start and the end, or else all but the end."""
    finish(*places)
    game = await table(bench, ANN, BOB)
    session = await bench.begin(game)
    while not back and len(session.position.tricks) < 7:
        session = await bench.move(game, PEOPLE[min(session.awaited)])
    await bench.service.apply(game, lambda now: now.record(EventKind.AWAY, 0, now.player(0)))
    if back:
        while len((await bench.settled(game)).position.tricks) < 7:
            await bench.move(game, BOB)
        await bench.do(game, actions.come_back, ANN.user_id)
    ended = await bench.play_out(game)
    assert ratings.made_most_moves(ended, ended.founders[0]) != back
    ann = ended.results[0]
    assert ann.verdict == ("won" if places[0] == 1 else "lost")
    assert (ann.change and ann.change // abs(ann.change)) == change


@pytest.mark.parametrize(
    ("own", "forced", "most"), [(2, (), True), (1, (), False), (1, (2, 3), True)]
)
def test_half_of_a_seats_real_choices_are_enough(own, forced, most):
    ann = SimpleNamespace(number=7)
    movers = [*[7] * own, *[None] * (4 - own), 8]
    session = SimpleNamespace(
        founders=[ann], moves=[(0, "")] * 4 + [(1, "")], movers=movers, automatic=forced
    )
    assert ratings.made_most_moves(session, ann) == most


async def test_a_loss_or_a_draw_ends_a_streak_and_the_best_is_kept(bench):
    streaks = []
    for cells in ("03142", "03142", "031485", "03142", BEST_DRAW, "03142"):
        await duel(bench, cells)
        streaks.append((await record(bench)).streak)
    ann = await record(bench)
    assert streaks == [1, 2, 0, 1, 0, 1]
    assert (ann.best_streak, ann.won, ann.drew, ann.lost, ann.rated_games) == (2, 4, 1, 1, 6)


async def test_the_best_level_is_the_hardest_beaten_and_not_the_latest(bench, monkeypatch):
    levels = {"easy": Level("Easy", 20), "hard": Level("Hard", 30), "top": Level("Top", 40)}
    monkeypatch.setattr(PlainNoughts, "levels", levels)
    best = []
    for level, cells in (("easy", "678"), ("hard", "678"), ("easy", "678"), ("top", "568")):
        game = await bench.open("noughts", ANN, level=level)
        await bench.do(game, actions.start, ANN.user_id)
        for cell in cells:
            decision = (await bench.settled(game)).decisions[0]
            await bench.do(game, actions.move, ANN.user_id, decision, cell)
        assert (await bench.settled(game)).ending
        best.append((await record(bench)).best_level)
    assert best == ["easy", "hard", "hard", "hard"]


@pytest.mark.parametrize(
    ("options", "weight"),
    [
        ({}, 1),
        ({"hands": 2}, 1 / 4),
        ({"hands": 8}, 1),
        ({"hands": 20}, 1),
        ({"target": 50}, 1 / 2),
        ({"target": 1}, 1 / 8),
        ({"variant": "complex", "radius": 50}, 1 / 2),
    ],
)
def test_a_short_game_of_hearts_weighs_less(options, weight):
    assert HeartsGame(None, None).weight(options) == weight


async def test_last_place_in_two_hands_costs_a_newcomer_26_points(bench, finish, monkeypatch):
    monkeypatch.setattr(
        PlainHearts, "weight", lambda *_: HeartsGame(None, None).weight({"hands": 2})
    )
    finish(4, 1, 2, 3)
    last = (await bench.play_out(await table(bench, *PEOPLE[:4]))).results[0]
    assert last.change == round(points(0) / 4) == -26


def test_a_lighter_game_leaves_a_rating_less_sure():
    def sigma(weight):
        return ratings.strength_after(
            0, [ratings.Strength()] * 2, [1, 2], [False] * 2, weight
        ).sigma

    assert sigma(1) == pytest.approx(8.0659, abs=1e-4)  # By hand, from Algorithm 1.
    assert sigma(1 / 4) ** 2 == pytest.approx((3 * (25 / 3) ** 2 + sigma(1) ** 2) / 4)


@pytest.mark.parametrize(
    ("cells", "could"), [(BEST_DRAW, [False, False]), (MISSED_WIN, [True, False])]
)
async def test_a_draw_costs_nothing_unless_a_win_was_missed(bench, monkeypatch, cells, could):
    monkeypatch.setattr(PlainNoughts, "could_have_won", NoughtsGame.could_have_won)
    await resigns(bench)
    ended = await duel(bench, cells)
    stronger, weaker = ended.results
    assert isinstance(ended.position, Noughts) and stronger.verdict == "drew"
    assert [ended.game.could_have_won(ended.position, seat) for seat in (0, 1)] == could
    assert weaker.change > 0 and (stronger.change < 0 if could[0] else stronger.change == 0)


async def test_a_loss_costs_rating_though_no_win_was_ever_on(bench, monkeypatch):
    monkeypatch.setattr(PlainNoughts, "could_have_won", NoughtsGame.could_have_won)
    assert (await duel(bench, "03142")).results[1].change == -105


async def test_changes_are_listed_only_once_a_rating_is_established(bench):
    for _ in range(11):
        bench.now += 2 * DAY
        ended = await resigns(bench)
    past = await bench.store.read(records.past_games, ANN.user_id, 1, 0, 20)
    assert [one.change is None for one in past] == [False] * 2 + [True] * 9
    assert past[0].change == ended.results[0].change > 0


async def test_history_and_the_chart_go_by_when_games_ended(bench):
    slow = await duel(bench, "0123")
    await bench.rows(f"UPDATE seated SET home_id = 2 WHERE game_id = {slow.id}")
    quick = await resigns(bench, CAT)
    bench.now += 1
    slow = await bench.do(slow.id, actions.leave, ANN.user_id)
    bench.now += 1
    casual = await two_people(bench, rated=False)
    await bench.play_out(casual)
    past = await bench.store.read(records.past_games, ANN.user_id, 1, 0, 9)
    assert [one.id for one in past] == [casual, slow.id, quick.id]
    ann = await record(bench)
    chart = await bench.store.read(records.recent_ratings, ann, 2)
    assert chart == (1000, 1105, ratings.rating(ann.skill))
