"""A person's private review of a finished game."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from bot.screens.screen import Block, Button, ButtonStyle, Divider, Screen, row, screen
from bot.sessions.scene import Scene
from bot.sessions.session import Session
from bot.words.text import bold, heading, joined, lines, number, say, small
from bot.workers import Workers
from cogs.hearts import credits, showing
from cogs.hearts.lessons import LESSON_FOR
from cogs.hearts.puzzle import new_puzzle
from cogs.hearts.reasons import because, evidence
from cogs.hearts.table_text import hand_words, names, trick_words
from cogs.play.declaration import Debrief
from cogs.play.notices import steady_id
from cogs.puzzles.buttons import learn_button
from engines.hearts.cards import Card, format_card
from engines.hearts.problems import CLEAR, from_mistake
from engines.hearts.review import (
    SCREENING_DEALS,
    SHOWN,
    Mistake,
    choices_among,
    costliest_plays,
    judge,
)
from engines.hearts.view import View
from storage.tables.games import Participant
from storage.tables.puzzles import NewPuzzle

_FEWEST_CHOICES = 5


class HeartsReview(NamedTuple):
    mistakes: list[Mistake]
    puzzles: list[NewPuzzle]
    """Those of the mistakes that are clear enough to try again."""


def study(session: Session, person: Participant) -> HeartsReview:
    """Slow. It is seeded by the game, so that asking again gives the same answer."""
    mistakes = costliest_plays(_own_moves(session, person), Random(session.id))
    return HeartsReview(mistakes, [*filter(None, map(_as_puzzle, mistakes))])


def _as_puzzle(mistake: Mistake) -> NewPuzzle | None:
    """Its seed is fixed, so that a review and a debrief make the same puzzle of one mistake."""
    if mistake.comparison.gap < CLEAR:
        return None
    problem = from_mistake(mistake.view, mistake.comparison.cards[1], Random(0))
    return new_puzzle(problem, goal="retry") if problem else None


async def debrief(workers: Workers, session: Session, person: Participant) -> Debrief | None:
    """Judge every card that a person chose, one short job at a time."""
    idle, rng = workers.idle.run_when_idle, Random(session.id)
    choices = await idle(lambda: choices_among(_own_moves(session, person)))
    if len(choices) < _FEWEST_CHOICES:
        return None
    judged = [await idle(partial(judge, *choice, SCREENING_DEALS, rng)) for choice in choices]
    mistakes = sorted(filter(None, judged), key=lambda mistake: -mistake.comparison.gap)
    puzzles = [puzzle for one in mistakes if (puzzle := await idle(partial(_as_puzzle, one)))]
    loss = sum(mistake.comparison.gap for mistake in mistakes)
    hands = len({view.hand_number for view, _ in choices})
    return Debrief(max(loss, 0) / hands, [one.theme for one in puzzles], puzzles[:SHOWN])


def _own_moves(session: Session, person: Participant) -> Iterator[tuple[View, Card]]:
    """Each move that this person chose, with what they could see then."""
    state = session.game.start(session.options)
    for (seat, move), mover in zip(session.moves, session.movers, strict=True):
        if mover == person.number:
            yield state.view(seat), move
        state = state.play(seat, move)


def review(scene: Scene[View], findings: HeartsReview) -> Screen:
    mistakes, title = findings.mistakes, heading(say("Your costliest plays"))
    if not mistakes:
        return screen(lines(title, say("I found no card of yours that was clearly a mistake.")))
    key = say(
        "Each is judged only on what you could know then. Its cost is an average over the ways "
        "that the hidden cards might have lain. Points that you give a rival count in your favour."
    )
    blocks = [block for mistake in mistakes for block in (Divider(), *_mistake(scene, mistake))]
    reasons = filter(None, (mistake.comparison.reason for mistake in mistakes))
    lessons = (LESSON_FOR[reason.merit] for reason in reasons)
    buttons = {one.theme: learn_button("hearts", one.theme, one.title) for one in lessons}
    retry = Button(say("Retry my mistakes"), steady_id(scene, "retry"), ButtonStyle.primary)
    return screen(
        lines(title, small(key)),
        *blocks,
        row(retry) if findings.puzzles else None,
        *map(row, buttons.values()),
    )


def _mistake(scene: Scene[View], mistake: Mistake) -> list[Block]:
    view, comparison = mistake
    better, played = comparison.cards
    assert view.trick is not None
    players = credits.at_trick(scene, view.hand_number - 1, len(view.tricks))
    where = say("Hand {hand}, trick {trick}", hand=view.hand_number, trick=len(view.tricks) + 1)
    trick = say("It was your lead.")
    if view.trick.cards:
        trick = say("This trick: {trick}", trick=trick_words(names(players), view.trick))
    verdict = say(
        "You played {played}, but **{better}** was about {points} points better.",
        played=format_card(played),
        better=format_card(better),
        points=number(comparison.gap, 1),
    )
    words = lines(trick, say("Your hand: {cards}", cards=hand_words(scene, view.hand)))
    return [
        bold(where),
        showing.earlier(players, view, words, raised=(better,)),
        lines(
            joined(" ", [verdict, because(comparison.cards, comparison.reason, names(players))]),
            small(evidence(comparison, names(players), view.rules)),
        ),
    ]
