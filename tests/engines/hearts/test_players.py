from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from benchmarks.hearts.arena import Level, edges, one_against_the_rest
from benchmarks.hearts.odds import surprises
from benchmarks.hearts.sense import chances_to_stop_a_moon
from engines.game import DEALER
from engines.hearts import search
from engines.hearts.advice import advise
from engines.hearts.cards import ORDER
from engines.hearts.encoding import empty_table
from engines.hearts.fast.costs import Aims, cost
from engines.hearts.moons import moon_runner, sure_stops
from engines.hearts.options import Rules
from engines.hearts.players import LEVELS, choose
from engines.hearts.rules import Hearts
from tests.engines.hearts.tables import (
    BALANCED,
    HOUSES,
    QUEEN_TO_DUMP,
    SLAM,
    dealt,
    random_states,
    reshuffled,
    with_totals,
)


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """On a busy machine the deadline would cut some searches short and not others."""
    monkeypatch.setattr(search, "perf_counter", lambda: 0.0)


def decide(game, level="expert", **settings):
    return choose(game.view(min(game.to_act())), level, Random(0), **settings)


def finish(game, levels):
    rng, hands = Random(0), len(game.history)
    while len(game.history) == hands:
        seat = min(game.to_act())
        game = game.play(seat, choose(game.view(seat), levels[seat], rng, effort=0.2))
    return game.history[-1]


@pytest.mark.parametrize("rules", HOUSES)
def test_every_level_plays_legally_to_the_end(rules):
    game, rng = Hearts(replace(rules, hands=rules.players)), Random(0)
    while game.to_act():
        seat = min(game.to_act())
        if seat == DEALER:
            move = game.deal(rng)
        else:
            move = choose(game.view(seat), LEVELS[(seat + game.hand_number) % 5], rng, effort=0.02)
            assert move in game.legal_moves(seat)
        game = game.play(seat, move)
    assert min(game.outcome().places) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_reshuffling_the_hidden_cards_never_changes_a_seeded_choice(level):
    rng = Random(1)
    for game in islice(random_states(Rules(), 6), 0, 40, 2):
        other = reshuffled(game, min(game.to_act()), rng)
        assert other.hands != game.hands
        assert decide(other, level, effort=0.05) == decide(game, level, effort=0.05)


def test_searches_in_several_threads_do_not_disturb_each_other():
    games = list(islice(random_states(Rules(), 7), 4, 24))

    def think(game):
        return advise(game.view(min(game.to_act())), Random(0), seconds=0.01)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(think, games)) == list(map(think, games))


def test_a_search_stops_at_its_deadline(monkeypatch):
    clock = count()
    monkeypatch.setattr(search, "perf_counter", lambda: next(clock))
    view = dealt(SLAM, "2C").view(2)
    search.Search(view, search.EXPERT, 0.5, Random(0)).run(10**6, 10, thorough=True)
    assert next(clock) <= 12


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_searching_levels_beat_easy(level, players):
    results = one_against_the_rest(Level(level, {"effort": 0.02}), Level("easy"), range(6), players)
    assert sum(edges(results)) > 0


def test_expert_shoots_the_moon_when_it_is_on():
    assert finish(dealt(SLAM), ["expert", "classic", "classic", "classic"]).shooter == 0


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_complex_shooter_chooses_by_the_totals(level):
    game = dealt(SLAM, variant="complex")
    while game.trick:
        game = game.play(game.trick.turn, game.legal_moves(game.trick.turn)[0])
    assert decide(with_totals(game, (-26 + 46j, -13 - 13j, -20, -20j)), level) == "subtract"
    assert decide(with_totals(game, (20j, 30, 30j, 20 + 20j)), level) == "add"


@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize(
    ("trick", "total", "card"),
    [
        ("4D 6D JD", 40, "AD"),
        ("4D 6D JD", -40, "2D"),
        ("4S 6S QS", -40j, "AS"),
        ("4S 6S QS", 40j, "2S"),
    ],
)
def test_a_complex_total_is_pulled_towards_zero(level, trick, total, card):
    game = dealt(BALANCED, f"2C 6C 9C AC {trick}", variant="complex")
    assert decide(with_totals(game, (30, 30, total, 30)), level) == card


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_queen_goes_to_the_leader_and_not_to_a_seat_that_would_end_the_game(level):
    game = dealt(QUEEN_TO_DUMP, "2C 6C 9C AC AD 3D 6D")
    assert decide(with_totals(game, (40, 40, 40, 20)), level) == "QS"
    assert decide(with_totals(game, (20, 40, 36, 92)), level) != "QS"


# North takes eight hearts in two tricks, and leads another. Only West can beat it.
MOON_RUN = (
    "AC KC QC AD KD QD AS KS QS AH KH JH TH/"
    "2C 3C 4C 2D 3D 4D 2S 3S 4S 5S 2H 3H 4H/"
    "5C 6C 7C 5D 6D 7D 8D 6S 7S 8S JS 5H 6H/"
    "8C 9C TC JC 9D TD JD 9S TS 7H 8H 9H QH"
)
RUNNING = "2C 5C 8C AC QS 2S 6S 9S AH 2H 5H 7H KH 3H 6H 8H TH 4H 5D"


@pytest.mark.parametrize("level", ["medium", "expert", "learner"])
def test_a_few_hearts_are_taken_to_stop_a_moon(level):
    view = dealt(MOON_RUN, RUNNING).view(3)
    assert (view.legal, moon_runner(view), sure_stops(view)) == (("9H", "QH"), 0, ("QH",))
    assert {choose(view, level, Random(seed)) for seed in range(10)} == {"QH"}


def test_expert_stops_runs_that_it_doubts_and_its_hints_do_not_count_the_surcharge():
    hints = [(advise(v, Random(0), seconds=0.005), v) for v in islice(chances_to_stop_a_moon(), 4)]
    assert all(hint.choice in sure_stops(view) for hint, view in hints)
    assert min(max(hint.behind) for hint, _ in hints) < search.MOON_SURCHARGE / 2


def test_a_run_is_over_once_two_seats_have_points():
    assert moon_runner(dealt(MOON_RUN, f"{RUNNING} QH").view(1)) is None


def test_easy_does_not_lead_a_suit_that_nobody_can_follow_if_it_has_a_sure_exit():
    chances = 0
    for seed in range(40):
        for game in random_states(Rules(players=3 + seed % 3), seed):
            if not game.tricks or not game.trick or game.trick.cards:
                continue
            seat = game.trick.turn
            theirs = [card for other in game.rules.others(seat) for card in game.hands[other]]
            rivals = {
                card: [ORDER[card] < ORDER[other] for other in theirs if other[1] == card[1]]
                for card in game.legal_moves(seat)
            }
            if any(beaten and all(beaten) for beaten in rivals.values()):
                chances += not all(rivals.values())
                assert rivals[decide(game, "easy")]
    assert chances > 10


def test_aggression_sets_how_much_hurting_the_leader_is_worth():
    table = empty_table(Rules(), "hold")[0]

    def gain(aggression):
        """From 13 points going to the leader, and not to the seat that trails."""
        aims = Aims(True, aggression, -1, 100.0, 0.0)
        table["standings"][:4] = 40, 20, 50, 73
        spared = cost(table, 0, aims)
        table["standings"][:4] = 40, 33, 50, 60
        return spared - cost(table, 0, aims)

    assert 0 == gain(0.0) < gain(0.5) < gain(1.0)


def test_inference_gives_truer_odds_than_counting_alone():
    counted, inferred = zip(*(surprises("classic", deal, 0.02) for deal in range(8)), strict=True)
    assert sum(inferred) < sum(counted)
