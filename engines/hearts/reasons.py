"""Why one move is better than another, from what follows each in the same deals.

Each merit is about an event, such as taking Q♠. It is a reason only if the event is much likelier
after one move than after the other, and if that accounts for a third of the gap between them.
"""

from collections.abc import Container, Iterator
from enum import StrEnum, auto
from typing import Final, NamedTuple

import numpy as np

from engines.hearts.cards import HEARTS, QUEEN_OF_SPADES, SUIT_CARDS, Card, rank_of, suit_of
from engines.hearts.moons import moon_runner, sure_stops
from engines.hearts.play_outs import ByDeal, ByTrick, PlayOuts
from engines.hearts.scoring import QUEEN_POINTS, cards_taken, score_taken, scoring_cards, standing
from engines.hearts.tricks import Trick

NEGLIGIBLE: Final = 0.5
"""In points. A smaller gap between two moves may be only the search's own noise."""

LEAST_SHARE: Final = 1 / 3
LEAST_DIFFERENCE: Final = 0.05
LEAST_ODDS_RATIO: Final = 2
MOST_COST_OF_A_POINT: Final = 2
"""A point costs more than one, as a rival is spared it. Without a cap, one heart could be blamed
for all that happens in the same deals."""

_MOON: Final = len(HEARTS) + QUEEN_POINTS
_DISCARD: Final = 4
_TOP_SPADES: Final = ("KS", "AS")


class Merit(StrEnum):
    END_RUN = auto()
    """The better card is sure to stop a rival's moon."""
    STOP_MOON = auto()
    SHOOT_MOON = auto()
    DUCK = auto()
    """The better card is sure to lose this trick."""
    LOSE_TRICK = auto()
    DROP_QUEEN = auto()
    TOP_SPADE = auto()
    GUARD = auto()
    """The worse move spends a low spade, which protected a high one."""
    QUEEN = auto()
    VOID = auto()
    HIGH_CARD = auto()
    LOW_CARD = auto()
    STUCK = auto()
    PRIZE = auto()
    """A card is worth taking: J♦, or in Complex Hearts any that helps."""
    BURDEN = auto()
    """10♣, or in Complex Hearts J♦, is worth avoiding."""
    TOWARDS_ZERO = auto()
    HIT_LEADER = auto()
    GAME_END = auto()


_GAINS: Final = {Merit.SHOOT_MOON, Merit.VOID, Merit.PRIZE, Merit.TOWARDS_ZERO, Merit.HIT_LEADER}
"""The merits whose event is one to wish for."""

_VAGUENESS: Final = {
    Merit.TOP_SPADE: -1,
    Merit.LOW_CARD: 1,
    **dict.fromkeys((Merit.QUEEN, Merit.STUCK, Merit.VOID), 2),
    Merit.GAME_END: 3,
}
"""Several merits often hold at once, and the least vague is given. The rest count as 0."""


class Reason(NamedTuple):
    merit: Merit
    seat: int | None = None
    card: Card | None = None
    """The rival or the card that the merit names."""


class Comparison(NamedTuple):
    """Each pair is for the better move and then the worse. Two passes differ in just one card."""

    cards: tuple[Card, Card]
    gap: float
    """How many points worse the second is, counting the rivals' scores and the match too."""
    error: float
    """The gap's standard error."""
    points: tuple[float, float]
    """Expected for the hand; in Complex Hearts, the change in the seat's standing."""
    reason: Reason | None
    chances: tuple[float, ...]
    """Of the reason's event."""
    lines: tuple[tuple[Trick, ...], tuple[Trick, ...]]
    """The rest of the hand in one deal, which is typical of those that bear the reason out."""


class _Event(NamedTuple):
    merit: Merit
    stakes: list[ByDeal]
    """For each move, about how many points the event is worth, or 0 where it does not happen."""
    seat: int | None = None
    card: Card | None = None

    @property
    def sign(self) -> int:
        return -1 if self.merit in _GAINS else 1

    @property
    def chances(self) -> tuple[float, float]:
        return float(np.mean(self.stakes[0] > 0)), float(np.mean(self.stakes[1] > 0))

    @property
    def tells_apart(self) -> bool:
        low, high = self.chances[:: self.sign]
        odds_differ = high * (1 - low) >= LEAST_ODDS_RATIO * low * (1 - high)
        return high - low >= LEAST_DIFFERENCE and odds_differ

    def worth(self, gaps: ByDeal) -> float:
        """How much of the mean gap it accounts for, by the lesser of two estimates.

        One prices its points by least squares. The other is the gap in the deals where it follows
        only one of the moves.
        """
        good, bad = self.stakes
        losses = self.sign * (bad - good)
        cost_of_a_point = np.clip(losses @ gaps / (losses @ losses), 0, MOST_COST_OF_A_POINT)
        return float(
            min(cost_of_a_point * losses.mean(), np.mean(gaps * ((good > 0) != (bad > 0))))
        )


_Pair = tuple[PlayOuts, PlayOuts]


def compare(
    better: PlayOuts, worse: PlayOuts, merits: Container[Merit] = frozenset(Merit)
) -> Comparison:
    """The reason is the best of `merits` that holds."""
    [shed] = set(better.move.split()) - set(worse.move.split())
    [spent] = set(worse.move.split()) - set(better.move.split())
    pair, gaps = (better, worse), worse.costs - better.costs
    events = [*_moons(pair), *_this_trick(pair), *_later(pair, shed, spent), *_scores(pair)]
    event = _main_event(pair, [one for one in events if one.merit in merits], gaps)
    reason, chances, telling = None, event.chances if event else (), gaps > 0
    if event:
        reason = Reason(event.merit, event.seat, event.card)
        without, with_it = event.stakes[:: event.sign]
        telling &= (without == 0) & (with_it > 0)
    deals = np.flatnonzero(telling) if telling.any() else np.arange(len(gaps))
    typical = deals[np.argsort(gaps[deals])[len(deals) // 2]]
    points, lines = (better.expected, worse.expected), (better.line(typical), worse.line(typical))
    gap, error = float(gaps.mean()), float(gaps.std() / len(gaps) ** 0.5)
    return Comparison((shed, spent), gap, error, points, reason, chances, lines)


def _main_event(pair: _Pair, events: list[_Event], gaps: ByDeal) -> _Event | None:
    if gaps.mean() < NEGLIGIBLE:
        # The search stops a moon whenever it surely can, even one that seems unlikely.
        return next((event for event in events if event.merit is Merit.END_RUN), None)
    least = gaps.mean() * LEAST_SHARE
    fitting = [
        event
        for event in events
        if event.tells_apart and event.worth(gaps) >= least and _scores_as_claimed(pair, event)
    ]
    fitting.sort(key=lambda event: (_VAGUENESS.get(event.merit, 0), -event.worth(gaps)))
    return fitting[0] if fitting else None


def _scores_as_claimed(pair: _Pair, event: _Event) -> bool:
    """In a variant, whether a card helps or hurts depends on what else is taken."""
    if event.merit not in (Merit.PRIZE, Merit.BURDEN, Merit.TOWARDS_ZERO):
        return True
    likelier = event.merit is Merit.BURDEN
    outs, view, effect = pair[likelier], pair[0].view, 0.0
    rules, seat = view.rules, view.seat
    assert seat is not None
    for line in map(outs.line, np.flatnonzero(event.stakes[likelier]).tolist()):
        taken = cards_taken(rules, (*view.tricks, *line))
        without = [won.difference([event.card] if event.card else line[0].cards) for won in taken]
        for sign, piles in ((1, taken), (-1, without)):
            total = view.totals[seat] + score_taken(rules, piles, subtract=False)[seat]
            effect += sign * standing(rules, total)
    return effect * event.sign > 0


def _moons(pair: _Pair) -> Iterator[_Event]:
    view, (better, worse) = pair[0].view, (one.move for one in pair)
    assert view.seat is not None
    yield _Event(Merit.SHOOT_MOON, [_MOON * one.shoots(view.seat) for one in pair])
    stops = sure_stops(view, queen_too=True)
    ended = moon_runner(view) if better in stops and worse not in stops else None
    for rival in view.rules.others(view.seat):
        merit = Merit.END_RUN if rival == ended else Merit.STOP_MOON
        yield _Event(merit, [_MOON * one.shoots(rival) for one in pair], rival)


def _this_trick(pair: _Pair) -> Iterator[_Event]:
    view, card = pair[0].view, pair[0].move
    if view.trick:
        merit = Merit.LOSE_TRICK if view.trick.with_card(card).best == card else Merit.DUCK
        points = [(one.points * one.won)[:, 0] for one in pair]
        yield _Event(merit, points)
        if view.rules.is_complex:
            yield _Event(Merit.TOWARDS_ZERO, points)


def _later(pair: _Pair, better: Card, worse: Card) -> Iterator[_Event]:
    """What comes of the cards that each move leaves in the hand."""
    view = pair[0].view
    queens = [QUEEN_POINTS * one.takes(view.seat, QUEEN_OF_SPADES) for one in pair]
    yield _Event(Merit.DROP_QUEEN if better == QUEEN_OF_SPADES else Merit.QUEEN, queens)
    yield _Event(Merit.STUCK, [_later_points(one, one.leaders == view.seat) for one in pair])
    if better in _TOP_SPADES and worse not in _TOP_SPADES:
        tricks = [one.holds([QUEEN_OF_SPADES]) & one.played(_TOP_SPADES) for one in pair]
        yield _Event(Merit.TOP_SPADE, list(map(_later_points, pair, tricks)))
    if better != QUEEN_OF_SPADES:
        kept = pair[0].played([worse]), pair[1].played([better])
        yield _Event(Merit.HIGH_CARD, list(map(_later_points, pair, kept)))
    same_suit, other_suit = (
        SUIT_CARDS[suit_of(card)].intersection(view.hand).difference(one.move.split())
        for card, one in zip((better, worse), pair, strict=True)
    )
    if not other_suit:
        return
    if not same_suit:
        yield _Event(Merit.VOID, [_DISCARD * _discards(one, suit_of(better)) for one in pair])
    if rank_of(worse) < min(map(rank_of, other_suit)):
        points = [_later_points(one, one.led(suit_of(worse))) for one in pair]
        yield _Event(Merit.LOW_CARD, points)
    is_guard = rank_of(worse) < rank_of(QUEEN_OF_SPADES) and suit_of(better) != "S"
    if is_guard and other_suit & {QUEEN_OF_SPADES, *_TOP_SPADES}:
        yield _Event(Merit.GUARD, queens)


def _later_points(outs: PlayOuts, chosen: ByTrick) -> ByDeal:
    """The points that we take in the chosen tricks, leaving out the open one."""
    return (outs.points * (outs.won & chosen))[:, bool(outs.view.trick) :].sum(axis=1)


def _discards(outs: PlayOuts, suit: str) -> ByDeal:
    """Whether we can discard the next time that the suit is led."""
    led = outs.led(suit)
    led[:, : bool(outs.view.trick)] = False
    first = led & (led.cumsum(axis=1) == 1)
    return (first & ~outs.played(SUIT_CARDS[suit])).any(axis=1)


def _scores(pair: _Pair) -> Iterator[_Event]:
    """What matters only in a variant, or because of the totals."""
    view = pair[0].view
    rules, seat = view.rules, view.seat
    for card in sorted(scoring_cards(rules) - HEARTS):
        stakes = [QUEEN_POINTS * one.takes(seat, card) for one in pair]
        if rules.is_complex or card != QUEEN_OF_SPADES:
            yield _Event(Merit.PRIZE, stakes, card=card)
        if card != QUEEN_OF_SPADES:
            yield _Event(Merit.BURDEN, stakes, card=card)
    totals = [standing(rules, total) for total in view.totals]
    leader = totals.index(min(totals))
    if leader != seat and totals.count(totals[leader]) == 1:
        hits = [QUEEN_POINTS * one.takes(leader, QUEEN_OF_SPADES) for one in pair]
        yield _Event(Merit.HIT_LEADER, hits, leader)
    yield _Event(Merit.GAME_END, [_MOON * _loses_the_game(one) for one in pair])


def _loses_the_game(outs: PlayOuts) -> ByDeal:
    view, rules = outs.view, outs.view.rules
    best, worst = outs.standings.min(axis=1), outs.standings.max(axis=1)
    limit_passed = worst > rules.radius if rules.is_complex else worst >= rules.target
    one_leads = np.sum(outs.standings == best[:, None], axis=1) == 1
    is_over = view.hand_number >= rules.hands if rules.hands else limit_passed & one_leads
    return is_over & (outs.standings[:, view.seat] > best)
