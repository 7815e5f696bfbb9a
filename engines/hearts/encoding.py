"""Cards, rules, a seat's view and trained networks, in the form that the compiled code takes."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engines.hearts.cards import DECK, SUITS, Card, Cards, rank_of, suit_of
from engines.hearts.fast import position as bits
from engines.hearts.fast.costs import Aims
from engines.hearts.fast.deals import Unseen, count_deals
from engines.hearts.fast.inference import Evidence
from engines.hearts.fast.intrinsics import FIXED_ONE
from engines.hearts.fast.policy import FIXED_NETWORK, NETWORK, Network
from engines.hearts.knowledge import deduce
from engines.hearts.options import Direction, Rules, Variant
from engines.hearts.scoring import scoring_cards
from engines.hearts.view import Phase, View

NETWORKS: Final = Path(__file__).with_name("networks")
NUMBERS: Final = {
    card: bits.SUIT_BITS * SUITS.index(suit_of(card)) + rank_of(card) for card in DECK
}
_BITS: Final = {card: 1 << number for card, number in NUMBERS.items()}
_CACHE_LINE: Final = 64

DEFEAT: Final = 40.0
"""The cost, in points, of letting the game end while another seat leads."""


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def cards_in(mask: int) -> Cards:
    return tuple(card for card, bit in _BITS.items() if mask & bit)


def empty_table(rules: Rules, direction: Direction) -> NDArray[Any]:
    """An array of one position, before any card is dealt."""
    table = np.zeros(1, bits.POSITION)
    table["seats"] = rules.players
    table["hand_size"] = rules.hand_size
    table["opening_card"] = mask_of([rules.opening_card])
    table["scoring"] = mask_of(scoring_cards(rules))
    table["breakers"] = bits.PENALTIES if rules.queen_breaks_hearts else bits.HEARTS
    barred = 0 if rules.first_trick_points else bits.PENALTIES
    table["barred_from_first_trick"] = barred | (bits.TEN if rules.is_complex else 0)
    table["is_complex"] = rules.is_complex
    table["moon_subtracts"] = rules.moon_subtracts
    table["pass_offset"] = rules.receiver(0, direction)
    table["passing"] = True
    table["unplayed"] = mask_of(rules.deck)
    return table


def gather_evidence(view: View, keeping: Any, *, infer: bool) -> Evidence:
    """With `infer`, deals lean towards the cards that the seat we passed to would have kept."""
    rules, seat, known = view.rules, view.seat, deduce(view)
    assert seat is not None
    others = rules.others(seat)
    possible = np.array([[mask_of(known.possible[other])] for other in others])
    affinity = (possible >> np.arange(bits.CARD_SLOTS) & 1).astype(float)
    if infer and view.gave:
        receiver = rules.receiver(seat, view.direction)
        affinity[others.index(receiver)] *= keeping[receiver]
    sizes = np.array([known.sizes[other] for other in others])
    strides = np.cumprod([1, *(sizes[:-1] + 1)])
    unseen = Unseen(seat, mask_of(known.unseen), affinity, sizes, strides)
    plays = np.array([NUMBERS[card] for _, card in view.plays()], np.int64)
    # The pass that we got depends on what our giver was passed in turn.
    upstream = rules.giver(rules.giver(seat, view.direction), view.direction)
    return Evidence(opening_position(view), plays, unseen, count_deals(unseen), keeping[upstream])


def opening_position(view: View) -> NDArray[Any]:
    """The position before the first card was played, with only the cards that the seat has seen."""
    assert view.seat is not None
    table = empty_table(view.rules, view.direction)
    position = table[0]
    position["totals"][: view.rules.players] = view.totals
    position["turn"] = view.seat
    hands = [0 for _ in view.rules.seats]
    hands[view.seat] = mask_of(view.hand)
    for seat, card in view.plays():
        hands[seat] |= 1 << NUMBERS[card]
    position["hands"][: len(hands)] = hands
    if view.phase is not Phase.PASSING:
        first_trick = view.tricks[0] if view.tricks else view.trick
        assert first_trick is not None
        position["passing"], position["turn"] = False, first_trick.leader
        position["gave"][view.seat] = mask_of(view.gave)
        position["gave"][view.rules.giver(view.seat, view.direction)] = mask_of(view.got)
    return table


def aims_of(view: View, aggression: float) -> Aims:
    rules = view.rules
    hands_left = max(rules.hands - view.hand_number, 0) if rules.hands else -1
    # A Complex game goes on when a total lies exactly on the circle.
    limit = rules.radius + 1e-6 if rules.is_complex else float(rules.target)
    return Aims(True, float(aggression), hands_left, limit, DEFEAT)


def blank_networks(count: int, kind: np.dtype[Any] = NETWORK) -> NDArray[Any]:
    """Networks of zeros, aligned so that each row spans as few cache lines as possible."""
    size = count * kind.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind)


def in_fixed_point(network: Network) -> Network:
    fixed = blank_networks(1, FIXED_NETWORK)
    fixed.view(np.int16)[:] = np.rint(FIXED_ONE * np.frombuffer(network, np.float32))
    return fixed[0]


def network_of(weights: NDArray[Any]) -> Network:
    """A network that can be trained, from its weights as they are stored."""
    networks = blank_networks(1)
    networks.view(np.float32)[:] = weights
    return networks[0]


def network_file(variant: Variant, players: int) -> str:
    return f"{variant}.npy" if players == 4 else f"{variant}-{players}.npy"


def trained_weights(variant: Variant, players: int) -> NDArray[Any]:
    weights: NDArray[Any] = np.load(NETWORKS / network_file(variant, players))
    return weights


@cache
def trained_network(variant: Variant, players: int) -> Network:
    return in_fixed_point(network_of(trained_weights(variant, players)))
