"""The bots. Each decides from one seat's view, which does not say who is a person."""

from random import Random
from typing import TYPE_CHECKING, Final, Literal, get_args

from engines.hearts import classic, easy
from engines.hearts.cards import in_order
from engines.hearts.scoring import ADD
from engines.hearts.view import Phase, View

if TYPE_CHECKING:
    from engines.hearts.rivals import Rivals

LevelName = Literal["easy", "classic", "medium", "expert", "learner"]
LEVELS: Final = get_args(LevelName)
SIMPLE_LEVELS: Final = ("easy", "classic")
"""These look no further than the trick, and need no compiled code."""

DEFAULT_LEVEL: Final = "medium"
DEFAULT_AGGRESSION: Final = 0.5

FEWEST_DEALS: Final = 20
SECONDS_A_MOVE: Final = 0.1


def choose(
    view: View,
    level: str,
    rng: Random,
    *,
    aggression: float = DEFAULT_AGGRESSION,
    effort: float = 1.0,
    rivals: "Rivals | None" = None,
) -> str:
    """The move for a seat that is to act: a pass, a card, or how to score a moon.

    `aggression` is for the levels that search. At 0 they count only their own score, and at 1 a
    point given to their main rival is worth one avoided. An `effort` below 1 shortens the search.
    `rivals` is for `learner`, and comes from its memory. Without it, `learner` plays as `expert`.
    """
    if len(view.legal) == 1:
        return view.legal[0]
    if level in SIMPLE_LEVELS:
        return _choose_simply(view, level, rng)

    from engines.hearts import search

    if view.phase is Phase.CHOOSING:
        return search.score_moon(view, aggression)
    method = search.method_for(level, view)
    thinking = search.Search(view, method, aggression, rng, rivals)
    thinking.run(max(round(method.deals * effort), FEWEST_DEALS), SECONDS_A_MOVE * effort)
    return next(iter(thinking.ranking()))


def _choose_simply(view: View, level: str, rng: Random) -> str:
    if view.phase is Phase.CHOOSING:
        return ADD
    if view.phase is Phase.PASSING:
        player = easy if level == "easy" else classic
        return " ".join(in_order(player.pass_cards(view)))
    return easy.play_card(view, rng) if level == "easy" else classic.play_card(view)
