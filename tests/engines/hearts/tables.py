"""Ways to set up a game of Hearts for a test."""

import re
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest

from cli.hearts.notebook import reason
from engines.game import DEALER
from engines.hearts.cards import in_order
from engines.hearts.options import Rules
from engines.hearts.rules import Hearts
from engines.hearts.view import FinishedHand

HOUSES = [
    Rules(),
    Rules("omnibus", ten_doubles=True, moon_subtracts=True),
    Rules("standard", queen_breaks_hearts=False, first_trick_points=True, passing=False),
    Rules("complex", radius=50),
    Rules(players=3),
    Rules("complex", players=3, radius=50),
    Rules(players=5),
    Rules("omnibus", players=5, ten_doubles=True),
]

# North has the top of every suit and can take every trick.
SLAM = (
    "AC KC QC AD KD QD AS KS QS AH KH QH JH/"
    "2C 3C 4C 2D 3D 4D 2S 3S 4S 5S 2H 3H 4H/"
    "5C 6C 7C 5D 6D 7D 8D 6S 7S 8S 5H 6H 7H/"
    "8C 9C TC JC 9D TD JD 9S TS JS 8H 9H TH"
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


@contextmanager
def refused(pattern):
    """Expects a refusal whose English matches."""
    with pytest.raises(ValueError) as caught:
        yield
    assert re.search(pattern, reason(caught.value)), reason(caught.value)


def dealt(deal, plays="", **rules):
    """A hand with no pass, after some cards have fallen."""
    return after(Hearts(Rules(passing=False, **rules)).play(DEALER, deal), plays)


def after(game, plays):
    for card in plays.split():
        game = game.play(min(game.to_act()), card)
    return game


def with_totals(game, totals):
    return replace(game, history=(FinishedHand(1, "hold", (), (), (), totals, totals, None),))


def random_states(rules, seed, hands=1):
    """Each state of a game of random moves in which a player is to act."""
    rng, game = Random(seed), Hearts(rules)
    while game.to_act() and len(game.history) < hands:
        seat = min(game.to_act())
        if seat == DEALER:
            game = game.play(seat, game.deal(rng))
        else:
            yield game
            game = game.play(seat, rng.choice(game.legal_moves(seat)))


def first_hand(rules, seed=0):
    """A finished hand of random moves."""
    return next(game for game in random_states(rules, seed, hands=2) if game.history).history[0]


def reshuffled(game, seat, rng):
    """The same game, with the cards that `seat` cannot see dealt again among the others."""
    others = [other for other in game.rules.seats if other != seat]
    loose = [
        card for other in others for card in game.hands[other] if card not in game.passes[seat]
    ]
    swap = dict(zip(loose, rng.sample(loose, len(loose)), strict=True))
    hands = tuple(in_order(swap.get(card, card) for card in hand) for hand in game.hands)
    return replace(game, hands=hands)
