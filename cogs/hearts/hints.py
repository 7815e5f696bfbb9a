"""The adviser's opinion, for someone who is playing three bots."""

from cogs.common.screen import Accent, Picture, Screen, lines, screen
from cogs.hearts import pictures
from engines.hearts.advice import Advice
from engines.hearts.cards import SEAT_MARKS, format_card, format_cards, rank_of
from engines.hearts.scoring import ADD, format_score
from engines.hearts.view import Phase, View

_QUEEN_RANK = rank_of("QS")


def hint(view: View, advice: Advice) -> Screen:
    if view.phase is Phase.CHOOSING:
        way = "Add to the others" if advice.choice == ADD else "Subtract from your own total"
        return screen(f"💡 **{way}.**", accent=Accent.WAIT)
    verb = "Pass" if view.phase is Phase.PASSING else "Play"
    cost = "growth in your total's size" if view.rules.is_complex else "points for you"
    costs = [
        f"`{format_score(points, 1):>5}` {format_cards(move.split())}"
        for move, points in advice.expected
    ]
    likeliest = ", ".join(
        f"{format_card(one)} {SEAT_MARKS[odds.index(max(odds))]} {max(odds):.0%}"
        for one, odds in advice.odds
        if rank_of(one) >= _QUEEN_RANK
    )
    words = f"Who most likely holds the high cards: {likeliest or 'none is left'}."
    return screen(
        lines(
            f"💡 **{verb} {format_cards(advice.choice.split())}**",
            f"-# Expected {cost} this hand. Best first, counting what your rivals take too.",
            *costs,
        ),
        Picture(pictures.holdings, (advice.odds, view.seat), words, words) if advice.odds else None,
        accent=Accent.WAIT,
    )
