"""Cards, rules and trained networks in the form that the compiled code takes."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engines.hearts.cards import DECK, SUITS, Card, Cards, rank_of, suit_of
from engines.hearts.fast import position as bits
from engines.hearts.fast.policy import NETWORK, Network
from engines.hearts.options import Direction, Rules, Variant
from engines.hearts.scoring import scoring_cards

NETWORKS: Final = Path(__file__).with_name("networks")
NUMBERS: Final = {
    card: bits.SUIT_BITS * SUITS.index(suit_of(card)) + rank_of(card) for card in DECK
}
_BITS: Final = {card: 1 << number for card, number in NUMBERS.items()}
_CACHE_LINE: Final = 64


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


def blank_networks(count: int) -> NDArray[Any]:
    """Networks of zeros, aligned so that each row spans as few cache lines as possible."""
    size = count * NETWORK.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(NETWORK)


def network_file(variant: Variant, players: int) -> str:
    return f"{variant}.npy" if players == 4 else f"{variant}-{players}.npy"


@cache
def trained_network(variant: Variant, players: int) -> Network:
    networks = blank_networks(1)
    networks.view(np.float32)[:] = np.load(NETWORKS / network_file(variant, players))
    return networks[0]
