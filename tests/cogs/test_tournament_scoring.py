"""Points, places and titles from games' reports, against tournaments worked out on paper."""

from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random

import pytest

from bot.words.text import Text, english
from cogs.tournaments import breakdown, final, rounds, scoring, words
from engines.tournaments.standings import Ruling
from storage.tables.fixtures import Fixture, Report
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Entrant, Pairing, Plan, Stage, Tournament

A, B, C, D, E = range(1, 6)

WON = Report((1, 2), moved=(0, 1))
LOST = Report((2, 1), moved=(0, 1))
DRAWN = Report((1, 1), moved=(0, 1))
FIRST_NEVER_CAME = Report((2, 1), late=(0,))
SECOND_NEVER_CAME = Report((1, 2), moved=(0,), late=(1,))
SECOND_WITHDREW = Report((1, 2), deserted=(1,))
STOPPED = Report(moved=(0, 1))
STILL_ON = None


def held(kind, *played, corrections=(), planned=None, **facts):
    """Each round maps a pairing's seats to its reports. `corrections` is by round and player."""
    ids, pairings = count(1), []
    for number, tables in enumerate(played, 1):
        for table, (seats, reports) in enumerate(tables.items(), 1):
            reports = reports if isinstance(reports, list) else [reports]
            games = tuple(Fixture(next(ids), None, report) for report in reports)
            set_to = {
                one: Fraction(to) for at, one, to in corrections if at == number and one in seats
            }
            pairings.append(Pairing(number, table, seats, {}, set_to, None, games))
    players = sorted({one for pairing in pairings for one in pairing.seats if one})
    usual = {
        **dict.fromkeys(("id", "server_id", "channel_id", "revision"), 1),
        **dict.fromkeys(("starts_at", "message_id", "final_id", "event_id")),
        **dict.fromkeys(("withdrawn", "seated"), frozenset()),
        "round": len(played),
        "idle_weeks": 0,
        "plan": Plan(kind, None, {"rated": True}, Clock(), Origin(), planned),
        "stage": Stage.FINISHED,
        "old_scoring": False,
        "starters": tuple(one for one in players if one not in facts.get("latecomers", ())),
        "latecomers": (),
        "entrants": {one: Entrant(one, one, " ABCDE"[one], False) for one in players},
        "pairings": tuple(pairings),
    }
    return Tournament(**usual | facts)


def table(tournament):
    return [(one.player, one.points) for one in scoring.tally(tournament).standings]


def champions(tournament):
    return scoring.tally(tournament).champions


def reasons(tournament):
    return {(one.player, one.round): one.reason for one in scoring.tally(tournament).scores}


def said(screen):
    return "\n".join(english(one) for one in screen.blocks if isinstance(one, str | Text))


def verdict(tournament):
    return said(final.final_standings(tournament, may_attach=False))


def hearts(*totals, **more):
    return Report((1, 2, 3, 4), totals, **{"moved": (0, 1, 2, 3)} | more)


A_WINS_ALL = (
    {(A, B): WON, (C, D): WON},
    {(C, A): LOST, (B, D): WON},
    {(A, D): WON, (B, C): DRAWN},
)


def test_a_leader_who_leaves_keeps_their_points_place_and_title():
    left = held("othello", *A_WINS_ALL, withdrawn=frozenset({A}))
    assert table(left) == [(A, 3), (B, 1.5), (C, 1.5), (D, 0)]
    assert champions(left) == [A] and scoring.tally(left).out == {A}


def test_a_tournament_that_ended_under_the_old_scoring_keeps_its_result():
    left = held("othello", *A_WINS_ALL, withdrawn=frozenset({A}), old_scoring=True)
    assert table(left) == [(B, 1.5), (C, 1.5), (D, 0), (A, 3)] and champions(left) == [B, C]
    assert "ranked last" in verdict(left) and "ranked last" in said(breakdown.standings(left, 0))
    idle = held("noughts", {(A, B): [FIRST_NEVER_CAME] * 2}, old_scoring=True)
    assert champions(idle) == [A, B]
    assert champions(replace(idle, withdrawn=frozenset({A, B}))) == []


def test_two_who_never_move_score_nothing():
    idle = held("noughts", {(A, B): [FIRST_NEVER_CAME] * 2})
    assert table(idle) == [(A, 0), (B, 0)] and "Nobody scored" in verdict(idle)
    assert set(reasons(idle).values()) == {Ruling.NO_SHOW}


def test_a_no_show_scores_nothing_for_the_round_even_after_playing_another():
    match = held("noughts", {(A, B): [WON, LOST]}, {(A, C): [FIRST_NEVER_CAME] * 2})
    assert table(match) == [(A, 2), (B, 0), (C, 0)]


def test_someone_who_moves_in_one_game_of_a_round_is_no_no_show():
    match = held("noughts", {(A, B): [FIRST_NEVER_CAME, LOST]})
    assert table(match) == [(A, 1), (B, 1)] and champions(match) == [A, B]


def test_someone_who_never_comes_gets_nothing_for_a_bye_or_a_forfeit():
    first = {(A, B): FIRST_NEVER_CAME, (C,): []}
    second = {(C, A): FIRST_NEVER_CAME, (B,): []}
    assert table(held("othello", first, second)) == [(B, 2), (A, 0), (C, 0)]
    nobody = held("othello", first, second, {(B, C): FIRST_NEVER_CAME, (A,): []})
    assert {points for _, points in table(nobody)} == {0} and not champions(nobody)
    turned_up = held("othello", first, second, {(B, C): LOST, (A,): []})
    assert dict(table(turned_up)) == {A: 0, B: 2, C: 2}


def test_the_title_takes_a_game_that_was_played():
    unplayed = held("othello", {(A, B): FIRST_NEVER_CAME})
    assert table(unplayed) == [(B, 1), (A, 0)] and not champions(unplayed)
    assert "it takes a game that was played" in verdict(unplayed)
    assert not champions(held("othello", {(A, B): SECOND_WITHDREW}))
    assert not champions(held("othello", {(A, B): Report()}))
    assert champions(held("othello", {(A, B): SECOND_NEVER_CAME})) == [A]
    assert champions(held("othello", {(A, B): Report((2, 1))})) == [B]  # A resigned at once.
    assert champions(held("othello", {(A, B): Report()}, corrections=[(1, B, 1)])) == [B]
    bye = held("othello", {(A, B): WON, (C,): []})
    assert table(bye)[0] == (C, 1) and champions(bye) == [A]
    assert "it takes a game that was played" in verdict(bye) and "tie-breaks" not in verdict(bye)


def test_a_title_that_the_tie_breaks_decided_says_so():
    close = held(
        "othello",
        {(A, D): LOST, (B, C): WON},
        {(A, B): WON, (C, D): WON},
        {(A, C): WON, (B, D): WON},
    )
    assert champions(close) == [A] and "The tie-breaks decided it" in verdict(close)
    assert "tie-breaks" not in verdict(held("othello", *A_WINS_ALL))


def test_a_second_no_show_withdraws_unless_a_moderator_gives_points_for_one():
    first, second = {(A, B): SECOND_NEVER_CAME}, {(B, C): FIRST_NEVER_CAME}
    assert not scoring.tally(held("othello", first)).out
    assert scoring.tally(held("othello", first, second)).out == {B}
    assert scoring.tally(held("othello", first, second, corrections=[(1, B, 0)])).out == {B}
    excused = held("othello", first, second, corrections=[(1, B, 0.5)])
    assert not scoring.tally(excused).out and scoring.tally(excused).points(B, 1) == 0.5
    assert reasons(excused)[B, 1] is Ruling.CORRECTED


def test_a_round_gives_nothing_until_both_its_games_are_over():
    half_way = held("noughts", {(A, B): [FIRST_NEVER_CAME, STILL_ON], (C,): []})
    tally = scoring.tally(half_way)
    assert (tally.points(A, 1), tally.points(B, 1), tally.points(C, 1)) == (None, None, 2)


def test_someone_who_is_forgotten_is_out_while_it_runs_and_not_afterwards():
    over = held("othello", *A_WINS_ALL, withdrawn=frozenset({D}))
    over = replace(over, entrants={one: over.entrants[one] for one in (B, C, D)})
    assert scoring.tally(over).out == {D}
    assert scoring.tally(replace(over, stage=Stage.RUNNING)).out == {A, D}


def test_a_walkover_and_a_game_with_no_result():
    both_gone = Report((2, 2), deserted=(0, 1))
    odd = held("othello", {(A, B): SECOND_WITHDREW, (C, D): STOPPED}, {(B, E): both_gone})
    assert dict(table(odd)) == {A: 1, B: 0, C: 0.5, D: 0.5, E: 0}
    assert [reasons(odd)[one, 1] for one in (A, B, C)] == [
        Ruling.WALKOVER,
        Ruling.GAVE_UP,
        Ruling.NO_RESULT,
    ]


def test_the_tie_breaks_at_noughts_are_worked_out_on_the_screen():
    """C missed round 1, so counts for 1 more than their 0.5. B's bye counts as B's own 2.5."""
    league = held(
        "noughts",
        {(A, B): [WON, DRAWN]},
        {(C, A): [DRAWN, WON], (B,): []},
        latecomers=(C,),
    )
    assert table(league) == [(A, 3), (B, 2.5), (C, 0.5)]
    winner = said(breakdown.rounds_played(league, A))
    assert "Round 1: 1.5 · against B\nRound 2: 1.5 · against C" in winner
    assert "Buchholz: 2.5 + 1.5 = 4\nSonneborn–Berger: 2.5×0.75 + 1.5×0.75 = 3" in winner
    assert "counts for 1 more" in winner and "bye" not in winner
    second = said(breakdown.rounds_played(league, B))
    assert "Round 2: 2 · bye" in second and "Buchholz: 3 + 2.5 = 5.5" in second
    key = said(breakdown.standings(league, 0))
    assert "A bye is 2 points" in key and "as many points as you have" in key


def test_a_round_that_is_still_on_is_not_yet_one_that_an_opponent_missed():
    league = held("othello", {(A, B): WON, (C, D): WON}, {(A, C): STILL_ON, (B, D): DRAWN})
    ties = {one.player: one.tie_breaks for one in scoring.tally(league).standings}
    assert ties == {A: (0.5, 0.5), B: (1.5, 0.25), C: (0.5, 0.5), D: (1.5, 0.25)}


def test_one_table_of_hearts_is_explained_by_its_own_seats():
    night = held("hearts", {(A, None, B, None): hearts(3, 0, 10, 13)})
    assert table(night) == [(A, Fraction(2, 3)), (B, Fraction(1, 3))]
    card = said(breakdown.rounds_played(night, A))
    assert "Round 1: 0.67 · total 3, rivals 0 / 10 / 13" in card and "Margin: 4.67 = 4.67" in card
    key = said(breakdown.standings(night, 0))
    assert "other three seats" in key and "other tables" not in key and "rounded" in key


def test_hearts_is_scored_once_every_table_is_done_and_a_forfeit_gains_no_margin():
    first, second = (None, A, B, C), (None, D, E, None)
    done = hearts(0, 2, 4, 20, moved=(1, 3), deserted=(3,))
    assert not scoring.tally(held("hearts", {first: done, second: STILL_ON})).scores
    night = held("hearts", {first: done, second: hearts(0, 7, 9, 10)})
    assert [
        (one.player, one.points, *one.tie_breaks) for one in scoring.tally(night).standings
    ] == [
        (A, 1, 5),
        (B, 0, 0),
        (D, 0, -5),
        (E, 0, -5),
        (C, 0, -10),
    ]
    assert reasons(night)[B, 1] is reasons(night)[C, 1] is Ruling.GAVE_UP
    assert "other tables" in said(breakdown.standings(night, 0))


def test_a_table_with_no_result_gives_half_to_those_who_were_there():
    night = held("hearts", {(A, B, C, D): Report(moved=(0, 1), late=(2,), deserted=(1,))})
    assert dict(table(night)) == {A: 0.5, B: 0, C: 0, D: 0.5}
    assert reasons(night)[A, 1] is Ruling.NO_RESULT


def test_how_many_rounds_and_who_plays_whom():
    four = held("othello", {(A, B): WON, (C, D): WON})
    assert scoring.rounds_of(four) == 3 and scoring.all_play_all(four)
    joined = replace(four, latecomers=(E,))
    assert scoring.rounds_of(joined) == 3 and not scoring.all_play_all(joined)
    assert not scoring.all_play_all(replace(four, plan=replace(four.plan, rounds=2)))
    nights = [held("hearts", {(A, B, C, D): STILL_ON}, planned=one) for one in (None, 1, 4, 5)]
    assert [scoring.rounds_of(one) for one in nights] == [3, 1, 4, 5]
    assert [scoring.last_round_to_join(one) for one in nights] == [1, 0, 2, 2]
    assert not scoring.all_play_all(nights[0])


@pytest.mark.parametrize(("planned", "seated"), [(2, {B}), (3, {A, B})])
def test_someone_who_is_left_alone_still_gets_their_rounds(planned, seated):
    first = {(A, D): WON, (B, C): WON}
    alone = held("othello", first, planned=planned, withdrawn=frozenset({A, C, D}))
    (own,) = rounds.draw_next(alone, None, Random(0)).tables
    assert set(own) == seated
    assert (
        rounds.draw_next(replace(alone, withdrawn=frozenset({A, B, C, D})), None, Random(0)) is None
    )


def test_figures_are_rounded_as_at_school():
    shown = [english(words.points(Fraction(one))) for one in ("1/8", "-1/8", "2/3", "5/2", "-3")]
    assert shown == ["0.13", "−0.13", "0.67", "2.5", "−3"]


def test_a_name_is_never_a_formula_in_the_spreadsheet_and_a_margin_stays_a_number():
    night = held("hearts", {(A, B, None, None): hearts(0, 20, 3, 3)})
    names = {A: Entrant(A, A, "a;=1+1;", False), B: Entrant(B, B, "=B1", False)}
    night = replace(night, entrants=names)
    assert final.standings_csv(scoring.tally(night)).decode().splitlines()[1:] == [
        '1,"a;\'=1+1;",1,8.667,1,"no"',
        '2,"\'=B1",0,-18,0,"no"',
    ]
