"""The bit-mask rules and the dealing, against the plain Python rules and against counting."""

import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from engines.hearts import training
from engines.hearts.cards import SEATS
from engines.hearts.encoding import NUMBERS, cards_in, empty_table, mask_of, trained_network
from engines.hearts.evidence import gather
from engines.hearts.fast import costs, position, survey
from engines.hearts.knowledge import deduce
from engines.hearts.options import Rules
from engines.hearts.scoring import score_hand
from engines.hearts.tricks import Trick, add_card, legal_cards
from engines.hearts.warm import warm_up
from tests.engines.hearts.tables import HOUSES, SLAM, dealt, random_states


def imagined_hands(view, deals, infer=False):
    network = trained_network(view.rules.variant)
    worlds, _ = survey.imagine(network, gather(view, infer=infer), deals, infer, 0)
    return [tuple(cards_in(int(hand)) for hand in world["hands"]) for world in worlds]


def fits(view, hands):
    """Whether every card played would have been legal, had these been the cards left."""
    plays = view.plays()
    tricks, trick = (), Trick(plays[0][0])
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
        start = dealt(SLAM) if number < 10 else next(random_states(rules, number))
        hands, table = list(start.hands), empty_table(rules, "hold")[0]
        table["hands"] = [mask_of(hand) for hand in hands]
        position.begin_play(table)
        tricks, trick = (), Trick(int(table["turn"]))
        while len(tricks) < 13:
            cards = legal_cards(rules, hands[trick.turn], tricks, trick)
            assert (table["turn"], cards_in(position.legal(table))) == (trick.turn, cards)
            card = rng.choice(cards)
            hands[trick.turn] = tuple(held for held in hands[trick.turn] if held != card)
            position.play(table, NUMBERS[card])
            tricks, trick = add_card(tricks, trick, card)
        shooter = costs.find_shooter(table)
        assert shooter == 0 or number >= 10
        for subtract in (False, True):
            scores = tuple(costs.hand_score(table, seat, shooter, subtract) for seat in SEATS)
            assert scores == score_hand(rules, tricks, subtract=subtract)


@pytest.mark.parametrize("rules", HOUSES)
def test_the_true_deal_is_never_ruled_out_and_imagined_ones_all_fit(rules):
    for game in random_states(rules, 5, hands=2):
        if not game.tricks or not game.trick:
            continue
        view = game.view(game.trick.turn)
        known = deduce(view)
        assert all(set(game.hands[s]) <= known.possible[s] for s in SEATS if s != view.seat)
        for hands in imagined_hands(view, 2, infer=True):
            assert list(map(len, hands)) == list(map(len, game.hands))
            assert hands[view.seat] == view.hand
            assert fits(view, hands)


def test_every_deal_that_fits_is_equally_likely():
    game = next(game for game in random_states(Rules(passing=False), 8) if len(game.tricks) == 10)
    view = game.view(game.trick.turn)
    left, across, right = ((view.seat + step) % 4 for step in (1, 2, 3))
    unseen, expected = deduce(view).unseen, set()
    for first in combinations(unseen, 3):
        rest = [card for card in unseen if card not in first]
        for second in combinations(rest, 3):
            third = tuple(card for card in rest if card not in second)
            hands = {view.seat: view.hand, left: first, across: second, right: third}
            if fits(view, hands):
                expected.add(tuple(hands[seat] for seat in SEATS))
    assert 10 < len(expected) < 500, "the voids should rule out most of the 1,680 deals"
    seen = Counter(imagined_hands(view, 40 * len(expected)))
    assert seen.keys() == expected
    chi_square = sum((times - 40) ** 2 / 40 for times in seen.values())
    assert chi_square < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_practice_improves_a_blank_network():
    games = [next(random_states(Rules(passing=False), seed)) for seed in range(30)]
    leads = [gather(game.view(game.trick.turn), infer=False) for game in games]
    aims = costs.Aims(False, 0.0, -1, 100.0)
    moves, styles = np.array([position.TWO_OF_CLUBS]), np.array([position.CAREFUL])

    def deficit_against_plain_players(network):
        results = []
        for evidence in leads:
            worlds, weights = survey.imagine(network, evidence, 100, False, 0)
            seat = evidence.unseen.seat
            results.append(survey.try_moves(network, worlds, weights, seat, moves, styles, aims)[0])
        return np.mean(results)

    rng = np.random.default_rng(0)
    networks = training.untrained(rng)
    before = deficit_against_plain_players(networks[0])
    training.train(networks, "standard", 25_000, rng)
    assert deficit_against_plain_players(networks[0]) < before - 1


def test_a_second_start_loads_the_compiled_code_and_plays():
    warm_up()
    script = """
from random import Random
from engines.hearts.fast import survey
from engines.hearts.options import Rules
from engines.hearts.players import choose
from engines.hearts.rules import Hearts
from engines.hearts.warm import warm_up

warm_up()
game, rng = Hearts(Rules("complex", hands=1)), Random(0)
game = game.play(-1, game.deal(rng))
while game.to_act():
    seat = min(game.to_act())
    game = game.play(seat, choose(game.view(seat), ["medium", "expert"][seat % 2], rng, effort=0.1))
print(sum(len(kernel.stats.cache_misses) for kernel in (survey.imagine, survey.try_moves)))
"""
    second = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (second.stdout, second.stderr) == ("0\n", "")


def test_simple_players_and_the_command_line_start_without_numba():
    script = "import sys, bot.cli.hearts, engines.hearts.warm; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
