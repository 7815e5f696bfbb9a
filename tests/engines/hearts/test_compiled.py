"""The bit-mask rules and the dealing, against the plain Python rules and against counting."""

import subprocess
import sys
from collections import Counter
from itertools import islice, permutations
from random import Random
from typing import get_args

import numpy as np
import pytest

from benchmarks.hearts import training
from engines.hearts.encoding import (
    NUMBERS,
    cards_in,
    empty_table,
    gather_evidence,
    in_fixed_point,
    mask_of,
    network_of,
    trained_weights,
)
from engines.hearts.fast import costs, features, policy, position, sampling, simulation
from engines.hearts.fast.intrinsics import FIXED_ONE, VALUES
from engines.hearts.knowledge import deduce
from engines.hearts.options import TABLE_SIZES, Rules, Variant
from engines.hearts.rivals import assumed_rivals
from engines.hearts.scoring import score_hand
from engines.hearts.tricks import Trick, add_card, legal_cards
from engines.hearts.warm import warm_up
from tests.engines.hearts.tables import HOUSES, SLAM, dealt, random_states


def sampled_hands(view, deals, infer=False):
    rivals = assumed_rivals(view.rules.variant, view.rules.players)
    model, keeping = rivals.model, rivals.keeping
    evidence = gather_evidence(view, keeping, infer=infer)
    samples = sampling.sample_deals(model, evidence, deals, infer, 0)
    hands = samples["hands"][:, : view.rules.players].tolist()
    return [tuple(map(cards_in, deal)) for deal in hands]


def fits(view, hands):
    """Whether every card played would have been legal, had these been the cards left."""
    plays = view.plays()
    tricks, trick = (), Trick(plays[0][0], (), view.rules.players)
    for index, (seat, card) in enumerate(plays):
        held = (*hands[seat], *(later for who, later in plays[index:] if who == seat))
        if card not in legal_cards(view.rules, held, tricks, trick):
            return False
        tricks, trick = add_card(tricks, trick, card)
    return True


@pytest.mark.parametrize("rules", HOUSES)
def test_masks_give_the_same_legal_cards_and_scores(rules):
    rng = Random(0)
    for number in range(30):
        slam = number < 10 and rules.players == 4
        start = dealt(SLAM) if slam else next(random_states(rules, number))
        hands, table = list(start.hands), empty_table(rules, "hold")[0]
        table["hands"][: len(hands)] = [mask_of(hand) for hand in hands]
        position.begin_play(table)
        tricks, trick = (), Trick(int(table["turn"]), (), rules.players)
        while len(tricks) < rules.hand_size:
            cards = legal_cards(rules, hands[trick.turn], tricks, trick)
            assert (table["turn"], cards_in(position.legal(table))) == (trick.turn, cards)
            card = rng.choice(cards)
            hands[trick.turn] = tuple(held for held in hands[trick.turn] if held != card)
            position.play(table, NUMBERS[card])
            tricks, trick = add_card(tricks, trick, card)
        shooter = costs.find_shooter(table)
        assert shooter == 0 or not slam
        for subtract in (False, True):
            scores = tuple(costs.hand_score(table, seat, shooter, subtract) for seat in rules.seats)
            assert scores == score_hand(rules, tricks, subtract=subtract)


@pytest.mark.parametrize("rules", HOUSES)
def test_the_true_deal_is_never_ruled_out_and_sampled_ones_all_fit(rules):
    for game in random_states(rules, 5, hands=2):
        if not game.tricks or not game.trick:
            continue
        view = game.view(game.trick.turn)
        known = deduce(view)
        assert all(
            set(game.hands[s]) <= known.possible[s] for s in view.rules.seats if s != view.seat
        )
        for hands in sampled_hands(view, 6, infer=True):
            assert list(map(len, hands)) == list(map(len, game.hands))
            assert hands[view.seat] == view.hand
            assert fits(view, hands)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_no_feature_reaches_the_next_ones_row(players):
    rules, rng, seen = Rules("complex", players=players), Random(0), set()
    for number in range(20):
        deck = sorted(rules.deck) if number % 2 else sorted(rules.deck, key=lambda card: card[1])
        if number > 1:
            rng.shuffle(deck)
        table = empty_table(rules, rules.directions[number % (players - 1)])[0]
        table["hands"][:players] = [mask_of(hand) for hand in np.split(np.array(deck), players)]
        table["styles"] = position.STYLES - 1
        table["totals"] = rng.choice([0, 500 - 500j])
        while not position.is_finished(table):
            card = NUMBERS[rng.choice(cards_in(position.legal(table)))]
            seen |= {*features.describe_position(table), *features.describe_card(table, card)}
            seen |= set(features.describe_for_person(table, card))
            position.play(table, card)
    assert seen == set(range(VALUES))


@pytest.mark.parametrize(("players", "each", "seed"), [(3, 4, 0), (4, 2, 8), (5, 2, 1)])
def test_every_deal_that_fits_is_equally_likely(players, each, seed):
    games = random_states(Rules(passing=False, players=players), seed)
    game = next(game for game in games if len(game.tricks) == game.rules.hand_size - each)
    view = game.view(game.trick.turn)
    unseen = deduce(view).unseen
    every = set(permutations(view.rules.others(view.seat) * each))
    deals = (
        tuple(
            tuple(card for card, at in zip(unseen, holders, strict=True) if at == seat) or view.hand
            for seat in view.rules.seats
        )
        for holders in every
    )
    expected = {hands for hands in deals if fits(view, hands)}
    assert 5 < len(expected) < len(every), "the voids should rule out some deals"
    seen = Counter(sampled_hands(view, 40 * len(expected)))
    assert seen.keys() == expected
    chi_square = sum((times - 40) ** 2 / 40 for times in seen.values())
    assert chi_square < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_the_walk_keeps_deals_at_their_likelihood():
    """Against weighting each of a few deals exactly, for rivals who all play plainly."""
    games = random_states(Rules(passing=False, players=3), 0)
    game = next(game for game in games if len(game.tricks) == game.rules.hand_size - 4)
    view = game.view(game.trick.turn)
    rivals = assumed_rivals("standard", 3)
    model, keeping = rivals.model, rivals.keeping
    model = model._replace(priors=np.eye(position.STYLES)[[position.PLAIN] * 3], trust=1.0)
    evidence = gather_evidence(view, keeping, infer=True)

    def likelihood(hands):
        table, chance = evidence.start.copy()[0], 1.0
        table["hands"][:3] |= hands
        for card in evidence.plays:
            cards = position.legal(table)
            if table["turn"] != view.seat:
                agrees = policy.plain_card(table, cards) == card
                chance *= 0.65 * agrees + 0.35 / cards.bit_count()
            position.play(table, card)
        return chance

    def drawn(infer):
        rounds = (sampling.sample_deals(model, evidence, 100, infer, seed) for seed in range(100))
        return Counter(tuple(hands[:3]) for one in rounds for hands in one["hands"].tolist())

    exact = {hands: likelihood(hands) for hands in drawn(infer=False)}

    def distance(seen):
        return sum(abs(seen[h] / 10_000 - exact[h] / sum(exact.values())) for h in exact) / 2

    assert distance(drawn(infer=True)) < 0.08 < 0.3 < distance(drawn(infer=False))


@pytest.mark.parametrize("players", TABLE_SIZES)
@pytest.mark.parametrize("variant", get_args(Variant))
def test_each_network_rates_cards_in_fixed_point_as_its_floats_do(variant, players):
    floats = network_of(trained_weights(variant, players))
    rows = np.concatenate([floats["position_rows"], floats["card_rows"]], axis=1)
    assert abs(rows).max(axis=2).sum(axis=1).max() * FIXED_ONE < 2**15
    rivals = assumed_rivals(variant, players)
    model, keeping = rivals.model, rivals.keeping
    for game in islice(random_states(Rules(variant, players=players), 0), 0, 30, 3):
        evidence = gather_evidence(game.view(min(game.to_act())), keeping, infer=False)
        [table] = sampling.sample_deals(model, evidence, 1, False, 0)
        cards, logits, kind = position.legal(table), policy.by_card(), features.situation(table)
        policy.rate_cards(model.network, table, cards, logits)
        for card in map(NUMBERS.get, cards_in(cards)):
            values = *features.describe_position(table), *features.describe_card(table, card)
            layer = rows[kind, range(len(values)), values].sum(axis=0)
            assert logits[card] == pytest.approx(layer.clip(0) @ floats["read_out"][kind], abs=0.5)


def test_self_play_improves_a_blank_network():
    games = [next(random_states(Rules(passing=False), seed)) for seed in range(30)]
    rivals = assumed_rivals("standard", 4)
    model, keeping = rivals.model, rivals.keeping
    leads = [gather_evidence(game.view(game.trick.turn), keeping, infer=False) for game in games]
    aims = costs.Aims(False, 0.0, -1, 100.0, 0.0)
    moves, styles = np.array([mask_of(["2C"])]), np.array([position.CAREFUL])

    def deficit_against_plain_players(network):
        results, ours = [], model._replace(network=in_fixed_point(network))
        for evidence in leads:
            samples = sampling.sample_deals(model, evidence, 100, False, 0)
            seat = evidence.unseen.seat
            results.append(simulation.try_moves(ours, samples, seat, moves, styles, aims)[0])
        return np.mean(results)

    rng = np.random.default_rng(0)
    networks = training.untrained(rng)
    before = deficit_against_plain_players(networks[0])
    training.train(networks, Rules(), 40_000, rng)
    assert deficit_against_plain_players(networks[0]) < before - 1


def test_a_second_start_loads_the_compiled_code_and_plays():
    warm_up()
    script = """
from random import Random
from engines.hearts.fast import sampling, simulation
from engines.hearts.options import TABLE_SIZES, Rules, Variant
from engines.hearts.players import choose
from engines.hearts.rules import Hearts
from engines.hearts.warm import warm_up

warm_up()
game, rng = Hearts(Rules("complex", hands=1)), Random(0)
game = game.play(-1, game.deal(rng))
while game.to_act():
    seat = min(game.to_act())
    game = game.play(seat, choose(game.view(seat), ["medium", "expert"][seat % 2], rng, effort=0.1))
kernels = (sampling.sample_deals, simulation.try_moves)
print(sum(len(kernel.stats.cache_misses) for kernel in kernels))
"""
    second = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (second.stdout, second.stderr) == ("0\n", "")


def test_simple_players_and_the_command_line_start_without_numba():
    script = (
        "import sys, cli.hearts.commands, engines.hearts.warm; sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
