"""The daily Hearts ending, with every card face up."""

from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any

from bot.screens.drawing import BAIZE, GROUND, png
from bot.screens.screen import ButtonStyle, Picture
from bot.words.text import Text, Words, joined, lines, markup, plural, say, say_as, small
from bot.workers import Workers
from cogs.hearts import sprites
from cogs.hearts.panel import CARDS_ACROSS_A_PHONE, card_style
from cogs.hearts.reasons import because
from cogs.hearts.table_text import YOU, trick_words
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, SolutionStep
from engines.hearts.cards import Card, format_card, format_cards
from engines.hearts.endings import SOLVER, Endgame, compare_leads, set_puzzle
from engines.hearts.scoring import Score, format_score
from engines.puzzle_trees import follow, good_moves
from storage.tables.puzzles import Attempt

TRICKS = (4, 4, 4, 5, 5, 5, 5)
"""From Monday to Sunday."""

_NAMES = say_as("seat", "North"), say_as("seat", "East"), YOU, say_as("seat", "West")
_MARKS = "NESW"
_IN_TURN = [(SOLVER + step) % 4 for step in range(4)]
_WIDTH, _ROW, _CARD = 520, 122, (62, 76)
_TRICK_LEFT = 400


def generate(weekday: int, seed: int) -> dict[str, Any]:
    start, tree = set_puzzle(TRICKS[weekday], Random(seed))
    return {"hands": start.hands, "goal": start.spare, "tree": tree}


class HeartsEnding(PlayedPuzzle):
    buttons_across = CARDS_ACROSS_A_PHONE

    @property
    def _start(self) -> Endgame:
        return Endgame(tuple(map(tuple, self.content["hands"])), self.content["goal"])

    @property
    def task(self) -> Text:
        if not self._start.spare:
            return say("Take no points, whatever the others do. Only one lead works.")
        return plural(
            "Take at most {count} point, whatever the others do. Only one lead works.",
            "Take at most {count} points, whatever the others do. Only one lead works.",
            self._start.spare,
        )

    def written(self, move: str) -> str:
        return format_card(move)

    def style(self, move: str) -> ButtonStyle:
        return card_style(move)

    def position(self, attempt: Attempt) -> Blocks:
        now, finished = self._start, []
        for card in follow(self.tree, attempt.moves)[0]:
            if (trick := now.trick.with_card(card)).is_complete:
                finished.append(trick)
            now = now.then(card)
        rules = say("A heart is 1 point and Q♠ is 13. Hearts are broken, and nobody can shoot.")
        before, this, score = small(rules), None, None
        if finished:
            before = say("Last trick: {trick}", trick=trick_words(_NAMES, finished[-1]))
            taken = self._start.spare - now.spare
            score = plural("You have taken {count} point.", "You have taken {count} points.", taken)
        if now.trick.cards:
            this = say("This trick: {trick}", trick=trick_words(_NAMES, now.trick))
        return [_picture(now) if any(now.hands) else None, lines(before, this, score)]

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        start, [lead] = self._start, good_moves(self.tree)
        comparison = await workers.solve.run(compare_leads, start, lead)
        outcome = say(
            "Only **{better}** works. After {worse}, the others can make you score {points}.",
            better=format_card(lead),
            worse=format_card(comparison.cards[1]),
            points=round(comparison.points[1]),
        )
        reason = because(comparison.cards, comparison.reason, _NAMES)
        steps = [SolutionStep([_picture(start, lead)], joined(" ", [outcome, reason]))]
        for card, line in zip(comparison.cards, comparison.lines, strict=True):
            now = start
            for trick in line:
                now = reduce(Endgame.then, trick.cards, now)
                story = trick_story(card, trick_words(_NAMES, trick), start.spare - now.spare)
                steps.append(SolutionStep([_picture(replace(now, trick=trick))], story))
        return steps


def trick_story(card: Card, trick: Words, points: Score) -> Words:
    """A step of a solution."""
    after = say("**After {card}:** {trick}", card=format_card(card), trick=trick)
    return lines(after, small(say("Your points so far: {points}", points=format_score(points))))


def _picture(position: Endgame, marked: str | None = None) -> Picture:
    hands = [
        markup("{}: {}", _NAMES[seat], format_cards(position.hands[seat]) or "—")
        for seat in _IN_TURN
    ]
    seats = [markup("`{}` {}", _MARKS[seat], _NAMES[seat]) for seat in _IN_TURN]
    order = say("Play goes down the rows, and the trick is on the right.")
    key = lines(small(joined(" · ", seats)), small(order))
    return Picture(draw, (position, marked), joined(". ", hands), lines(*hands), caption=key)


def draw(position: Endgame, marked: str | None) -> bytes:
    """A row for each hand, with its card in the open trick beside it."""
    height, trick = 4 * _ROW + 8, position.trick
    table = sprites.Sketch((_WIDTH, height), GROUND)
    table.box((_TRICK_LEFT, 0, _WIDTH - 4, height), 20, BAIZE)
    picture, played = table.finish(), dict(trick.plays())
    for row, seat in enumerate(_IN_TURN):
        y = 4 + row * _ROW + _ROW // 2
        sprites.place(picture, sprites.marker(seat, _MARKS[seat], ringed=seat == SOLVER), (30, y))
        for place, card in enumerate(position.hands[seat]):
            face = sprites.card(card, _CARD, ringed=card == marked)
            sprites.place(picture, face, (92 + place * (_CARD[0] + 2), y))
        if seat in played:
            face = sprites.card(played[seat], sprites.CARD_SIZE, BAIZE, ringed=seat == trick.winner)
        else:
            face = sprites.gap(awaited=seat == trick.turn)
        sprites.place(picture, face, ((_TRICK_LEFT + _WIDTH - 4) // 2, y))
    return png(picture)
