"""Ratings are fair: by place, to those who leave, and to those who had help."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sessions import actions
from bot.sessions.ratings import Strength, rating, strength_after
from bot.sessions.table import Ending
from tests.bot.sessions.bench import ANN, two_people
from tests.bot.sessions.referee import points

WEEK = 7 * 24 * 3600
ROUNDING = 1e-9

strengths = st.builds(Strength, st.floats(0, 75), st.floats(0.5, 25 / 3))
seats = st.tuples(strengths, st.integers(0, 6), st.booleans())
"""A player's strength, their score, and whether they walked out."""
tables = st.lists(seats, min_size=2, max_size=5)
repeatable = settings(derandomize=True, deadline=None, max_examples=200)


def skill_after(table, score, *, walks_out=False):
    """The first seat's, had it ended on this score. The lowest wins."""
    scores = [score, *(theirs for _, theirs, _ in table[1:])]
    places = [1 + sum(other < own for other in scores) for own in scores]
    walked_out = [walks_out, *(out for _, _, out in table[1:])]
    return strength_after(0, [strength for strength, _, _ in table], places, walked_out).skill


@repeatable
@given(tables)
def test_a_better_place_never_gains_less(table):
    skills = [skill_after(table, score) for score in range(-1, 8)]
    assert all(skills[at] >= skills[at + 1] - ROUNDING for at in range(len(skills) - 1))


@repeatable
@given(tables)
def test_leaving_is_never_cheaper_than_finishing_last(table):
    nobody_else_left = [(strength, score, False) for strength, score, _ in table]
    leaving = skill_after(table, table[0][1], walks_out=True)
    assert leaving <= min(skill_after(one, 99) for one in (table, nobody_else_left)) + ROUNDING


def test_among_equals_each_place_gains_more_than_the_next():
    places = [3, 1, 4, 1]  # Scores of 4, 0, 22 and 0.
    third, first, last, shared = (
        rating(strength_after(seat, [Strength()] * 4, places, [False] * 4).skill)
        for seat in range(4)
    )
    assert first == shared > 1000 > third > last


async def test_someone_who_never_moves_is_no_rival_and_is_not_rated(bench):
    game = await two_people(bench, "hearts")
    await bench.move(game, ANN)
    await bench.tick(300)
    (stayer,) = (ended := await bench.play_out(game)).results
    places = ended.position.outcome().places
    scores = [(places[0] < bot) + (places[0] == bot) / 2 for bot in places[2:]]
    assert stayer.change == round(sum(points(score, 20, 0.5) for score in scores) / 3)


async def test_leaving_while_the_other_person_is_away_still_counts(bench):
    game = await two_people(bench, "hearts")
    session = await bench.begin(game)
    while session.awaited != {1}:
        session = await bench.move(game, ANN)
    await bench.tick(300)
    await bench.settled(game)
    await bench.do(game, actions.leave, ANN.user_id)
    await bench.wait(300)
    await bench.wait(WEEK)
    leaver, absentee = bench.shown[game].results
    assert bench.shown[game].ending is Ending.DROPPED
    assert (leaver.participant, leaver.verdict) == (0, "lost") and leaver.change < 0
    assert (absentee.verdict, absentee.change) == ("lost", leaver.change)


async def against_the_bot(bench, **options):
    game = await bench.open("noughts", ANN, **options)
    await bench.do(game, actions.start, ANN.user_id)
    return game


async def make(bench, game, *cells):
    for cell in cells:
        decision = (await bench.settled(game)).decisions[0]
        await bench.do(game, actions.move, ANN.user_id, decision, cell)
    return await bench.settled(game)


async def test_with_help_a_game_can_lose_rating_and_cannot_gain_it(bench):
    game = await against_the_bot(bench)
    session = await make(bench, game, "4")
    with pytest.raises(actions.CountsAsHelp):
        await bench.do(game, actions.undo, ANN.user_id, session.decisions[0])
    await bench.do(game, actions.accept_help, ANN.user_id)
    await bench.do(game, actions.undo, ANN.user_id, session.decisions[0])
    await bench.restart()
    (resigned,) = (await bench.do(game, actions.leave, ANN.user_id)).results
    assert resigned.change < 0

    game = await against_the_bot(bench)
    await bench.do(game, actions.accept_help, ANN.user_id)
    (won,) = (await make(bench, game, "6", "7", "8")).results
    assert (won.verdict, won.change) == ("won", None)
    assert await bench.rows("SELECT best_level FROM records") == [(None,)]


async def test_one_persons_help_costs_their_opponent_nothing(bench):
    game = await two_people(bench)
    await bench.begin(game)
    await bench.do(game, actions.accept_help, ANN.user_id)
    helped, other = (await bench.do(game, actions.leave, ANN.user_id)).results
    assert helped.change < 0 < other.change


async def test_a_casual_game_changes_no_rating_and_its_undo_is_free(bench):
    game = await against_the_bot(bench, rated=False)
    await bench.do(game, actions.undo, ANN.user_id, (await make(bench, game, "4")).decisions[0])
    await bench.begin(game)
    (result,) = (await bench.do(game, actions.leave, ANN.user_id)).results
    assert result.change is None
