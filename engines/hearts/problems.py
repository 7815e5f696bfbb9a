"""Problems: one choice of card, seen only from the seat that has to make it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Final, Self

from engines.game import DEALER
from engines.hearts import easy
from engines.hearts.cards import Card, Cards, in_order
from engines.hearts.options import Rules
from engines.hearts.players import choose
from engines.hearts.reasons import NEGLIGIBLE, Comparison, Merit, Reason, compare
from engines.hearts.review import searched
from engines.hearts.rules import Hearts
from engines.hearts.tricks import Trick, add_card
from engines.hearts.view import Phase, View

if TYPE_CHECKING:
    from engines.hearts.search import Search

DEALS: Final = 400
SCREENING_DEALS: Final = 20, 40, 140
"""A turn is searched in stages, and dropped as soon as it looks unsuitable."""
AS_GOOD: Final = 1.0
"""A card that is less than this many points behind the best is right too."""
CLEAR: Final = 2.0
"""A card that is this many points behind is a mistake."""
_STANDARD_ERRORS: Final = 3
_SLIPS: Final = 0.2
_TURNS_A_HAND: Final = 10

GRADES: Final = range(500, 1651)
_GRADE_SPREAD: Final = 60
_PLAIN_LEVELS: Final = ("easy", "classic", "medium")
_DEPTHS: Final = {Merit.DUCK: 0, Merit.LOSE_TRICK: 50, Merit.DROP_QUEEN: 50, Merit.SHOOT_MOON: 300}
_USUAL_DEPTH: Final = 200


@dataclass(frozen=True, slots=True)
class Problem:
    view: View
    right: Cards
    """The best card comes first."""
    wrong: dict[Card, Reason | None]
    """The most tempting card comes first."""
    picked: Cards = ()
    """In a pass, the two cards that are already chosen."""

    @property
    def choices(self) -> Cards:
        return in_order([*self.right, *self.wrong])

    def comparison(self, card: Card) -> Comparison:
        """Slow. The best card against a wrong one, in a deal that shows the problem's reason."""
        better, worse = (" ".join(in_order((*self.picked, one))) for one in (self.right[0], card))
        return _compared(self.view, better, worse, self.wrong[card])

    def to_json(self) -> dict[str, Any]:
        """It holds only what the seat could see, and nothing of earlier hands but the totals."""
        view, plays = self.view, self.view.plays()
        return {
            "rules": view.rules.to_options(),
            "number": view.hand_number,
            "totals": [[total.real, total.imag] for total in view.totals],
            "opener": plays[0][0],
            "plays": " ".join(card for _, card in plays),
            **{name: " ".join(getattr(view, name)) for name in ("hand", "gave", "got")},
            "right": " ".join(self.right),
            "wrong": [[card, *(reason or ())] for card, reason in self.wrong.items()],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """A lesson's position may leave out what is usual. With `picked`, it is a pass."""
        hand, gave, got, picked, plays, right = (
            tuple(stored.get(name, "").split())
            for name in ("hand", "gave", "got", "picked", "plays", "right")
        )
        rules = Rules.from_options(stored["rules"])
        totals = tuple(
            complex(real, imag) if imag else int(real) for real, imag in stored["totals"]
        )
        tricks: tuple[Trick, ...] = ()
        trick = Trick(stored.get("opener", 0), (), rules.players)
        for card in plays:
            tricks, trick = add_card(tricks, trick, card)
        view = View.before_deal(rules, trick.turn, stored.get("number", 1), totals)
        view = replace(view.at(tricks, trick), hand=in_order(hand), gave=gave, got=got)
        if picked:
            view = replace(view, phase=Phase.PASSING, trick=None)
        wrong = {
            card: Reason(Merit(why[0]), *why[1:]) if why else None for card, *why in stored["wrong"]
        }
        return cls(view, right, wrong, picked)


@lru_cache(maxsize=16)  # A solution is asked for again at each of its steps.
def _compared(view: View, better: str, worse: str, reason: Reason | None) -> Comparison:
    outs = searched(view, 100, Random(0)).play_outs([better, worse], DEALS)
    return compare(outs[better], outs[worse], [reason.merit] if reason else [])


def _compare_all(thinking: "Search") -> tuple[Card, dict[Card, Comparison]]:
    """The best card, and how each other compares with it in fresh deals, in order."""
    best, *others = thinking.play_outs(thinking.ranking(), DEALS).values()
    return best.move, {other.move: compare(best, other) for other in others}


def _is_surely_worse(comparison: Comparison, least: float) -> bool:
    return comparison.gap >= max(least, NEGLIGIBLE + _STANDARD_ERRORS * comparison.error)


def _posed(view: View, best: Card, others: dict[Card, Comparison], wrong: list[Card]) -> Problem:
    right = best, *(card for card in others if card not in wrong)
    return Problem(view, right, {card: others[card].reason for card in wrong})


def from_mistake(view: View, played: Card, rng: Random) -> Problem | None:
    """None unless another card is surely better, for a reason that can be given."""
    best, others = _compare_all(searched(view, DEALS // 2, rng))
    if played == best or not (others[played].reason and _is_surely_worse(others[played], CLEAR)):
        return None
    least = max(AS_GOOD, others[played].gap / 3)
    wrong = [card for card in (played, *others) if _is_surely_worse(others[card], least)]
    return _posed(view, best, others, wrong)


def set_problem(grade: float, rng: Random) -> tuple[Problem, float]:
    """A problem near a grade, with its own. Every card is plainly right or wrong, for a reason."""
    made: list[tuple[Problem, float]] = []
    for tries, view in enumerate(_turns(rng)):
        spread = _GRADE_SPREAD + tries  # It widens, so that the hunt ends.
        made += filter(None, [_from_turn(view, grade, spread + _USUAL_DEPTH / 2, rng)])
        if near := [one for one in made if abs(one[1] - grade) <= spread]:
            return near[0]
    raise AssertionError("There is always another turn.")


def _from_turn(view: View, grade: float, reach: float, rng: Random) -> tuple[Problem, float] | None:
    """A problem and its grade, unless the turn is not plain or seems out of `reach` of `grade`."""
    thinking, habits = searched(view, 0, rng), Cards()
    for deals in SCREENING_DEALS:
        thinking.run(deals, math.inf, thorough=True)
        gaps = {card: prospect.behind for card, prospect in thinking.ranking().items()}
        if not _is_plain(gaps):
            return None
        habits = habits or tuple(choose(view, level, rng) for level in _PLAIN_LEVELS)
        if abs(_grade(gaps, habits, None) - grade) > reach:
            return None
    best, others = _compare_all(thinking)
    gaps = {best: 0.0} | {card: one.gap for card, one in others.items()}
    wrong = [card for card in (*habits, *others) if gaps[card] >= AS_GOOD]
    is_clear = all(others[card].reason and _is_surely_worse(others[card], CLEAR) for card in wrong)
    if not (_is_plain(gaps) and is_clear):
        return None
    return _posed(view, best, others, wrong), _grade(gaps, habits, others[wrong[0]].reason)


def _turns(rng: Random) -> Iterator[View]:
    """Endless turns with a choice, a few from each hand of quick and rather careless play."""
    while True:
        game, turns = Hearts(Rules(passing=False)), []
        game = game.play(DEALER, game.deal(rng))
        while game.trick:
            turns.append(view := game.view(game.trick.turn))
            card = rng.choice(view.legal) if rng.random() < _SLIPS else easy.play_card(view, rng)
            game = game.play(game.trick.turn, card)
        turns = [view for view in turns if view.tricks and len(view.legal) > 1]
        yield from rng.sample(turns, min(len(turns), _TURNS_A_HAND))


def _is_plain(gaps: dict[Card, float]) -> bool:
    """Whether each card is either right or clearly wrong, and guessing is no better than even."""
    wrong = [gap for gap in gaps.values() if abs(gap) >= AS_GOOD * 0.7]
    return 2 * len(wrong) >= len(gaps) and min(wrong) >= CLEAR


def _grade(gaps: dict[Card, float], habits: Cards, reason: Reason | None) -> float:
    """Harder if plain bots or a guess would fail, if little is at stake, or the reason is deep."""
    wrong = [gap for gap in gaps.values() if gap >= AS_GOOD]
    fooled = sum(gaps[card] >= AS_GOOD for card in habits)
    subtlety = max(math.log2(16 / min(wrong)), 0)
    depth = _DEPTHS.get(reason.merit, _USUAL_DEPTH) if reason else _USUAL_DEPTH / 2
    return 200 + 280 * fooled + 500 * len(wrong) / len(gaps) + 60 * subtlety + depth
