"""A finished hand as the learner is taught it, and the habits that each seat showed in it."""

from collections import Counter
from dataclasses import dataclass

from engines.hearts.cards import PENALTY_CARDS, QUEEN_OF_SPADES, Card, Cards, suit_of, without
from engines.hearts.learner.habits import Habit, HabitCounts
from engines.hearts.moons import MOON_RUN
from engines.hearts.options import Rules
from engines.hearts.tricks import Trick, legal_cards
from engines.hearts.view import FinishedHand


@dataclass(frozen=True, slots=True)
class HeartsLesson:
    rules: Rules
    hand: FinishedHand
    own_passes: frozenset[int]
    """The seats whose pass a person chose."""
    own_plays: frozenset[Card]
    """The cards that people played themselves. Any that were forced are skipped in learning."""

    def tally(self, seat: int) -> HabitCounts:
        hand, players = self.hand, self.rules.players
        seen: list[tuple[Habit, bool]] = []
        if seat in self.own_passes and hand.passes[seat] and QUEEN_OF_SPADES in hand.dealt[seat]:
            seen.append((Habit.PASSES_QUEEN, QUEEN_OF_SPADES in hand.passes[seat]))
        held, piles = hand.held(seat), Counter[int]()
        for number, trick in enumerate(hand.tricks):
            place = (seat - trick.leader) % players
            card, before = trick.cards[place], Trick(trick.leader, trick.cards[:place], players)
            if place and card in self.own_plays:
                legal = legal_cards(self.rules, held, hand.tricks[:number], before)
                seen += _shown(before, card, legal, piles)
            held = without(held, card)
            if penalties := PENALTY_CARDS.intersection(trick.cards):
                piles[trick.winner] += len(penalties)
        times = Counter[str](habit for habit, shown in seen if shown)
        return HabitCounts(times, Counter(habit for habit, _ in seen))


def _shown(trick: Trick, card: Card, legal: Cards, piles: Counter[int]) -> list[tuple[Habit, bool]]:
    """The habits that a play to `trick` could show, and whether `card` shows each."""
    if suit_of(card) != trick.suit:
        could_drop = QUEEN_OF_SPADES in legal and len(legal) > 1
        return [(Habit.DROPS_QUEEN, card == QUEEN_OF_SPADES)] if could_drop else []
    winners = [one for one in legal if trick.with_card(one).best == one]
    if len(winners) in (0, len(legal)):
        return []
    seen = [(Habit.DUCKS, card not in winners)]
    if not PENALTY_CARDS.isdisjoint(trick.cards):
        if list(piles) == [trick.turn]:
            seen.append((Habit.GOES_FOR_MOON, card in winners))
        elif list(piles) == [trick.winner] and piles[trick.winner] >= MOON_RUN:
            seen.append((Habit.STOPS_MOON, card in winners))
    return seen
