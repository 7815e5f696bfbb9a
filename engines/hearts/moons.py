"""Detects a rival who is trying to shoot the moon, and finds the plays that surely stop it."""

from typing import Final

from engines.hearts.cards import PENALTY_CARDS, QUEEN_OF_SPADES, Card, Cards
from engines.hearts.knowledge import deduce
from engines.hearts.scoring import cards_taken
from engines.hearts.view import View

MOON_RUN: Final = 5
"""A rival with this many penalty cards, when nobody else has any, is taken to be shooting."""

LATE_RUN: Final = 9
"""From this many, `medium` switches to a search that expects the rival to go on shooting."""


def moon_runner(view: View, least: int = MOON_RUN) -> int | None:
    """A rival with all penalty cards so far, `least` or more, counting a trick it is winning."""
    piles = [won & PENALTY_CARDS for won in cards_taken(view.rules, view.tricks)]
    takers = [seat for seat, pile in enumerate(piles) if pile]
    if len(takers) != 1 or takers == [view.seat]:
        return None
    [runner] = takers
    if view.trick and view.trick.cards and view.trick.winner == runner:
        piles[runner] |= PENALTY_CARDS.intersection(view.trick.cards)
    return runner if len(piles[runner]) >= least else None


def sure_stops(view: View, *, queen_too: bool = False) -> Cards:
    """The legal cards that give a heart to someone other than the runner, whatever is played next.

    Without `queen_too`, a card is left out if the trick would hold Q♠: the search must decide
    whether that is worth it.
    """
    runner, trick = moon_runner(view), view.trick
    if runner is None or trick is None:
        return ()
    could_play = () if runner in dict(trick.plays()) else deduce(view).possible[runner]

    def stops(card: Card) -> bool:
        after = trick.with_card(card)
        if PENALTY_CARDS.isdisjoint(after.cards) or (
            QUEEN_OF_SPADES in after.cards and not queen_too
        ):
            return False
        overtakes = any(after.with_card(other).best == other for other in could_play)
        return after.winner != runner and not overtakes

    return tuple(filter(stops, view.legal))
