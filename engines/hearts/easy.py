"""The `easy` player: it ducks when it can and dumps its worst card when it cannot follow."""

from collections.abc import Sequence
from random import Random

from engines.hearts.cards import PASS_SIZE, QUEEN_OF_SPADES, Card, Cards, rank_of, suit_of
from engines.hearts.knowledge import deduce, is_sure_exit
from engines.hearts.view import View


def pass_cards(view: View) -> Cards:
    return tuple(sorted(view.hand, key=_danger)[-PASS_SIZE:])


def play_card(view: View, rng: Random) -> Card:
    assert view.trick is not None
    willing = [card for card in view.legal if card != QUEEN_OF_SPADES] or view.legal
    if not view.trick.cards:
        return _lead(view, willing, rng)
    if suit_of(view.legal[0]) != view.trick.suit:
        return max(view.legal, key=_danger)
    best = rank_of(view.trick.best)
    ducks = [card for card in view.legal if rank_of(card) < best]
    return max(ducks, key=_danger) if ducks else min(willing, key=rank_of)


def _lead(view: View, willing: Sequence[Card], rng: Random) -> Card:
    """Lead the lowest card, but avoid a suit that nobody else holds: they would all dump points."""
    unseen = deduce(view).unseen
    held_by_others = set(map(suit_of, unseen))
    lowest = _lowest(willing, rng)
    if suit_of(lowest) in held_by_others:
        return lowest
    exits = [card for card in view.legal if is_sure_exit(card, unseen)]
    followed = [card for card in willing if suit_of(card) in held_by_others]
    return _lowest(exits or followed or willing, rng)


def _lowest(cards: Sequence[Card], rng: Random) -> Card:
    rank = min(map(rank_of, cards))
    return rng.choice([card for card in cards if rank_of(card) == rank])


def _danger(card: Card) -> tuple[bool, int, bool]:
    return card == QUEEN_OF_SPADES, rank_of(card), suit_of(card) == "H"
