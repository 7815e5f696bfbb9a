"""Hearts' puzzles, lessons and retried mistakes: one card to choose, from a seat at the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from bot.screens.screen import Button, Picture, rows
from bot.words.text import Text, Words, joined, lines, markup, say, small
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.hearts import ending, house_rules, pictures, showing, words
from cogs.hearts.game import BOT_NAMES
from cogs.hearts.lessons import LESSON_FOR, LESSONS
from cogs.hearts.panel import CARDS_ACROSS_A_PHONE, card_style
from cogs.hearts.pictures import Fan
from cogs.hearts.reasons import because, drawback, evidence
from cogs.hearts.table_text import YOU, by_suit, trick_words
from cogs.puzzles.puzzle import Blocks, Puzzle, SolutionStep, TapId, missed
from engines.faults import Fault
from engines.hearts.cards import (
    SUIT_SIGNS,
    Card,
    Cards,
    format_card,
    format_cards,
    in_order,
    suit_of,
    without,
)
from engines.hearts.knowledge import deduce
from engines.hearts.options import Rules
from engines.hearts.problems import GRADES, Problem, set_problem
from engines.hearts.scoring import is_settled
from engines.hearts.tricks import Trick, check_play
from engines.hearts.view import Phase, View
from storage.tables.puzzles import Attempt, NewPuzzle, Status

_RULE_TASKS = {
    "follow": say("**Play any card that the rules allow.**"),
    "take": say("**Take this trick.**"),
    "lose": say("**Let someone else take this trick.**"),
}


def new_puzzle(problem: Problem, grade: float = 0, goal: str = "") -> NewPuzzle:
    reason = next(iter(problem.wrong.values()))
    assert reason is not None
    return NewPuzzle({**problem.to_json(), "goal": goal}, LESSON_FOR[reason.merit].theme, grade)


class HeartsPuzzle(Puzzle):
    kind, emoji, title = "hearts", "♥️", say("Hearts")
    grades, lessons = GRADES, LESSONS

    @classmethod
    def load(cls, content: dict[str, Any]) -> Puzzle:
        if "tree" in content:
            return ending.HeartsEnding(content)
        return RulesPuzzle(content) if content["goal"] in _RULE_TASKS else cls(content)

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        await warmed("hearts")
        return new_puzzle(*await workers.think.run(set_problem, grade, Random(seed)))

    @classmethod
    async def make_daily(cls, workers: Workers, weekday: int, seed: int) -> NewPuzzle:
        return NewPuzzle(await workers.solve.run(ending.generate, weekday, seed))

    @cached_property
    def _problem(self) -> Problem:
        return Problem.from_json(self.content)

    @cached_property
    def _names(self) -> list[Words]:
        view = self._problem.view
        return [YOU if seat == view.seat else BOT_NAMES[seat] for seat in view.rules.seats]

    @property
    def task(self) -> Words:
        problem, trick, goal = self._problem, self._problem.view.trick, self.content["goal"]
        if trick is None:
            cards = format_cards(problem.picked)
            return say("You are passing {cards}. **Choose the third card.**", cards=cards)
        story, task = say("It is your lead."), _RULE_TASKS.get(goal, say("**Find the best card.**"))
        if trick.cards:
            leader, led = self._names[trick.leader], format_card(trick.cards[0])
            story = say("{name} led {card}.", name=leader, card=led)
        if goal == "retry":
            played = format_card(next(iter(problem.wrong)))
            task = say("In your game you played {card}. **Find a better card.**", card=played)
        return joined(" ", [story, task])

    @property
    def tries(self) -> int:
        return min(super().tries, len(self._problem.choices))

    def play(self, move: str, attempt: Attempt) -> Attempt:
        if move in self._problem.right:
            return replace(attempt, moves=(move,), status=Status.SOLVED)
        return missed(attempt, move) if move in self._problem.wrong else attempt

    def position(self, attempt: Attempt) -> Blocks:
        if attempt.status is Status.SOLVED:
            [card] = attempt.moves
            return [self._after(card), self._why_right(card)]
        answer = None
        if attempt.misses:
            answer = markup("❌ {}", self._why_wrong(attempt.misses[-1]))
        return [self._table(self._problem.view, self._problem.picked), self._known(), answer]

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        buttons = [
            Button(format_card(one), tap_id(one), card_style(one), disabled=one in attempt.misses)
            for one in self._problem.choices
        ]
        return rows(buttons, CARDS_ACROSS_A_PHONE)

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        problem, best = self._problem, self._problem.right[0]
        await warmed("hearts")
        comparison = await workers.think.run(problem.comparison, next(iter(problem.wrong)))
        figures = evidence(comparison, self._names, problem.view.rules)
        examples = say(
            "The next steps play out both cards, in one way that the hidden ones may lie."
        )
        table = self._table(problem.view, (*problem.picked, best))
        why = lines(self._why_right(best), small(figures), small(examples))
        steps = [SolutionStep([table], why)]
        for card, line in zip(comparison.cards, comparison.lines, strict=True):
            steps += self._played_out(card, line)
        return steps

    def _played_out(self, card: Card, line: tuple[Trick, ...]) -> Iterator[SolutionStep]:
        """A step for each trick, until no scoring card is left."""
        view = replace(self._problem.view, phase=Phase.PLAYING, to_act=frozenset())
        assert view.seat is not None
        seat, own = view.seat, [dict(trick.plays())[view.seat] for trick in line]
        for done, trick in enumerate(line, 1):
            table = self._table(replace(view, trick=trick, hand=in_order(own[done:])))
            view = replace(view, tricks=(*view.tricks, trick))
            story = ending.trick_story(card, trick_words(self._names, trick), view.points[seat])
            yield SolutionStep([table], story)
            if is_settled(view.rules, view.tricks):
                return

    def _why_right(self, card: Card) -> Words:
        best, wrong = self._problem.right[0], next(iter(self._problem.wrong))
        name, best_name = format_card(card), format_card(best)
        verdict = say("**{card}** is right.", card=name)
        if card != best:
            verdict = say("**{card}** is as good as {best}.", card=name, best=best_name)
        return lines(verdict, because((best, wrong), self._problem.wrong[wrong], self._names))

    def _why_wrong(self, card: Card) -> Words:
        return drawback(card, self._problem.wrong[card], self._names)

    def _after(self, card: Card) -> Picture:
        view = self._problem.view
        if view.trick is None:
            return self._table(view, (*self._problem.picked, card))
        hand, trick = without(view.hand, card), view.trick.with_card(card)
        return self._table(replace(view, hand=hand, trick=trick, to_act=frozenset()))

    def _table(self, view: View, raised: Cards = ()) -> Picture:
        dimmed = without(view.hand, *self._problem.choices, *raised) if view.to_act else ()
        drawn = [name if isinstance(name, str) else "" for name in self._names]
        titles = [name or say("Your seat") for name in drawn]
        hand = say("Your hand: {cards}", cards=format_cards(view.hand)) if view.hand else None
        said = lines(showing.table_words(view, titles, lambda _: self._names), hand)
        parts = None, showing.felt_of(view, drawn), Fan(view.hand, view.hand, dimmed, raised)
        return Picture(pictures.draw, parts, said, said, takes_language=True)

    def _known(self) -> Words | None:
        """What a player who had been there for the whole hand would know."""
        view, names = self._problem.view, self._names
        if not view.trick:
            return None
        rules, known, notes = replace(view.rules, passing=True), deduce(view), list[Words]()
        if any(view.totals) or rules != Rules():
            hand = say("Hand {number}", number=view.hand_number) if rules.hands > 1 else None
            game = [house_rules.full_title(rules), hand, *house_rules.in_force(rules)]
            notes.append(joined(" · ", game))
        played = in_order(card for _, card in view.plays())
        if len(played) < len(known.unseen):
            notes.append(say("Played so far: {cards}", cards=by_suit(played)))
        else:
            notes.append(say("The others hold: {cards}", cards=by_suit(known.unseen)))
        voids, suits = [], set(map(suit_of, known.unseen))
        for seat in rules.others(view.trick.turn):
            if lacking := sorted(suits.difference(map(suit_of, known.possible[seat]))):
                signs = " ".join(SUIT_SIGNS[suit] for suit in lacking)
                # Translators: {suits} is one or more of the signs ♣ ♦ ♠ ♥.
                voids.append(say("{name} has no {suits}", name=names[seat], suits=signs))
        notes.append(joined(" · ", voids))
        if passed := format_cards(card for card in view.gave if card in known.unseen):
            name = names[rules.receiver(view.trick.turn, view.direction)]
            notes.append(say("You passed {cards} to {name}.", cards=passed, name=name))
        return lines(*(small(note) for note in notes if note))


class RulesPuzzle(HeartsPuzzle):
    """A position of the first lesson, which is about the rules and not about points."""

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        best = self._problem.right[0]
        return [SolutionStep([self._after(best)], self._why_right(best))]

    def _why_right(self, card: Card) -> Words:
        return lines(say("**{card}** is right.", card=format_card(card)), self._outcome(card))

    def _why_wrong(self, card: Card) -> Words:
        return self._outcome(card)

    def _known(self) -> None:
        return None

    def _outcome(self, card: Card) -> Text:
        view = self._problem.view
        assert view.trick is not None
        try:
            check_play(view.rules, view.hand, view.tricks, view.trick, card)
        except Fault as fault:
            return words.explain(fault)
        return say(
            "{best} takes the trick, as the highest card of the suit that was led.",
            best=format_card(view.trick.with_card(card).best),
        )
