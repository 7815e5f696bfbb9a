"""The `easy` player: it ducks when it can and dumps its worst card when it cannot follow."""

from random import Random

from engines.hearts.cards import (
    PASS_SIZE,
    QUEEN_OF_SPADES,
    Card,
    Cards,
    rank_of,
    suit_of,
)
from engines.hearts.view import View


def pass_cards(view: View) -> Cards:
    return tuple(sorted(view.hand, key=_nastiness)[-PASS_SIZE:])


def play_card(view: View, rng: Random) -> Card:
    assert view.trick is not None
    willing = [card for card in view.legal if card != QUEEN_OF_SPADES] or view.legal
    if not view.trick.cards:
        lowest = min(map(rank_of, willing))
        return rng.choice([card for card in willing if rank_of(card) == lowest])
    if suit_of(view.legal[0]) != view.trick.suit:
        return max(view.legal, key=_nastiness)
    best = rank_of(view.trick.best)
    ducks = [card for card in view.legal if rank_of(card) < best]
    return max(ducks, key=_nastiness) if ducks else min(willing, key=rank_of)


def _nastiness(card: Card) -> tuple[bool, int, bool]:
    return card == QUEEN_OF_SPADES, rank_of(card), suit_of(card) == "H"
