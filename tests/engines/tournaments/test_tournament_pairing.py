"""Pairings, as properties of whole tournaments in which people withdraw at random."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, count, permutations
from random import Random

import pytest

from engines.tournaments import duplicate, pairing

EVERY_SIZE = range(2, pairing.MOST_PLAYERS + 1)


def play_swiss(size, rng, leaving, rounds=None):
    """Yields each round's points beforehand, the earlier pairs, and its own pairs."""
    points, past = dict.fromkeys(range(size), Fraction(0)), []
    for rounds_after in reversed(range(pairing.rounds_for(size, rounds))):
        pairs = pairing.swiss(points, past, rng, rounds_after)
        yield dict(points), list(past), pairs
        for pair in pairs:
            won = Fraction(rng.randrange(3), 2) if len(pair) == 2 else 1
            for player, gain in zip(pair, (won, 1 - won), strict=False):
                points[player] += gain
        past += pairs
        points = {one: score for one, score in points.items() if rng.random() >= leaving}
        if len(points) < 2:
            return


def every_pairing(players, met):
    """By brute force. None stands for the bye."""
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        pair = tuple(one for one in (first, other) if one is not None)
        if frozenset(pair) not in met:
            for more in every_pairing([one for one in rest if one != other], met):
                yield [pair, *more]


def leads(pairs):
    lead = Counter(pair[0] for pair in pairs if len(pair) == 2)
    lead.subtract(pair[1] for pair in pairs if len(pair) == 2)
    return lead.values()


@pytest.mark.parametrize("leaving", [0, 0.1, 0.3])
def test_a_swiss_seats_everyone_once_with_no_rematch_no_second_bye_and_level_sides(leaving):
    for size in EVERY_SIZE:
        for points, past, pairs in play_swiss(size, Random(size), leaving):
            met = set(map(frozenset, past))
            assert sorted(one for pair in pairs for one in pair) == sorted(points)
            assert sum(len(pair) == 1 for pair in pairs) == len(points) % 2
            if not met.isdisjoint(map(frozenset, pairs)):
                assert leaving
                assert not any(every_pairing([*points, *[None] * (len(points) % 2)], met))
            elif len(points) > pairing.MOST_WHO_ALL_PLAY_ALL:
                assert max(map(abs, leads(past + pairs))) <= 2


def repeats(size, rounds, seed):
    played = [pair for _, _, pairs in play_swiss(size, Random(seed), 0, rounds) for pair in pairs]
    assert sum(map(len, played)) == size * rounds
    return len(played) - len(set(map(frozenset, played)))


@pytest.mark.parametrize("size", [5, 6])
def test_a_small_field_never_corners_itself_in_four_rounds(size):
    """Three careless rounds can leave six people as two triangles, which cannot be paired."""
    assert not any(repeats(size, 4, seed) for seed in range(200))


@pytest.mark.parametrize("size", range(3, 31))
def test_the_longest_swiss_that_can_be_asked_for_has_no_rematch(size):
    """With over 30 people, 15 rounds leave each more than half of the field still to meet."""
    assert not repeats(size, min(15, pairing.all_play_all_rounds(size) - 1), seed=size)


@pytest.mark.parametrize("size", range(6, 17, 2))
def test_a_schedule_that_was_found_is_found_again_after_its_first_round(size):
    players = range(size)
    first, *rest = next(pairing._schedules(players, frozenset(), size - 1))
    assert sorted(sum(rest, first)) == list(combinations(players, 2))
    assert rest in pairing._schedules(players, frozenset(map(frozenset, first)), size - 2)


def test_the_best_round_that_leaves_a_way_is_played():
    """They have met in a ring. Pairing opposites is closest, and would leave two triangles.

    Each other way keeps one pair of opposites. Keeping 0 and 3 has squared gaps of 1 + 1, and
    keeping either of the others 9 + 9 or 16 + 16.
    """
    ring = [(0, 1), (2, 3), (4, 5), (1, 2), (3, 4), (5, 0)]
    for turn in range(3):
        points = {one: Fraction((4, 1, 0)[(one - turn) % 3]) for one in range(6)}
        assert all(abs(one - other) == 3 for one, other in pairing.swiss(points, ring, Random(0)))
        pairs = pairing.swiss(points, ring, Random(0), rounds_after=1)
        assert [set(pair) for pair in pairs if abs(pair[0] - pair[1]) == 3] == [{turn, turn + 3}]


def test_a_field_that_has_shrunk_plays_on_with_as_few_rematches_as_can_be():
    level = dict.fromkeys(range(4), Fraction(0))
    past = [(0, 1), (2, 0), (0, 3), (1, 2), (3, 1)]
    for seed in range(10):
        assert {2, 3} in map(set, pairing.swiss(level, past, Random(seed), 2))
    assert pairing.swiss({7: Fraction(1)}, [(7,)], Random(0), 1) == [(7,)]


def with_sides(*histories):
    """Earlier pairs in which each player moved first (1) or second (2), against people now gone."""
    gone = count(100)
    return [
        (player, next(gone)) if side == "1" else (next(gone), player)
        for player, history in enumerate(histories)
        for side in history
    ]


@pytest.mark.parametrize(("twice", "other"), [("2211", "1122"), ("1122", "2211"), ("11", "22")])
def test_the_two_leaders_are_parted_if_one_would_have_the_same_side_a_third_time(twice, other):
    points = dict(enumerate(map(Fraction, (4, 4, 0, 0))))
    for seed in range(10):
        pairs = pairing.swiss(points, with_sides(twice, twice, other, other), Random(seed))
        leaders = {pair[twice.endswith("1")] for pair in pairs}
        assert leaders == {0, 1}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2", "1"),
        ("12", ""),  # To alternate.
        ("", "21"),
        ("2112", ""),
        ("212", "12"),  # Level sides come before alternating.
        ("21", "121"),
        ("1122", "212"),  # Not a third time running, before level sides.
        ("121", "2211"),
        ("2212", "1122"),  # Not three more of one side, before all else.
        ("2211", "1121"),
        ("22", "1122"),
    ],
)
def test_the_first_move_goes_to_whoever_is_more_due_it(first, second):
    level = dict.fromkeys(range(2), Fraction(0))
    for seed in range(10):
        assert pairing.swiss(level, with_sides(first, second), Random(seed)) == [(0, 1)]


@pytest.mark.parametrize(("due", "other"), [("2", "1"), ("12", "21")])
def test_among_equals_people_meet_those_who_are_due_the_other_side(due, other):
    level = dict.fromkeys(range(4), Fraction(0))
    for seed in range(10):
        pairs = pairing.swiss(level, with_sides(due, due, other, other), Random(seed))
        assert {first for first, _ in pairs} == {0, 1}


def test_being_due_a_side_does_not_part_the_leaders_who_have_the_first_table():
    points = dict(enumerate(map(Fraction, (0, 0, 0.5, 0.5))))
    for seed in range(10):
        pairs = pairing.swiss(points, with_sides("121", "121", "212", "212"), Random(seed))
        assert list(map(set, pairs)) == [{2, 3}, {0, 1}]


def test_chance_settles_the_rest():
    level = dict.fromkeys(range(4), Fraction(0))
    drawn = {pair for seed in range(60) for pair in pairing.swiss(level, [], Random(seed))}
    assert drawn == set(permutations(range(4), 2))


def test_a_swiss_round_has_the_smallest_gaps_in_score_that_brute_force_finds():
    def gaps(pairs, points):
        return sum((points[one] - points[other]) ** 2 for one, other in pairs)

    for seed in range(20):
        # In later rounds level sides may come first.
        points, past, pairs = list(play_swiss(8, Random(seed), 0))[1]
        ways = every_pairing(list(points), set(map(frozenset, past)))
        assert gaps(pairs, points) == min(gaps(way, points) for way in ways)


def test_the_bye_goes_to_the_lowest_who_has_not_had_one():
    points = dict(enumerate(map(Fraction, (3, 2, 2, 1, 0))))
    assert pairing.swiss(points, [], Random(1))[-1] == (4,)
    assert pairing.swiss(points, [(4,)], Random(1))[-1] == (3,)


@pytest.mark.parametrize("seed", range(10))
def test_the_bye_goes_to_the_lowest_even_if_another_would_leave_closer_games(seed):
    points = dict(enumerate(map(Fraction, (7, 0.5, 0))))
    assert pairing.swiss(points, [], Random(seed))[-1] == (2,)
    points = dict(enumerate(map(Fraction, (7, 7, 3, 0.5, 0))))
    assert pairing.swiss(points, [(2, 3), (0, 4), (4, 1)], Random(seed))[-1] == (4,)


def test_someone_who_has_just_joined_gets_a_game_and_not_the_bye():
    points = dict(enumerate(map(Fraction, (1, 1, 0.5, 1, 0))))
    assert pairing.swiss(points, [(0, 1), (2, 3)], Random(1))[-1] == (2,)


def test_six_play_bergers_table():
    rounds = [pairing.all_play_all(range(1, 7), number) for number in range(1, 6)]
    assert rounds == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("size", range(2, 17))
def test_all_play_all_once_each_with_level_sides(size):
    numbers = range(1, pairing.all_play_all_rounds(size) + 1)
    rounds = [pairing.all_play_all(range(size), number) for number in numbers]
    assert all(sorted(sum(pairs, ())) == [*range(size)] for pairs in rounds)
    pairs = [pair for one in rounds for pair in one]
    byes = [(one,) for one in range(size)] * (size % 2)
    assert sorted(tuple(sorted(p)) for p in pairs) == sorted([*combinations(range(size), 2), *byes])
    assert max(map(abs, leads(pairs))) <= 1


def test_how_many_rounds():
    assert [pairing.rounds_for(size) for size in (2, 3, 6, 7, 8, 9, 64)] == [1, 3, 5, 4, 4, 5, 7]
    assert (pairing.rounds_for(4, 9), pairing.rounds_for(6, 2)) == (3, 2)
    assert [pairing.players_for(rounds) for rounds in (1, 2, 3, 4, 5, 6)] == [2, 3, 3, 5, 5, 7]


def test_tables_are_even_and_people_face_people_in_the_same_seat():
    for size in EVERY_SIZE:
        rng, players, past = Random(size), list(range(size)), []
        while len(players) > 1 and len(past) < size // 2 + 1:
            tables = duplicate.seat_tables(players, past, rng)
            assert sorted(one for seats in tables for one in seats if one is not None) == players
            assert len(tables) == -(-len(players) // 4)
            bots = [{seat for seat in range(4) if seats[seat] is None} for seats in tables]
            assert len(set.union(*bots) - set.intersection(*bots)) <= 1
            past += tables
            players = [one for one in players if rng.random() > 0.1]


@pytest.mark.parametrize("size", [8, 11, 20])
def test_no_swap_of_two_people_would_part_more_old_company(size):
    def repeated(tables):
        return sum(met[pair] ** 2 for seats in tables for pair in combinations(seats, 2))

    rng, met, past = Random(size), Counter(), []
    for _ in range(7):
        past += (drawn := duplicate.seat_tables(range(size), past, rng))
        tables = [[one for one in seats if one is not None] for seats in drawn]
        for one, other in combinations(range(size), 2):
            swap = {one: other, other: one}
            swapped = [[swap.get(each, each) for each in seats] for seats in tables]
            assert repeated(swapped) >= repeated(tables)
        met.update(pair for seats in tables for pair in permutations(seats, 2))


# With three tables, some two of each old four must share one: three repeats is the least.
@pytest.mark.parametrize(("size", "rounds", "least"), [(12, 2, 3), (16, 3, 0), (64, 8, 0)])
def test_tables_repeat_as_little_company_as_is_possible(size, rounds, least):
    rng, past = Random(1), []
    for _ in range(rounds):
        past += duplicate.seat_tables(range(size), past, rng)
    met = Counter(pair for seats in past for pair in combinations(sorted(seats), 2))
    assert sum(met.values()) - len(met) == least
