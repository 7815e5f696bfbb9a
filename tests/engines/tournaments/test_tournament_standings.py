"""Scores and tie-breaks, against small tournaments worked out on paper."""

from fractions import Fraction

from engines.tournaments.duplicate import rivals_of, score_seat
from engines.tournaments.standings import Score, by_margin, by_opponents, opposition, rank

A, B, C, D, E, F = range(6)


def scores_of(*rounds):
    """A game is two players and the first one's points. A player alone has a bye."""
    scores = []
    for number, games in enumerate(rounds, 1):
        for one, other, won in ((*game, None, 1)[:3] for game in games):
            scores.append(Score(one, number, Fraction(won), other))
            if other is not None:
                scores.append(Score(other, number, 1 - Fraction(won), one))
    return scores


def table(size, *rounds, out=()):
    scores = scores_of(*rounds)
    opposed = opposition(range(size), scores, rounds=len(rounds), win=1)
    ties = by_opponents(range(size), opposed, 1)
    return [
        (s.place, s.player, s.points, *s.tie_breaks) for s in rank(range(size), scores, ties, out)
    ]


def test_buchholz_parts_those_who_are_level_on_points():
    assert table(6, [(A, B, 1), (C, D, 1), (E, F, 0.5)], [(A, C, 1), (E, B, 0), (D, F, 0.5)]) == [
        (1, A, 2, 2, 2),
        (2, B, 1, 2.5, 0.5),
        (2, C, 1, 2.5, 0.5),
        (4, F, 1, 1, 0.5),
        (5, D, 0.5, 2, 0.5),
        (5, E, 0.5, 2, 0.5),
    ]


def test_sonneborn_berger_parts_those_who_met_the_same_field():
    rounds = [(A, D, 0), (B, C, 1)], [(A, B, 1), (C, D, 1)], [(A, C, 1), (B, D, 1)]
    assert table(4, *rounds) == [(1, A, 2, 4, 3), (2, B, 2, 4, 2), (3, D, 1, 5, 2), (4, C, 1, 5, 1)]


def test_neither_a_bye_nor_an_opponent_who_withdraws_is_held_against_anyone():
    assert table(3, [(A, B, 0), (C,)], [(A, C, 1)], out={B}) == [
        (1, A, 1, 2.5, 1),
        (2, C, 1, 2, 1),
        (3, B, 1, 1, 1),
    ]


def scored(totals, table, seat):
    return score_seat(totals[table][seat], rivals_of(totals, table, seat))


def test_a_seat_is_scored_against_the_same_seat_elsewhere():
    totals = [(20, 0, 3, 3), (26, 0, 0, 0), (23, 1, 1, 1), ()]
    assert scored(totals, 0, 0) == (1, 4.5)  # Last at its table, and best with those cards.
    assert scored(totals, 0, 1) == (0.75, 0.5)
    assert scored(totals, 0, 2) == (0, -2.5)


def test_a_lone_table_is_scored_against_itself():
    assert scored([(2, 5, 5, 14), ()], 0, 1) == (0.5, 2)


def test_margins_break_ties_at_tables():
    scores = [Score(one, 1, Fraction(1), margin=Fraction(by)) for one, by in ((A, 2), (B, 7))]
    assert [one.player for one in rank([A, B], scores, by_margin([A, B], scores), ())] == [B, A]


def test_margins_add_up_over_the_rounds():
    scores = [
        Score(A, number, Fraction(1), margin=Fraction(by)) for number, by in ((1, 5), (2, -2))
    ]
    assert by_margin([A, B], scores) == {A: (3,), B: (0,)}
