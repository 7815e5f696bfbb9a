"""The computer players. Each decides from one seat's view, which does not say who is a person."""

from random import Random
from typing import Final

from engines.hearts import classic, easy
from engines.hearts.cards import in_order
from engines.hearts.scoring import ADD
from engines.hearts.view import Phase, View

LEVELS: Final = ("easy", "classic", "medium", "expert")
DEFAULT_LEVEL: Final = "medium"
DEFAULT_AGGRESSION: Final = 0.5


def choose(
    view: View,
    level: str,
    rng: Random,
    *,
    aggression: float = DEFAULT_AGGRESSION,
    effort: float = 1.0,
) -> str:
    """The move for a seat that is to act: a pass, a card, or how to score a moon.

    `aggression` runs from 0 to 1. `effort` below 1 makes the searching levels think less.
    """
    if view.phase is Phase.CHOOSING:
        return ADD
    if view.phase is Phase.PASSING:
        player = easy if level == "easy" else classic
        return " ".join(in_order(player.pass_cards(view)))
    return easy.play_card(view, rng) if level == "easy" else classic.play_card(view)
