from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from benchmarks.hearts.arena import Level, edges, one_against_three
from benchmarks.hearts.odds import surprises
from engines.game import DEALER
from engines.hearts import search
from engines.hearts.advice import advise
from engines.hearts.encoding import empty_table
from engines.hearts.fast.costs import Aims, cost
from engines.hearts.options import Rules
from engines.hearts.players import LEVELS, choose
from engines.hearts.rules import Hearts
from tests.engines.hearts.tables import (
    HOUSES,
    SLAM,
    dealt,
    random_states,
    reshuffled,
    with_totals,
)

# West wins the first trick. South plays last to the second, from an ace and a two.
BALANCED = (
    "2C 3C 4C 6D 7D 8D 6S 7S 8S 2H 5H 9H KH/"
    "5C 6C 7C JD QD 9D QS 9S TS JS 3H 6H TH/"
    "8C 9C TC JC KC 2D AD 2S AS 4H 7H JH AH/"
    "QC AC 3D 4D 5D TD KD 3S 4S 5S KS 8H QH"
)
# South has no diamonds, and enough spades to keep Q♠ for later.
QUEEN_TO_DUMP = (
    "2C 3C 4C 2D 3D 4D 5D 7S 8S 2H 5H 9H KH/"
    "5C 6C 7C 6D 7D 8D 9D 9S TS JS 3H 6H TH/"
    "8C 9C TC JC 2S 3S 4S 5S 6S QS 4H 7H JH/"
    "QC KC AC TD JD QD KD AD KS AS 8H QH AH"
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
    game, rng = Hearts(replace(rules, hands=4)), Random(0)
    while game.to_act():
        seat = min(game.to_act())
        if seat == DEALER:
            move = game.deal(rng)
        else:
            move = choose(game.view(seat), LEVELS[seat], rng, effort=0.02)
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
    search.Search(view, search.METHODS["expert"], 0.5, Random(0)).run(10**6, 10, thorough=True)
    assert next(clock) <= 12


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_searching_levels_beat_easy(level):
    results = one_against_three(Level(level, {"effort": 0.05}), Level("easy"), range(12))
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


def test_expert_keeps_the_queen_from_a_seat_that_would_end_the_game_against_it():
    game = dealt(QUEEN_TO_DUMP, "2C 6C 9C AC AD 3D 6D")
    assert decide(with_totals(game, (40, 40, 40, 20))) == "QS"
    assert decide(with_totals(game, (20, 40, 36, 90)), aggression=1) != "QS"


def test_aggression_sets_how_much_hurting_the_leader_is_worth():
    table = empty_table(Rules(), "hold")[0]

    def gain(aggression):
        """From 13 points going to the leader, and not to the seat that trails."""
        aims = Aims(True, aggression, -1, 100.0)
        spared, hurt = (40.0, 20.0, 50.0, 73.0), (40.0, 33.0, 50.0, 60.0)
        return cost(table, spared, aims) - cost(table, hurt, aims)

    assert 0 == gain(0.0) < gain(0.5) < gain(1.0)


def test_inference_gives_truer_odds_than_counting_alone():
    counted, inferred = zip(*(surprises("classic", deal, 0.02) for deal in range(8)), strict=True)
    assert sum(inferred) < sum(counted)


def test_settings_are_checked():
    with pytest.raises(ValueError, match="level"):
        decide(dealt(SLAM), "master")
    with pytest.raises(ValueError, match="Aggression"):
        decide(dealt(SLAM), aggression=float("nan"))
